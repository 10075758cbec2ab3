// Checks of single values, for callers without types. `what` names the value in an error.

import { InputError } from "./errors";

export type Fields = Record<string, unknown>;

function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function shown(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" && typeof value !== "string") return String(value);
  if (["File", "Blob", "URL", "Response", "ArrayBuffer"].includes(kindOf(value))) {
    return `this ${kindOf(value)}; give a file's name, and its text or bytes in files`;
  }
  try {
    return JSON.stringify(value).slice(0, 80);
  } catch {
    return "this object";
  }
}

export function refuse(value: unknown, what: string, expected: string): never {
  throw new InputError(`${what}: expected ${expected}, not ${shown(value)}`);
}

export function optional<T>(value: unknown, what: string, check: (value: unknown, what: string) => T) {
  return value == null ? undefined : check(value, what);
}

export function number(value: unknown, what: string): number {
  return Number.isFinite(value) ? (value as number) : refuse(value, what, "a finite number");
}

export function count(value: unknown, what: string): number {
  const isCount = Number.isSafeInteger(value) && (value as number) >= 0;
  return isCount ? (value as number) : refuse(value, what, "a whole number that is not negative");
}

export function flag(value: unknown, what: string): boolean {
  if (value === true || value === 1) return true;
  return value == null || value === false || value === 0 ? false : refuse(value, what, "true or false");
}

export function text(value: unknown, what: string): string {
  return typeof value === "string" ? value : refuse(value, what, "text");
}

export function callback<T>(value: T, what: string): T {
  return value == null || typeof value === "function" ? value : refuse(value, what, "a function");
}

export function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value && !(value instanceof Map);
}

/** An ordinary object or a `Map`. A promise, a `File` or a `URL` would pass for an empty one. */
export function hasKeys(value: unknown): value is object {
  return value instanceof Map || (kindOf(value) === "Object" && !isList(value));
}

export function items(value: unknown, what: string, expected: string): unknown[] {
  return isList(value) ? Array.from(value) : refuse(value, what, expected);
}

export function entries(value: object): [string, unknown][] {
  return value instanceof Map
    ? Array.from(value, ([key, each]) => [String(key), each])
    : Object.entries(value);
}

/** An object with none but the `known` keys, so that a mistyped one is not passed over. */
export function fields(value: unknown, what: string, known: readonly string[]): Fields {
  if (!hasKeys(value)) refuse(value, what, "an object of keywords");
  const given = value instanceof Map ? Object.fromEntries(value) : (value as Fields);
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown === undefined) return given;
  throw new InputError(`${what}: unknown key ${shown(unknown)}; the keys are ${known.join(", ")}`);
}

/** One text, or several. */
export function words(value: unknown, what: string): string[] {
  if (value == null) return [];
  if (typeof value === "string") return [value];
  return items(value, what, "text or a list of texts").map((word) => text(word, what));
}
