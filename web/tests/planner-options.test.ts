import assert from "node:assert/strict";
import { test } from "node:test";
import { KINDS } from "../src/planner/project/model";
import { OPTIONS, PLACE_LABELS } from "../src/planner/project/options";
import { gridhop, PROJECT } from "./browsers";

test("the planner has every option of route and tour, and no other", () => {
  const help = gridhop(PROJECT, "route --help") + gridhop(PROJECT, "tour --help");
  const flags = Array.from(help.matchAll(/^ {2,6}(?:-\w, )?--([a-z-]+)/gm), ([, flag]) =>
    flag.replaceAll("-", "_"),
  );
  // A page has one thread, takes a world file apart, and has outputs of its own.
  const elsewhere = ["threads", "world", "help", "json", "csv", "svg", "html"];
  const own = [...OPTIONS.keys(), ...PLACE_LABELS.keys(), ...KINDS, ...elsewhere];
  assert.deepEqual(own.sort(), [...new Set(flags)].sort());
});
