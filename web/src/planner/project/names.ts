// How files and places are written where the program would read them.

import type { Use } from "./model";

export interface Position {
  x: number;
  y: number;
  layer: string;
}

/** Without what has a meaning of its own in a setting, a command or a folder. */
export function safeFileName(name: string): string {
  return name.replace(/[\p{Cc}=#/\\:*?"<>|]|^[-. ]/gu, "_") || "_";
}

export function stemOf(name: string): string {
  return name.replace(/(?<=.)\.[^.]*$/, "");
}

/** `name`, or else that with a number, so that its stem is none of the `taken` names'. */
export function withFreeStem(name: string, taken: string[]): string {
  const [stem, stems] = [stemOf(name), new Set(taken.map((other) => keyOf(stemOf(other))))];
  let free = stem;
  for (let number = 2; stems.has(keyOf(free)); number++) free = `${stem}-${number}`;
  return free + name.slice(stem.length);
}

export function fileAndPart({ name, part }: Pick<Use, "name" | "part">): string {
  return part ? `${name}#${part}` : name;
}

/** Words that differ only in letter case or in the blanks around them are the same to the program. */
export function keyOf(word: string): string {
  return word.trim().toLowerCase().normalize();
}

/** `Name (x,y@layer)`, which means that one place even if others share the name. */
export function typedPlace({ x, y, layer }: Position, name = ""): string {
  const at = `${x},${y}${layer && `@${layer}`}`;
  return name ? `${name.replace(/\s+/g, " ")} (${at})` : at;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
