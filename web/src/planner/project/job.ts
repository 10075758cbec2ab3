// From a project to the files and settings that the solver gets. The program would get the very same.

import { digestOf, nameFile } from "../viewer";
import { HINTS, isHintFor } from "./hints";
import { isEdited, type Listing, type Listings, SWITCHED_OFF, writeList } from "./lists";
import {
  isList,
  isTeleport,
  type Kind,
  type ListKind,
  type NamedBytes,
  type Options,
  type Project,
  type Question,
  textsOf,
  type Use,
  usesOf,
} from "./model";
import { fileAndPart, stemOf, withFreeStem } from "./names";
import { keywordsOf, OF_TARGETS, withOption } from "./options";
import { optionsForTheRest } from "./resume";

export interface JobWorld {
  /** The same for the same files and settings. */
  key: string;
  files: NamedBytes[];
  settings: Options;
  /** Any question may use the names in them. */
  targets: string[];
}

export interface JobQuestion {
  kind: Question;
  /** The flags of its command that are no settings of the world, and no rules. */
  flags: Options;
  rules: Options;
}

export interface Job {
  key: string;
  world: JobWorld;
  question: JobQuestion;
  /** What the solver calls each use's file. */
  fileOfUse: Map<string, string>;
}

const WORLD_KINDS: Kind[] = ["teleports", "waypoints", "stations", "places", "map", "unlocked"];
const KINDS_OF_QUESTION: Record<Question, Kind[]> = {
  tour: [...WORLD_KINDS, "targets", "skip", "costs"],
  route: [...WORLD_KINDS, "targets"],
  nearest: [...WORLD_KINDS, "targets", "nearest", "skip"],
  reach: [...WORLD_KINDS, "targets", "skip"],
  queries: [...WORLD_KINDS, "queries"],
  tsplib: ["tsplib"],
  page: [],
};

const FLAGS_OF_QUESTION: Record<Question, string[]> = {
  tour: ["from", "to", "return", "only", "time_limit", "seed"],
  route: ["from", "to", "via", "closest"],
  nearest: ["from", "only"],
  reach: ["from", "within"],
  queries: [],
  tsplib: ["time_limit", "seed"],
  page: [],
};

export function usesInQuestion(project: Project): Use[] {
  return project.uses.filter((use) => use.isOn && KINDS_OF_QUESTION[project.question].includes(use.kind));
}

/** Open ground has no end of cells. */
function isRangeOfTargets(project: Project): boolean {
  const isWanted = project.options[OF_TARGETS] === true || !usesOf(project, "map").length;
  return project.question === "reach" && isWanted && usesOf(project, "targets").length > 0;
}

interface Source extends NamedBytes {
  /** Of the bytes. */
  id: string;
  use: Pick<Use, "id" | "kind" | "part" | "layer">;
  hints: [keyword: string, typed: string][];
}

function textSource(name: string, text: string): NamedBytes & { id: string } {
  return { name, bytes: new TextEncoder().encode(text), id: digestOf(text) };
}

/** Writing a long list again for each frame of a drag would be too slow. */
const written = new WeakMap<Use, { listing?: Listing; key: string; source: Source | null }>();

function editedSource(
  use: Use,
  kind: ListKind,
  listing: Listing | undefined,
  name: string,
  stems: string[],
): Source | null {
  const [known, key] = [written.get(use), JSON.stringify([name, stems])];
  if (known && known.listing === listing && known.key === key) return known.source;
  const { text, roles, count, hasSwitchedOff } = writeList(use, kind, listing, stems);
  // These beat whatever is said of all files.
  const hints: Source["hints"] = roles.map((role) => ["column", `${stemOf(name)}:${role}=${role}`]);
  hints.push(["axes", `${stemOf(name)}=x,y`], ["encoding", `${stemOf(name)}=utf-8`]);
  if (hasSwitchedOff) hints.push(["avoid", SWITCHED_OFF]);
  const source = count ? { ...textSource(name, text), use: { ...use, part: "" }, hints } : null;
  written.set(use, { listing, key, source });
  return source;
}

function sourcesOf(project: Project, listings: Listings): Source[] {
  const taken = project.uses.map(({ name }) => name);
  const freeName = (name: string) => taken[taken.push(withFreeStem(name, taken)) - 1];
  const sources = usesInQuestion(project).flatMap((use): Source | Source[] => {
    const { kind, name, content } = use;
    const listing = listings.get(use.id);
    if (isList(kind) && isEdited(use)) {
      if (!content) return editedSource(use, kind, listing, name, []) ?? [];
      // It gets another stem. Where the program takes stems for tags, the old ones go with its rows.
      const hasRivals = kind === "targets" && project.question === "tour" && usesOf(project, kind).length > 1;
      const stems = isTeleport(kind) || hasRivals ? [stemOf(name), use.part].filter(Boolean) : [];
      return editedSource(use, kind, listing, freeName(`${stemOf(name)}-edited.json`), stems) ?? [];
    }
    const bytes = project.contents.get(content ?? "");
    return content && bytes ? { name, bytes, id: content, use, hints: listing?.used ?? [] } : [];
  });
  const addNames = (kind: Kind, name: string, lines: string[]) => {
    const use = { id: "", kind, part: "", layer: "" };
    const file = textSource(freeName(name), nameFile(lines));
    const hints: Source["hints"] = [["encoding", `${stemOf(file.name)}=utf-8`]];
    if (lines.length) sources.push({ ...file, use, hints });
  };
  if (project.resume && project.question === "tour") {
    addNames("skip", "collected.txt", project.resume.collected);
    if (project.options.unlock_on_visit) addNames("unlocked", "unlocked.txt", project.resume.unlocked);
  }
  return sources;
}

