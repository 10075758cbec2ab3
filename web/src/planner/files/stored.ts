// The one format in which work is kept, in the browser and in a plan file. It is described in docs/formats.md.

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import * as v from "valibot";
import { type Answer, checkedAnswer } from "../project/answer";
import { type Project, projectSchema } from "../project/model";
import { safeFileName } from "../project/names";
import { digestOf } from "../viewer";

/** Version 2 only adds: ranges, and options that a page of version 1 would pass over in silence. */
const VERSION = 2;

/** As for a workbook. */
const MOST_UNPACKED = 256 * 2 ** 20;

export interface Work {
  project: Project;
  answer: Answer | null;
}

export type TickTimes = [id: string, time: number][];

/** By their names in the zip file. */
export type Entries = Record<string, Uint8Array | string>;

const headSchema = v.object({ format: v.literal("gridhop plan"), version: v.number() });
const planSchema = v.object({
  project: projectSchema,
  answers: v.nullable(v.string()),
  ticks: v.array(v.tuple([v.string(), v.number()])),
});

export function entriesOf({ project: { contents, ...project }, answer }: Work, ticks: TickTimes): Entries {
  const plan = { format: "gridhop plan", version: VERSION, project, answers: answer?.key ?? null, ticks };
  const files = Object.fromEntries([...contents].map(([id, bytes]) => [`files/${id}`, bytes]));
  return { "plan.json": JSON.stringify(plan), "answer.json": answer?.json ?? "", ...files };
}

function textIn(entry: Entries[string] | undefined): string {
  return entry instanceof Uint8Array ? strFromU8(entry) : (entry ?? "");
}

function checkedWork(entries: Entries, data: unknown): Work & { ticks: TickTimes } {
  const { project, answers, ticks } = v.parse(planSchema, data);
  const contents = new Map<string, Uint8Array>();
  for (const { name, content } of [...project.uses, ...project.backdrops]) {
    const bytes = entries[`files/${content}`];
    if (name !== safeFileName(name)) throw new Error(`${JSON.stringify(name)} is no name for a file`);
    if (content !== null && !(bytes instanceof Uint8Array)) throw new Error(`it lacks ${name}`);
    if (content !== null) contents.set(content, bytes as Uint8Array);
  }
  const answer = answers === null ? null : checkedAnswer(answers, textIn(entries["answer.json"]));
  return { project: { ...project, contents }, answer, ticks };
}

function unlessDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    const where = v.isValiError(error) ? `${v.getDotPath(error.issues[0])}: ` : "";
    throw new Error(`this is no plan from gridhop, or it is damaged (${where}${(error as Error).message})`);
  }
}

export function workOf(entries: Entries): Work & { ticks: TickTimes } {
  const data: unknown = unlessDamaged(() => JSON.parse(textIn(entries["plan.json"])));
  const { version } = unlessDamaged(() => v.parse(headSchema, data));
  if (version > VERSION) throw new Error(`this plan is of version ${version}, so it needs a newer gridhop`);
  return unlessDamaged(() => checkedWork(entries, data));
}

export function zipped(entries: Entries): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(entries).map(([name, entry]) => [name, bytesOf(entry)])));
}

export function isPlanFile(bytes: Uint8Array): boolean {
  // Its first entry's name follows the 30 bytes of a zip file's first header.
  return strFromU8(bytes.subarray(0, 2)) === "PK" && strFromU8(bytes.subarray(30, 39)) === "plan.json";
}

function unzipped(bytes: Uint8Array): Entries {
  let size = 0;
  const isWithinLimit = ({ originalSize }: { originalSize: number }) => {
    size += originalSize;
    return size <= MOST_UNPACKED;
  };
  const entries = unlessDamaged(() => unzipSync(bytes, { filter: isWithinLimit }));
  if (size > MOST_UNPACKED) throw new Error("it unpacks to more than the limit of 256 MiB");
  return entries;
}

function bytesOf(entry: Entries[string]): Uint8Array {
  return typeof entry === "string" ? strToU8(entry) : entry;
}

/** The library that unpacks a plan checks no sum, and a changed byte could be a changed coordinate. */
function digestOfAll(entries: Entries): string {
  const digests = Object.keys(entries)
    .sort()
    .map((name) => digestOf(strFromU8(bytesOf(entries[name]), true)));
  return digestOf(digests.join());
}

export function readPlanFile(bytes: Uint8Array): Work & { ticks: TickTimes } {
  const { digest, ...entries } = unzipped(bytes);
  const work = workOf(entries);
  if (textIn(digest) !== digestOfAll(entries))
    throw new Error("this plan is damaged, as its digest does not fit");
  return work;
}

/** Refuses what could not be opened again. */
export function planFile(work: Work, ticks: TickTimes): Uint8Array {
  const entries = entriesOf(work, ticks);
  if (Object.values(entries).reduce((size, entry) => size + bytesOf(entry).length, 0) >= MOST_UNPACKED) {
    throw new Error("a plan file holds at most 256 MiB; export the files and the command instead");
  }
  return zipped({ ...entries, digest: digestOfAll(entries) });
}
