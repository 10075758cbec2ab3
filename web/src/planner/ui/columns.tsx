// Picking a list's columns from its preview.

import type { JSX } from "preact";
import { hintOf, withHint } from "../project/hints";
import type { Listing } from "../project/lists";
import type { ListKind, Options, Row, Use } from "../project/model";
import { counted, typedPlace } from "../project/names";
import { KIND_WORDS, optionOf, withOption } from "../project/options";
import { Choice, OptionField, TextField } from "./fields";
import { Table } from "./table";

const ROLE_WORDS: Record<string, string> = {
  x1: "From x",
  y1: "From y",
  z1: "From z",
  x2: "To x",
  y2: "To y",
  z2: "To z",
  name: "Name",
  tags: "Tags",
  cost: "Cost",
  layer: "Floor",
  layer1: "From floor",
  layer2: "To floor",
  one_way: "Is one-way",
  two_way: "Is two-way",
  stay: "Cost of the visit",
  after: "Comes after",
  group: "Group, of which one will do",
  score: "Score",
};

const PRICED: [string, string] = ["x y name cost", "z layer tags"];
const PLAIN: [string, string] = ["x y name", "z layer tags"];

/** The usual roles, and the rare ones. */
const ROLES: Record<ListKind, [string, string]> = {
  targets: ["x y name tags", "z layer stay after group score x2 y2 z2 layer2"],
  teleports: ["x1 y1 x2 y2 name cost", "z1 z2 layer1 layer2 one_way two_way tags"],
  waypoints: PRICED,
  stations: PRICED,
  places: PLAIN,
  nearest: PLAIN,
  queries: ["x1 y1 x2 y2", "z1 z2 layer1 layer2"],
};

interface ColumnsProps {
  use: Use;
  kind: ListKind;
  sources: string[];
  options: Options;
  onChange(options: Options): void;
}

export function Columns({ use, kind, sources, options, onChange }: ColumnsProps): JSX.Element {
  const choices = [["", "Automatic"], ["=", "None"], ...sources.map((source) => [`=${source}`, source])] as [
    string,
    string,
  ][];
  const picker = (role: string) => {
    const source = hintOf(options, use, "column", role);
    const choose = (value: string) =>
      onChange(withHint(options, use, "column", role, value ? value.slice(1) : undefined));
    const value = source === undefined ? "" : `=${source}`;
    return (
      <Choice
        key={role}
        name={role}
        label={ROLE_WORDS[role] ?? role}
        {...{ value, choices }}
        onChoose={choose}
      />
    );
  };
  const hint = (keyword: string, suggestions?: string[]) => (
    <TextField
      name={keyword}
      label={optionOf(keyword).label}
      placeholder="Automatic"
      suggestions={suggestions}
      value={hintOf(options, use, keyword) ?? ""}
      onEnter={(value) => onChange(withHint(options, use, keyword, "", value || undefined))}
    />
  );
  const [usual, rare] = ROLES[kind].map((roles) => roles.split(" ").map(picker));
  return (
    <>
      <div class="grid">{usual}</div>
      <details>
        <summary>More columns, and how the file is written</summary>
        <div class="grid">
          {rare}
          {hint("axes", ["x,y", "x,z", "x,-y", "x,-z"])}
          {hint("header", ["x,y,name", "name,x,y", "x1,y1,x2,y2"])}
          {hint("separator", [",", ";", "tab", "space", ":"])}
          {hint("encoding", ["windows-1252", "shift_jis", "gbk", "utf-16le"])}
          <OptionField
            option={optionOf("decimal_mark")}
            options={options}
            onSet={(...set) => onChange(withOption(options, ...set))}
          />
        </div>
      </details>
    </>
  );
}

export function RowsRead({
  kind,
  listing,
}: {
  kind: ListKind;
  listing: Pick<Listing, "count" | "rows">;
}): JSX.Element {
  const cellsOf = (row: Row): [string, string | number | null][] => [
    ["Name", row.name],
    ["Place", typedPlace(row)],
    ["To", row.x2 === null ? "" : typedPlace({ x: row.x2, y: row.y2 ?? 0, layer: row.layer2 })],
    ["Cost", row.cost ?? (row.stay || null)],
    ["One-way", row.one_way ? "yes" : ""],
    ["Tags", row.tags.join(", ")],
    ["After", row.after],
    ["Group", row.group],
    ["Score", row.score],
  ];
  const rows = listing.rows.slice(0, 3).map(cellsOf);
  const isFilled = (_: unknown, column: number) => rows.some((cells) => (cells[column][1] ?? "") !== "");
  return (
    <Table
      caption={`Read as ${counted(listing.count, KIND_WORDS[kind].noun)}`}
      titles={(rows[0] ?? []).filter(isFilled).map(([title]) => title)}
      rows={rows.map((cells) => cells.filter(isFilled).map(([, value]) => String(value ?? "")))}
    />
  );
}
