// What a page shows: a plan and the layers behind it, as the program writes them.

/** @typedef {[x: number, y: number, layer: number]} Spot The layer is a place in `View.layers`. */

/** @typedef {[origin: [number, number], size: [number, number], image: string]} Walls */

/** @typedef {Walls} Patch Any other rectangle of cells, with its image. */

/** @typedef {{colour: string, meaning: string}} Shade An entry of a key. */

/**
 * @typedef {object} Terrain
 * @property {Shade[]} key The same for each layer.
 * @property {Patch} whole The image of a large map is scaled down.
 * @property {Patch} [closeUp] The part of such a map around the plan.
 */

/**
 * @typedef {object} Range
 * @property {Shade[]} key
 * @property {[layer: number, cells: Patch][]} patches
 * @property {{name: string, label: string, cost: string, shade: number, at: Spot}[]} targets Cheapest first.
 */

/**
 * @typedef {object} Layer
 * @property {number} id
 * @property {string} name
 * @property {Walls | null} walls The image of a huge map is scaled down.
 * @property {Walls[]} tiles The parts of such a map, cell for cell.
 * @property {Terrain} [terrain] For a map with costs.
 * @property {number[]} ends x and y of each teleport's end.
 * @property {number[]} links x1, y1, x2 and y2 of each link within the layer.
 */

/**
 * @typedef {object} Leg
 * @property {string} text
 * @property {string} cost
 * @property {string} total
 * @property {number} elapsed The total as a number.
 * @property {boolean} jump
 * @property {boolean} stay
 * @property {boolean} [leaps] Whether its steps may pass over cells.
 * @property {Spot[]} points Its ends, and any turning points; if it leaps, each landing.
 */

/**
 * @typedef {object} Stop
 * @property {string} badge S, G, the target's number, or E at the end of a partial route.
 * @property {string} name
 * @property {string} label `Name (x,y@layer)`, or the place alone.
 * @property {string} [ownLabel] For a visit that is done backwards, the label that it has forwards.
 * @property {string} [alias] For a visit that may be done either way, the label of its other end.
 * @property {number | null} row Null for the start and the goal.
 * @property {Spot} at
 * @property {Spot} exit Where the visit ends.
 * @property {number} afterLegs
 */

/** @typedef {{name: string, label: string, alias?: string, row: number, at: Spot | null}} LeftOut */

/** @typedef {[at: Spot, isDetour: boolean, label: string, afterLegs: number]} Unlock */

/**
 * Its list has a row for the start, 0, and then row n for leg n. A view is never changed once it is shown.
 * @typedef {object} View
 * @property {number} version
 * @property {string} title
 * @property {string[]} summary The verdict, and then the totals.
 * @property {boolean} yUp
 * @property {Layer[]} layers
 * @property {Leg[]} legs
 * @property {Stop[]} stops
 * @property {string} startNotes
 * @property {Unlock[]} unlocks
 * @property {LeftOut[]} leftOut
 * @property {{label: string, row: number}[]} done The targets that were collected before this plan.
 * @property {string[]} collected The lines of `--skip` that said so.
 * @property {string[]} open The teleports that `--unlocked` listed.
 * @property {{name: string, at: Spot}} [missed] The goal that a partial route does not get to.
 * @property {Range} [range] In place of legs, what is within reach of the start.
 */

const VIEW_VERSION = 2;

/** @returns {View} */
export function emptyView() {
  return {
    version: VIEW_VERSION,
    title: "",
    summary: [],
    yUp: false,
    layers: [{ id: 0, name: "unnamed layer", walls: null, tiles: [], ends: [], links: [] }],
    legs: [],
    stops: [],
    startNotes: "",
    unlocks: [],
    leftOut: [],
    done: [],
    collected: [],
    open: [],
  };
}

/**
 * The view of a page that any release wrote, from the JSON in its `<script id="data">`.
 * @param {unknown} data
 * @returns {View}
 */
export function upgraded(data) {
  const old = /** @type {View} */ (data);
  if (![old?.layers, old?.legs, old?.stops].every(Array.isArray)) {
    throw new Error("This page holds no plan from gridhop.");
  }
  if (old.version > VIEW_VERSION) throw new Error("This page was written by a newer gridhop.");
  if (old.version === VIEW_VERSION) return old;
  const legs = old.legs.map((leg) => ({
    ...leg,
    stay: leg.stay ?? false,
    elapsed: leg.total.split(":").reduce((sum, part) => sum * 60 + Number(part), 0),
  }));
  const stops = old.stops.map((stop, place) => {
    const isLastHere = old.stops[place + 1]?.afterLegs !== stop.afterLegs;
    const next = legs[stop.afterLegs];
    return { ...stop, exit: isLastHere && next?.stay ? endOf(next) : stop.at };
  });
  const layers = old.layers.map((layer, id) => ({ ...layer, id, tiles: [] }));
  const view = { ...emptyView(), ...old, version: VIEW_VERSION, layers, legs, stops };
  return { ...view, unlocks: labelledUnlocks(view) };
}

/**
 * Older pages say only where something is unlocked, which happens on first getting there.
 * @param {View} view
 * @returns {Unlock[]}
 */
function labelledUnlocks({ unlocks, legs, layers }) {
  const arrivals = [legs[0]?.points[0], ...legs.map(endOf)].map(String);
  return unlocks.map(([at, isDetour]) => {
    const { name } = layers[at[2]];
    const label = `${at[0]},${at[1]}${name === "unnamed layer" ? "" : `@${name}`}`;
    return [at, isDetour, label, Math.max(arrivals.indexOf(String(at)), 0)];
  });
}

/** @param {Leg} leg */
export function endOf(leg) {
  return leg.points[leg.points.length - 1];
}

/** @param {Leg} leg */
export function kindOf(leg) {
  if (leg.jump) return "jump";
  return leg.stay ? "stay" : "walk";
}
