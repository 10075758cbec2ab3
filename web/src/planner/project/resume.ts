// Planning the rest of a run, from where the player stands.

import {
  candidatesOf,
  checklistOf,
  collectedLines,
  lastTicked,
  type Ticks,
  unlockedLines,
  type View,
} from "../viewer";
import { type Options, type Resume, textOf } from "./model";
import { withOption } from "./options";
import { typedSpot } from "./spots";

/** Even those that this plan leaves out. One whose twin has no tick is planned again, and so counts then. */
function countCollected(view: View, ticks: Ticks): number {
  const [{ ids }, targets] = [checklistOf(view), candidatesOf(view)];
  const waiting = new Set(
    targets.filter(({ row }) => !ticks.has(ids.get(row) ?? "")).map(({ label }) => label),
  );
  return targets.filter(({ label }) => !waiting.has(label)).length;
}

/** The ids of the unlocks before the last tick that have none. Only the player knows whether they were made. */
export function passedUnlocks(view: View, ticks: Ticks): string[] {
  const legs = lastTicked(view, ticks)?.afterLegs ?? -1;
  const passed = checklistOf(view).items.filter(
    ({ kind, afterLegs }) => kind === "unlock" && afterLegs <= legs,
  );
  return passed.map(({ id }) => id).filter((id) => !ticks.has(id));
}

/** `view` is the plan that was followed, and `earlier` what it was made with. */
export function resumeFrom(view: View, ticks: Ticks, earlier: Resume | null): Resume | null {
  const [first, last] = [view.stops[0], lastTicked(view, ticks)];
  if (!first || !last) return null;
  const stop = view.stops.find(({ badge }) => badge === last.badge);
  const endsElsewhere = stop && String(stop.at) !== String(stop.exit);
  // A stay that begins there is the last visit's on that place.
  const isOwnStay = stop && view.stops.findLast(({ afterLegs }) => afterLegs === last.afterLegs) === stop;
  const legs = last.afterLegs + Number(isOwnStay === true && view.legs[last.afterLegs]?.stay === true);
  return {
    from: endsElsewhere ? typedSpot(view, last.exit) : last.label,
    home: earlier?.home ?? first.label,
    collected: collectedLines(view, ticks),
    unlocked: unlockedLines(view, ticks),
    visits: (earlier?.visits ?? 0) + countCollected(view, ticks),
    spent: (earlier?.spent ?? 0) + (view.legs[legs - 1]?.elapsed ?? 0),
  };
}

/** A number, h:mm:ss or m:ss. */
function costOf(typed: string): number {
  return typed.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);
}

/** A tour that was to return now ends where it first began, and what is done counts against its limits. */
export function optionsForTheRest(whole: Options, { from, home, visits, spent }: Resume): Options {
  let options = withOption(whole, "from", from);
  if (options.return) options = { ...withOption(options, "return", false), to: home };
  const [count, budget] = [Number(textOf(whole, "any")), costOf(textOf(whole, "budget"))];
  // The program takes no count below 1. A value that is no number stays, to be refused as it was typed.
  if (count > 0) options = { ...options, any: Math.max(count - visits, 1) };
  if (budget > 0) options = { ...options, budget: Math.max(budget - spent, 0) };
  return options;
}
