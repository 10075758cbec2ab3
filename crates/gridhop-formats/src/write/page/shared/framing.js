// What part of the plane to show. The boxes are tight, so leave some pixels around them for the marks.

import { atLeast, boxAround, cornersOf, grown, longerSide } from "./boxes.js";
import { toPlane } from "./floors.js";
import { endOf } from "./view.js";

/** @import { Box } from "./boxes.js" */
/** @import { Floors } from "./floors.js" */
/** @import { View } from "./view.js" */

/** With fewer cells in sight, one cannot tell where on a map one is. */
const FEWEST_CELLS = 12;

/**
 * Never without an area.
 * @param {View} view
 * @param {Floors} floors
 * @returns {Box}
 */
export function boxOfAll(view, floors) {
  const shown = [...floors.shown.values()];
  const [{ layer, box, focus }] = shown;
  if (shown.length > 1) return boxAround(shown.flatMap((floor) => cornersOf(floor.box))) ?? box;
  if (!view.layers[layer]?.walls) return atLeast(focus, longerSide(focus) / 10 || FEWEST_CELLS);
  // A map that the plan nearly fills looks best whole.
  return longerSide(box) <= Math.max(1.5 * longerSide(focus), FEWEST_CELLS)
    ? box
    : atLeast(focus, FEWEST_CELLS);
}

/**
 * The layer on which a row ends.
 * @param {View} view
 * @param {number} row
 */
export function layerOfRow(view, row) {
  const leg = view.legs[row - 1];
  return (leg ? endOf(leg) : view.stops[0]?.at)?.[2] ?? 0;
}

/**
 * A row with enough around it to find one's bearings, but never so much that a short walk is lost.
 * @param {View} view
 * @param {Floors} floors
 * @param {number} row
 * @returns {Box}
 */
export function boxOfRow(view, floors, row) {
  /** @param {number} row */
  const tightBox = (row) => {
    const spots = row ? (view.legs[row - 1]?.points ?? []) : view.stops.slice(0, 1).map(({ at }) => at);
    return boxAround(spots.map((spot) => toPlane(floors, spot)).filter((point) => point !== null));
  };
  const [box, layer] = [tightBox(row), layerOfRow(view, row)];
  const floor = floors.shown.get(layer);
  if (!box || !floor) return boxOfAll(view, floors);
  const [length, whole] = [longerSide(box), longerSide(floor.focus)];
  const walks = [row - 1, row + 1].filter((near) => view.legs[near - 1]?.jump === false);
  const beside = Math.max(0, ...walks.map((near) => longerSide(tightBox(near))));
  const bearings = Math.max(2 * beside, whole / Math.sqrt(view.legs.length + 1));
  const side = length ? Math.min(bearings, whole, 4 * length) : bearings || FEWEST_CELLS;
  const fewest = view.layers[layer]?.walls ? Math.min(FEWEST_CELLS, longerSide(floor.box)) : 0;
  return atLeast(grown(box, length / 8), Math.max(side, fewest));
}
