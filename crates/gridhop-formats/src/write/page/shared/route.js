// Paints the legs of a plan.

import { between, distance, holds } from "./boxes.js";
import { endOf, kindOf } from "./view.js";

/** @import { Pair } from "./boxes.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Leg, View } from "./view.js" */

/**
 * @param {Sheet} sheet
 * @param {View} view
 * @param {Leg | undefined} chosen
 */
export function paintRoute(sheet, view, chosen) {
  /** @type {Record<"walk" | "jump" | "stay", Leg[]>} */
  const legs = { walk: [], jump: [], stay: [] };
  // An arc may be in sight though the straight line is not.
  for (const leg of view.legs) if (leg.jump || !sheet.misses(leg.points)) legs[kindOf(leg)].push(leg);
  const hasManyJumps = legs.jump.length > 60;
  /** @param {Leg} leg */
  const lineOf = (leg) => {
    const line = leg.points.map((spot) => sheet.place(spot));
    if (!line.every((at) => at !== null)) return [];
    return leg.jump && !hasManyJumps ? arc(line[0], line[1]) : line;
  };
  const [walks, jumps, stays] = [legs.walk, legs.jump, legs.stay].map((some) => some.map(lineOf));
  const [walked, highlighted] = [sheet.stretches(walks), chosen ? lineOf(chosen) : []];
  const isCrowded = sheet.isCrowded(walked.length, 22);

  if (hasManyJumps) paintManyJumps(sheet, jumps);
  if (chosen) {
    const ends = [chosen.points[0], endOf(chosen)]
      .map((spot) => sheet.seen(spot))
      .filter((at) => at !== null);
    sheet.lines(sheet.stretches([highlighted]), "glow", { width: 12 });
    sheet.marks(ends, "round", 11, { fill: "glow" });
  }
  const dashed = hasManyJumps ? [chosen?.jump ? highlighted : []] : jumps;
  sheet.lines(sheet.stretches(dashed), "jump", { width: 2, dash: [7, 5] });
  sheet.lines(walked, "walk", { width: isCrowded ? 1 / devicePixelRatio : 2.5 });
  sheet.lines(sheet.stretches(stays), "stay", { width: 2.5 });
  if (isCrowded && chosen && !chosen.jump)
    sheet.lines(sheet.stretches([highlighted]), kindOf(chosen), { width: 2.5 });

  const detailed = isCrowded ? [chosen && kindOf(chosen) === "walk" ? highlighted : []] : walks;
  paintArrows(sheet, dashed, "jump");
  paintArrows(sheet, detailed, "walk");
  paintArrows(sheet, stays, "stay");
  sheet.marks(
    detailed.flatMap((line) => turnsOf(sheet, line)),
    "round",
    2.75,
    { fill: "paper", edge: "walk" },
  );
  if (!isCrowded) paintShortWalks(sheet, walks);
  paintJumpEnds(sheet, legs.jump);
  paintRings(sheet, view, legs.stay);
}

/**
 * Faintly, so that the walks can be seen through them. Hundreds would be a blot, so only their ends are then shown.
 * @param {Sheet} sheet
 * @param {Pair[][]} jumps
 */
function paintManyJumps(sheet, jumps) {
  const MOST_LINES = 300;
  const anchored = jumps.filter((line) => line.some((at) => holds(sheet.sight, at)));
  if (anchored.length > MOST_LINES) return;
  const [all, width] = [sheet.stretches(jumps), 1 / devicePixelRatio];
  if (all.length <= MOST_LINES) sheet.lines(all, "jump", { width, opacity: 0.15 });
  if (anchored.length <= 60)
    sheet.lines(sheet.stretches(anchored), "jump", { width: 1.25, dash: [7, 5], opacity: 0.7 });
  else if (all.length > MOST_LINES) sheet.lines(sheet.stretches(anchored), "jump", { width, opacity: 0.15 });
}

/**
 * A disc for each walk that the marks at its ends would hide.
 * @param {Sheet} sheet
 * @param {Pair[][]} walks
 */
