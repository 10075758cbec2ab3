// A job as files and a command for the program.

import type { Job } from "../project/job";
import type { Options, OptionValue } from "../project/model";
import { withFreeStem } from "../project/names";
import { zipped } from "./stored";

/** For a POSIX shell. */
function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** JSON's numbers, strings and arrays are TOML's too, once the one control character that JSON allows is escaped. */
function worldFile(entries: Options): string {
  const line = ([keyword, value]: [string, OptionValue]) =>
    `${keyword.replaceAll("_", "-")} = ${JSON.stringify(value).replaceAll("\x7f", "\\u007f")}\n`;
  return Object.entries(entries).map(line).join("");
}

function flagsOf(flags: Options): string[] {
  return Object.entries(flags).flatMap(([keyword, value]) => {
    const flag = `--${keyword.replaceAll("_", "-")}`;
    return value === true ? flag : [value].flat().flatMap((typed) => [flag, shellWord(String(typed))]);
  });
}

export function commandAndFiles({ world, question }: Job): { command: string; zip: () => Uint8Array } {
  const names = world.files.map(({ name }) => name);
  const [worldName, commandName] = ["world.toml", "command.txt"].map((name) => withFreeStem(name, names));
  const hasWorld = question.kind !== "tsplib";
  const verb = { tour: "tour", tsplib: "tour", reach: "reach" }[question.kind as string] ?? "route";
  const command = [
    "gridhop",
    verb,
    ...flagsOf({ ...(hasWorld && { world: worldName }), ...question.flags }),
  ].join(" ");
  const entries = {
    ...world.settings,
    ...(world.targets.length && { targets: world.targets }),
    ...question.rules,
  };
  const zip = () =>
    zipped({
      ...Object.fromEntries(world.files.map(({ name, bytes }) => [name, bytes])),
      ...(hasWorld && { [worldName]: worldFile(entries) }),
      [commandName]: `${command}\n`,
    });
  return { command, zip };
}
