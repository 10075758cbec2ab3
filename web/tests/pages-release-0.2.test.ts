// What the pages of release 0.2 stored. Later releases add files like this one, and edit none.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, folderWith, inEachBrowser, PROJECT } from "./browsers";
import { Planner } from "./planner";
import { reload, tickedLabels, writePage } from "./viewer-page";

const stored = (name: string) => readFileSync(join(PROJECT, "web/tests/release-0.2", name));
const storeTicks = `Object.assign(localStorage, ${stored("storage.json")})`;

inEachBrowser((tabs) => {
  test("the ticks of its page show on a new page of the same tour", async () => {
    const folder = folderWith({ "targets.csv": stored("targets.csv"), "towers.csv": stored("towers.csv") });
    const rules = "--from 0,0 --return --unlock-on-visit --any 4 --in-order";
    const page = await tabs.open(
      writePage(folder, `tour --targets targets.csv --waypoints towers.csv ${rules}`),
    );
    await page.evaluate(storeTicks);
    await reload(page);
    await eventually(() => tickedLabels(page), ["Tower (0,2)", "Café (40,3)", "8,1"]);
  });

  test("its page opens in the planner, with those ticks", async () => {
    const planner = await Planner.open(tabs);
    await planner.page.evaluate(storeTicks);
    await planner.upload({ "page.html": stored("page.html") });
    await planner.says(".tally", /2 of 4/);
  });

  test("its plan file opens with its range, and is planned again with its terrain, steps and options", async () => {
    const planner = await Planner.open(tabs);
    await planner.upload({ "plan.gridhop": stored("plan.gridhop") });
    await planner.shows("3 cells within a cost of 3");
    await planner.ask("route");
    await planner.shows("Total cost 5", "found");
    assert.equal(await planner.valueOf("to"), "7,0");
  });
});
