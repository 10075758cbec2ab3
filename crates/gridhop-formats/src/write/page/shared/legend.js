import { make } from "./elements.js";
import { shadeSample } from "./range.js";
import { kindOf } from "./view.js";

/** @import { Extra } from "./painter.js" */
/** @import { View } from "./view.js" */

/**
 * Explains every mark that the painter makes for this view, and no other.
 * @param {HTMLElement} element
 * @param {View} view
 * @param {Extra[]} extras
 */
export function showLegend(element, { legs, stops, unlocks, leftOut, layers, missed, range }, extras = []) {
  const kinds = new Set([...legs.map(kindOf), ...extras.map(({ kind }) => kind)]);
  const hasTargets = stops.some(({ row }) => row !== null);
  /** @type {[mark: string, meaning: string, isShown: boolean][]} */
  const entries = [
    ["start", "start", stops[0]?.badge === "S"],
    ["goal", "goal", stops.at(-1)?.badge === "G"],
    ["closest", "end, as close as can be", !!missed],
    ["missed", "goal, not reached", !!missed],
    ["target", "target", hasTargets],
    ["dot", "target in a crowd", hasTargets],
    ["ticked", "ticked off", hasTargets],
    ["walk", "walk", kinds.has("walk")],
    ["turn", "turn", legs.some(({ points, leaps }) => points.length > 2 && !leaps)],
    ["turn", "landing of a step", legs.some(({ points, leaps }) => points.length > 2 && leaps)],
    ["short", "short walk", kinds.has("walk")],
    ["jump", "teleport", kinds.has("jump")],
    ["entrance", "way in", kinds.has("jump")],
    ["exit", "way out", kinds.has("jump")],
    ["stay", "stay", kinds.has("stay")],
    ["unlock", "unlock", unlocks.some(([, isDetour]) => !isDetour)],
    ["detour", "detour to unlock", unlocks.some(([, isDetour]) => isDetour)],
    ["chosen", "chosen leg", legs.length > 0],
    ["idle", "left out", leftOut.some(({ at }) => at) || kinds.has("idle")],
    ["other", "other teleport", layers.some(({ ends }) => ends.length)],
    ["off", "switched off", kinds.has("off")],
    ["place", "place", kinds.has("place")],
    ["wall", "wall", layers.some(({ walls }) => walls)],
  ];
  const shown = entries.filter(([, , isShown]) => isShown);
  const shades = [...(range?.key ?? []), ...(layers.find(({ terrain }) => terrain)?.terrain?.key ?? [])];
  element.classList.add("legend");
  element.replaceChildren(
    ...shown.map(([mark, meaning]) => make("span", {}, make("i", { className: `key-${mark}` }), meaning)),
    ...shades.map(({ colour, meaning }) => make("span", {}, shadeSample(colour), meaning)),
  );
}
