import assert from "node:assert/strict";
import { test } from "node:test";
import { KINDS } from "../src/planner/project/model";
import { OPTIONS, PLACE_LABELS } from "../src/planner/project/options";
import { gridhop, PROJECT } from "./browsers";

test("the planner has every option of route, reach and tour, and no other", () => {
  const help = ["route", "reach", "tour"].map((verb) => gridhop(PROJECT, `${verb} --help`)).join("");
  const flags = Array.from(help.matchAll(/^ {2,6}(?:-\w, )?--([a-z-]+)/gm), ([, flag]) =>
    flag.replaceAll("-", "_"),
  );
  // A page has one thread, takes a world file apart, and has outputs of its own.
  const elsewhere = ["threads", "world", "help", "json", "csv", "svg", "html"];
  // A range is of cells unless a switch beside the question says otherwise.
  const own = [...OPTIONS.keys(), ...PLACE_LABELS.keys(), ...KINDS, "cells", ...elsewhere];
  assert.deepEqual(own.sort(), [...new Set(flags)].sort());
});
