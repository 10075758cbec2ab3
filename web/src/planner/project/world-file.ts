// A world file's keys become options and uses, so that the page shows and can change all of them.

import { addFile } from "./changes";
import {
  emptyProject,
  KINDS,
  type Kind,
  type NamedBytes,
  newUse,
  type Options,
  type Project,
  textsOf,
} from "./model";
import { safeFileName } from "./names";
import { OPTIONS, PLACE_LABELS, withOption } from "./options";

export interface NamedFile {
  kind: Kind;
  /** As the world file has it. */
  path: string;
  /** A page is handed files without their folders. */
  name: string;
  part: string;
  layer: string;
}

/** `atHand` are the names of files that are known to exist, and so may hold a `#` or a `=`. */
export function filesNamedIn(entries: Options, atHand: string[]): NamedFile[] {
  const nameOf = (path: string) => safeFileName(path.split(/[/\\]/).at(-1) ?? "");
  const split = (typed: string, mark: string): [string, string] | null => {
    const place = typed.indexOf(mark);
    return place < 0 || atHand.includes(nameOf(typed))
      ? null
      : [typed.slice(0, place), typed.slice(place + 1)];
  };
  return KINDS.flatMap((kind) =>
    textsOf(entries, kind).map((typed) => {
      const isInFolder = /=.*[/\\]/.test(typed) && !/[/\\].*=/.test(typed);
      const halves = isInFolder ? typed.split(/=(.*)/s) : split(typed, "=");
      const [layer, file] = (kind === "map" && halves) || ["", typed];
      const [path, part] = split(file, "#") ?? [file, ""];
      return { kind, path: path.replace(/^(\.[/\\])+/, ""), name: nameOf(path), part, layer };
    }),
  );
}

/** Two paths that a page could not tell apart. */
export function namesakesAmong(files: NamedFile[]): [string, string] | undefined {
  for (const file of files) {
    const other = files.find(({ name, path }) => name === file.name && path !== file.path);
    if (other) return [file.path, other.path];
  }
  return undefined;
}

/** Every file that the entries name must be among `files`. */
export function projectOfWorldFile(entries: Options, files: NamedBytes[]): Project {
  let project = emptyProject();
  const names = files.map(({ name }) => name);
  for (const { kind, name, part, layer } of filesNamedIn(entries, names)) {
    project = addFile(
      project,
      { ...newUse(kind, name, null), part, layer },
      files[names.indexOf(name)].bytes,
    );
  }
  let options: Options = {};
  for (const [keyword, value] of Object.entries(entries)) {
    const control = PLACE_LABELS.has(keyword) ? "lines" : OPTIONS.get(keyword)?.control;
    if (control === "lines") options = withOption(options, keyword, textsOf(entries, keyword));
    else if (Array.isArray(control)) options = withOption(options, keyword, String(value).toLowerCase());
    else if (control) options = withOption(options, keyword, value);
  }
  // The page has no value for the default.
  if (options.moves === "orthogonal") options = withOption(options, "moves", "");
  return { ...project, options, question: entries.targets ? "tour" : "route" };
}
