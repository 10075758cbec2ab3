// What surrounds every call: starting the engine, lending it a host, and wording what it says.

import { Failure, type Host, type Mention, type Message, memoryFiles, spell, startEngine } from "../engine";
import { disk, fileName } from "./disk";
import { InputError, Stopped } from "./errors";
import type { JobOptions } from "./options";
import { callback, count, entries, type Fields, fields, hasKeys, optional, refuse } from "./values";

/** The build puts it in. Inside the script, it needs no fetch, no `await` and no help from a bundler. */
declare const WASM_IN_BASE64: string;

let isStarted = false;

function start(): void {
  const binary = atob(WASM_IN_BASE64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  startEngine(new WebAssembly.Module(bytes));
  isStarted = true;
}

function asKeyword({ setting, values }: Mention): string {
  const keyword = setting.replaceAll("-", "_");
  if (values.length === 0) return keyword;
  const [, layer, own] = /^map(-origin)?$/.test(setting) ? (/^(.*?)=(.*)$/s.exec(values[0]) ?? []) : [];
  const single = layer ? { [layer]: own } : (own ?? values[0]);
  return `${keyword}: ${JSON.stringify(values.length > 1 ? values : single)}`;
}

/** Runs `job` with the engine started, and throws the package's errors in place of the engine's. */
export function withEngine<T>(job: () => T): T {
  if (!isStarted) start();
  try {
    return job();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const kinds: Partial<Record<string, new (message: string) => Error>> = {
      stopped: Stopped,
      memory: RangeError,
      bug: Error,
    };
    throw new (kinds[error.detail.kind] ?? InputError)(spell(error.detail, asKeyword));
  }
}

/** Bytes are copied, as a world may read them again long after the caller has changed them. */
function fileEntry([name, content]: [string, unknown]): [string, string | Uint8Array] {
  const key = fileName(name, "files");
  if (typeof content === "string") return [key, content];
  if (content instanceof ArrayBuffer) return [key, new Uint8Array(content).slice()];
  if (!ArrayBuffer.isView(content)) refuse(content, `files[${JSON.stringify(name)}]`, "text or bytes");
  return [key, new Uint8Array(content.buffer, content.byteOffset, content.byteLength).slice()];
}

export type Surroundings = Required<Pick<Host, "files" | "warn">>;

const DEFAULTS: Surroundings = {
  files: disk,
  warn: (warning) => console.warn(`gridhop: ${spell(warning, asKeyword)}`),
};

/** Checks a call's options against its `keywords`. What they leave open in its host is as in `around`. */
export function readOptions(
  options: unknown,
  what: string,
  keywords: readonly string[],
  around = DEFAULTS,
): [Fields, Host & Surroundings] {
  const given = fields(options ?? {}, what, [...keywords, "files", "on_warning"]);
  const { files, on_warning, progress, threads } = given as JobOptions;
  optional(threads, "threads", count);
  if (files != null && !hasKeys(files)) refuse(files, "files", "an object of contents by their names");
  const onWarning = callback(on_warning, "on_warning");
  const host = {
    files: files ? memoryFiles(entries(files).map(fileEntry), around.files) : around.files,
    warn: onWarning ? (warning: Message) => onWarning(spell(warning, asKeyword)) : around.warn,
    progress: callback(progress, "progress"),
  };
  return [given, host];
}
