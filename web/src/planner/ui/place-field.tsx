import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { keyOf } from "../project/names";
import { typedMark } from "../state/pointing";
import { marks } from "../state/shown";
import { TextField } from "./fields";

const MOST_SUGGESTIONS = 30;

function placesMatching(query: string): string[] {
  const [words, found] = [keyOf(query), new Set<string>()];
  for (const mark of marks.value) {
    if (found.size === MOST_SUGGESTIONS) break;
    if (mark.row.name && keyOf(mark.row.name).includes(words)) found.add(typedMark(mark));
  }
  return [...found];
}

interface PlaceFieldProps {
  name: string;
  label: string;
  value: string;
  placeholder?: string;
  onEnter(typed: string, field: { value: string }): void;
}

/** Takes coordinates, or searches the names of all lists. */
export function PlaceField({ placeholder = "A name, or x,y", ...props }: PlaceFieldProps): JSX.Element {
  const [suggestions, setSuggestions] = useState<string[]>([]);
  return (
    <TextField
      {...props}
      {...{ placeholder, suggestions }}
      onType={(query) => setSuggestions(placesMatching(query))}
    />
  );
}
