// The place that the user points at, and what can be done there.

import { batch, computed, signal } from "@preact/signals";
import { addRow, changeRow, setOption } from "../project/changes";
import { isRouted } from "../project/job";
import { type ListKind, newRow, type Project, textOf, textsOf, type Use, usesOf } from "../project/model";
import { keyOf, type Position, typedPlace } from "../project/names";
import { withOption } from "../project/options";
import { type Mark, marks } from "./shown";
import { change, overviews, project } from "./work";

export const selected = signal<Position | null>(null);

/** The entrance of a link whose exit is to be pointed at next. */
export const entrance = signal<Position | null>(null);

overviews.subscribe(() => {
  [selected.value, entrance.value] = [null, null];
});

function isAt(one: Position, other: Position): boolean {
  return one.x === other.x && one.y === other.y && keyOf(one.layer) === keyOf(other.layer);
}

export const selectedMarks = computed(() => {
  const at = selected.value;
  return at ? marks.value.filter((mark) => isAt(mark, at)) : [];
});

/** The first mark of each name, and whether another of that name lies elsewhere. */
const marksByName = computed(() => {
  const byName = new Map<string, { mark: Mark; isShared: boolean }>();
  for (const mark of marks.value.filter(({ row }) => row.name)) {
    const first = byName.get(keyOf(mark.row.name));
    if (first) first.isShared ||= !isAt(first.mark, mark);
    else byName.set(keyOf(mark.row.name), { mark, isShared: false });
  }
  return byName;
});

/** Its bare name where the program would find it by that. */
export function typedMark(mark: Mark): string {
  const { name } = mark.row;
  const isFound = mark.kind !== "teleports" && mark.kind !== "nearest" && !/^[\s([]*[-+.\d]/.test(name);
  return isFound && marksByName.value.get(keyOf(name))?.isShared === false ? name : typedPlace(mark, name);
}

/** Only for showing a place. What a question means by it is for the solver to say. */
export function locate(typed: string): Position | undefined {
  const found = typed.trim().match(/(?:^|\()\s*([-+.\de]+)\s*,\s*([-+.\de]+)\s*(?:@(.*?))?\)?$/i);
  const [x, y] = [Number(found?.[1]), Number(found?.[2])];
  if (Number.isFinite(x) && Number.isFinite(y)) return { x, y, layer: found?.[3] ?? "" };
  return marksByName.value.get(keyOf(typed))?.mark;
}

export type End = "from" | "to";

export function typedEnd({ options, resume, question }: Project, end: End): string {
  if (question === "tour" && end === "from" && resume) return resume.from;
  return question === "tour" || question === "route" || (isRouted(question) && end === "from")
    ? textOf(options, end)
    : "";
}

export function point(at: Position): void {
  const from = entrance.value;
  batch(() => {
    [selected.value, entrance.value] = [at, null];
    if (!from) return;
    const link = { ...newRow(from.x, from.y, from.layer), x2: at.x, y2: at.y, layer2: at.layer };
    change((old) => addRow(old, "teleports", link)[0]);
  });
}

export function askAt(keyword: End | "via", at: Position): void {
  const named = selectedMarks.value.find(({ row }) => row.name);
  const typed = named ? typedMark(named) : typedPlace(at);
  const value = keyword === "via" ? [...textsOf(project.value.options, "via"), typed] : typed;
  change((old) => setOption(old, keyword, value));
  selected.value = null;
}

/** The list that a new row joins, unless it is one for such rows alone. */
function homeFor(kind: ListKind, old: Project): Use | undefined {
  if (kind === "stations") return usesOf(old, kind).at(-1);
  if (kind !== "targets") return undefined;
  const lists = usesOf(old, kind);
  if (old.question === "nearest") return usesOf(old, "nearest").at(-1) ?? lists[0];
  // With a second list, the first one's stem would become a tag, and might change what a rule means.
  return lists.length === 1 ? lists[0] : undefined;
}

export function addAt(kind: ListKind, { x, y, layer }: Position): void {
  change((old) => {
    const home = homeFor(kind, old);
    const isShown = home && (!home.content || marks.value.some(({ place }) => place.use === home.id));
    return addRow(old, kind, newRow(x, y, layer), isShown ? home.id : undefined)[0];
  });
}

/** All that lies on the selected place moves together. */
export function moveSelected({ x, y, layer }: Position): void {
  const moved = (old: Project, { place, row, isOtherEnd }: Mark) =>
    changeRow(old, place, { ...row, ...(isOtherEnd ? { x2: x, y2: y, layer2: layer } : { x, y, layer }) });
  const here = selectedMarks.value;
  batch(() => {
    if (here.length) change((old) => here.reduce(moved, old));
    selected.value = { x, y, layer };
  });
}

/** An end that was called by the old name keeps its place. */
export function rename(mark: Mark, name: string): void {
  const renamed = (typed: string) =>
    typed && keyOf(typed) === keyOf(mark.row.name) ? typedPlace(mark, name) : typed;
  change((old) => {
    let options = withOption(old.options, "via", textsOf(old.options, "via").map(renamed));
    for (const end of ["from", "to"]) options = withOption(options, end, renamed(textOf(options, end)));
    return changeRow({ ...old, options }, mark.place, { ...mark.row, name });
  });
}
