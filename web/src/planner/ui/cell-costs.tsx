// A field for each letter, tile or colour of a map, so that nobody has to look those up.

import type { JSX } from "preact";
import { meaningOf, withMeaning } from "../project/cells";
import type { Options } from "../project/model";
import { TextField } from "./fields";

interface CellCostsProps {
  keys: string[];
  options: Options;
  onChange(options: Options): void;
}

export function CellCosts({ keys, options, onChange }: CellCostsProps): JSX.Element {
  const field = (key: string) => (
    <div key={key}>
      <TextField
        name={`cell ${key}`}
        label={key === "*" ? "All others" : key.trim() || "Blank"}
        placeholder="as usual"
        suggestions={["wall", "1"]}
        value={meaningOf(options, key)}
        onEnter={(meaning) => onChange(withMeaning(options, key, meaning))}
      />
      {/^#[0-9a-f]{6}$/.test(key) && <i style={{ backgroundColor: key }} />}
    </div>
  );
  return (
    <fieldset class="cells">
      <legend>What each kind of cell costs</legend>
      <small>
        Type wall, or what a step into it costs: 1 is plain ground, and 3 takes three times as long.
      </small>
      <div class="grid">{[...new Set([...keys, "*"])].map(field)}</div>
    </fieldset>
  );
}
