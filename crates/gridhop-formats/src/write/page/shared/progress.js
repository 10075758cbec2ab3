// What the player has ticked off, and how that is told to the program.

import { candidatesOf, checklistOf, unlockId } from "./checklist.js";
import { digestOf, withStorage } from "./storage.js";

/** @import { Item } from "./checklist.js" */
/** @import { View } from "./view.js" */

/**
 * Plans of the same targets are one run, in any order and however many of them are collected.
 * @param {View} view
 */
export function runOf(view) {
  return digestOf([...checklistOf(view).ids.values()].sort().join("\n"));
}

/** The ticks of one run. Each has a key of its own, so no tab ever writes over another's. */
export class Ticks {
  /** Why ticks are not being kept, in words for the player. Empty while they are. */
  problem = "";
  /** @type {Map<string, number>} When each was made. */
  #times = new Map();
  /** @type {Set<string>} The changes that storage refused. */
  #unsaved = new Set();
  #prefix;
  #onChange;
  #latest = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #notice;

  /**
   * @param {string} run
   * @param {() => void} onChange Hears of changes here and in other tabs.
   */
  constructor(run, onChange) {
    this.run = run;
    this.#prefix = `gridhop-tick-${run}-`;
    this.#onChange = onChange;
    this.#load();
    addEventListener("storage", this.#hear);
    addEventListener("pageshow", this.#catchUp);
  }

  /** @param {string} id */
  has(id) {
    return this.#times.has(id);
  }

  /**
   * @param {string | string[]} ids
   * @param {boolean} isTicked
   */
  set(ids, isTicked) {
    const time = Math.max(Date.now(), this.#latest + 1);
    for (const id of [ids].flat().filter((id) => this.has(id) !== isTicked)) {
      this.#note(id, isTicked ? time : null);
      this.#unsaved.add(id);
    }
    this.#save();
  }

  /** @returns {[id: string, time: number][]} */
  entries() {
    return [...this.#times];
  }

  /**
   * Adds ticks that were made elsewhere, and removes none.
   * @param {Iterable<[id: string, time: number]>} entries
   */
  merge(entries) {
    for (const [id, time] of entries) {
      if (this.has(id)) continue;
      this.#note(id, time);
      this.#unsaved.add(id);
    }
    this.#save();
  }

  close() {
    removeEventListener("storage", this.#hear);
    removeEventListener("pageshow", this.#catchUp);
    clearTimeout(this.#notice);
  }

  /**
   * @param {string} id
   * @param {string | number | null} time Null for no tick.
   */
  #note(id, time) {
    if (time === null) this.#times.delete(id);
    else this.#times.set(id, Number(time) || 0);
    this.#latest = Math.max(this.#latest, Number(time) || 0);
  }

  #load() {
    const isRead = withStorage((storage) => {
      const keys = Object.keys(storage).filter((key) => key.startsWith(this.#prefix));
      const ids = new Set([...this.#times.keys(), ...keys.map((key) => key.slice(this.#prefix.length))]);
      for (const id of ids) if (!this.#unsaved.has(id)) this.#note(id, storage.getItem(this.#prefix + id));
      return true;
    });
    if (!isRead) this.#report(false);
  }

  /** What failed before is tried again, as there may be room now. */
  #save() {
    const isSaved = withStorage((storage) => {
      for (const id of this.#unsaved) {
        if (this.has(id)) storage.setItem(this.#prefix + id, String(this.#times.get(id)));
        else storage.removeItem(this.#prefix + id);
        this.#unsaved.delete(id);
      }
      return true;
    });
    this.#report(isSaved ?? false);
    this.#onChange();
  }

  /** @param {boolean} works */
  #report(works) {
    this.problem = works
      ? ""
      : "This browser's storage is full or switched off, so your ticks will be lost when the page closes. " +
        "Save them to a file first.";
  }

  /** @param {StorageEvent} event */
  #hear = ({ key, newValue }) => {
    if (key === null) this.#load();
    else if (key.startsWith(this.#prefix)) this.#note(key.slice(this.#prefix.length), newValue);
    else return;
    // Clearing a long run sends thousands of events.
    clearTimeout(this.#notice);
    this.#notice = setTimeout(this.#onChange, 20);
  };

  /**
   * A page that comes back from the browser's history has heard nothing meanwhile.
   * @param {PageTransitionEvent} event
   */
  #catchUp = ({ persisted }) => {
    if (!persisted) return;
    this.#load();
    this.#onChange();
  };
}

/**
 * Takes over what earlier releases' pages stored for these targets: one list of rows, under a sum of hashes.
 * That list stays for those pages, and each row is taken only once, so that it can be unticked.
 * @param {View} view
 * @param {Ticks} ticks
 */
export function adoptOldTicks(view, ticks) {
  /** @param {string} text */
  const hashOf = (text) =>
    [...text].reduce((hash, letter) => (Math.imul(hash, 31) + (letter.codePointAt(0) ?? 0)) | 0, 0);
  const { ids } = checklistOf(view);
  const candidates = candidatesOf(view);
  for (const targets of view.done.length ? [candidates, [...candidates, ...view.done]] : [candidates]) {
    const sum = targets.reduce((sum, { row, label }) => (sum + hashOf(row + label)) | 0, 0);
    withStorage((storage) => {
      const takenKey = `gridhop-adopted-${ticks.run}-${sum}`;
      const taken = new Set(JSON.parse(storage.getItem(takenKey) ?? "[]"));
      /** @type {number[]} */
      const rows = JSON.parse(storage.getItem(`gridhop-ticks-${sum}`) ?? "[]");
      const fresh = rows.filter((row) => ids.has(row) && !taken.has(row));
      if (!fresh.length) return;
      // The list is in the order of ticking, and older than any tick of ours.
      ticks.merge(fresh.map((row, place) => [ids.get(row) ?? "", place + 1]));
      if (!ticks.problem) storage.setItem(takenKey, JSON.stringify([...taken, ...fresh]));
    });
  }
}

/**
 * Where the player stands: at what was ticked most recently. Null if that was before this plan began.
 * @param {View} view
 * @param {Ticks} ticks
 * @returns {Item | null}
 */
export function lastTicked(view, ticks) {
  const { ids, items } = checklistOf(view);
  const times = new Map(ticks.entries());
  let latest = view.done.reduce((most, { row }) => Math.max(most, times.get(ids.get(row) ?? "") ?? 0), 0);
  let last = null;
  for (const item of items) {
    const time = times.get(item.id) ?? -1;
    if (time >= latest) [latest, last] = [time, item];
  }
  return last;
}

/**
 * The lines for `--skip`: those that this plan was made with, and one for each ticked target. A target that
 * no line can tell from an unticked one gets none. It is then planned again, and keeps its tick.
 * @param {View} view
 * @param {Ticks} ticks
 */
export function collectedLines(view, ticks) {
  const { ids } = checklistOf(view);
  const targets = candidatesOf(view).map(({ row, name, label, alias }) => {
    const labels = alias ? [label, alias] : [label];
    const places = labels.map((text) =>
      text.startsWith(`${name} (`) ? text.slice(name.length + 2, -1) : text,
    );
    return { name, places, isTicked: ticks.has(ids.get(row) ?? "") };
  });
  // The program matches a line by a row's name, or by its place unless both have names that differ.
  const unticked = targets.filter(({ isTicked }) => !isTicked);
  const risky = new Set(
    unticked
      .flatMap(({ name, places }) => [name, ...places, ...places.map((at) => `${name} (${at})`)])
      .map(lineKey),
  );
  const lines = targets.flatMap(({ name, places, isTicked }) => {
    if (!isTicked) return [];
    const withName = places.filter((at) => !risky.has(lineKey(` (${at})`)));
    const labels = withName.map((at) => `${name || "unnamed"} (${at})`);
    const spellings = name ? [...labels, name] : [...places, ...labels];
    return spellings.find((line) => !risky.has(lineKey(line))) ?? [];
  });
  return [...new Set([...view.collected, ...lines])];
}

/**
 * Like the program, it ignores letter case and how accents are composed.
 * @param {string} line
 */
function lineKey(line) {
  return line.toLowerCase().normalize();
}

/**
 * The lines for `--unlocked`: what was open, what is ticked, and what lies at the start or a ticked target.
 * @param {View} view
 * @param {Ticks} ticks
 */
export function unlockedLines(view, ticks) {
  const { ids } = checklistOf(view);
  const reached = view.stops.filter(({ badge, row }) => badge === "S" || ticks.has(ids.get(row ?? -1) ?? ""));
  const stoodOn = new Set(reached.flatMap(({ at, exit }) => [String(at), String(exit)]));
  const unlocked = view.unlocks.filter(
    ([at, , label]) => ticks.has(unlockId(label)) || stoodOn.has(String(at)),
  );
  return [...new Set([...view.open, ...unlocked.map(([, , label]) => label)])];
}

/**
 * The text of a file of such lines. Quotes keep the reader from taking off a name's own.
 * @param {string[]} lines
 */
export function nameFile(lines) {
  return lines
    .map((line) => (line.startsWith('"') ? `"${line.replaceAll('"', '""')}"\n` : `${line}\n`))
    .join("");
}
