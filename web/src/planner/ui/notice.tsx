// A reader's or the solver's own words. A setting goes by its label, and one to try is a button.

import type { JSX } from "preact";
import type { Mention, Message } from "../../engine/messages";
import { OPTIONS, PLACE_LABELS } from "../project/options";

/** Hears of a setting to try, by its keyword. A flag has no values. */
export type OnTry = (keyword: string, values: string[]) => void;

/** Other files go by their flags' own names. */
const FILE_WORDS = new Map([
  ["map", "walls"],
  ["skip", "collected"],
  ["costs", "own costs"],
  ["queries", "trips"],
]);

function Setting({ mention, onTry }: { mention: Mention; onTry?: OnTry }): JSX.Element {
  const { setting, values, isSuggestion } = mention;
  const keyword = setting.replaceAll("-", "_");
  const option = OPTIONS.get(keyword);
  const label = option?.label ?? PLACE_LABELS.get(keyword) ?? FILE_WORDS.get(keyword) ?? setting;
  const words = values.length ? `${label}: ${values.join("  ")}` : label;
  const hasGap = values.some((value) => /\b(COLUMN|STEM|SOURCE|ROLE|KEY|TILE|rrggbb)\b/.test(value));
  const canBeTried = option && (isSuggestion ? !hasGap : keyword === "unlock_on_visit");
  if (!onTry || !canBeTried) return <q>{words}</q>;
  return (
    <button type="button" class="try" onClick={() => onTry(keyword, values)}>
      {words}
    </button>
  );
}

export function Notice({ message, onTry }: { message: Message; onTry?: OnTry }): JSX.Element {
  const isWarning = message.kind === "warning" || message.kind === "stopped";
  return (
    <p class={isWarning ? "notice warning" : "notice error"} role={isWarning ? "status" : "alert"}>
      <b>{isWarning ? "Note: " : "Problem: "}</b>
      {message.parts.map((part) =>
        typeof part === "string" ? part : <Setting mention={part} onTry={onTry} />,
      )}
    </p>
  );
}
