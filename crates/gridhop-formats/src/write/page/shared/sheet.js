import { clipped, grown, holds } from "./boxes.js";

/** @import { Box, Pair } from "./boxes.js" */
/** @import { Floors } from "./floors.js" */
/** @import { Spot } from "./view.js" */

/**
 * @typedef {object} Camera
 * @property {number} x Of the point of the plane in the middle of the canvas.
 * @property {number} y
 * @property {number} scale CSS pixels for one unit.
 * @property {number} width Of the canvas, in CSS pixels.
 * @property {number} height
 */

/** One frame's canvas: where things fall on it, and the shapes that they are drawn with. */
export class Sheet {
  #style;
  /** @type {{x: number, y: number, bounds: Box | null}[]} By layer, in pixels: its origin, and its box among others. */
  #placings = [];
  #scaleX;
  #scaleY;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Floors} floors
   */
  constructor(pen, camera, floors) {
    this.pen = pen;
    this.camera = camera;
    this.floors = floors;
    this.screen = { left: 0, top: 0, right: camera.width, bottom: camera.height };
    /** A mark just off the screen still shows in part. */
    this.sight = grown(this.screen, 20);
    this.#style = getComputedStyle(pen.canvas);
    this.#scaleX = camera.scale;
    this.#scaleY = camera.scale * floors.ySign;
    for (const { layer, origin, box } of floors.shown.values()) {
      const [x, y] = this.#pixel(origin);
      this.#placings[layer] = { x, y, bounds: floors.shown.size > 1 ? this.pixelBox(box) : null };
    }
  }

  /** @param {string} name Of a variable in the style sheet, or `#rrggbbaa`. */
  colour(name) {
    return name.startsWith("#") ? name : this.#style.getPropertyValue(`--${name}`);
  }

  /**
   * @param {Pair} point In the plane.
   * @returns {Pair}
   */
  #pixel([x, y]) {
    const { camera } = this;
    return [
      (x - camera.x) * camera.scale + camera.width / 2,
      (y - camera.y) * camera.scale + camera.height / 2,
    ];
  }

  /**
   * @param {Box} box In the plane, once it is moved by `origin`.
   * @returns {Box}
   */
  pixelBox(box, origin = [0, 0]) {
    const [left, top] = this.#pixel([box.left + origin[0], box.top + origin[1]]);
    const [right, bottom] = this.#pixel([box.right + origin[0], box.bottom + origin[1]]);
    return { left, top, right, bottom };
  }

  /**
   * Null if its floor is not shown, or if it would fall outside its floor among others.
   * @param {Spot} spot
   */
  place(spot) {
    const placing = this.#placings[spot[2]];
    if (!placing) return null;
    /** @type {Pair} */
    const at = [placing.x + spot[0] * this.#scaleX, placing.y + spot[1] * this.#scaleY];
    return !placing.bounds || holds(placing.bounds, at) ? at : null;
  }

  /**
   * Also null if it is out of sight.
   * @param {Spot} spot
   */
  seen(spot) {
    return this.#sidesPassed(spot) ? null : this.place(spot);
  }

  /**
   * A quick test that spares most of the work on a long plan: whether all lie beyond one side of the screen.
   * @param {Spot[]} spots
   */
  misses(spots) {
    let shared = -1;
    for (let place = 0; place < spots.length && shared; place++) shared &= this.#sidesPassed(spots[place]);
    return shared !== 0;
  }

  /**
   * A bit for each side of the screen.
   * @param {Spot} spot
   */
  #sidesPassed(spot) {
    const placing = this.#placings[spot[2]];
    if (!placing) return 0b1111;
    const x = placing.x + spot[0] * this.#scaleX;
    const y = placing.y + spot[1] * this.#scaleY;
    const { left, top, right, bottom } = this.sight;
    return +(x < left) | (+(x > right) << 1) | (+(y < top) << 2) | (+(y > bottom) << 3);
  }

  /**
   * Whether so many marks would each have less than a square of this side.
   * @param {number} count
   * @param {number} side
   */
  isCrowded(count, side) {
    return count * side * side > this.camera.width * this.camera.height;
  }

  /**
   * Only the stretches in sight, as a dashed line of millions of pixels would take seconds to draw.
   * @param {Pair[][]} lines
   */
  stretches(lines) {
    const stretches = [];
    for (const line of lines) {
      for (let place = 1; place < line.length; place++) {
        const stretch = clipped(this.sight, line[place - 1], line[place]);
        if (stretch) stretches.push(stretch);
      }
    }
    return stretches;
  }

  /**
   * @param {Pair[][]} stretches
   * @param {string} colour
   * @param {{width: number, dash?: number[], opacity?: number}} look
   */
  lines(stretches, colour, { width, dash = [], opacity = 1 }) {
    const BATCH = 64;
    const { pen } = this;
    pen.save();
    const lineCap = dash.length || width <= 1 ? "butt" : "round";
    Object.assign(pen, { strokeStyle: this.colour(colour), lineWidth: width, globalAlpha: opacity, lineCap });
    pen.setLineDash(dash);
    // One path of thousands of crossing lines is far slower to fill than many small ones.
    for (let first = 0; first < stretches.length; first += BATCH) {
      pen.beginPath();
      let last = null;
      for (const stretch of stretches.slice(first, first + BATCH)) {
        const from = stretch[0];
        const to = stretch[1];
        if (from !== last) pen.moveTo(from[0], from[1]);
        pen.lineTo(to[0], to[1]);
        last = to;
      }
      pen.stroke();
    }
    pen.restore();
  }

  /**
   * Squares on whole pixels, which a canvas fills several times faster than any other mark.
   * @param {Pair[]} points
   * @param {string} colour
   * @param {number} side
   */
  dots(points, colour, side) {
    const { pen } = this;
    pen.fillStyle = this.colour(colour);
    for (const point of points)
      pen.fillRect(Math.round(point[0] - side / 2), Math.round(point[1] - side / 2), side, side);
  }

  /**
   * @param {Pair[]} points
   * @param {"round" | "diamond" | "cross"} shape
   * @param {number} radius
   * @param {{fill?: string, edge?: string, width?: number, dash?: number[]}} look
   */
  marks(points, shape, radius, { fill, edge, width = 1.5, dash = [] }) {
    const { pen } = this;
    pen.save();
    if (fill) pen.fillStyle = this.colour(fill);
    if (edge) Object.assign(pen, { strokeStyle: this.colour(edge), lineWidth: width });
    pen.setLineDash(dash);
    for (const [x, y] of points) {
      pen.beginPath();
      if (shape === "round") pen.arc(x, y, radius, 0, 2 * Math.PI);
      for (const side of shape === "round" ? [] : [radius, -radius]) {
        if (shape === "cross") pen.moveTo(x - radius, y - side);
        else pen.lineTo(x, y - side);
        pen.lineTo(shape === "cross" ? x + radius : x + side, shape === "cross" ? y + side : y);
      }
      if (shape === "diamond") pen.closePath();
      if (fill) pen.fill();
      if (edge) pen.stroke();
    }
    pen.restore();
  }
}
