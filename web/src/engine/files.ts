/** Where files come from. If there is no such file, both throw an error that says so without its name. */
export interface Files {
  /** False for a folder or the like. */
  isFile(name: string): boolean;
  read(name: string): Uint8Array;
}

function missing(): never {
  throw new Error("there is no such file");
}

export const noFiles: Files = { isFile: missing, read: missing };

/** Without `.` and `..`, as memory has no folders to follow them through. */
function cleaned(name: string): string {
  const steps: string[] = [];
  for (const step of name.split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== "." && step !== "") steps.push(step);
  }
  return (name.startsWith("/") ? "/" : "") + steps.join("/");
}

/** Names that are not among `contents` are looked for in `others`. */
export function memoryFiles(
  contents: Iterable<readonly [string, string | Uint8Array]>,
  others: Files = noFiles,
): Files {
  const byName = new Map(Array.from(contents, ([name, content]) => [cleaned(name), content]));
  return {
    isFile: (name) => byName.has(cleaned(name)) || others.isFile(name),
    read(name) {
      const content = byName.get(cleaned(name)) ?? others.read(name);
      return typeof content === "string" ? new TextEncoder().encode(content) : content;
    },
  };
}

function remembering<T>(ask: (name: string) => T): (name: string) => T {
  const answers = new Map<string, T>();
  return (name) => answers.get(name) ?? (answers.set(name, ask(name)).get(name) as T);
}

/** Gives each file as it first was, whatever becomes of it. */
export function frozenFiles(files: Files): Files {
  return { isFile: remembering((name) => files.isFile(name)), read: remembering((name) => files.read(name)) };
}
