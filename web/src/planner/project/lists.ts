// A list's rows with the user's edits, and the file that an edited list becomes.

import type { Message } from "../../engine/messages";
import type { RowPlace } from "./changes";
import type { ListKind, Row, Use } from "./model";

/** A longer list is planned with, but its rows are not shown one by one and cannot be edited. */
export const MOST_ROWS = 100_000;

/** The tag of a teleport that the user switched off. It is avoided, so other rules can still name it. */
export const SWITCHED_OFF = "switched off";

/** What the reader made of a file. */
export interface Listing {
  count: number;
  rows: Row[];
  used: [keyword: string, typed: string][];
  warnings: Message[];
}

/** By the ids of their uses. */
export type Listings = ReadonlyMap<string, Listing>;

export function isEdited({ edits, added }: Use): boolean {
  return added.length > 0 || Object.keys(edits).length > 0;
}

export function rowsOf(use: Use, listing: Listing | undefined): { place: RowPlace; row: Row }[] {
  const own = (listing?.rows ?? []).flatMap((read, index) => {
    const row = index in use.edits ? use.edits[index] : read;
    return row ? [{ place: { use: use.id, index, isAdded: false }, row }] : [];
  });
  return [...own, ...use.added.map((row, index) => ({ place: { use: use.id, index, isAdded: true }, row }))];
}

const POINT = ["x", "y", "layer", "name", "tags"] as const;
const OTHER_END = ["x2", "y2", "layer2"] as const;
const ROLES: Record<ListKind, readonly (keyof Row)[]> = {
  targets: [...POINT, ...OTHER_END, "stay", "after", "group", "score"],
  teleports: [...POINT, ...OTHER_END, "cost", "one_way"],
  waypoints: [...POINT, "cost"],
  stations: [...POINT, "cost"],
  places: POINT,
  nearest: POINT,
  queries: ["x", "y", "layer", ...OTHER_END],
};

export interface WrittenList {
  text: string;
  /** The roles that it has, each under its own name. */
  roles: string[];
  count: number;
  hasSwitchedOff: boolean;
}

/** As JSON, in which no name can be taken for a formula. Every row gets the `stems` as tags. */
export function writeList(
  use: Use,
  kind: ListKind,
  listing: Listing | undefined,
  stems: string[],
): WrittenList {
  const rows = rowsOf(use, listing).map(({ row }) => ({ ...row, tags: [...row.tags, ...stems] }));
  const isFilled = (value: Row[keyof Row], role: string) =>
    value !== null && value !== "" && !(role === "stay" && value === 0);
  const hasTwoEnds = kind === "teleports" || kind === "queries";
  const keys = ROLES[kind].filter((role) =>
    role === "layer2" && (hasTwoEnds || rows.some(({ x2 }) => x2 !== null))
      ? true
      : POINT.some((own) => own === role) || rows.some((row) => isFilled(row[role], role)),
  );
  const roleOf = (key: string) => (hasTwoEnds && ["x", "y", "layer"].includes(key) ? `${key}1` : key);
  const lines = rows.map((row) => {
    const fields = keys.map((key) => [
      roleOf(key),
      key === "tags" ? row.tags.filter((tag) => !tag.includes(",")) : row[key],
    ]);
    // Only as a key on the way to its row does a tag keep its commas.
    const below = (inner: object, tag: string) => (tag.includes(",") ? { [tag]: [inner] } : inner);
    return JSON.stringify(row.tags.reduce(below, Object.fromEntries(fields)));
  });
  return {
    text: `[\n${lines.join(",\n")}\n]\n`,
    roles: keys.map(roleOf),
    count: rows.length,
    hasSwitchedOff: rows.some(({ tags }) => tags.includes(SWITCHED_OFF)),
  };
}
