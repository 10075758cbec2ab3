// The rows of the list of legs: what they say, and which one comes next.

import { checklistOf } from "./checklist.js";
import { make } from "./elements.js";
import { kindOf } from "./view.js";

/** @import { Ticks } from "./progress.js" */
/** @import { Leg, View } from "./view.js" */

/**
 * @param {View} view
 * @param {number} row
 */
function textOfRow({ legs, stops, startNotes }, row) {
  return row ? legs[row - 1].text : `Start at ${stops[0]?.label ?? "any place"}${startNotes}`;
}

/** @param {Leg} leg */
function turnsInWords({ points, leaps }) {
  const MOST_LISTED = 12;
  const turns = points.slice(1, -1);
  const listed = turns.slice(0, MOST_LISTED).map(([x, y]) => `(${x},${y})`);
  const rest = turns.length > MOST_LISTED ? ` and ${turns.length - MOST_LISTED} more` : "";
  return `${leaps ? "Land on" : "Turn at"} ${listed.join(" ")}${rest}`;
}

/**
 * With a box for each of the row's items, whose value is the item's id.
 * @param {View} view
 * @param {number} row
 */
export function rowElement(view, row) {
  const leg = view.legs[row - 1];
  const words = make("span", { className: "words" }, textOfRow(view, row));
  const button = make(
    "button",
    { type: "button" },
    make("span", { className: "number" }, `${row || ""}`),
    words,
  );
  if (leg) button.append(make("small", {}, `cost ${leg.cost} · total ${leg.total}`));
  if (leg?.points.length > 2) button.append(make("small", { className: "turns" }, turnsInWords(leg)));
  const items = checklistOf(view).itemsAfter.get(row) ?? [];
  const boxes = items.map(({ id, kind, label, badge }) => {
    const ariaLabel = kind === "target" ? `Target ${badge}, ${label}` : `Unlock ${label}`;
    const box = make("input", { type: "checkbox", value: id, ariaLabel });
    return make("label", { title: label }, items.length > 1 ? `${badge} · ${label}` : badge, box);
  });
  const element = make("li", {}, button, ...boxes);
  element.classList.add(leg ? kindOf(leg) : "start");
  element.classList.toggle("several", items.length > 1);
  element.dataset.row = `${row}`;
  return element;
}

/**
 * The row that leads to the target of that number, or else those that mention every word, whatever the letter
 * case and the accents.
 * @param {View} view
 * @param {string} query
 */
export function rowsMatching(view, query) {
  /** @param {string} text */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(query).split(/\s+/).filter(Boolean);
  if (!words.length) return [];
  const { items, itemsAfter } = checklistOf(view);
  const numbered = items.find(({ badge }) => [badge, `target ${badge}`].includes(words.join(" ")));
  if (numbered) return [numbered.afterLegs];
  return Array.from({ length: view.legs.length + 1 }, (_, row) => row).filter((row) => {
    const items = (itemsAfter.get(row) ?? []).map(({ kind, badge, label }) => `${kind} ${badge} ${label}`);
    const text = plain(`${textOfRow(view, row)} ${items}`);
    return words.every((word) => text.includes(word));
  });
}

/**
 * The first row after `chosen` that leads to something unticked, or to the goal. From the end it goes round
 * to what was passed over.
 * @param {View} view
 * @param {Ticks} ticks
 * @param {number | null} chosen
 */
export function nextRow(view, ticks, chosen) {
  const { itemsAfter } = checklistOf(view);
  const pending = [];
  let leadsToWork = true;
  for (let row = view.legs.length; row >= 0; row--) {
    leadsToWork = itemsAfter.get(row)?.some(({ id }) => !ticks.has(id)) ?? (row > 0 && leadsToWork);
    if (leadsToWork) pending.push(row);
  }
  return pending.findLast((row) => row > (chosen ?? -1)) ?? pending.at(-1) ?? view.legs.length;
}
