// Upright rectangles, in the plane or on the screen. In both, y grows downwards.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {[x: number, y: number]} Pair */

/**
 * @param {Pair[]} points
 * @returns {Box | null}
 */
export function boxAround(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return points.length ? box : null;
}

/**
 * @param {Box} box
 * @returns {Pair[]}
 */
export function cornersOf({ left, top, right, bottom }) {
  return [
    [left, top],
    [right, bottom],
  ];
}

/** @param {Box | null} box */
export function longerSide(box) {
  return box ? Math.max(box.right - box.left, box.bottom - box.top) : 0;
}

/**
 * @param {Box} box
 * @returns {Box}
 */
export function grown({ left, top, right, bottom }, across = 0, down = across) {
  return { left: left - across, top: top - down, right: right + across, bottom: bottom + down };
}

/**
 * Grows a box about its middle until neither side is shorter than `side`.
 * @param {Box} box
 * @param {number} side
 */
export function atLeast(box, side) {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  return grown(box, Math.max(side - width, 0) / 2, Math.max(side - height, 0) / 2);
}

/**
 * @param {Box} box
 * @param {Pair} point
 */
export function holds(box, point) {
  return point[0] >= box.left && point[0] <= box.right && point[1] >= box.top && point[1] <= box.bottom;
}

/**
 * @param {Box} one
 * @param {Box} other
 */
export function overlap(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

/**
 * The part of a line that lies in a box, if any.
 * @param {Box} box
 * @param {Pair} from
 * @param {Pair} to
 * @returns {[Pair, Pair] | null}
 */
export function clipped(box, from, to) {
  if (holds(box, from) && holds(box, to)) return [from, to];
  let [enter, leave] = [0, 1];
  for (let axis = 0; axis < 2; axis++) {
    const [low, high] = axis ? [box.top, box.bottom] : [box.left, box.right];
    const step = to[axis] - from[axis];
    if (!step && (from[axis] < low || from[axis] > high)) return null;
    if (!step) continue;
    const [one, other] = [(low - from[axis]) / step, (high - from[axis]) / step];
    enter = Math.max(enter, Math.min(one, other));
    leave = Math.min(leave, Math.max(one, other));
  }
  return enter > leave ? null : [between(from, to, enter), between(from, to, leave)];
}

/**
 * @param {Pair} from
 * @param {Pair} to
 * @param {number} share
 * @returns {Pair}
 */
export function between(from, to, share) {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/**
 * @param {Pair} from
 * @param {Pair} to
 */
export function distance(from, to) {
  return Math.sqrt((to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2);
}