function paintShortWalks(sheet, walks) {
  const short = walks.filter((line) => line.length && line.every((at) => distance(at, line[0]) < 12));
  const middles = short.map((line) => between(line[0], line[line.length - 1], 0.5));
  if (!sheet.isCrowded(short.length, 120)) sheet.marks(middles, "round", 8.5, { fill: "walk" });
}

/**
 * A teleport bends, so that the way there and the way back do not cover each other.
 * @param {Pair} from
 * @param {Pair} to
 */
function arc(from, to) {
  const STEPS = 24;
  const [x, y] = between(from, to, 0.5);
  /** @type {Pair} */
  const pull = [x + 0.12 * (to[1] - from[1]), y - 0.12 * (to[0] - from[0])];
  return Array.from({ length: STEPS + 1 }, (_, step) =>
    between(between(from, pull, step / STEPS), between(pull, to, step / STEPS), step / STEPS),
  );
}

/**
 * The turning points in sight that are far enough apart to be told from the line.
 * @param {Sheet} sheet
 * @param {Pair[]} line
 */
function turnsOf(sheet, line) {
  let last = line[0];
  return line.slice(1, -1).filter((at) => {
    if (!holds(sheet.sight, at) || distance(at, last) < 9) return false;
    last = at;
    return true;
  });
}

/**
 * One on each line, halfway along what is seen of it.
 * @param {Sheet} sheet
 * @param {Pair[][]} lines
 * @param {string} colour
 */
function paintArrows(sheet, lines, colour) {
  const { pen } = sheet;
  pen.fillStyle = sheet.colour(colour);
  for (const line of lines) {
    const stretches = sheet.stretches([line]);
    let rest = stretches.reduce((sum, [from, to]) => sum + distance(from, to), 0) / 2;
    if (rest < 24) continue;
    let place = 0;
    while (rest > distance(...stretches[place])) rest -= distance(...stretches[place++]);
    const [from, to] = stretches[place];
    const [x, y] = between(from, to, 0.5);
    const [cos, sin] = [0, 1].map((axis) => (to[axis] - from[axis]) / distance(from, to));
    pen.beginPath();
    pen.moveTo(x + 7 * cos, y + 7 * sin);
    for (const side of [5, -5]) pen.lineTo(x - 4 * cos - side * sin, y - 4 * sin + side * cos);
    pen.fill();
  }
}

/**
 * @param {Sheet} sheet
 * @param {Leg[]} jumps
 */
function paintJumpEnds(sheet, jumps) {
  const [entrances, exits] = [0, 1].map((end) =>
    jumps.map(({ points }) => sheet.seen(points[end])).filter((at) => at !== null),
  );
  if (sheet.isCrowded(exits.length, 50)) return sheet.dots(exits, "jump", 3);
  if (!sheet.isCrowded(entrances.length, 50))
    sheet.marks(entrances, "diamond", 4.5, { fill: "paper", edge: "jump" });
  sheet.marks(exits, "diamond", 6, { fill: "jump", edge: "paper", width: 1 });
}

/**
 * Around both ends of each stay, and around what is unlocked; dashed if that takes a detour.
 * @param {Sheet} sheet
 * @param {View} view
 * @param {Leg[]} stays
 */
function paintRings(sheet, { unlocks }, stays) {
  const [stayed, passed, sought] = [
    stays.flatMap(({ points }) => points),
    unlocks.filter(([, isDetour]) => !isDetour).map(([at]) => at),
    unlocks.filter(([, isDetour]) => isDetour).map(([at]) => at),
  ].map((spots) => spots.map((spot) => sheet.seen(spot)).filter((at) => at !== null));
  const size = sheet.isCrowded(stayed.length + passed.length + sought.length, 55) ? 0.3 : 1;
  sheet.marks(stayed, "round", 14 * size, { edge: "stay", width: 2 * size });
  sheet.marks(passed, "round", 17 * size, { edge: "jump", width: 2 * size });
  sheet.marks(sought, "round", 17 * size, { edge: "jump", width: 2 * size, dash: [3, 3] });
}
