// Lays floors out in one plane. Its unit is the world's, and its y grows downwards.

import { atLeast, boxAround, cornersOf, grown, holds, longerSide } from "./boxes.js";

/** @import { Box, Pair } from "./boxes.js" */
/** @import { Spot, View, Walls } from "./view.js" */

/**
 * @typedef {object} Floor
 * @property {number} layer
 * @property {Pair} origin Where the layer's 0,0 lies.
 * @property {Box} box Around its walls, its part of the plan, and whatever else is near.
 * @property {Box} focus Around its part of the plan, or the same as `box` if it has none.
 */

/**
 * @typedef {object} Floors
 * @property {Map<number, Floor>} shown By layer. There is always one.
 * @property {1 | -1} ySign
 */

/**
 * A single floor keeps its own coordinates. "All" leaves out layers with nothing on them.
 * @param {View} view
 * @param {number | "all"} shownLayer
 * @param {number} aspect The screen's width over its height.
 * @param {{at: Spot}[]} extras
 * @returns {Floors}
 */
export function arrange(view, shownLayer, aspect, extras = []) {
  const ySign = view.yUp ? -1 : 1;
  const contents = contentsOf(view, extras, ySign);
  // What lies far from the plan would shrink it to nothing.
  const reach = 2 * contents.reduce((most, { route }) => Math.max(most, longerSide(boxAround(route))), 0);
  /** @type {Floor[]} */
  const floors = contents.flatMap(({ route, leftOut, rest }, layer) => {
    if (shownLayer !== "all" && layer !== shownLayer) return [];
    const [walls, core] = [view.layers[layer].walls, boxAround(route)];
    const near = core && reach ? grown(core, reach) : null;
    /** @param {Pair} point */
    const isNear = (point) => !near || holds(near, point);
    const planned = [...route, ...leftOut.filter(isNear)];
    // A goal that is missed may lie off the map.
    const onMap = walls && [...cornersOf(boxOfWalls(walls, ySign)), ...(view.missed ? route : [])];
    const box = boxAround(onMap ?? [...planned, ...rest.filter(isNear)]);
    return box ? [{ layer, origin: [0, 0], box, focus: boxAround(planned) ?? box }] : [];
  });
  if (!floors.length) {
    const box = { left: -10, top: -10, right: 10, bottom: 10 };
    floors.push({ layer: shownLayer === "all" ? 0 : shownLayer, origin: [0, 0], box, focus: box });
  }
  const placed = floors.length > 1 ? sideBySide(floors, view, aspect) : floors;
  return { shown: new Map(placed.map((floor) => [floor.layer, floor])), ySign };
}

/**
 * @param {View} view
 * @param {{at: Spot}[]} extras
 * @param {number} ySign
 */
function contentsOf(view, extras, ySign) {
  /** @type {Record<"route" | "leftOut" | "rest", Pair[]>[]} */
  const contents = view.layers.map(() => ({ route: [], leftOut: [], rest: [] }));
  /** @type {(part: "route" | "leftOut" | "rest", spot: Spot) => void} */
  const add = (part, [x, y, layer]) => contents[layer]?.[part].push([x, y * ySign]);
  for (const { points } of view.legs) for (const at of points) add("route", at);
  for (const { at } of view.stops) add("route", at);
  if (view.missed) add("route", view.missed.at);
  for (const { at } of view.range?.targets ?? []) add("route", at);
  for (const [layer, patch] of view.range?.patches ?? []) {
    contents[layer]?.route.push(...cornersOf(boxOfWalls(patch, ySign)));
  }
  for (const { at } of view.leftOut) if (at) add("leftOut", at);
  for (const { at } of extras) add("rest", at);
  view.layers.forEach(({ ends }, layer) => {
    for (let place = 0; place < ends.length; place += 2) add("rest", [ends[place], ends[place + 1], layer]);
  });
  return contents;
}

/**
 * In equal cells, with as many columns as lets them be shown largest.
 * @param {Floor[]} floors
 * @param {View} view
 * @param {number} aspect
 * @returns {Floor[]}
 */
function sideBySide(floors, view, aspect) {
  const side = floors.reduce((most, { box }) => Math.max(most, longerSide(box)), 0) || 10;
  const boxes = floors.map(({ box, layer }) =>
    view.layers[layer].walls ? box : atLeast(grown(box, side / 10), side / 2),
  );
  const width = boxes.reduce((most, box) => Math.max(most, box.right - box.left), 0) + side / 6;
  const height = boxes.reduce((most, box) => Math.max(most, box.bottom - box.top), 0) + side / 4;
  /** @param {number} columns */
  const span = (columns) => Math.max((columns * width) / aspect, Math.ceil(floors.length / columns) * height);
  const columns = floors.reduce((best, _, place) => (span(place + 1) < span(best) ? place + 1 : best), 1);
  return floors.map(({ layer, focus }, place) => {
    const box = boxes[place];
    const x = (place % columns) * width - (box.left + box.right) / 2;
    const y = Math.floor(place / columns) * height - box.top;
    /** @param {Box} box */
    const moved = ({ left, top, right, bottom }) => ({
      left: left + x,
      top: top + y,
      right: right + x,
      bottom: bottom + y,
    });
    return { layer, origin: [x, y], box: moved(box), focus: moved(focus) };
  });
}

/**
 * Before its floor is moved. A cell reaches half a unit each way from its coordinates.
 * @param {Walls} walls
 * @param {number} ySign
 * @returns {Box}
 */
export function boxOfWalls([[x, y], [columns, rows]], ySign) {
  const top = ySign > 0 ? y - 0.5 : 0.5 - y - rows;
  return { left: x - 0.5, top, right: x - 0.5 + columns, bottom: top + rows };
}

/**
 * @param {Floors} floors
 * @param {Spot} spot
 * @returns {Pair | null} Null if its floor is not shown.
 */
export function toPlane({ shown, ySign }, spot) {
  const origin = shown.get(spot[2])?.origin;
  return origin ? [origin[0] + spot[0], origin[1] + spot[1] * ySign] : null;
}

/**
 * @param {Floors} floors
 * @param {Pair} point
 * @returns {Spot} On the nearest floor, and not rounded.
 */
export function fromPlane({ shown, ySign }, [x, y]) {
  /** @param {Floor} floor */
  const gap = ({ box }) =>
    Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
  const { origin, layer } = [...shown.values()].reduce((best, one) => (gap(one) < gap(best) ? one : best));
  return [x - origin[0], (y - origin[1]) * ySign, layer];
}
