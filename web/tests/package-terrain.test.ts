import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { PROJECT } from "./browsers";
import { gridhop, put, runProgram } from "./package-setup";

const { InputError, World } = gridhop;

const MARSH = join(PROJECT, "examples/marsh/world.toml");
const COSTS = [
  [1, 5, 1, Infinity],
  [1, 1, 1, 1],
];

function printed(words: string): string {
  const { stdout, stderr } = runProgram(...words.split(" "), "--world", MARSH);
  assert.equal(stderr, "");
  return stdout;
}

test("ranges, partial routes and own steps give the program's outputs", () => {
  const [marsh, targets] = [World.load(MARSH), put("t.csv", "name,x,y\n=Hut,9,1\nFar,12,5\nWell,1,3\n")];
  const ranges = [
    [marsh.reach([1, 1], 7), "reach --from 1,1 --within 7"],
    [marsh.reach("1,1", "0:30", targets), "reach --from 1,1 --within 30 --targets t.csv"],
  ] as const;
  const plans = [
    [marsh.route([1, 1], [12, 5], { closest: true }), "route --from 1,1 --to 12,5 --closest"],
    [World.load(MARSH, { step: [1, 2] }).route([1, 1], [13, 5]), "route --from 1,1 --to 13,5 --step 1,2"],
    [
      World.load(MARSH, {
        step: [
          [1, 0, 2],
          [1, 1, 3],
        ],
      }).route([1, 1], [9, 2]),
      "route --from 1,1 --to 9,2 --step 1,0=2 --step 1,1=3",
    ],
  ] as const;
  for (const [answer, words] of [...ranges, ...plans]) {
    const flags = ["--json", "--csv -", "--svg -", "--html -"];
    const outputs = [answer.json(), answer.csv(), answer.svg(), answer.html()];
    assert.deepEqual(
      outputs,
      flags.map((flag) => printed(`${words} ${flag}`)),
      words,
    );
  }
  assert.deepEqual([ranges[0][0].rows, ranges[1][0].rows], [null, [2, 0]]);
  assert.deepEqual([plans[0][0].status, plans[0][0].end], ["partial", { x: 10, y: 5 }]);
  assert.equal(plans[1][0].cells.length, (plans[1][0].legs[0].path?.length ?? 0) - 1);
});

test("a map of costs may be rows, typed rows, one list or a file", () => {
  const flat = { width: 4, costs: Float32Array.from(COSTS.flat()) };
  const cell = { "~": 5, X: Infinity };
  const worlds = [
    ...[COSTS, COSTS.map((row) => Float64Array.from(row)), flat, { "": flat, roof: [[false]] }].map(
      (map) => new World({ map }),
    ),
    new World({ map: "m.txt", files: { "m.txt": ".~.X\n....\n" }, cell }),
  ];
  for (const world of worlds) {
    assert.deepEqual([...world.field([[0, 0]]).cost], [0, 1, 4, Infinity, 1, 2, 3, 4]);
    assert.equal(world.route([0, 0], [1, 0]).cost, 5);
  }
  for (const map of [[new Float64Array([1, 1])], { width: 2, costs: new Uint8Array([1, 1]) }]) {
    assert.equal(new World({ map }).route([0, 0], [1, 0]).cost, 1);
  }
  assert.throws(() => new World({ map: [new Uint8Array([0, 1])] }).route([0, 0], [1, 0]), /wall/);
});

test("blocked cells hold for one question, and spare its start", () => {
  const [world, blocked] = [
    new World({ map: COSTS }),
    [
      [0, 0],
      [1, 1],
    ],
  ];
  assert.deepEqual(world.route([0, 0], [2, 0], { blocked }).cells, [
    [1, 0],
    [2, 0],
  ]);
  assert.equal(world.nearest([0, 0], [[2, 1]], { blocked }).cost, 7);
  assert.deepEqual(
    [...world.reach([0, 0], 4, null, { blocked })],
    [
      [[0, 0], 0],
      [[0, 1], 1],
    ],
  );
  assert.equal(world.field([[2, 0]], { blocked: [1, 1] }).cost[0], 6);
  assert.equal(world.route([0, 0], [2, 0]).cost, 4);
});

