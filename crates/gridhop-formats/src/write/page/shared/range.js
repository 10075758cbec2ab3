// Shows a range: its cells and its targets on the map, and as a list.

import { make } from "./elements.js";
import { paintOtherTeleports, paintPatch } from "./ground.js";

/** @import { Pair } from "./boxes.js" */
/** @import { ImageSource } from "./ground.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { View } from "./view.js" */

/**
 * @param {Sheet} sheet
 * @param {View} view
 * @param {ImageSource} imageOf
 * @returns {{name: string, at: Pair, gap: number}[]} The words to write beside its targets.
 */
export function paintRange(sheet, { range, layers }, imageOf) {
  if (!range) return [];
  const { key, patches, targets } = range;
  for (const [layer, patch] of patches) {
    const floor = sheet.floors.shown.get(layer);
    if (floor) paintPatch(sheet, floor, patch, imageOf);
  }
  // The cells have covered them, and they explain why a range has several parts.
  for (const floor of sheet.floors.shown.values()) {
    if (patches.some(([layer]) => layer === floor.layer))
      paintOtherTeleports(sheet, floor, layers[floor.layer]);
  }
  const seen = targets.flatMap((target) => {
    const at = sheet.seen(target.at);
    return at ? [{ target, at }] : [];
  });
  const isCrowded = sheet.isCrowded(seen.length, 30);
  for (const [shade, { colour }] of [...key.entries()].reverse()) {
    const spots = seen.filter(({ target }) => target.shade === shade).map(({ at }) => at);
    if (isCrowded) sheet.dots(spots, colour, 4);
    else sheet.marks(spots, "round", 7, { fill: colour, edge: "ink", width: 1 });
  }
  if (sheet.isCrowded(seen.length, 70)) return [];
  return seen.map(({ target: { name, cost }, at }) => ({
    name: name ? `${name}: ${cost}` : cost,
    at,
    gap: 11,
  }));
}

/**
 * What stands in for the list of legs.
 * @param {View} view
 */
export function rangeList({ range, stops }) {
  const MOST_LISTED = 500;
  const { key = [], targets = [] } = range ?? {};
  /** @type {(colour: string, ...words: (Node | string)[]) => HTMLElement} */
  const line = (colour, ...words) => make("li", {}, shadeSample(colour), ...words);
  const lines = targets.length
    ? targets
        .slice(0, MOST_LISTED)
        .map(({ label, cost, shade }) =>
          line(key[shade].colour, make("span", {}, label), make("small", {}, `cost ${cost}`)),
        )
    : key.map(({ colour, meaning }) => line(colour, `Cells ${meaning}`));
  const rest =
    targets.length > MOST_LISTED ? [make("li", {}, `and ${targets.length - MOST_LISTED} more`)] : [];
  const start = make("li", {}, `Start at ${stops[0]?.label}`);
  return make("ul", { className: "range", ariaLabel: "Within reach", tabIndex: 0 }, start, ...lines, ...rest);
}

/** @param {string} colour */
export function shadeSample(colour) {
  const sample = make("i", { className: "key-shade" });
  sample.style.backgroundColor = colour;
  return sample;
}
