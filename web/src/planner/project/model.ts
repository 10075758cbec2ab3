// All that a user has given the planner. A project is never changed in place, which is what undo rests on.
// These schemas are also the stored format, so a change to one needs a new version in `files/stored.ts`.

import * as v from "valibot";

const LIST_KINDS = ["targets", "teleports", "waypoints", "stations", "places", "nearest", "queries"] as const;

/** Each is named after the program's flag. */
export const KINDS = [...LIST_KINDS, "map", "unlocked", "skip", "costs", "tsplib"] as const;

export type ListKind = (typeof LIST_KINDS)[number];
export type Kind = (typeof KINDS)[number];

export function isList(kind: string): kind is ListKind {
  return LIST_KINDS.some((own) => own === kind);
}

export function isTeleport(kind: string): boolean {
  return kind === "teleports" || kind === "waypoints" || kind === "stations";
}

const rowSchema = v.object({
  x: v.number(),
  y: v.number(),
  layer: v.string(),
  x2: v.nullable(v.number()),
  y2: v.nullable(v.number()),
  layer2: v.string(),
  cost: v.nullable(v.number()),
  one_way: v.boolean(),
  name: v.string(),
  tags: v.array(v.string()),
  stay: v.number(),
  after: v.string(),
  group: v.string(),
  score: v.nullable(v.number()),
});

const useSchema = v.object({
  id: v.string(),
  kind: v.picklist(KINDS),
  name: v.string(),
  /** The id of the file's bytes. A list that was made by pointing has none. */
  content: v.nullable(v.string()),
  /** A workbook's sheet, or a level's layer. */
  part: v.string(),
  /** The floor that a map is for. */
  layer: v.string(),
  isOn: v.boolean(),
  /** By the file's rows. Null removes one. */
  edits: v.record(v.string(), v.nullable(rowSchema)),
  added: v.array(rowSchema),
});

const optionSchema = v.union([v.boolean(), v.number(), v.string(), v.array(v.string())]);

const pairSchema = v.tuple([v.number(), v.number()]);
const anchorSchema = v.object({ pixel: pairSchema, ground: pairSchema });

const backdropSchema = v.object({
  name: v.string(),
  content: v.string(),
  layer: v.string(),
  anchors: v.tuple([anchorSchema, anchorSchema]),
});

/** Where a run stood when its rest was planned again. */
const resumeSchema = v.object({
  from: v.string(),
  /** Where the whole tour began. */
  home: v.string(),
  collected: v.array(v.string()),
  unlocked: v.array(v.string()),
  visits: v.number(),
  spent: v.number(),
});

export const projectSchema = v.object({
  /** Under which its ticks are kept. */
  run: v.string(),
  isExample: v.boolean(),
  question: v.picklist(["tour", "route", "nearest", "reach", "queries", "tsplib", "page"]),
  uses: v.array(useSchema),
  /** By their keywords. One that is not set is absent. */
  options: v.record(v.string(), optionSchema),
  backdrops: v.array(backdropSchema),
  resume: v.nullable(resumeSchema),
});

/** A row of a list, with a field for each role, in ground coordinates. */
export type Row = v.InferOutput<typeof rowSchema>;
/** A file, and what it serves as. */
export type Use = v.InferOutput<typeof useSchema>;
export type OptionValue = v.InferOutput<typeof optionSchema>;
export type Options = Record<string, OptionValue>;
export type Backdrop = v.InferOutput<typeof backdropSchema>;
export type Resume = v.InferOutput<typeof resumeSchema>;
export type Project = v.InferOutput<typeof projectSchema> & {
  /** The files' bytes, by their ids. */
  contents: ReadonlyMap<string, Uint8Array>;
};
/** "page" follows a plan that `--html` wrote, and asks nothing. */
export type Question = Project["question"];

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

export function emptyProject(): Project {
  const lists = { uses: [], options: {}, backdrops: [], contents: new Map() };
  return { run: newId(), isExample: false, question: "tour", resume: null, ...lists };
}

export function newUse(kind: Kind, name: string, content: string | null): Use {
  return { id: newId(), kind, name, content, part: "", layer: "", isOn: true, edits: {}, added: [] };
}

export function newRow(x: number, y: number, layer: string): Row {
  const visit = { stay: 0, after: "", group: "", score: null };
  return {
    x,
    y,
    layer,
    x2: null,
    y2: null,
    layer2: "",
    cost: null,
    one_way: false,
    name: "",
    tags: [],
    ...visit,
  };
}

export function usesOf(project: Project, kind: Kind): Use[] {
  return project.uses.filter((use) => use.isOn && use.kind === kind);
}

export function textOf(options: Options, keyword: string): string {
  return String(options[keyword] ?? "");
}

export function textsOf(options: Options, keyword: string): string[] {
  return [options[keyword] ?? []].flat().map(String);
}