test("a field leads through a teleport to another layer's map", () => {
  const stairs = { x1: 0, y1: 0, x2: 10, y2: 7, layer2: "Roof", cost: 2 };
  const world = new World({
    map: { "": COSTS, Roof: [[2, 3]] },
    map_origin: { Roof: [10, 7] },
    teleports: [stairs],
  });
  const roof = world.field([[11, 7, "roof"]]);
  assert.deepEqual([roof.layer, roof.origin, roof.width, roof.height], ["Roof", [10, 7], 2, 1]);
  assert.deepEqual(
    [[...roof.cost], [...roof.next]],
    [
      [3, 0],
      [11, 7, 11, 7],
    ],
  );
  const { cost, next, next_layer, teleport } = roof.on(null);
  assert.deepEqual([cost[0], next[0], next[1], next_layer[0], teleport[0]], [5, 10, 7, "Roof", 0]);
  assert.deepEqual([next_layer[1], teleport[1]], [null, -1]);
  assert.deepEqual(world.route([0, 0], [11, 7, "roof"]).cells, [
    [10, 7, "Roof"],
    [11, 7, "Roof"],
  ]);
  assert.deepEqual(world.reach([0, 0], 2).layers, [null, null, null, "Roof"]);
  assert.throws(() => roof.on("cellar"), /"cellar" has no map/);
});

test("changes hold while earlier answers live, and after the world has loaded itself again", () => {
  const teleports = [{ x1: 0, y1: 0, x2: 3, y2: 1, cost: 1, name: "Gate" }];
  const world = new World({ map: COSTS, teleports, places: { Door: [1, 1] } });
  const cost = () => world.route([0, 0], [2, 1]).cost;
  const before = world.route([0, 0], [2, 1]);
  world.prepares_by_itself = false;
  world.prepare_for_changes();
  for (const which of ["gate", [3, 1], 0]) {
    world.switch_teleport(which, true);
    assert.equal(cost(), 2);
    world.switch_teleport(which, false);
    assert.equal(cost(), 3);
  }
  assert.deepEqual([world.set_cell("Door", "wall"), cost()], [1, 7]);
  assert.deepEqual([world.set_cell([1, 1], 2.5), cost()], [Infinity, 4.5]);
  world.free();
  assert.deepEqual([cost(), world.prepares_by_itself, before.cells.length], [4.5, false, 2]);
});

test("bad terrain and bad changes are refused by name, and change nothing", () => {
  const world = new World({ map: COSTS, teleports: [[0, 0, 3, 1]] });
  const cases: [() => unknown, RegExp][] = [
    [() => new World({ map: [[2, 0]] }), /column 1, row 0/],
    [() => new World({ map: { up: [[2, Number.NaN]] } }), /up.*NaN/],
    [() => new World({ map: [[2, true]] }), /^map\[0\]\[1\]: /],
    [() => new World({ map: { width: 2, costs: [1, 1, 1] } }), /3 costs do not make rows of 2/],
    [() => new World({ map: { width: 2, costs: [] } }), /no cells/],
    [() => new World({ map: COSTS, step: [0, 0] }), /step.*0,0/],
    [() => new World({ map: COSTS, step: [[1]] }), /^step: /],
    [() => new World().reach([0, 0], 3), /open ground.*targets/],
    [() => new World().field([[0, 0]]), /no map/],
    [() => new World().route([0, 0], [1e12, 0]).cells, /limit/],
    [() => world.reach([0, 0]), /within/],
    [() => world.reach([0, 0], -1), /within/],
    [() => world.field([]), /no goals/],
    [() => world.route([0, 0], [1, 0], { blocked: [[9, 9]] }), /blocked.*9,9/],
    [() => world.set_cell([1, 0], 0), /1,0/],
    [() => world.set_cell([1, 0], Number.NaN), /NaN/],
    [() => world.set_cell([1.5, 0], 2), /1\.5/],
    [() => world.set_cell([0, 0], "wall"), /teleport ends there/],
    [() => world.switch_teleport(2 ** 32, false), /no teleport/],
    [() => world.switch_teleport("Ferry", false), /Ferry/],
    [() => world.switch_teleport(0, undefined as never), /^on: /],
  ];
  for (const [attempt, words] of cases) {
    assert.throws(
      attempt,
      (error) =>
        (error instanceof InputError && words.test(error.message)) || assert.fail(`${attempt}: ${error}`),
    );
  }
  world.free();
  assert.equal(world.route([0, 0], [1, 0]).cost, 5);
});

test("a callback cannot change the world that its call is using", () => {
  const world = new World({ map: COSTS });
  const options = { files: { "t.csv": "x,y,stay\n2,0,1\n" }, on_warning: () => world.set_cell([1, 0], 1) };
  assert.throws(() => world.tour("t.csv", options), /callback cannot change/);
  assert.equal(world.set_cell([1, 0], 1), 5);
});
