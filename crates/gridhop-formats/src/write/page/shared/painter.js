import { paintOtherTeleports, paintPlate, paintTerrain, paintWalls } from "./ground.js";
import { Labels } from "./labels.js";
import { paintRange } from "./range.js";
import { paintRoute } from "./route.js";
import { Sheet } from "./sheet.js";
import { paintMissedGoal, paintStops } from "./stops.js";

/** @import { Box } from "./boxes.js" */
/** @import { Floors } from "./floors.js" */
/** @import { ImageSource } from "./ground.js" */
/** @import { Ticks } from "./progress.js" */
/** @import { Camera } from "./sheet.js" */
/** @import { Spot, View, Walls } from "./view.js" */

/**
 * A named place, something that the plan does not use, or a teleport that is switched off.
 * @typedef {{at: Spot, kind: "place" | "idle" | "off", name: string}} Extra
 */

/**
 * @typedef {object} Picture
 * @property {View} view
 * @property {Floors} floors
 * @property {Pick<Ticks, "has"> | null} [ticks]
 * @property {number | null} [chosen] A row of the list.
 * @property {Extra[]} [extras]
 * @property {(context: CanvasRenderingContext2D) => void} [underlay] Paints under the walls, in CSS pixels.
 * @property {Box[]} [covered] Parts of the canvas under controls, which labels avoid.
 */

/** Paints a view on a canvas, in the colours that the style sheet gives that canvas. */
export class Painter {
  /** @type {WeakMap<Walls, HTMLImageElement>} */
  #images = new WeakMap();
  #onImageLoad;

  /** @param {() => void} onImageLoad Should paint again. */
  constructor(onImageLoad) {
    this.#onImageLoad = onImageLoad;
  }

  /**
   * Also gives the canvas as many pixels as the screen has for it.
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {Picture} picture
   */
  paint(canvas, camera, picture) {
    const sheet = this.paintGround(canvas, camera, picture);
    if (sheet) paintPlanOn(sheet, picture, this.#imageOf);
  }

  /**
   * Only what no plan changes. With `paintPlan` on a canvas above, a new plan need not paint it again.
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {Picture} picture
   */
  paintGround(canvas, camera, picture) {
    const { view, floors, underlay } = picture;
    const sheet = blankSheet(canvas, camera, floors);
    if (!sheet) return null;
    const shown = floorsShown(picture);
    for (const floor of shown) paintPlate(sheet, floor, view.layers[floor.layer]);
    sheet.pen.save();
    underlay?.(sheet.pen);
    sheet.pen.restore();
    for (const floor of shown) {
      paintTerrain(sheet, floor, view.layers[floor.layer], this.#imageOf);
      paintWalls(sheet, floor, view.layers[floor.layer], this.#imageOf);
      paintOtherTeleports(sheet, floor, view.layers[floor.layer]);
    }
    return sheet;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {Picture} picture
   */
  paintPlan(canvas, camera, picture) {
    const sheet = blankSheet(canvas, camera, picture.floors);
    if (sheet) paintPlanOn(sheet, picture, this.#imageOf);
  }

  /** @type {ImageSource} */
  #imageOf = (walls) => {
    let image = this.#images.get(walls);
    if (!image) {
      image = Object.assign(new Image(), { onload: () => this.#onImageLoad(), src: walls[2] });
      this.#images.set(walls, image);
    }
    return image.complete && image.naturalWidth ? image : null;
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {Floors} floors
 */
function blankSheet(canvas, camera, floors) {
  const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  if (!pen || !width || !height || !(camera.scale > 0)) return null;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, camera.width + 1, camera.height + 1);
  pen.lineJoin = "round";
  return new Sheet(pen, camera, floors);
}

/** @param {Picture} picture */
function floorsShown({ view, floors }) {
  return [...floors.shown.values()].filter(({ layer }) => view.layers[layer]);
}

/**
 * @param {Sheet} sheet
 * @param {Picture} picture
 * @param {ImageSource} imageOf
 */
function paintPlanOn(sheet, picture, imageOf) {
  const [{ view, chosen }, shown] = [picture, floorsShown(picture)];
  const reached = paintRange(sheet, view, imageOf);
  const bystanders = paintBystanders(sheet, picture);
  paintRoute(sheet, view, view.legs[(chosen ?? 0) - 1]);

  const labels = new Labels(sheet, picture.covered ?? []);
  const missed = paintMissedGoal(sheet, view);
  const names = [...paintStops(sheet, labels, picture), ...missed, ...reached];
  paintScale(sheet, labels);
  for (const { layer, box } of shown.length > 1 ? shown : []) {
    labels.heading(view.layers[layer].name, sheet.pixelBox(box));
  }
  for (const { name, at, gap } of names) labels.beside(name, at, gap);
  nameOtherFloors(sheet, labels, view);
  if (sheet.isCrowded(bystanders.length + names.length, 70)) return;
  for (const { name, at } of bystanders) labels.beside(name, at, 8, "faint");
}

/**
 * The extras, and the targets that are left out. Returns those in sight.
 * @param {Sheet} sheet
 * @param {Picture} picture
 */
function paintBystanders(sheet, { view, extras = [] }) {
  const leftOut = view.leftOut.map(({ at, name }) => ({ at, name, kind: "idle" }));
  const seen = [...extras, ...leftOut].flatMap(({ at: spot, name, kind }) => {
    const at = spot && sheet.seen(spot);
    return at ? [{ at, name, kind }] : [];
  });
  /** @param {string} wanted */
  const ofKind = (wanted) => seen.filter(({ kind }) => kind === wanted).map(({ at }) => at);
  if (sheet.isCrowded(seen.length, 30)) {
    for (const kind of ["off", "place", "idle"]) sheet.dots(ofKind(kind), kind, 2);
  } else {
    sheet.marks(ofKind("off"), "cross", 3.5, { edge: "off" });
    sheet.dots(ofKind("place"), "place", 5);
    sheet.marks(ofKind("idle"), "round", 4, { edge: "idle" });
  }
  return seen;
}

/**
 * Says where a teleport leads, or comes from, if that floor is not shown.
 * @param {Sheet} sheet
 * @param {Labels} labels
 * @param {View} view
 */
function nameOtherFloors(sheet, labels, { legs, layers }) {
  const said = new Set();
  for (const { points } of legs.filter(({ jump, points }) => jump && points[0][2] !== points[1][2])) {
    ["to", "from"].forEach((word, end) => {
      const [at, other] = [sheet.seen(points[end]), points[1 - end][2]];
      const text = `${word} ${layers[other]?.name ?? "another floor"}`;
      if (!at || sheet.floors.shown.has(other) || said.has(text + at)) return;
      said.add(text + at);
      labels.beside(text, at, 15, "jump");
    });
  }
}

/**
 * @param {Sheet} sheet
 * @param {Labels} labels
 */
function paintScale(sheet, labels) {
  const { scale, height } = sheet.camera;
  const power = 10 ** Math.floor(Math.log10(90 / scale));
  const length = [5, 2].map((digit) => digit * power).find((length) => length * scale <= 90) ?? power;
  const [left, right, top, bottom] = [12, 12 + length * scale, height - 14, height - 9];
  if (!labels.claim({ left, top, right, bottom })) return;
  const bracket = sheet.stretches([
    [
      [left, top],
      [left, bottom],
      [right, bottom],
      [right, top],
    ],
  ]);
  sheet.lines(bracket, "faint", { width: 1.5 });
  labels.beside(String(Number(length.toPrecision(1))), [right, top + 2], 6, "faint");
}
