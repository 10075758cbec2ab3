// Paints the stops of a plan, with their numbers where there is room.

import { grown } from "./boxes.js";
import { checklistOf } from "./checklist.js";

/** @import { Pair } from "./boxes.js" */
/** @import { Labels } from "./labels.js" */
/** @import { Ticks } from "./progress.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Stop, View } from "./view.js" */

/** @typedef {{stop: Stop, at: Pair, isTicked: boolean}} SeenStop */

/**
 * @param {Sheet} sheet
 * @param {Labels} labels
 * @param {{view: View, ticks?: Pick<Ticks, "has"> | null, chosen?: number | null}} picture
 * @returns {{name: string, at: Pair, gap: number}[]} The names to write beside them, the most wanted first.
 */
export function paintStops(sheet, labels, { view, ticks, chosen }) {
  const { ids } = checklistOf(view);
  /** @type {[SeenStop[], SeenStop[], SeenStop[], SeenStop[]]} */
  const [current, ends, waiting, ticked] = [[], [], [], []];
  for (const stop of view.stops) {
    const at = sheet.seen(stop.at);
    if (!at) continue;
    const isTicked = stop.row !== null && (ticks?.has(ids.get(stop.row) ?? "") ?? false);
    const others = isTicked ? ticked : waiting;
    (stop.row === null ? ends : stop.afterLegs === chosen ? current : others).push({ stop, at, isTicked });
  }
  const isCrowded = sheet.isCrowded(waiting.length + ticked.length, 42);
  // A tour that returns has one mark for both its ends.
  if (ends.length === 2 && String(ends[0].stop.at) === String(ends[1].stop.at)) {
    ends.splice(0, 2, { ...ends[0], stop: { ...ends[0].stop, badge: `S·${ends[1].stop.badge}` } });
  }
  // In a crowd, a tour with free ends still shows where it begins and ends.
  const outermost = [view.stops[0], view.stops.at(-1)];
  const numbered = [...waiting, ...ticked].filter(({ stop }) => !isCrowded || outermost.includes(stop));
  const wanted = [...current, ...ends, ...numbered];
  const badges = new Set(
    wanted.filter(({ stop, at: [x, y] }) =>
      labels.claim(grown({ left: x, top: y, right: x, bottom: y }, halfWidthOf(stop), 10)),
    ),
  );
  /** @param {SeenStop[]} stops */
  const bare = (stops) => stops.filter((seen) => !badges.has(seen)).map(({ at }) => at);
  /** @type {(stops: SeenStop[], fill: string) => void} */
  const paintBare = (stops, fill) =>
    isCrowded
      ? sheet.dots(bare(stops), fill, sheet.isCrowded(waiting.length + ticked.length, 14) ? 2 : 3)
      : sheet.marks(bare(stops), "round", 3.5, { fill });
  paintBare(ticked, "other");
  paintBare([...current, ...waiting], "ink");
  for (const end of ends)
    sheet.marks(bare([end]), "round", 6, { fill: colourOfEnd(end.stop), edge: "paper" });
  for (const seen of badges) paintBadge(sheet, seen);
  const named = sheet.isCrowded(badges.size, 70)
    ? [...current, ...ends].filter((seen) => badges.has(seen))
    : [...badges];
  return named.map(({ stop, at }) => ({ name: stop.name, at, gap: halfWidthOf(stop) + 5 }));
}

/**
 * With a line from where the route ends.
 * @param {Sheet} sheet
 * @param {View} view
 * @returns {{name: string, at: Pair, gap: number}[]} Its name, if it is in sight.
 */
export function paintMissedGoal(sheet, { missed, stops }) {
  const [end, at] = [stops.at(-1), missed].map((place) => place && sheet.place(place.at));
  if (!missed || !at) return [];
  if (end) sheet.lines(sheet.stretches([[end, at]]), "warning", { width: 2, dash: [2, 4] });
  if (!sheet.seen(missed.at)) return [];
  sheet.marks([at], "round", 10, { fill: "paper", edge: "warning", width: 2, dash: [4, 2] });
  paintLetters(sheet, "G", at, sheet.colour("warning"));
  return [{ name: missed.name, at, gap: 15 }];
}

/** @param {Stop} stop */
function halfWidthOf({ badge }) {
  return Math.max(10, 3.5 * badge.length + 4);
}

/** @param {Stop} stop */
function colourOfEnd({ badge }) {
  return badge === "G" || badge === "E" ? "ink" : "start";
}

/**
 * @param {Sheet} sheet
 * @param {SeenStop} seen
 */
function paintBadge(sheet, { stop, at: [x, y], isTicked }) {
  const { pen } = sheet;
  const targetColours = isTicked ? ["line", "other", "faint"] : ["paper", "walk", "ink"];
  const colours = stop.row === null ? [colourOfEnd(stop), "paper", "paper"] : targetColours;
  const [fillStyle, strokeStyle, ink] = colours.map((name) => sheet.colour(name));
  Object.assign(pen, { fillStyle, strokeStyle, lineWidth: 1.75 });
  pen.beginPath();
  pen.roundRect(x - halfWidthOf(stop), y - 10, 2 * halfWidthOf(stop), 20, 10);
  pen.fill();
  pen.stroke();
  paintLetters(sheet, isTicked ? "✓" : stop.badge, [x, y], ink);
}

/**
 * @param {Sheet} sheet
 * @param {string} letters
 * @param {Pair} at
 * @param {string} ink
 */
function paintLetters({ pen }, letters, [x, y], ink) {
  const font = "650 11px system-ui, sans-serif";
  Object.assign(pen, { fillStyle: ink, font, textAlign: "center", textBaseline: "middle" });
  pen.fillText(letters, x, y + 0.5);
}
