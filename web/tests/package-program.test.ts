// The package gets rows in memory, and the program gets the same rows as files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Plan, WorldOptions } from "../src/package";
import { PROJECT } from "./browsers";
import { folder, gridhop, put, runProgram } from "./package-setup";

const { World, InputError, tour_tsplib } = gridhop;
const SIDE = 14;

type Keywords = Record<string, unknown>;

function seeded(seed: number) {
  let state = seed * 7919 + 1;
  const below = (limit: number) => {
    state = (state * 48271) % 2147483647;
    return Math.floor(state / 7) % limit;
  };
  const several = <T>(least: number, most: number, make: (index: number) => T) =>
    Array.from({ length: least + below(most - least + 1) }, (_, index) => make(index));
  return { below, several };
}

function csv(name: string, rows: object[]): string {
  const titles = [...new Set(rows.flatMap(Object.keys))];
  const lines = rows.map((row) => titles.map((title) => (row as Keywords)[title] ?? ""));
  return put(`${name}.csv`, [titles, ...lines].join("\n"));
}

function flags(keywords: Keywords): string[] {
  return Object.entries(keywords).flatMap(([keyword, value]) => {
    const flag = `--${{ start: "from", return_to_start: "return" }[keyword] ?? keyword.replaceAll("_", "-")}`;
    if (typeof value === "boolean") return value ? [flag] : [];
    return [value ?? []].flat().map((each) => `${flag}=${each}`);
  });
}

function randomWorld(seed: number) {
  const { below, several } = seeded(seed);
  const moves = (["orthogonal", "diagonal", "king", "octile", "straight"] as const)[seed % 5];
  const hasMap = moves !== "straight" && below(2) === 0;
  const walls = several(SIDE, SIDE, () => several(SIDE, SIDE, () => hasMap && below(4) === 0));
  const scale = hasMap || below(2) === 0 ? 1 : 10_000_000_001;
  const point = (): { x: number; y: number } => {
    const [x, y] = [below(SIDE), below(SIDE)];
    return walls[y][x] ? point() : { x: x * scale, y: y * scale };
  };
  const stops = (stem: string) => several(2, 3, (row) => ({ ...point(), cost: below(6), name: stem + row }));
  const teleports = several(2, 5, (row) => {
    const [{ x: x1, y: y1 }, { x: x2, y: y2 }] = [point(), point()];
    return { x1, y1, x2, y2, cost: below(9) / 2, one_way: below(3) === 0, tags: row % 2 ? "red" : "blue" };
  });
  const lists = { teleports, ...(seed % 3 ? { waypoints: stops("w") } : { stations: stops("s") }) };
  const plain = { moves, speed: 1 + below(2), ...[{}, { avoid: "red" }, { penalty: "blue=3" }][below(3)] };
  const files = Object.entries(lists).map(([name, rows]) => `--${name}=${csv(name, rows)}`);
  const drawing = walls.map((row) => row.map((isWall) => (isWall ? "#" : ".")).join("")).join("\n");
  if (hasMap) files.push(`--map=${put("map.txt", drawing)}`);
  const options: WorldOptions = { ...plain, ...lists, map: hasMap ? walls : undefined, on_warning() {} };
  const typed = () => Object.values(point()).join();
  return {
    world: new World(options),
    worldFlags: [...flags(plain), ...files],
    point,
    typed,
    below,
    several,
    scale,
  };
}

function assertClose(ours: number | null | undefined, theirs: number | null | undefined, where: string) {
  const isClose = ours === theirs || Math.abs(Number(ours) / Number(theirs) - 1) < 1e-12;
  assert.ok(isClose, `${where}: ${ours} is not ${theirs}`);
}

/** Gives the status on which both agree. */
function assertSameAnswer(ask: () => Plan, words: string[]): string {
  const { stdout, stderr } = runProgram(...words, "--json");
  const where = words.join(" ");
  if (!stdout) {
    assert.throws(ask, InputError, `${where}: ${stderr}`);
    return "refused";
  }
  const [ours, theirs] = [ask(), JSON.parse(stdout)];
  assert.equal(ours.status, theirs.status, where);
  for (const field of ["cost", "lower_bound", "score", "score_bound"] as const) {
    assertClose(ours[field], theirs[field], `${where}: ${field}`);
  }
  return ours.status;
}

test("routes, nearest goals, queries and matrices are the program's", () => {
  const statuses = new Set<string>();
  for (let seed = 0; seed < 30; seed++) {
    const { world, worldFlags, point, typed, several } = randomWorld(seed);
    const [start, to, via, goals] = [typed(), typed(), several(0, 2, typed), several(2, 4, point)];
    const route = ["route", ...worldFlags, `--from=${start}`];
    statuses.add(assertSameAnswer(() => world.route(start, to, { via }), [...route, ...flags({ to, via })]));
    assertSameAnswer(() => world.nearest(start, goals), [...route, `--nearest=${csv("goals", goals)}`]);

    const pairs = goals.flatMap((from) =>
      goals.map((to) => ({ x1: from.x, y1: from.y, x2: to.x, y2: to.y })),
    );
    const { stdout } = runProgram("route", ...worldFlags, `--queries=${csv("pairs", pairs)}`);
    const [titles, ...rows] = stdout.trim().split("\n");
    const costs = rows.map((row) => row.split(",")[titles.split(",").indexOf("cost")]);
    for (const ours of [[...world.queries(pairs)], world.matrix(goals).flatMap((row) => [...row])]) {
      assert.equal(ours.length, costs.length);
      for (const [row, cost] of costs.entries())
        assertClose(ours[row], Number(cost || Infinity), `seed ${seed}`);
    }
  }
  assert.deepEqual([...statuses].sort(), ["optimal", "unreachable"]);
});

