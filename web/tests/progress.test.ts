// What the shared modules make of the program's pages, and what the program makes of their lines.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, it } from "node:test";
import { checklistOf } from "../../crates/gridhop-formats/src/write/page/shared/checklist.js";
import { arrange, fromPlane, toPlane } from "../../crates/gridhop-formats/src/write/page/shared/floors.js";
import {
  adoptOldTicks,
  collectedLines,
  lastTicked,
  nameFile,
  runOf,
  Ticks,
  unlockedLines,
} from "../../crates/gridhop-formats/src/write/page/shared/progress.js";
import { upgraded, type View } from "../../crates/gridhop-formats/src/write/page/shared/view.js";
import { folderWith, PROJECT } from "./browsers.ts";
import { pageOf, viewIn, writePage } from "./viewer-page.ts";

const TOUR = "tour --targets t.csv --from 0,0 --moves straight";
const RELEASE = join(PROJECT, "web/tests/release-0.1");

function useStorage(items: Record<string, string>): void {
  const methods = {
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, value: string) => Object.assign(items, { [key]: value }),
    removeItem: (key: string) => delete items[key],
  };
  Object.assign(globalThis, { localStorage: Object.setPrototypeOf(items, methods), addEventListener() {} });
}

beforeEach(() => useStorage({}));

/** Ticks these rows of the targets' file, in this order. */
function ticksOf(view: View, rows: number[]): Ticks {
  const ticks = new Ticks(runOf(view), () => {});
  for (const row of rows) ticks.set(checklistOf(view).ids.get(row) ?? [], true);
  return ticks;
}

const rowsOf = (view: View) => view.stops.flatMap(({ row }) => row ?? []).sort();

function replanned(folder: string, command: string, lines: string[]): View {
  writeFileSync(join(folder, "done.txt"), nameFile(lines));
  return viewIn(writePage(folder, `${command} --skip done.txt`));
}

for (const [what, targets, ticked, left, flags = ""] of [
  ["unnamed targets", ",1,0\n,2.5,-0.1\n,3,0", [0, 1], [2]],
  ["namesakes", "Chest,1,0\nchest,2,0\nChest,3,0", [1], [0, 2]],
  ["one of two twins", "Chest,1,0\nCHEST,1,0\n,2,0\n,2,0", [0, 3], [0, 1, 2, 3]],
  ["both twins", "Chest,1,0\nChest,1,0\nWell,2,0", [0, 1], [2]],
  ["an unnamed target under a named one", "Chest,1,0\n,1,0", [1], [0]],
  ["a named target over an unnamed one", "Chest,1,0\n,1,0", [0], [1]],
  ["names that look like places", '"2,0",1,0\n,2,0\nA,3,0\n"A (3,0)",4,0', [1, 2], [0, 3]],
  ["names that look like comments and quotes", '#1,1,0\n"""A""",2,0\n,2,0', [0, 1], [2]],
  ["visits that share an end", ",1,0,5,0\n,5,0,9,0", [1], [0], " --column x2 --column y2 --either-way"],
] as [string, string, number[], number[], string?][]) {
  it(`the lines for ${what} skip nothing that is unticked, and keep the run`, () => {
    const folder = folderWith({ "t.csv": `name,x,y${flags && ",x2,y2"}\n${targets}\n` });
    const view = viewIn(writePage(folder, TOUR + flags));
    const next = replanned(folder, TOUR + flags, collectedLines(view, ticksOf(view, ticked)));
    assert.deepEqual([rowsOf(next), runOf(next)], [left, runOf(view)]);
  });
}

it("a replan keeps the run under --only and groups, and passes on all that it was told", () => {
  const targets = "name,x,y,tags,group\nA,1,0,seed,g\nB,2,0,seed,g\nC,3,0,seed,\nD,4,0,chest,\n,5,0,chest,\n";
  const [folder, command] = [folderWith({ "t.csv": targets }), `${TOUR} --only seed --column group`];
  const run = runOf(viewIn(writePage(folder, command)));
  const next = replanned(folder, command, ["# Monday", "a", "D", "5,0"]);
  assert.deepEqual([rowsOf(next), runOf(next)], [[2], run]);
  assert.deepEqual(collectedLines(next, ticksOf(next, [2])), ["a", "D", "5,0", "C (3,0)"]);
});

