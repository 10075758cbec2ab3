// The options that say how files are written, for one file at a time.

import { type Options, textsOf, type Use } from "./model";
import { keyOf, stemOf } from "./names";
import { withOption } from "./options";

export const HINTS = ["column", "axes", "header", "separator", "encoding"] as const;

type File = Pick<Use, "name" | "part">;

/** What a hint for this file alone begins with. Only a column has a `role`. */
function prefixOf({ name, part }: File, role: string): string {
  return `${part || stemOf(name)}${role && `:${role}`}=`;
}

export function isHintFor(file: File, typed: string, role = ""): boolean {
  const prefix = prefixOf(file, role);
  return keyOf(typed.slice(0, prefix.length)) === keyOf(prefix);
}

export function hintOf(options: Options, file: File, keyword: string, role = ""): string | undefined {
  const typed = textsOf(options, keyword).findLast((typed) => isHintFor(file, typed, role));
  return typed?.slice(prefixOf(file, role).length);
}

/** Without a value, the file has no such hint of its own. */
export function withHint(
  options: Options,
  file: File,
  keyword: string,
  role: string,
  value?: string,
): Options {
  const others = textsOf(options, keyword).filter((typed) => !isHintFor(file, typed, role));
  return withOption(
    options,
    keyword,
    value === undefined ? others : [...others, prefixOf(file, role) + value],
  );
}

/** Takes a reader's suggestion, which names no file, for this file alone. */
export function withSuggestedHint(options: Options, file: File, keyword: string, typed: string): Options {
  if (keyword !== "column") return withHint(options, file, keyword, "", typed);
  const [role, ...source] = typed.split("=");
  return withHint(options, file, keyword, role, source.length ? source.join("=") : role);
}

/** All that bears on reading a list. */
export function readingOptions(options: Options): Options {
  const keywords = [...HINTS, "decimal_mark"].filter((keyword) => keyword in options);
  return Object.fromEntries(keywords.map((keyword) => [keyword, options[keyword]]));
}
