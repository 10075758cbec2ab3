import type { Files } from "../engine";
import { refuse } from "./values";

// Asked for and not imported, so that one file serves Node, browsers and bundlers.
const fs = globalThis.process?.getBuiltinModule?.("node:fs");

function onDisk<T>(act: (disk: typeof fs) => T): T {
  if (!fs) throw new Error("there is no such file; without a disk, pass its content in files");
  try {
    return act(fs);
  } catch (error) {
    // Node puts a code before the reason, and the file's name after it.
    throw new Error((error as Error).message.replace(/^E[A-Z]+: ([^,]+),.*/s, "$1"));
  }
}

export const disk: Files = {
  isFile: (name) => onDisk(({ statSync }) => statSync(name).isFile()),
  read: (name) => onDisk(({ readFileSync }) => readFileSync(name)),
};

/** WebAssembly's paths know only `/`, which Windows takes too. */
export function fileName(value: unknown, what: string): string {
  if (typeof value !== "string") refuse(value, what, "the name of a file");
  return globalThis.process?.platform === "win32" ? value.replaceAll("\\", "/") : value;
}
