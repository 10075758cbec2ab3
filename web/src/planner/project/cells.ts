// The option that says what cells mean, for one kind of cell at a time.

import { type Options, textsOf } from "./model";
import { withOption } from "./options";

/** The key may itself be `=`, or a blank. */
function isAbout(typed: string, key: string): boolean {
  const own = typed.slice(0, Math.max(typed.lastIndexOf("="), 0));
  return own === key || (own.length > 1 && own.trim().toLowerCase() === key);
}

/** Empty if nothing is said of that key. */
export function meaningOf(options: Options, key: string): string {
  const typed = textsOf(options, "cell").findLast((typed) => isAbout(typed, key)) ?? "";
  return typed.slice(typed.lastIndexOf("=") + 1);
}

export function withMeaning(options: Options, key: string, meaning: string): Options {
  const others = textsOf(options, "cell").filter((typed) => !isAbout(typed, key));
  return withOption(options, "cell", meaning ? [...others, `${key}=${meaning}`] : others);
}
