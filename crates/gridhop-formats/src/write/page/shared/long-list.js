import { make } from "./elements.js";

/** A list of rows of any height, of which only those in sight exist. */
export class LongList {
  static #GUESSED_HEIGHT = 56;
  static #MARGIN = 300;

  element = make("div", { className: "legs", tabIndex: -1 });
  /** @type {Map<number, HTMLElement>} */
  rows = new Map();
  #list = make("ol", { ariaLabel: "Legs" });
  #heights = new Float64Array(0);
  /** Of each row, and then of the list's end. */
  #tops = new Float64Array(1);
  /** This row exists even when it is out of sight, so that it can keep the focus. */
  #held = 0;
  #makeRow;

  /** @param {(row: number) => HTMLElement} makeRow */
  constructor(makeRow) {
    this.#makeRow = makeRow;
    this.element.append(this.#list);
    this.element.onscroll = () => this.render();
  }

  /** @param {number} count */
  reset(count) {
    this.#heights = new Float64Array(count).fill(LongList.#GUESSED_HEIGHT);
    this.#tops = new Float64Array(count + 1);
    this.#held = 0;
    this.rows.clear();
    this.#list.replaceChildren();
    this.#stack();
  }

  /** @param {number} row */
  hold(row) {
    this.#held = row;
    this.render();
  }

  /**
   * Scrolls no further than needed to show the row and a little of its neighbours.
   * @param {number} row
   */
  reveal(row) {
    const { element } = this;
    // Rows are measured as they come into sight, which moves the goal.
    for (let attempt = 0; attempt < 4 && row < this.#heights.length; attempt++) {
      const [top, bottom] = [this.#tops[row], this.#tops[row + 1]];
      const spare = Math.min(Math.max((element.clientHeight - (bottom - top)) / 2, 0), 64);
      const lowest = bottom + spare - element.clientHeight;
      const wanted = Math.max(Math.min(Math.max(element.scrollTop, lowest), top - spare), 0);
      if (Math.abs(wanted - element.scrollTop) < 1) return;
      element.scrollTop = wanted;
      this.render();
    }
  }

  render() {
    const { element } = this;
    const count = this.#heights.length;
    if (!count) return;
    const anchor = this.#rowAt(element.scrollTop);
    const first = this.#rowAt(element.scrollTop - LongList.#MARGIN);
    const last = this.#rowAt(element.scrollTop + element.clientHeight + LongList.#MARGIN);
    const wanted = new Set([this.#held, ...Array.from({ length: last - first + 1 }, (_, n) => first + n)]);
    for (const [row, item] of this.rows) {
      if (wanted.has(row)) continue;
      item.remove();
      this.rows.delete(row);
    }
    /** @type {HTMLElement | null} */
    let following = null;
    for (const row of [...wanted].sort((a, b) => b - a)) {
      /** @type {HTMLElement} */
      const item = this.rows.get(row) ?? this.#list.insertBefore(this.#makeRow(row), following);
      Object.assign(item, { ariaPosInSet: `${row + 1}`, ariaSetSize: `${count}` });
      this.rows.set(row, item);
      following = item;
    }
    // A hidden list measures nothing.
    for (const [row, item] of this.rows) this.#heights[row] = item.offsetHeight || this.#heights[row];
    const [scrolled, anchorTop] = [element.scrollTop, this.#tops[anchor]];
    this.#stack();
    if (this.#tops[anchor] !== anchorTop) element.scrollTop = scrolled + this.#tops[anchor] - anchorTop;
  }

  #stack() {
    this.#heights.forEach((height, row) => {
      this.#tops[row + 1] = this.#tops[row] + height;
    });
    this.#list.style.height = `${this.#tops[this.#heights.length]}px`;
    for (const [row, item] of this.rows) item.style.top = `${this.#tops[row]}px`;
  }

  /** @param {number} offset */
  #rowAt(offset) {
    const below = this.#tops.findIndex((top) => top > offset);
    return Math.max((below < 0 ? this.#heights.length : below) - 1, 0);
  }
}
