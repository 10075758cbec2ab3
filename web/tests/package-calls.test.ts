import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { folder, gridhop, put, runScript } from "./package-setup";

const { World, InputError, Stopped, tour_tsplib } = gridhop;
const scattered = Array.from({ length: 3000 }, (_, n) => [n ** 2 % 1009, n ** 3 % 1013]);

test("it exports these names and no others", () => {
  assert.deepEqual(Object.keys(gridhop), [
    "Field",
    "InputError",
    "Plan",
    "Reach",
    "Stopped",
    "World",
    "tour_tsplib",
  ]);
});

test("every form of a link means the same", () => {
  const forms = [
    { teleports: [[1, 1, 18, 20, 2]] },
    { teleports: [Float64Array.of(1, 1, 18, 20, 2)] },
    { teleports: new Set([[[1, 1], { x: 18, y: 20 }, 2, true]]) },
    { teleports: { mine: [{ x1: 1, y1: 1, x2: 18, y2: 20, cost: 2 }] } },
    { teleports: [{ x1: 1, y1: 1, x2: 18, y2: 20, cost: 1, tags: ["a", "b"] }], penalty: { b: 1 } },
    { teleports: [put("link.csv", "x1,y1,x2,y2\n1,1,18,20")], teleport_cost: 2 },
    { teleports: "a.csv", files: { "./a.csv": Buffer.from("x1,y1,x2,y2,cost\n1,1,18,20,2") } },
    {
      teleports: "a.csv",
      files: new Map([["a.csv", new TextEncoder().encode("x1,y1,x2,y2,cost\n1,1,18,20,2").buffer]]),
    },
    { link: "In:Out=2", places: { In: [1, 1], Out: { x: 18, y: 20 } } },
  ];
  for (const form of forms) assert.equal(new World(form).route([0, 0], "20,20").cost, 6);
});

