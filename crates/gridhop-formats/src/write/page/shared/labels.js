import { grown, holds, overlap } from "./boxes.js";

/** @import { Box, Pair } from "./boxes.js" */
/** @import { Sheet } from "./sheet.js" */

/** Writes on the map where there is room. What comes first wins, and what does not fit whole is left out. */
export class Labels {
  static #LINE = 15;
  /** Bounds the work of a frame. More could not be read anyway. */
  static #MOST_TRIED = 300;

  #sheet;
  #taken;
  #tried = 0;

  /**
   * @param {Sheet} sheet
   * @param {Box[]} covered
   */
  constructor(sheet, covered) {
    this.#sheet = sheet;
    this.#taken = [...covered];
  }

  /**
   * Takes the box if it is free and wholly on the screen.
   * @param {Box} box
   */
  claim(box) {
    const { screen } = this.#sheet;
    const isWhole = holds(screen, [box.left, box.top]) && holds(screen, [box.right, box.bottom]);
    if (!isWhole || this.#taken.some((other) => overlap(box, other))) return false;
    this.#taken.push(box);
    return true;
  }

  /**
   * On whichever side of a mark is free.
   * @param {string} text
   * @param {Pair} at
   * @param {number} gap From the mark's middle.
   */
  beside(text, [x, y], gap, colour = "ink") {
    // Marks may be wide, but are never tall.
    const rise = Math.min(gap, 13);
    this.#write(text, colour, 400, 170, (width, height) => [
      [x + gap, y - height / 2],
      [x - gap - width, y - height / 2],
      [x - width / 2, y - rise - height],
      [x - width / 2, y + rise],
      ...[y - rise - height, y + rise].flatMap((top) => [
        [x, top],
        [x - width, top],
      ]),
    ]);
  }

  /**
   * Above a box, or else in the corner of what is seen of it.
   * @param {string} text
   * @param {Box} box
   */
  heading(text, box) {
    const { screen } = this.#sheet;
    if (!overlap(box, screen)) return;
    const left = Math.max(box.left, 6);
    this.#write(text, "ink", 650, Math.max(Math.min(box.right, screen.right - 6) - left, 60), (_, height) => [
      [left, box.top - height - 4],
      [left, box.top - height - 16],
      [left + 4, Math.max(box.top, 0) + 6],
      [left, box.bottom + 4],
    ]);
  }

  /**
   * @param {string} text
   * @param {string} colour
   * @param {number} weight
   * @param {number} widest
   * @param {(width: number, height: number) => number[][]} cornersFor The top left corners to try.
   */
  #write(text, colour, weight, widest, cornersFor) {
    if (!text || this.#tried++ > Labels.#MOST_TRIED) return;
    const { pen } = this.#sheet;
    pen.font = `${weight} 12px system-ui, sans-serif`;
    const lines = wrapped(pen, text, widest);
    const width = Math.max(...lines.map((line) => pen.measureText(line).width));
    const height = lines.length * Labels.#LINE;
    const corner = cornersFor(width, height).find(([left, top]) =>
      this.claim(grown({ left, top, right: left + width, bottom: top + height }, 1)),
    );
    if (!corner) return;
    const [fillStyle, strokeStyle] = [colour, "ground"].map((name) => this.#sheet.colour(name));
    Object.assign(pen, { fillStyle, strokeStyle, lineWidth: 3.5, textAlign: "left", textBaseline: "middle" });
    lines.forEach((line, place) => {
      const y = corner[1] + (place + 0.5) * Labels.#LINE;
      pen.strokeText(line, corner[0], y);
      pen.fillText(line, corner[0], y);
    });
  }
}

/**
 * At most three lines, broken at blanks where there are any. The list of legs has the whole of a longer text.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} widest
 */
function wrapped(pen, text, widest) {
  const lines = [];
  let rest = [...text.slice(0, 400)];
  while (rest.length && lines.length < 3) {
    const share = widest / pen.measureText(rest.join("")).width;
    const fitting = Math.max(Math.floor(rest.length * share), 1);
    const blank = share >= 1 ? -1 : rest.lastIndexOf(" ", fitting);
    lines.push(rest.slice(0, blank > 0 ? blank : fitting).join(""));
    rest = rest.slice(blank > 0 ? blank + 1 : fitting);
  }
  if (rest.length) lines[2] = `${[...lines[2]].slice(0, -1).join("")}…`;
  return lines;
}
