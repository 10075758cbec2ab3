/** A setting that a message speaks of, named as in a world file, such as `map-origin`. */
export interface Mention {
  setting: string;
  values: string[];
  /** Whether the values are ones to try, and not ones that were given. */
  isSuggestion: boolean;
}

/** The kinds of the readers' errors, and two for a trap: `memory`, and `bug` for any other. */
export type FailureKind = "invalid" | "limit" | "unknown" | "misplaced" | "io" | "stopped" | "memory" | "bug";

export interface Message {
  kind: FailureKind | "warning";
  parts: (string | Mention)[];
}

export function spell(message: Message, spellSetting: (mention: Mention) => string): string {
  return message.parts.map((part) => (typeof part === "string" ? part : spellSetting(part))).join("");
}

/** What every call of the engine throws. Only `detail` passes whole between workers. */
export class Failure extends Error {
  readonly detail: Message & { kind: FailureKind };

  constructor(detail: Failure["detail"]) {
    super(spell(detail, ({ setting, values }) => [setting, ...values].join(" ")));
    this.detail = detail;
  }
}

export const OUT_OF_MEMORY: Failure["detail"] = {
  kind: "memory",
  parts: ["there is not enough memory for this; try a smaller question"],
};
