// Says what a file is and how it is written. Nothing changes until the reader has taken it.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { headOf } from "../files/recognise";
import { HINTS, readingOptions, withSuggestedHint } from "../project/hints";
import { isList, KINDS, type Kind, type Options, type Project, textsOf, type Use } from "../project/model";
import { fileAndPart } from "../project/names";
import { KIND_WORDS, optionOf, withOption, withTried } from "../project/options";
import { reader } from "../solver/client";
import { listingOf, listRequest } from "../state/reading";
import { CellCosts } from "./cell-costs";
import { Columns, RowsRead } from "./columns";
import { Dialog } from "./dialog";
import { Choice, OptionField, TextField } from "./fields";
import { Notice, type OnTry } from "./notice";
import { Table } from "./table";
import { useOutcome } from "./use-outcome";

export const SORT_CHOICES = [
  ...KINDS.map((kind) => [kind, KIND_WORDS[kind].label] as const),
  ["backdrop", "A picture of the game's map"],
  ["world", "A world file"],
] as const;

interface FileDialogProps {
  /** What it is added to. */
  base: Project;
  use: Use;
  bytes: Uint8Array;
  /** The fields that say what the file is. */
  children?: ComponentChildren;
  action: string;
  onAct(use: Use, options: Options): void;
  onCancel(): void;
}

const NOTHING = { value: undefined, warnings: [] };

export function FileDialog({
  base,
  use: given,
  bytes,
  children,
  action,
  onAct,
  onCancel,
}: FileDialogProps): JSX.Element {
  const [{ part: chosenPart, layer }, setPlace] = useState<Pick<Use, "part" | "layer">>(given);
  const [changed, setOptions] = useState<[Project["run"], Options]>();
  const options = changed?.[0] === base.run ? changed[1] : base.options;
  const onChange = (options: Options) => setOptions([base.run, options]);
  const [kind, file]: [Kind, { name: string; bytes: Uint8Array }] = [given.kind, { name: given.name, bytes }];
  const requestFor = (use: Use) => (isList(kind) ? listRequest({ ...base, options }, use, kind) : undefined);

  const previewed = requestFor({ ...given, part: chosenPart });
  const { value: preview } = useOutcome(JSON.stringify(previewed ?? null), async () =>
    previewed ? reader().run("preview", file, previewed) : NOTHING,
  );
  const sheets = preview?.sheets ?? [];
  // What is said of one sheet must not hold for the others, so it is always named.
  const part = chosenPart || (sheets.length > 1 ? sheets[0] : "");
  const use = {
    ...given,
    part: isList(kind) || kind === "map" || kind === "costs" ? part : "",
    layer: kind === "map" ? layer : "",
  };
  const request = requestFor(use);
  const walls = {
    map: [fileAndPart(use)],
    cell: textsOf(options, "cell"),
    encoding: readingOptions(options).encoding ?? [],
  };
  const read = useOutcome(JSON.stringify([kind, request ?? walls]), async () => {
    if (request) return listingOf(file, request).then((value) => ({ value, warnings: value.warnings }));
    return kind === "map" ? { ...(await reader().run("tryOut", file, walls)), value: undefined } : NOTHING;
  });

  const { value: cellKeys } = useOutcome(JSON.stringify([kind, walls.map, walls.encoding]), async () =>
    kind === "map" ? reader().run("cellKeys", file, { ...walls, cell: [] }) : NOTHING,
  );

  const onTry: OnTry = (keyword, values) => {
    const forFile = (all: Options, typed: string) => withSuggestedHint(all, use, keyword, typed);
    onChange(
      HINTS.some((hint) => hint === keyword)
        ? values.reduce(forFile, options)
        : withTried(options, keyword, values),
    );
  };
  // No other movement rule takes fractions, so that one is offered.
  const hasFractions = read.value?.rows.some(({ x, y }) => x % 1 !== 0 || y % 1 !== 0) === true;
  const settled = hasFractions && !options.moves ? { ...options, moves: "straight" } : options;
  const field = (keyword: string) => (
    <OptionField
      option={optionOf(keyword)}
      options={settled}
      onSet={(...set) => onChange(withOption(options, ...set))}
    />
  );
  const head = headOf(bytes);
  return (
    <Dialog title={given.name} {...{ action, onCancel }} onAct={read.isGood && (() => onAct(use, settled))}>
      {children}
      {sheets.length > 1 && (
        <Choice
          label="Sheet"
          name="sheet"
          value={part}
          choices={sheets.map((sheet) => [sheet, sheet])}
          onChoose={(part) => setPlace({ part, layer })}
        />
      )}
      {preview && preview.rows.length > 0 && (
        <Table caption="In the file" titles={preview.sources} rows={preview.rows} />
      )}
      {!isList(kind) && !head.includes("\0") && <pre>{head.split("\n", 6).join("\n")}</pre>}
      {read.messages.map((message) => (
        <Notice message={message} onTry={onTry} />
      ))}
      {isList(kind) && <Columns {...{ use, kind, options, onChange }} sources={preview?.sources ?? []} />}
      {isList(kind) && read.value && <RowsRead kind={kind} listing={read.value} />}
      {kind === "map" && (
        <div class="grid">
          <TextField
            name="floor"
            label="For the floor"
            placeholder="unnamed"
            value={layer}
            onEnter={(layer) => setPlace({ part, layer })}
          />
          <TextField
            name="part"
            label="Layer of the level"
            placeholder="its only one"
            value={part}
            onEnter={(part) => setPlace({ part, layer })}
          />
        </div>
      )}
      {kind === "map" && <CellCosts keys={cellKeys ?? []} {...{ options, onChange }} />}
      {kind === "map" && field("cell")}
      {(hasFractions || (base.uses.length === 0 && kind !== "tsplib")) && field("moves")}
      {kind === "costs" && (
        <TextField
          name="part"
          label="Sheet of a workbook"
          placeholder="the first"
          value={part}
          onEnter={(part) => setPlace({ part, layer })}
        />
      )}
    </Dialog>
  );
}