test("a file as an object is refused, and not taken for an empty list", () => {
  const objects = [new Blob(["x,y"]), new File(["."], "a"), new URL("file:///a.csv"), new ArrayBuffer(3)];
  for (const keyword of [
    "teleports",
    "waypoints",
    "stations",
    "places",
    "map",
    "column",
    "penalty",
    "cell",
  ]) {
    for (const object of objects) assert.throws(() => new World({ [keyword]: object }), InputError, keyword);
  }
  assert.throws(() => new World({ teleports: objects[0] } as never), /not this Blob; give a file's name/);
});

test("a world keeps its files as they were given", () => {
  const bytes = Buffer.from("x1,y1,x2,y2,cost\n0,0,30,10,1");
  const world = new World({ teleports: "a.csv", files: { "a.csv": bytes } });
  bytes.write("7", bytes.length - 1);
  world.free();
  assert.equal(world.route([0, 0], [30, 10]).cost, 1);
});

test("a world file in memory finds the files beside it, and offers its lists", () => {
  const files = {
    "game/world.toml": 'map = "cave=../maps/cave.txt"\nopen-layer = ""\ntargets = "t.csv"\norigins = "t.csv"',
    "maps/cave.txt": ".X.\n...",
    "game/t.csv": "x,y,layer\n10,0,cave\n12,0,cave",
  };
  const world = World.load("game/world.toml", { files, cell: { X: "wall" }, map_origin: { cave: [10, 0] } });
  assert.equal(world.tour().cost, 4);
  assert.deepEqual(world.matrix(), [Float64Array.of(0, 4), Float64Array.of(4, 0)]);
  assert.equal(world.tour(null, { files: { "game/t.csv": "x,y\n0,0\n7,0" } }).cost, 7);
});

test("texts as targets are places, or else files; lists of names need no file", () => {
  const files = { "a.csv": "x,y,name\n1,0,A", "b.csv": "x,y,name\n5,0,B" };
  const world = new World({ files, places: { Mill: [9, 0] } });
  assert.deepEqual(world.tour(["b.csv", "a.csv"], { start: [0, 0] }).order, [1, 0]);
  assert.equal(world.tour(["Mill", "3,0"]).cost, 6);
  assert.deepEqual(world.tour(["b.csv", "a.csv"], { skip: ["B"] }).order, [1]);
  const waypoints = [{ x: 50, y: 0, name: "Far", cost: 1 }];
  const costs = [["Far"], []].map((unlocked) => new World({ waypoints, unlocked }).route("0,0", "50,0").cost);
  assert.deepEqual(costs, [1, 50]);
});

test("a name with half a character is still taken", () => {
  const { legs } = new World().tour([{ x: 1, y: 0, name: "\\ud83d 🙂\ud83d" }], { start: [0, 0] });
  assert.equal(legs[0].to.name, "\\ud83d 🙂\ufffd");
});

test("bad input is an InputError that says where, in keywords", () => {
  const world = new World();
  const bad = (value: unknown) => value as never;
  const cases: [() => unknown, RegExp][] = [
    [() => new World(bad({ teleportCost: 1 })), /unknown key "teleportCost"; the keys are .*teleport_cost/],
    [() => new World(bad("world.toml")), /^World: expected an object/],
    [() => new World({ moves: bad("rook") }), /rook/],
    [() => new World({ speed: Number.NaN }), /^speed: expected a finite number, not NaN/],
    [() => new World({ cut_corners: bad("yes") }), /^cut_corners: /],
    [() => new World({ teleports: [[1, 2, 3]] }), /^teleports\[0\]: expected \[x1/],
    [() => new World({ teleports: [[1, 2, 3, 4, -1]] }), /^teleports\[0\]: .*negative/],
    [() => new World({ teleports: bad(Promise.resolve([])) }), /^teleports: /],
    [() => new World({ teleports: "none.csv" }), /^none.csv: no such file or directory$/],
    [() => new World({ teleports: folder }), /directory/],
    [() => new World({ one_way_link: "1,1" }), /^one_way_link: "1,1": expected two places/],
    [() => new World({ map: [[0, 255]] }), /column 0, row 0/],
    [() => new World({ map: [[0], [0, 0]] }), /^map\[1\]: /],
    [() => new World({ map: [] }), /map/],
    [() => new World({ map: [[0]] }).route([0, 0], [0, 0, "up"]), /map: \{"up":"FILE"\}.*open_layer: "up"/],
    [() => new World({ files: { a: bad(1) } }), /^files\["a"\]: /],
    [() => world.route([0, 0], [1, 2, 3]), /^to: expected/],
    [() => world.route([0, 0], bad({ x: 1, y: 2, z: 3 })), /^to: unknown key "z"/],
    [() => world.route([0, 0], [2e12, 0]), /^to: .*limit/],
    [() => world.route([0, bad(1n)], [0, 0]), /^start: y: .*not 1n/],
    [() => world.route("Nowhere", [0, 0]), /^start: .*Nowhere/],
    [() => world.tour(), /no targets are given/],
    [() => world.tour("t.csv", { files: { "t.csv": "x,y\n1,2\n3,oops" } }), /^t.csv, line 3: /],
    [() => world.tour("t.csv", { files: { "t.csv": "x,y,z\n1,2,3" } }), /axes: "x,z"/],
    [() => world.tour([[0, 0]], { time_limit: -1 }), /^time_limit/],
    [() => world.tour([[0, 0]], { seed: 0.5 }), /^seed: /],
    [() => world.tour([[0, 0]], { any: 0 }), /^any /],
    [() => world.tour([[0, 0]], { costs: [[0, 1]] }), /costs/],
    [() => world.tour([[0, 0]], { progress: bad(true) }), /^progress: /],
    [() => world.route([0, 0], [0, 0, "up"]).svg(), /^there is no route: /],
    [() => tour_tsplib("a.tsp", { files: { "a.tsp": "TYPE: CVRP" } }), /^a.tsp/],
  ];
  for (const [attempt, message] of cases)
    assert.throws(attempt, { name: "InputError", message }, `${attempt}`);
  assert.throws(cases[0][0], InputError);
});

test("warnings go to the question's listener, or the world's, or the console", () => {
  const heard: string[] = [];
  const listener = (who: string) => (message: string) => heard.push(`${who}: ${message}`);
  const world = new World({ on_warning: listener("world") });
  world.tour([[0, 0]], { unlock_on_visit: true });
  world.tour([[0, 0]], { unlock_on_visit: true, on_warning: listener("question") });
  const words = "unlock_on_visit has no effect, as there are no waypoints or stations";
  assert.deepEqual(heard, [`world: ${words}`, `question: ${words}`]);
  const script = `import { World } from "gridhop";
    console.warn = console.log;
    new World().tour([[0, 0]], { unlock_on_visit: true });`;
  assert.equal(runScript(script), `gridhop: ${words}\n`);
});

test("stopping keeps a tour's best order, and is an error before there is an answer", () => {
  const world = new World({ teleports: [[0, 0, 900, 900]] });
  assert.throws(() => world.matrix(scattered, null, { progress: () => true }), Stopped);
  let best = 0;
  const plan = new World().tour(scattered, {
    time_limit: null,
    progress({ cost }) {
      best = cost ?? 0;
      return cost !== null;
    },
  });
  assert.equal(plan.order?.length, scattered.length);
  assert.ok(plan.status === "feasible" && Number(plan.cost) <= best);
});

test("a preparation shows its progress, can be stopped, and changes no cost", () => {
  const teleports = scattered.slice(0, 300).map((point, n) => [...point, ...scattered[n + 300]]);
  const world = new World({ teleports });
  const costs = () => world.matrix(scattered.slice(600, 605));
  const before = costs();
  assert.throws(() => world.prepare({ progress: () => true }), Stopped);
  assert.deepEqual(costs(), before);
  const shares: (number | null)[] = [];
  world.prepare({ progress: ({ prepared }) => void shares.push(prepared) });
  assert.ok(shares.length > 0 && shares.every((share) => share !== null && share >= 0 && share <= 1));
  assert.deepEqual(costs(), before);
});

test("a seed and a limit of work give the same tour each time", () => {
  const order = (seed: number) =>
    new World().tour(scattered.slice(0, 400), { seed, work_limit: 1e6, time_limit: null }).order;
  assert.deepEqual(order(1), order(1));
  assert.notDeepEqual(order(1), order(2));
});

test("a callback may throw, ask again, or free the world", () => {
  const [world, mine] = [new World(), new Error("mine")];
  const raise = () => {
    throw mine;
  };
  const isMine = (error: unknown) => error === mine;
  assert.throws(() => world.tour(scattered, { time_limit: null, progress: raise }), isMine);
  assert.throws(() => world.tour([[0, 0]], { unlock_on_visit: true, on_warning: raise }), isMine);
  const progress = ({ cost }: { cost: number | null }) => {
    world.free();
    return world.route([0, 0], [2, 3]).cost === 5 && cost !== null;
  };
  assert.match(world.tour(scattered, { time_limit: null, progress }).csv(), /walk/);
});

test("what is freed keeps its fields, and a world needs its files no more", () => {
  const file = put("gone.csv", "x1,y1,x2,y2,cost\n0,0,50,0,1");
  const world = new World({ teleports: file });
  const plan = world.route([0, 0], [50, 0]);
  rmSync(file);
  for (const each of [world, plan, plan]) each.free();
  assert.deepEqual([plan.cost, JSON.parse(plan.json()).cost], [1, 1]);
  assert.throws(() => plan.svg(), { name: "InputError", message: /freed/ });
  assert.equal(world.route([0, 0], [51, 0]).cost, 2);
});

test("an answer that cannot fit is refused with its size, and nothing is lost", () => {
  const script = `import { World } from "gridhop";
    const world = new World({ map: Array.from({ length: 2600 }, () => new Uint8Array(2600)) });
    const before = world.route([0, 0], [50, 0]);
    const attempts = [
      () => world.matrix(Array(6000).fill([0, 0])),
      // More than one allocation may have.
      () => world.matrix(Array(19000).fill([0, 0])),
      () => world.field([[0, 0]]),
      () => world.reach([0, 0], 9999),
      () => new World().route([0, 0], [9e6, 0]).cells,
    ];
    for (const attempt of attempts) {
      try {
        attempt();
      } catch (error) {
        console.log(String(error));
      }
    }
    console.log(before.csv().length > 0, world.reach([0, 0], 1).costs.length);`;
  const lines = runScript(script, ["--wasm-max-mem-pages=2048"]).trim().split("\n");
  assert.equal(lines.pop(), "true 3");
  const sizes = [
    "costs takes 288",
    "costs takes 2888",
    "cells takes 1..",
    "those takes .+",
    "numbers takes 216",
  ];
  assert.equal(lines.length, sizes.length);
  for (const [place, size] of sizes.entries())
    assert.match(lines[place], new RegExp(`^InputError: .* ${size} MB, and there is not that much memory$`));
});

test("cells that could fill the heap are refused with their size", () => {
  assert.throws(() => new World().route([0, 0], [9e6, 0]).cells, { name: "InputError", message: /648 MB/ });
});

test("running out of memory otherwise is a RangeError, and worlds still work", () => {
  const script = `import assert from "node:assert/strict";
    import { World } from "gridhop";
    const [world, other] = [1, 2].map((cost) => new World({ teleports: [[0, 0, 50, 0, cost]] }));
    const load = () => new World({ teleports: "huge.csv", files: { "huge.csv": new Uint8Array(2e8) } });
    const points = Array.from({ length: 900 }, (_, n) => [n, n % 7]);
    for (const attempt of [load, () => other.matrix(points, null, { progress: load })]) {
      const before = world.route([0, 0], [50, 0]);
      assert.throws(attempt, { name: "RangeError", message: /not enough memory/ });
      assert.throws(() => before.svg(), /ask for it again/);
      console.log(before.cost, ...[world, other].map((each) => each.route([0, 0], [51, 0]).cost));
      // What was in the old instance must not be freed in the new one.
      gc();
      await new Promise(setImmediate);
    }`;
  assert.equal(runScript(script, ["--wasm-max-mem-pages=2048", "--expose-gc"]), "1 2 3\n".repeat(2));
});
