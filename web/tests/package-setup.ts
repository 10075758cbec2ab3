// The package as a user gets it: packed by web/build, and installed in a folder outside the checkout.

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { folderWith, PROGRAM, PROJECT } from "./browsers";

export const folder = folderWith();

/** Writes a file in the user's folder, and gives its path. */
export function put(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const { version } = JSON.parse(readFileSync(join(PROJECT, "web/dist/package/package.json"), "utf8"));
put("package.json", '{"type": "module"}');
const packed = join(PROJECT, `web/dist/gridhop-${version}.tgz`);
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", packed], { cwd: folder });

export const gridhop: typeof import("../src/package") = await import(
  pathToFileURL(put("entry.js", 'export * from "gridhop";')).href
);

/** Runs a module of the user's in a Node of its own, from the project's folder. */
export function runScript(script: string, flags: string[] = []): string {
  const file = put("script.js", script);
  return execFileSync(process.execPath, [...flags, file], { cwd: PROJECT, encoding: "utf8" });
}

export function runProgram(...words: string[]) {
  const outcome = spawnSync(PROGRAM, words, { cwd: folder, encoding: "utf8" });
  if (outcome.error) throw outcome.error;
  return outcome;
}
