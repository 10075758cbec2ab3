// What can be ticked off in a view, and the ids under which ticks are kept.

/** @import { Spot, View } from "./view.js" */

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {"target" | "unlock"} kind
 * @property {string} label
 * @property {string} badge
 * @property {Spot} exit Where the player stands once it is done.
 * @property {number} afterLegs
 */

/**
 * @typedef {object} Checklist
 * @property {Map<number, string>} ids Of all targets, even those done or left out, by their rows.
 * @property {Item[]} items In the plan's order.
 * @property {Map<number, Item[]>} itemsAfter By the legs that come before them.
 */

/** @type {WeakMap<View, Checklist>} */
const checklists = new WeakMap();

/** @param {View} view */
export function checklistOf(view) {
  const checklist = checklists.get(view) ?? newChecklist(view);
  checklists.set(view, checklist);
  return checklist;
}

/** @param {string} label */
export function unlockId(label) {
  return `unlock ${label}`;
}

/**
 * The targets that are still to be had, under the labels that their rows give them.
 * @param {View} view
 */
export function candidatesOf(view) {
  const visited = view.stops.flatMap(({ row, name, label, ownLabel, alias }) =>
    row === null ? [] : [{ row, name, label: ownLabel ?? label, alias }],
  );
  return [...visited, ...view.leftOut];
}

/**
 * An id leaves the row out, so that it holds when the file's rows are shuffled.
 * @param {View} view
 */
function targetIds(view) {
  /** @type {Map<string, number>} */
  const occurrences = new Map();
  const targets = [...candidatesOf(view), ...view.done].sort((a, b) => a.row - b.row);
  return new Map(
    targets.map(({ row, label }) => {
      const occurrence = (occurrences.get(label) ?? 0) + 1;
      occurrences.set(label, occurrence);
      return [row, `${occurrence} ${label}`];
    }),
  );
}

/**
 * @param {View} view
 * @returns {Checklist}
 */
function newChecklist(view) {
  const ids = targetIds(view);
  /** @type {Map<string, Item>} */
  const byId = new Map();
  for (const { row, label, badge, exit, afterLegs } of view.stops) {
    const id = row === null ? undefined : ids.get(row);
    if (id) byId.set(id, { id, kind: "target", label, badge, exit, afterLegs });
  }
  // What is unlocked at the start or at a target comes with being there, and needs no tick of its own.
  const stops = view.unlocks.length ? view.stops.filter(({ badge }) => badge !== "G") : [];
  const visits = new Set(stops.map(({ at, afterLegs }) => `${at} ${afterLegs}`));
  for (const [exit, , label, afterLegs] of view.unlocks) {
    const id = unlockId(label);
    if (visits.has(`${exit} ${afterLegs}`)) continue;
    byId.set(id, { id, kind: "unlock", label, badge: "Unlock", exit, afterLegs });
  }
  const items = [...byId.values()].sort((a, b) => a.afterLegs - b.afterLegs);
  /** @type {Map<number, Item[]>} */
  const itemsAfter = new Map();
  for (const item of items) {
    if (!itemsAfter.get(item.afterLegs)?.push(item)) itemsAfter.set(item.afterLegs, [item]);
  }
  return { ids, items, itemsAfter };
}
