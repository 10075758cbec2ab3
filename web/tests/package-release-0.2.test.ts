// A client of release 0.2. It must keep compiling and passing, so later releases do not edit it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type { Cell, Leg, Link, Progress, Target, TourOptions, Unlock, WorldOptions } from "../src/package";
import { PROJECT } from "./browsers";
import { gridhop } from "./package-setup";

const { Field, InputError, Plan, Reach, Stopped, World, tour_tsplib } = gridhop;
const stored = (name: string) => join(PROJECT, "crates/gridhop-cli/tests/release-0.2", name);

test("routes, batches and their outputs", () => {
  const gate: Link = { x1: 1, y1: 0, x2: 90, y2: 0, cost: 2, one_way: true, name: "Gate" };
  const options: WorldOptions = { moves: "king", speed: 0.5, teleports: [gate], places: { Home: [0, 0] } };
  const world = new World(options);
  const plan = world.route("Home", { x: 91, y: 0 });
  const legs: readonly Leg[] = plan.legs;
  assert.ok(plan instanceof Plan);
  assert.deepEqual([plan.status, plan.cost, plan.lower_bound], ["optimal", 6, 6]);
  assert.deepEqual([legs[0].from.name, legs[1].kind, legs[1].teleport?.name], ["Home", "teleport", "Gate"]);
  assert.equal(JSON.parse(plan.json()).cost, 6);
  for (const text of [plan.directions(), plan.csv(), plan.svg(), plan.html()]) assert.match(text, /Gate/);
  assert.equal(world.route("Home", [2, 0], { via: ["3,0"] }).cost, 8);
  assert.equal(world.nearest("Home", ["50,0", "90,0"]).target, 1);
  assert.deepEqual(world.queries([[0, 0, 90, 0]], { threads: 1 }), Float64Array.of(4));
  assert.deepEqual(world.matrix(["Home"], ["90,0", "0,0@sky"]), [Float64Array.of(4, Infinity)]);
  assert.match(world.route("Home", [0, 0, "sky"]).reason ?? "", /sky/);
  assert.throws(() => world.route("Home", "Nowhere"), InputError);
  for (const each of [plan, world]) each.free();
});

test("preparing", () => {
  const world = new World({ teleports: Array.from({ length: 20 }, (_, n) => [n, 0, n, 50]) });
  const seen: Progress[] = [];
  assert.throws(() => world.prepare({ progress: (progress) => seen.push(progress) > 0 }), Stopped);
  const [{ done, total, prepared, cost, lower_bound, score, score_bound }] = seen;
  assert.ok(done <= total && prepared !== null && prepared <= 1);
  assert.deepEqual([cost, lower_bound, score, score_bound], [null, null, null, null]);
  assert.throws(() => world.prepare_for_changes({ progress: () => true }), Stopped);
  world.prepare();
  assert.equal(world.route([0, 0], [0, 51]).cost, 11);
});

test("the calls of a game", () => {
  const map = { width: 7, costs: [1, 3, 1, 1, Infinity, 1, 1] };
  const world = new World({ map, step: [1, 0], teleports: [[2, 0, 5, 0, 2]] });
  world.prepare_for_changes();
  world.prepares_by_itself = false;
  const plan = world.route([0, 0], [6, 0], { closest: true, blocked: [[6, 0]] });
  const cells: readonly Cell[] = plan.cells;
  assert.deepEqual([plan.status, cells.flat(), plan.end?.x], ["partial", [1, 0, 2, 0, 5, 0], 5]);

  const reach = world.reach([0, 0], 3, null, { cells: true });
  assert.ok(reach instanceof Reach);
  assert.deepEqual([...reach.points, ...reach.costs, ...[...reach][1].flat()], [0, 0, 1, 0, 0, 3, 1, 0, 3]);
  assert.deepEqual([reach.layers.length, reach.csv()], [2, "x,y,layer,cost\n0,0,,0\n1,0,,3\n"]);
  for (const text of [reach.json(), reach.svg(), reach.html()]) assert.match(text, /within/);
  assert.deepEqual([...(world.reach([0, 0], "0:05", ["6,0", "3,0"]).rows ?? [])], [1]);
  reach.free();

  const field = world.field([[6, 0]], { blocked: [[3, 0]] }).on(null);
  assert.ok(field instanceof Field);
  assert.deepEqual([field.origin, field.width, field.height, field.next_layer.length], [[0, 0], 7, 1, 7]);
  assert.deepEqual([field.cost[0], field.next[4], field.teleport[2]], [7, 5, 0]);

  world.switch_teleport(0, false);
  assert.deepEqual([world.set_cell([4, 0], 0.5), world.route([0, 0], [6, 0]).cost], [Infinity, 7.5]);
});

test("tours with rules", () => {
  const targets: Target[] = [
    { name: "Door", x: 10, y: 0, after: "Key", score: 4 },
    { name: "Key", x: 20, y: 0, stay: 5 },
    { name: "Slide", x: 50, y: 0, x2: 30, y2: 0, stay: 2 },
    { name: "Tin", x: 60, y: 0, group: "metal", score: 3 },
    { name: "Iron", x: -300, y: 0, group: "metal", score: 9 },
  ];
  const search: TourOptions = { start: [0, 0], time_limit: null, work_limit: 1e9, seed: 1 };
  const rules: TourOptions = { first: "Key", either_way: true, any: 4, budget: "1:07", required: "Slide" };
  const tour = new World().tour(targets, { ...search, ...rules });
  assert.deepEqual([tour.order, tour.left_out, tour.score, tour.score_bound], [[1, 0, 2, 3], [4], 9, 9]);
  assert.deepEqual(new World().tour(targets, { only: ["Key", "Tin"], skip: ["Tin"], to: [0, 0] }).order, [1]);
  const costs = [Float64Array.of(0, 7), [1, null]];
  assert.equal(new World().tour(["0,0", "1,0"], { costs, in_order: true }).cost, 7);
  const round: TourOptions = { ...search, return_to_start: true, unlock_on_visit: true };
  const run = new World({ waypoints: [[-1, 0, 4]] }).tour(["50,0"], round);
  const unlock: Unlock | undefined = run.unlocks?.[0];
  assert.deepEqual([run.cost, unlock?.at.x, unlock?.after_legs, unlock?.detour], [57, -1, 1, true]);
});

test("files, on the disk and in memory", () => {
  assert.equal(World.load(stored("terrain.toml")).route("0,0@yard", "4,0@cellar").cost, 9.5);
  assert.equal(World.load(stored("run.toml")).tour(null, { start: [0, 0] }).score, 9);
  assert.equal(tour_tsplib(stored("scores.oplib"), { time_limit: 9 }).score, 7);
  const [files, warnings] = [{ "gates.csv": "x1,y1,x2,y2,ticks\n0,0,90,0,1\n" }, [] as string[]];
  const world = new World({ files, teleports: "gates.csv", on_warning: (words) => warnings.push(words) });
  assert.deepEqual([world.route([0, 0], [90, 0]).cost, warnings.length], [10, 1]);
  const timed = new World({ files, teleports: "gates.csv", column: { cost: "ticks" } });
  assert.equal(timed.route([0, 0], [90, 0]).cost, 1);
});
