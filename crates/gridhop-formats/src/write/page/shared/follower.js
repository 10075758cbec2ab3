import { checklistOf } from "./checklist.js";
import { make } from "./elements.js";
import { LongList } from "./long-list.js";
import { collectedLines, nameFile, unlockedLines } from "./progress.js";
import { nextRow, rowElement, rowsMatching } from "./rows.js";
import { digestOf, withStorage } from "./storage.js";
import { emptyView } from "./view.js";

/** @import { Ticks } from "./progress.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} FollowerEvents
 * @property {(row: number, wantsFrame: boolean) => void} [onChoose] The player chose a row. Ticking a box
 *   chooses its row too, but should not move the map.
 * @property {() => void} [onTick] The player ticked, unticked or cleared.
 */

/** The list of legs that a player follows, with its search, its ticks and its buttons. */
export class Follower {
  /** @type {number | null} The highlighted row. */
  chosen = null;
  #view = emptyView();
  /** @type {Ticks | undefined} */
  #ticks;
  #events;
  /** Where this plan's chosen row is stored. */
  #placeKey = "";
  /** @type {number | null} The row whose turns are listed. Ticking leaves it, so no box moves under a finger. */
  #unfolded = null;
  /** @type {number[]} */
  #matches = [];

  #list = new LongList((row) => this.#marked(rowElement(this.#view, row), row));
  #count = make("span", { className: "count", ariaLive: "polite" });
  #bar = make("progress", { ariaHidden: "true" });
  #tally = make("p", { className: "tally" }, this.#count, this.#bar);
  #warning = make("p", { className: "warning", role: "alert", hidden: true });
  #search = make("input", { type: "search", placeholder: "Find a stop", ariaLabel: "Find a stop" });
  #found = make("button", { type: "button", className: "found", title: "Next match", hidden: true });
  #menu = make("details", { className: "menu" }, make("summary", {}, "More"));
  #saveUnlocked = this.#menuButton("save-unlocked", "Save unlocked teleports", (view, ticks) =>
    saveNames("unlocked.txt", unlockedLines(view, ticks)),
  );

  /**
   * @param {HTMLElement} root Needs a bounded height.
   * @param {FollowerEvents} events
   */
  constructor(root, events) {
    this.#events = events;
    const next = make("button", { type: "button", className: "next primary" }, "Next");
    next.onclick = () => this.#next();
    const save = this.#menuButton("save", "Save collected targets", (view, ticks) =>
      saveNames("collected.txt", collectedLines(view, ticks)),
    );
    const clear = this.#menuButton("clear", "Clear all ticks", (_, ticks) => {
      const ids = ticks.entries().map(([id]) => id);
      if (confirm("Clear all ticks?")) this.#tick(ids, false);
    });
    save.title = "A file for --skip, to plan the rest";
    this.#saveUnlocked.title = "A file for --unlocked, to plan the rest";
    this.#menu.append(make("div", {}, save, this.#saveUnlocked, clear));
    const tools = make("div", { className: "tools" }, this.#search, this.#found, this.#menu, next);
    root.classList.add("follower");
    root.replaceChildren(tools, this.#tally, this.#warning, this.#list.element);
    this.#listen(root);
  }

  /**
   * Call it again whenever the ticks change; with the same view, that costs little.
   * @param {View} view
   * @param {Ticks} ticks
   */
  show(view, ticks) {
    this.#ticks = ticks;
    if (view === this.#view) return this.#refresh();
    this.#view = view;
    const rows = view.stops.length || view.leftOut.length ? view.legs.length + 1 : 0;
    this.#placeKey = `gridhop-leg-${digestOf(view.title + view.legs.map(({ text }) => text).join())}`;
    const stored = Number(withStorage((storage) => storage.getItem(this.#placeKey)) ?? Number.NaN);
    this.chosen = Number.isInteger(stored) && stored >= 0 && stored < rows ? stored : null;
    this.#unfolded = this.chosen;
    this.#matches = rowsMatching(view, this.#search.value);
    this.#list.reset(rows);
    this.#refresh();
    this.#list.reveal(this.chosen ?? 0);
  }

  /**
   * Highlights a row and scrolls to it, without calling `onChoose`.
   * @param {number | null} row
   */
  choose(row) {
    this.#unfolded = row === null ? null : Math.min(Math.max(row, 0), this.#view.legs.length);
    this.#highlight(this.#unfolded);
  }

  /** @param {number | null} row */
  #highlight(row) {
    const hadFocus = this.#list.element.contains(document.activeElement);
    this.chosen = row;
    withStorage((storage) =>
      row === null ? storage.removeItem(this.#placeKey) : storage.setItem(this.#placeKey, `${row}`),
    );
    this.#refresh();
    if (row === null) return;
    this.#list.reveal(row);
    if (hadFocus) this.#focusChosen();
  }

  #focusChosen() {
    const element = this.#list.rows.get(this.chosen ?? 0);
    if (element?.contains(document.activeElement)) return;
    element?.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {number} row */
  #pick(row) {
    this.choose(row);
    this.#events.onChoose?.(this.chosen ?? 0, true);
  }

  #next() {
    if (this.#ticks) this.#pick(nextRow(this.#view, this.#ticks, this.chosen));
  }

  /**
   * @param {string[]} ids
   * @param {boolean} isTicked
   */
  #tick(ids, isTicked) {
    this.#ticks?.set(ids, isTicked);
    this.#refresh();
    this.#events.onTick?.();
  }

  #toggleChosen() {
    const ids = (checklistOf(this.#view).itemsAfter.get(this.chosen ?? -1) ?? []).map(({ id }) => id);
    if (ids.length) this.#tick(ids, !ids.every((id) => this.#ticks?.has(id)));
  }

  /** @param {boolean} isBackwards */
  #nextMatch(isBackwards) {
    const [matches, here] = [this.#matches, this.chosen ?? -1];
    const row = isBackwards
      ? (matches.findLast((row) => row < here) ?? matches.at(-1))
      : (matches.find((row) => row > here) ?? matches.at(0));
    if (row !== undefined) this.#pick(row);
  }

  /** @param {HTMLElement} root */
  #listen(root) {
    const list = this.#list.element;
    /** @param {Event} event */
    const rowOf = ({ target }) => Number(/** @type {Element} */ (target).closest("li")?.dataset.row);
    list.onclick = (event) => {
      if (/** @type {Element} */ (event.target).closest("button")) this.#pick(rowOf(event));
    };
    list.onchange = (event) => {
      const { value, checked } = /** @type {HTMLInputElement} */ (event.target);
      const row = rowOf(event);
      this.#tick([value], checked);
      this.#highlight(row);
      this.#events.onChoose?.(row, false);
    };
    this.#search.oninput = () => {
      this.#matches = rowsMatching(this.#view, this.#search.value);
      if (this.#matches.length) this.#pick(this.#matches[0]);
      else this.#refresh();
    };
    this.#found.onclick = () => this.#nextMatch(false);
    document.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !list.offsetParent) return;
      const action = this.#actionOf(event, root);
      if (!action) return;
      event.preventDefault();
      action();
    });
    document.addEventListener("pointerdown", ({ target }) => {
      if (!this.#menu.contains(/** @type {Node} */ (target))) this.#menu.open = false;
    });
    new ResizeObserver(() => {
      this.#list.render();
      if (this.chosen !== null) this.#list.reveal(this.chosen);
    }).observe(list);
  }

  /**
   * Letters work wherever nothing is typed, as the focus is often on the map. Arrows belong to what has it.
   * @param {KeyboardEvent} event
   * @param {HTMLElement} root
   * @returns {(() => void) | undefined}
   */
  #actionOf({ key, target, shiftKey }, root) {
    if (target === this.#search) {
      return { Enter: () => this.#nextMatch(shiftKey), ArrowDown: () => this.#focusChosen() }[key];
    }
    const focused = /** @type {Element} */ (target);
    if (focused.closest('input:not([type="checkbox"]), textarea, select, dialog')) return undefined;
    const here = this.chosen ?? 0;
    const moves = {
      arrowdown: () => this.#pick(here + 1),
      arrowup: () => this.#pick(here - 1),
      pagedown: () => this.#pick(here + 10),
      pageup: () => this.#pick(here - 10),
      home: () => this.#pick(0),
      end: () => this.#pick(this.#view.legs.length),
    };
    return {
      ...(root.contains(focused) || focused === document.body ? moves : {}),
      x: () => this.#toggleChosen(),
      n: () => this.#next(),
      "/": () => this.#search.select(),
      escape: this.#menu.open ? () => this.#closeMenu() : undefined,
    }[key.toLowerCase()];
  }

  #closeMenu() {
    this.#menu.open = false;
    this.#menu.querySelector("summary")?.focus();
  }

  /**
   * @param {string} className
   * @param {string} text
   * @param {(view: View, ticks: Ticks) => void} act
   */
  #menuButton(className, text, act) {
    const onclick = () => {
      this.#closeMenu();
      if (this.#ticks) act(this.#view, this.#ticks);
    };
    return make("button", { type: "button", className, onclick }, text);
  }

  #refresh() {
    const { items } = checklistOf(this.#view);
    const targets = items.filter(({ kind }) => kind === "target");
    const ticked = targets.filter(({ id }) => this.#ticks?.has(id)).length;
    const earlier = this.#view.done.length ? `, and ${this.#view.done.length} done before` : "";
    setText(this.#count, `${ticked} of ${targets.length} ticked off${earlier}`);
    Object.assign(this.#bar, { max: targets.length || 1, value: ticked });
    this.#tally.hidden = this.#menu.hidden = !items.length;
    this.#saveUnlocked.hidden = !this.#view.unlocks.length;
    setText(this.#warning, this.#ticks?.problem ?? "");
    this.#warning.hidden = !this.#ticks?.problem || !items.length;
    const place = this.#matches.indexOf(this.chosen ?? -1) + 1;
    setText(this.#found, this.#matches.length ? `${place || "–"}/${this.#matches.length} ↓` : "None");
    this.#found.hidden = !this.#search.value.trim();
    for (const [row, element] of this.#list.rows) this.#marked(element, row);
    this.#list.hold(this.chosen ?? 0);
  }

  /**
   * @param {HTMLElement} element
   * @param {number} row
   */
  #marked(element, row) {
    const boxes = [...element.querySelectorAll("input")];
    for (const box of boxes) box.checked = this.#ticks?.has(box.value) ?? false;
    element.classList.toggle("done", boxes.length > 0 && boxes.every((box) => box.checked));
    element.classList.toggle("chosen", row === this.chosen);
    element.classList.toggle("unfolded", row === this.#unfolded);
    element.children[0].ariaCurrent = row === this.chosen ? "step" : null;
    // Only one row takes part in tabbing, so that Tab soon leaves the list.
    for (const control of [...element.querySelectorAll("button"), ...boxes]) {
      control.tabIndex = row === (this.chosen ?? 0) ? 0 : -1;
    }
    return element;
  }
}

/**
 * A screen reader would say a live text again if it were only rewritten.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} download
 * @param {string[]} lines
 */
function saveNames(download, lines) {
  const href = URL.createObjectURL(new Blob([nameFile(lines)], { type: "text/plain" }));
  make("a", { download, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
