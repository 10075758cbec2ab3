// Paints what lies under a plan: floors, terrain, walls, and the teleports that it does not take.

import { clipped, holds, overlap } from "./boxes.js";
import { boxOfWalls } from "./floors.js";

/** @import { Box, Pair } from "./boxes.js" */
/** @import { Floor } from "./floors.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Layer, Patch, Walls } from "./view.js" */

/** @typedef {(walls: Walls) => HTMLImageElement | null} ImageSource Null until the image is loaded. */

/**
 * @param {Sheet} sheet
 * @param {Box} box
 * @returns {[left: number, top: number, width: number, height: number]}
 */
function partInSight({ sight }, box) {
  const [left, top] = [Math.max(box.left, sight.left), Math.max(box.top, sight.top)];
  return [left, top, Math.min(box.right, sight.right) - left, Math.min(box.bottom, sight.bottom) - top];
}

/**
 * The plate that shows where a floor ends. A lone floor without walls has no end.
 * @param {Sheet} sheet
 * @param {Floor} floor
 * @param {Layer} layer
 */
export function paintPlate(sheet, floor, layer) {
  const box = sheet.pixelBox(floor.box);
  if (!overlap(box, sheet.screen) || (!layer.walls && sheet.floors.shown.size < 2)) return;
  const { pen } = sheet;
  Object.assign(pen, { fillStyle: sheet.colour("paper"), strokeStyle: sheet.colour("edge"), lineWidth: 1 });
  pen.fillRect(...partInSight(sheet, box));
  pen.strokeRect(...partInSight(sheet, box));
}

/**
 * @param {Sheet} sheet
 * @param {Floor} floor
 * @param {Layer} layer
 * @param {ImageSource} imageOf
 */
export function paintTerrain(sheet, floor, { terrain }, imageOf) {
  if (!terrain) return;
  const { pen, screen } = sheet;
  const closeUp = terrain.closeUp && imageOf(terrain.closeUp) && terrain.closeUp;
  pen.save();
  if (closeUp) {
    // Shades let through what is under them, so none may lie on another.
    const hole = partInSight(sheet, boxOfPatch(sheet, floor, closeUp)).map((at) => Math.round(at));
    pen.beginPath();
    pen.rect(0, 0, screen.right, screen.bottom);
    pen.rect(hole[0], hole[1], Math.max(hole[2], 0), Math.max(hole[3], 0));
    pen.clip("evenodd");
  }
  paintPatch(sheet, floor, terrain.whole, imageOf);
  pen.restore();
  if (closeUp) paintPatch(sheet, floor, closeUp, imageOf);
}

/**
 * @param {Sheet} sheet
 * @param {Floor} floor
 * @param {Layer} layer
 * @param {ImageSource} imageOf
 */
export function paintWalls(sheet, floor, { walls, tiles }, imageOf) {
  const whole = walls && imageOf(walls);
  if (!walls || !whole) return;
  const cellsPerPixel = Math.max(walls[1][0] / whole.width, walls[1][1] / whole.height);
  const wouldBlur = tiles.length > 0 && sheet.camera.scale * cellsPerPixel > 1.2;
  const sharp = wouldBlur
    ? tiles.filter((tile) => overlap(boxOfPatch(sheet, floor, tile), sheet.screen))
    : [];
  const isLoaded = sharp.map(imageOf).every(Boolean);
  const { pen } = sheet;
  pen.save();
  pen.globalAlpha = Number(sheet.colour("wall-opacity")) || 1;
  for (const part of wouldBlur && isLoaded ? sharp : [walls]) paintPatch(sheet, floor, part, imageOf);
  pen.restore();
}

/**
 * @param {Sheet} sheet
 * @param {Floor} floor
 * @param {Patch} patch
 */
function boxOfPatch(sheet, floor, patch) {
  return sheet.pixelBox(boxOfWalls(patch, sheet.floors.ySign), floor.origin);
}

/**
 * @param {Sheet} sheet
 * @param {Floor} floor
 * @param {Patch} patch
 * @param {ImageSource} imageOf
 */
export function paintPatch(sheet, floor, patch, imageOf) {
  const box = boxOfPatch(sheet, floor, patch);
  const image = overlap(box, sheet.screen) && imageOf(patch);
  sheet.pen.imageSmoothingEnabled = sheet.camera.scale < 1;
  if (image) paintImage(sheet, image, box);
}

/**
 * Only the pixels in sight, as a canvas misplaces an image that is millions of pixels wide. Whole device
 * pixels leave no seam between tiles.
 * @param {Sheet} sheet
 * @param {HTMLImageElement} image
 * @param {Box} box
 */
function paintImage({ pen, screen }, image, box) {
  /** @type {(low: number, high: number, pixels: number, end: number) => number[]} */
  const crop = (low, high, pixels, end) => {
    const step = (high - low) / pixels;
    const first = Math.max(Math.floor(-low / step), 0);
    const last = Math.min(Math.ceil((end - low) / step), pixels);
    const [from, to] = [first, last].map(
      (n) => Math.round((low + n * step) * devicePixelRatio) / devicePixelRatio,
    );
    return [first, last - first, from, to - from];
  };
  const [column, columns, left, width] = crop(box.left, box.right, image.width, screen.right);
  const [row, rows, top, height] = crop(box.top, box.bottom, image.height, screen.bottom);
  pen.drawImage(image, column, row, columns, rows, left, top, width, height);
}

/**
 * @param {Sheet} sheet
 * @param {Floor} floor
 * @param {Layer} layer
 */
export function paintOtherTeleports(sheet, { layer }, { ends, links }) {
  const MOST_LINES = 100;
  const seen = [];
  for (let place = 0; place < ends.length; place += 2) {
    const at = sheet.seen([ends[place], ends[place + 1], layer]);
    if (at) seen.push(at);
  }
  /** @type {[Pair[][], Pair[][], Pair[][]]} By how many of their ends are in sight. */
  const lines = [[], [], []];
  for (let place = 0; place < links.length && lines[2].length <= MOST_LINES; place += 4) {
    const from = sheet.place([links[place], links[place + 1], layer]);
    const to = sheet.place([links[place + 2], links[place + 3], layer]);
    const line = from && to && clipped(sheet.sight, from, to);
    if (line) lines[Number(holds(sheet.sight, from)) + Number(holds(sheet.sight, to))].push(line);
  }
  // Lines help only while they are few, and most when their ends can be seen.
  const choices = [lines.flat(), [...lines[1], ...lines[2]], lines[2]];
  sheet.lines(choices.find(({ length }) => length <= MOST_LINES) ?? [], "other", { width: 1, opacity: 0.7 });
  if (sheet.isCrowded(seen.length, 40)) sheet.dots(seen, "other", sheet.isCrowded(seen.length, 14) ? 1 : 2);
  else sheet.marks(seen, "diamond", 4, { fill: "other" });
}