it("what is unlocked adds to what was open, and comes with the start and with ticked targets", () => {
  const files = {
    "t.csv": "x,y\n10,0\n20,0\n",
    "w.csv": "name,x,y\nHome,0,0\n,10,0\nLate,20,0\nFar,900,900\nShut,800,800\n",
    "open.txt": "Far\n",
  };
  const view = viewIn(pageOf(`${TOUR} --waypoints w.csv --unlocked open.txt --unlock-on-visit`, files));
  assert.deepEqual(unlockedLines(view, ticksOf(view, [0])), ["Far (900,900)", "Home (0,0)", "10,0"]);
});

it("the player stands at the end of the visit that was ticked last", () => {
  const folder = folderWith({ "t.csv": "x,y,x2,y2\n1,0,2,0\n3,0,4,0\n5,0,6,0\n" });
  const command = `${TOUR} --column x2 --column y2`;
  const view = viewIn(writePage(folder, command));
  assert.equal(lastTicked(view, ticksOf(view, [])), null);
  const ticks = ticksOf(view, [2, 0]);
  assert.deepEqual(lastTicked(view, ticks)?.exit, [2, 0, 0]);
  assert.equal(lastTicked(replanned(folder, command, ["1,0"]), ticks), null);
});

it("merged ticks are stored beside those that were there", () => {
  new Ticks("run", () => {}).set("here", true);
  new Ticks("run", () => {}).merge([["there", 5]]);
  const ticks = new Ticks("run", () => {});
  assert.deepEqual([ticks.has("here"), new Map(ticks.entries()).get("there")], [true, 5]);
});

it("a page of release 0.1 gives today's view, and its ticks reach a replan", () => {
  const folder = folderWith({ "t.csv": readFileSync(join(RELEASE, "targets.csv")) });
  const today = viewIn(writePage(folder, "tour --targets t.csv --from 0,0"));
  assert.deepEqual(viewIn(join(RELEASE, "page.html")), today);
  useStorage(JSON.parse(readFileSync(join(RELEASE, "storage.json"), "utf8")));
  const next = replanned(folder, TOUR, ["Well"]);
  const ticks = ticksOf(next, []);
  adoptOldTicks(next, ticks);
  assert.deepEqual(collectedLines(next, ticks), ["Well", "8,1", "Café (40,3)"]);
});

it("old ticks are found for a tour that chose its targets and did a visit backwards", () => {
  useStorage({ "gridhop-ticks--1534512034": "[0]" });
  const files = { "t.csv": "name,x,y,x2,y2\nSlide,20,0,1,0\nFar,90,0,95,0\n" };
  const view = viewIn(pageOf(`${TOUR} --column x2 --column y2 --either-way --any 1`, files));
  const ticks = ticksOf(view, []);
  adoptOldTicks(view, ticks);
  assert.deepEqual(collectedLines(view, ticks), ["Slide (20,0)"]);
});

it("a page without a version gets its clock, exits and unlocks back", () => {
  const files = { "t.csv": "x,y,x2,y2\n100,0,90,0\n", "w.csv": "x,y\n0,2\n" };
  const rules = "--return --clock --column x2 --column y2 --waypoints w.csv --unlock-on-visit";
  const today = viewIn(pageOf(`tour --targets t.csv --from 0,0 ${rules}`, files));
  const later = ["version", "id", "tiles", "exit", "elapsed", "done", "collected", "open"];
  const old = JSON.parse(JSON.stringify(today, (key, value) => (later.includes(key) ? undefined : value)));
  assert.deepEqual(upgraded({ ...old, unlocks: [[[0, 2, 0], true]] }), today);
});

it("data that is no plan, or from a later release, is refused", () => {
  assert.throws(() => upgraded(null), /no plan/);
  assert.throws(() => upgraded({ version: 99, layers: [], legs: [], stops: [] }), /newer/);
});

it("a point of the plane leads back to its floor and place, with y up or down", () => {
  const view = viewIn(pageOf("route --link 9,4@a:100,-7@b=1 --from 0,0@a --to 108,-2@b"));
  for (const yUp of [false, true]) {
    const floors = arrange({ ...view, yUp }, "all", 1.5);
    for (const spot of view.legs.flatMap(({ points }) => points)) {
      const back = fromPlane(floors, toPlane(floors, spot) ?? [0, 0]);
      assert(
        back.every((value, axis) => Math.abs(value - spot[axis]) < 1e-9),
        `${back} for ${spot}`,
      );
    }
  }
});