/** A hint for a file that is not read would be refused as a slip, so only those with a use are passed on. */
function hintsFor(options: Options, sources: Source[]): Options {
  const others = sources.filter(({ use }) => !isList(use.kind));
  const settings: Options = {};
  for (const keyword of [...HINTS, "avoid"]) {
    const used = sources.flatMap(({ hints }) =>
      hints.filter(([own]) => own === keyword).map(([, typed]) => typed),
    );
    const suitsOthers = (typed: string) =>
      (keyword === "encoding" || keyword === "separator") &&
      others.some(({ name, use }) => !typed.slice(0, -1).includes("=") || isHintFor({ ...use, name }, typed));
    const given = textsOf(options, keyword).filter(
      (typed) => keyword === "avoid" || used.includes(typed) || suitsOthers(typed),
    );
    settings[keyword] = [...new Set([...given, ...used])];
  }
  return settings;
}

/** Those that are set. */
function picked(options: Options, keywords: string[]): Options {
  return keywords.reduce<Options>((all, keyword) => withOption(all, keyword, options[keyword] ?? ""), {});
}

/** Each target would silently get another's costs. */
function checkCostsFit(project: Project): void {
  const isRenumbered = ({ added, edits }: Use) => added.length > 0 || Object.values(edits).includes(null);
  if (
    project.question !== "tour" ||
    !usesOf(project, "costs").length ||
    !usesOf(project, "targets").some(isRenumbered)
  )
    return;
  throw new Error(
    "your own costs go by the targets' rows, so no target can be added or removed here; undo that, or switch the costs off",
  );
}

export function jobOf(project: Project, listings: Listings): Job {
  checkCostsFit(project);
  const { question: kind, resume } = project;
  const options = resume && kind === "tour" ? optionsForTheRest(project.options, resume) : project.options;
  const sources = sourcesOf(project, listings);
  const fileOf = ({ name, use }: Source) =>
    (use.layer && `${use.layer}=`) + fileAndPart({ name, part: use.part });
  const filesOf = (wanted: Kind) => sources.filter(({ use }) => use.kind === wanted).map(fileOf);

  const lists = Object.fromEntries(WORLD_KINDS.map((own) => [own, filesOf(own)]));
  const keywords = kind === "tsplib" ? [] : [...keywordsOf("world"), ...WORLD_KINDS];
  const settings = picked({ ...options, ...hintsFor(options, sources), ...lists }, keywords);
  const targets = filesOf("targets");
  const key = JSON.stringify([sources.map(({ name, id }) => [name, id]), settings, targets]);
  const files = [...new Map(sources.map(({ name, bytes }) => [name, { name, bytes }])).values()];

  // Where a question takes one file, the one that was added last counts.
  const lastOf = (wanted: Kind) => filesOf(wanted).at(-1) ?? "";
  const own = {
    skip: kind === "reach" && !isRangeOfTargets(project) ? [] : filesOf("skip"),
    queries: lastOf("queries"),
    tsplib: lastOf("tsplib"),
  };
  const nearest = kind === "nearest" ? lastOf("nearest") || (targets[0] ?? "") : "";
  const flags = picked({ ...options, ...own, nearest, targets, cells: kind === "reach" }, [
    ...FLAGS_OF_QUESTION[kind],
    ...Object.keys(own),
    "nearest",
    ...(isRangeOfTargets(project) ? ["targets", "only"] : ["cells"]),
  ]);
  const rules = picked(
    { ...options, costs: lastOf("costs") },
    kind === "tour" ? [...keywordsOf("tour"), "costs"] : [],
  );
  const question = { kind, flags, rules };
  return {
    key: digestOf(key + JSON.stringify(question)),
    world: { key, files, settings, targets },
    question,
    fileOfUse: new Map(sources.map((source) => [source.use.id, fileOf(source)])),
  };
}

/** Whether it takes one search from a start, and so can follow a drag. */
export function isRouted(question: Question): boolean {
  return question === "route" || question === "nearest" || question === "reach";
}

/** What the user has yet to say before there is anything to ask. */
export function lackOf({ world, question: { kind, flags } }: Job): string | undefined {
  if (kind === "tour" && !world.targets.length)
    return "Add a file of targets, or click the map to place one.";
  if (kind === "nearest" && !flags.nearest) return "Add a file of goals, or click the map to place targets.";
  if (isRouted(kind) && !flags.from) return "Click the map, or search, for a start.";
  if (kind === "route" && !flags.to) return "Click the map, or search, for an end.";
  if (kind === "reach" && !world.settings.map && !flags.targets)
    return "A range needs a map or targets. Add a file, or click the map to place targets.";
  if (kind === "reach" && !flags.within) return "Say how much you can spend.";
  if (kind === "queries" && !flags.queries) return "Add a file of trips.";
  if (kind === "tsplib" && !flags.tsplib) return "Add a TSPLIB file.";
  return undefined;
}