type Random = ReturnType<typeof randomWorld>;

/** Each gives a tour's keywords, and more columns for a target. */
const RULES: Record<string, (random: Random) => [Keywords, ((row: number) => Keywords)?]> = {
  "no rule": () => [{}],
  filters: () => [{ only: "odd" }],
  unlocking: () => [{ unlock_on_visit: true }],
  first: () => [{ first: "odd" }],
  "a given order": () => [{ in_order: true }],
  "after and stay": ({ below }) => [
    {},
    (row) => ({ after: row % 2 ? `t${below(row)}` : "", stay: below(4) }),
  ],
  "other ends": ({ below, point }) => [
    { either_way: below(2) === 0 },
    () => (({ x, y }) => ({ x2: x, y2: y }))(point()),
  ],
  groups: () => [{}, (row) => ({ group: `g${row % 3}` })],
  any: () => [{ any: 3, required: "t1" }],
  "a budget": ({ below, scale }) => [{ budget: (10 + below(20)) * scale }, () => ({ score: 1 + below(9) })],
};

for (const [index, [name, makeRule]] of Object.entries(RULES).entries()) {
  test(`tours with ${name} are the program's`, () => {
    let solved = 0;
    for (let seed = 100 + 10 * index; seed < 110 + 10 * index; seed++) {
      const random = randomWorld(seed);
      const [rule, moreColumns] = makeRule(random);
      const extras = random.several(5, 9, (row) => moreColumns?.(row) ?? {});
      const targets = extras.map((extra, row) => ({
        ...random.point(),
        name: `t${row}`,
        tags: row % 2 ? "odd" : "even",
        ...extra,
      }));
      const ends = [{}, { to: random.typed() }, { return_to_start: true }][random.below(3)];
      const keywords = { start: random.typed(), ...ends, ...rule };
      const column = Object.keys(extras[0]).map((role) => `targets:${role}=${role}`);
      const words = flags({ ...keywords, column, targets: csv("targets", targets), time_limit: 600 });
      const ask = () => random.world.tour(targets, { ...keywords, time_limit: null });
      if (assertSameAnswer(ask, ["tour", ...random.worldFlags, ...words]) === "optimal") solved += 1;
    }
    assert.ok(solved >= 5, `only ${solved} have an answer`);
  });
}

test("tours with given costs, and of TSPLIB's cities, are the program's", () => {
  for (let seed = 0; seed < 5; seed++) {
    const { below, several } = seeded(seed);
    const targets = several(30, 30, (row) => ({ x: row, y: 0, name: `t${row}` }));
    const costs = targets.map((_, from) => targets.map((_, to) => (from === to ? 0 : 1 + below(99))));
    const names = targets.map(({ name }) => name);
    const table = [["", ...names], ...costs.map((row, from) => [names[from], ...row])].join("\n");
    const words = flags({ targets: csv("targets", targets), costs: put("costs.csv", table), start: "t3" });
    const ask = () => new World().tour(targets, { costs, start: "t3", time_limit: null });
    assert.equal(assertSameAnswer(ask, ["tour", ...words, "--time-limit=600"]), "optimal");

    const cities = several(60, 60, (row) => `${row + 1} ${below(1000)} ${below(1000)}`).join("\n");
    const head = "TYPE: TSP\nDIMENSION: 60\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION";
    const file = put("cities.tsp", `${head}\n${cities}\nEOF\n`);
    const solve = () => tour_tsplib(file, { time_limit: null });
    assert.equal(assertSameAnswer(solve, ["tour", "--tsplib", file, "--time-limit=600"]), "optimal");
  }
});

test("every output is the program's", () => {
  const file = join(PROJECT, "examples/isles/world.toml");
  const plan = World.load(file).route("Harbour", "Old Fort");
  const run = (...more: string[]) =>
    runProgram("route", "--world", file, "--from=Harbour", "--to=Old Fort", ...more).stdout;
  assert.equal(plan.json(), run("--json"));
  assert.equal(plan.directions(), run());
  run("--csv=out.csv", "--svg=out.svg", "--html=out.html");
  // A picture's walls are compressed, which may give other bytes on another kind of processor.
  const withoutPictures = (text: string) => text.replace(/base64,[\w+/=]+/g, "");
  for (const form of ["csv", "svg", "html"] as const) {
    assert.equal(
      withoutPictures(plan[form]()),
      withoutPictures(readFileSync(join(folder, `out.${form}`), "utf8")),
    );
  }
});
