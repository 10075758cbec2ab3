// Each change makes a new project.

import {
  type Backdrop,
  type ListKind,
  newId,
  newUse,
  type OptionValue,
  type Project,
  type Row,
  type Use,
} from "./model";
import { withFreeStem } from "./names";
import { withOption } from "./options";

/** A row of a file, or one that was added to its list. */
export interface RowPlace {
  use: string;
  index: number;
  isAdded: boolean;
}

export function setOption(project: Project, keyword: string, value: OptionValue): Project {
  let options = withOption(project.options, keyword, value);
  // A tour has one way to end.
  if (keyword === "to" && value && project.question === "tour")
    options = withOption(options, "return", false);
  if (keyword === "return" && value) options = withOption(options, "to", "");
  const { resume } = project;
  // Once the rest of a run is planned, the start is where the player stands.
  if (keyword === "from" && resume && project.question === "tour") {
    return { ...project, resume: { ...resume, from: String(value) } };
  }
  return { ...project, options };
}

/** Keeps only the bytes that something refers to. */
function withContents(project: Project, ...added: [string, Uint8Array][]): Project {
  const wanted = new Set([...project.uses, ...project.backdrops].map(({ content }) => content));
  return { ...project, contents: new Map([...project.contents, ...added].filter(([id]) => wanted.has(id))) };
}

export function changeUse(project: Project, id: string, change: Partial<Use>): Project {
  return { ...project, uses: project.uses.map((use) => (use.id === id ? { ...use, ...change } : use)) };
}

export function removeUse(project: Project, id: string): Project {
  return withContents({ ...project, uses: project.uses.filter((use) => use.id !== id) });
}

function isSame(one: Uint8Array | undefined, other: Uint8Array): boolean {
  return one === other || (one?.length === other.length && one.every((byte, place) => byte === other[place]));
}

/** A file of a known name takes the old one's place. Edits go with the old one, as its rows may have moved. */
export function addFile(project: Project, added: Use, bytes: Uint8Array): Project {
  const known = project.uses.find(({ name }) => name === added.name)?.content;
  const content = known && isSame(project.contents.get(known), bytes) ? known : newId();
  const uses = project.uses.map((use) =>
    use.name === added.name && use.content !== content ? { ...use, content, edits: {} } : use,
  );
  const roles = ["name", "kind", "part", "layer"] as const;
  const twin = uses.findIndex((use) => roles.every((role) => use[role] === added[role]));
  if (twin < 0) uses.push({ ...added, content });
  else uses[twin] = { ...uses[twin], isOn: true };
  return withContents({ ...project, uses }, [content, bytes]);
}

/** A floor has one picture. Null removes it. */
export function setBackdrop(
  project: Project,
  layer: string,
  picture: (Omit<Backdrop, "content"> & { bytes: Uint8Array }) | null,
): Project {
  const backdrops = project.backdrops.filter(
    (other) => other.layer !== layer && other.layer !== picture?.layer,
  );
  if (!picture) return withContents({ ...project, backdrops });
  const { bytes, ...backdrop } = picture;
  const content = [...project.contents].find(([, known]) => known === bytes)?.[0] ?? newId();
  return withContents({ ...project, backdrops: [...backdrops, { ...backdrop, content }] }, [content, bytes]);
}

/** Null removes the row. */
export function changeRow(project: Project, { use: id, index, isAdded }: RowPlace, row: Row | null): Project {
  const use = project.uses.find((use) => use.id === id);
  if (!use) return project;
  if (!isAdded) return changeUse(project, id, { edits: { ...use.edits, [index]: row } });
  const added = use.added.flatMap((old, place) => (place === index ? (row ?? []) : old));
  return use.content || added.length ? changeUse(project, id, { added }) : removeUse(project, id);
}

/** To the list `id`, or else to the one for rows of that kind that were made by pointing. */
export function addRow(project: Project, kind: ListKind, row: Row, id?: string): [Project, RowPlace] {
  const isHome = (use: Use) => (id ? use.id === id : use.kind === kind && !use.content);
  const names = project.uses.map(({ name }) => name);
  const home = project.uses.find(isHome) ?? newUse(kind, withFreeStem(`my-${kind}.json`, names), null);
  const uses = project.uses.includes(home) ? project.uses : [...project.uses, home];
  const changed = changeUse({ ...project, uses }, home.id, { added: [...home.added, row], isOn: true });
  return [changed, { use: home.id, index: home.added.length, isAdded: true }];
}
