// Costs of cells, own steps, partial routes and ranges.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, gridhop, inEachBrowser, PROJECT } from "./browsers";
import { ISLES, Planner, totalOf } from "./planner";
import { pageOf } from "./viewer-page";

const MARSH = "--world examples/marsh/world.toml";
const example = (name: string) => readFileSync(join(PROJECT, "examples", name));

inEachBrowser((tabs) => {
  async function openMarsh(): Promise<Planner> {
    const planner = await Planner.open(tabs);
    await planner.openWorld(String(example("marsh/world.toml")), { "marsh.txt": example("marsh/marsh.txt") });
    await planner.enter("from", "1,1");
    return planner;
  }

  test("a map's letters and colours are offered for costs, which are drawn and obeyed", async () => {
    const planner = await Planner.open(tabs);
    await planner.press("Menu", "New, empty plan");
    await planner.upload({ "bog.txt": ".~=\n#~#\n" });
    await planner.choose("sort", "map");
    await planner.enter("cell ~", "0");
    await planner.says("dialog .notice.error", /above 0/);
    await planner.enter("cell ~", "4");
    await planner.enter("cell =", "0.5");
    await planner.press("Add it");
    await planner.ask("route");
    await planner.enter("from", "0,0");
    await planner.enter("to", "2,0");
    await planner.shows("Total cost 4.5");
    await planner.press("Show all", "Key");
    await planner.says("#legend", /cost 0\.5.*cost 1.*cost 4/);
    const [[x1, y], [x2]] = [await planner.middleOf(".handle.from"), await planner.middleOf(".handle.to")];
    const isBrown = ([red, green, blue]: number[]) => red > green && green > blue + 20;
    await eventually(async () => isBrown(await planner.colourAt([(x1 + x2) / 2, y])), true);

    await planner.upload({ "minimap.png": example("crypt/minimap.png") });
    await planner.choose("sort", "map");
    await planner.says(".cells label", /#[0-9a-f]{6}/);
  });

  test("a route goes as close as it can, or by a knight's steps", async () => {
    const planner = await openMarsh();
    await planner.enter("to", "13,5");
    await planner.shows("No way", "unreachable");
    await planner.toggle("closest");
    await planner.shows(totalOf(`route ${MARSH} --from 1,1 --to 13,5 --closest`), "found");
    await planner.says(".verdict", /as close to its goal as it can/);
    await planner.press("Options", "Walls and terrain");
    await planner.enter("step", "1,2");
    await planner.shows(totalOf(`route ${MARSH} --from 1,1 --to 13,5 --step 1,2`));
  });

  test("a range follows its start, is saved as the program's CSV, and is kept", async () => {
    const planner = await openMarsh();
    await planner.ask("reach");
    await planner.says(".verdict", /Say how much/);
    await planner.enter("within", "lots");
    await planner.says(".notice.error", /must be a cost.*"lots"/);
    await planner.enter("within", "7");
    const table = (from: string) => gridhop(PROJECT, `reach ${MARSH} --from ${from} --within 7`);
    const headline = (from: string) => `${table(from).split("\n").length - 2} cells within a cost of 7`;
    await planner.shows(headline("1,1"));

    const [{ mouse }, [x, y]] = [planner.page, await planner.middleOf(".handle.from")];
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x, y + 70, { steps: 4 });
    await mouse.up();
    const from = await planner.valueOf("from");
    assert.notEqual(from, "1,1");
    await planner.shows(headline(from));
    assert.equal((await tabs.download(() => planner.press("Menu", "Export CSV"))).text, table(from));
    await planner.press("Menu", "Export files");
    assert.equal(
      await planner.text(".command"),
      `gridhop reach --world world.toml --from ${from} --within 7 --cells`,
    );
    await planner.press("Cancel");

    const saved = await tabs.download(() => planner.press("Menu", "Save the plan"));
    await planner.press("Menu", "New, empty plan");
    await planner.upload({ "range.gridhop": saved.bytes });
    await planner.shows(headline(from));
    await planner.says(".range", /Cells within 7/);
  });

  test("a range lists the targets instead, here and from a saved page", async () => {
    const planner = await Planner.open(tabs);
    await planner.ask("reach");
    await planner.enter("within", "10");
    await planner.toggle("range_of_targets");
    await planner.shows("3 targets within a cost of 10");
    await planner.says(".range", /Ember \(17,40\)cost 8\.66/);
    const table = gridhop(
      PROJECT,
      `reach ${ISLES} --from Harbour --within 10 --targets examples/isles/relics.csv`,
    );
    assert.equal((await tabs.download(() => planner.press("Menu", "Export CSV"))).text, table);

    const page = pageOf("reach --from 0,0 --within 5 --targets t.csv", { "t.csv": "name,x,y\n<b>Inn,3,0\n" });
    await planner.upload({ "page.html": readFileSync(page) });
    await planner.says(".range", /<b>Inn \(3,0\)/);
  });
});
