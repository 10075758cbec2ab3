import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { declaredKeywords, startEngine } from "../src/engine";
import { PROJECT } from "./browsers";
import { folder, put, runScript } from "./package-setup";

const manual = readFileSync(join(PROJECT, "docs/javascript.md"), "utf8");
const examples = Array.from(manual.matchAll(/```js\n(.*?)```/gs), ([, code]) => code).join("");
const wasm = readFileSync(join(PROJECT, "web/generated/gridhop_bg.wasm"));

function assertCompiles(code: string): void {
  put("user.ts", code);
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", lib: ["es2022"], types: [] };
  put("tsconfig.json", JSON.stringify({ compilerOptions, files: ["user.ts"] }));
  const tsc = spawnSync(join(PROJECT, "web/node_modules/.bin/tsc"), ["-p", folder], { encoding: "utf8" });
  assert.deepEqual([tsc.stdout, tsc.status], ["", 0]);
}

test("the manual's examples give what their comments say", () => {
  const checked = examples.replace(/^(.*); \/\/ (.*)$/gm, 'assert.deepEqual($1, $2); console.log("ok");');
  const printed = runScript(`import assert from "node:assert/strict";\n${checked}`);
  assert.equal(printed, "ok\n".repeat(examples.split("; // ").length - 1));
  assert.notEqual(printed, "");
});

test("the manual's examples compile, and mistakes do not", () => {
  const withTypes = examples.replace("({ cost, lower_bound })", "({ cost, lower_bound }: any)");
  assertCompiles(`${withTypes}
    import type { Cell, Field, Leg, Link, Place, Point, Progress, Query, Reach, Stop, Target, Teleport, Unlock } from "gridhop";
    // @ts-expect-error
    new World({ moves: "rook" });
    // @ts-expect-error
    world.tour([], { returnToStart: true });
    // @ts-expect-error
    game.set_cell([0, 0], "door");
    // @ts-expect-error
    game.field([[0, 0]], { closest: true });
    const path: Cell[] = game.route([0, 0], [1, 1], { blocked: game.route([0, 0], [0, 1]).cells }).cells;
    // @ts-expect-error
    plan.cost.toFixed();`);
});

test("the types have exactly the keywords that the settings declare", () => {
  startEngine(new WebAssembly.Module(wasm));
  const { world, tour } = declaredKeywords();
  const ofEveryCall = ["files", "on_warning"];
  const ofSearch = ["time_limit", "work_limit", "seed", "threads", "progress"];
  const ofTour = ["start", "to", "return_to_start", "only", "skip", ...ofSearch, ...ofEveryCall];
  const object = (keys: string[]) => `{ ${keys.map((key) => `${key}: 0`)} }`;
  assertCompiles(`import type { TourOptions, WorldOptions } from "gridhop";
    const world: Record<keyof WorldOptions, 0> = ${object([...Object.keys(world), ...ofEveryCall])};
    const tour: Record<keyof TourOptions, 0> = ${object([...Object.keys(tour), ...ofTour])};`);
});

test("nothing in it says where it was built", () => {
  const script = readFileSync(join(folder, "node_modules/gridhop/gridhop.js"));
  for (const path of [PROJECT, join(homedir(), ".cargo"), "registry/src"]) {
    assert.ok(!wasm.includes(path) && !script.includes(path), path);
  }
});
