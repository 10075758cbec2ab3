// Files on their way into the planner.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, folderWith, gridhop, inEachBrowser, PROJECT } from "./browsers";
import { EXAMPLE, Planner, totalOf } from "./planner";

const example = (name: string) => readFileSync(join(PROJECT, "examples", name));

inEachBrowser((tabs) => {
  test("columns are picked from a preview, or taken from the reader's advice", async () => {
    const planner = await Planner.open(tabs);
    await planner.upload({ "loot.csv": "My loot\nwhat;lng;lat\nA;0;0\nB;3;4\nC;3;9\n" });
    await planner.says("dialog .notice", /loot\.csv: there are no columns x and y/);
    assert.deepEqual(await planner.texts("dialog th"), ["what", "lng", "lat"]);
    await planner.press("Columns: x=lng");
    await planner.choose("name", "=what");
    await planner.says("dialog", /Read as 3 targets.*B3,4/);
    await planner.press("Add it");
    await planner.shows("Total cost 12");
    await planner.says(".legs", /B \(3,4\)/);
  });

  test("a list with fractions is planned in straight lines, on the axes that are picked", async () => {
    const planner = await Planner.open(tabs);
    await planner.upload({ "seeds.csv": "x,y,z\n0.5,70,0\n3.5,99,4\n" });
    await planner.press("Ground axes: x,z");
    await eventually(() => planner.valueOf("moves"), "straight");
    await planner.press("Add it");
    await planner.shows("Total cost 5");
  });

  test("a bad file gets the reader's message, and the work stays", async () => {
    const planner = await Planner.open(tabs);
    await planner.upload({ "bad.csv": "x,y\n1,2\n3,four\n" });
    await planner.says("dialog .notice", /bad\.csv, line 3: column "y": "four"/);
    assert.deepEqual(await planner.texts("dialog button:disabled"), ["Add it"]);
    await planner.press("Cancel");
    const broken = { "a.gridhop": /no plan from gridhop, or it is damaged/, "b.html": /holds no plan/ };
    for (const [name, words] of Object.entries(broken)) {
      await planner.upload({ [name]: "PK nothing" });
      await planner.says(".refusal", words);
    }
    await planner.shows(totalOf(EXAMPLE));
  });

  test("a file is dropped, and text is pasted", async () => {
    const planner = await Planner.open(tabs);
    await planner.page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['{"all":[{"x":0,"y":0},{"x":90,"y":0}]}'], "spots.json"));
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    });
    await planner.press("Add it");
    await planner.shows("Total cost 90");
    await planner.page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "x1\ty1\tx2\ty2\n0\t1\t90\t1\n");
      dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
    });
    await planner.press("Add it");
    await planner.shows("Total cost 12");
  });

  test("a world file waits for the files that it names", async () => {
    const planner = await Planner.open(tabs);
    await planner.upload({
      "world.toml": example("tower/world.toml"),
      "stairs.csv": example("tower/stairs.csv"),
    });
    await eventually(() => planner.texts(".missing"), ["ground.txt is missing", "attic.txt is missing"]);
    await planner.upload({
      "ground.txt": example("tower/ground.txt"),
      "attic.txt": example("tower/attic.txt"),
    });
    await planner.press("Open this world");
    await planner.enter("from", "0,0@attic");
    await planner.enter("to", "0,0@ground");
    await planner.shows(totalOf("route --world examples/tower/world.toml --from 0,0@attic --to 0,0@ground"));
    await planner.upload({ "two.toml": "teleports = ['a/gates.csv', 'b/gates.csv']" });
    await planner.says("dialog .notice", /cannot tell a\/gates\.csv from b\/gates\.csv/);
  });

  test("workbooks, trips, given costs and TSPLIB all open", async () => {
    const planner = await Planner.open(tabs);
    await planner.upload({ "errands.csv": example("isles/errands.csv") });
    await planner.toggle("afresh");
    await planner.press("Add it");
    const costs = gridhop(
      PROJECT,
      "route --world examples/isles/world.toml --queries examples/isles/errands.csv",
    );
    await eventually(() => planner.text(".follow pre"), costs);

    await planner.press("Menu", "New, empty plan");
    await planner.upload({ "network.xlsx": example("server/network.xlsx") });
    await planner.says("dialog", /Sheet.*In the file/);
    await planner.press("Cancel");
    await planner.add("stops.csv", "name,x,y\nA,0,0\nB,1,0\nC,2,0\n");
    await planner.add("costs.csv", "0,9,1\n9,0,9\n9,2,0\n");
    await planner.shows("Total cost 3");
    await planner.select("A");
    await planner.press("Remove target", "Add target");
    await planner.says(".notice.error", /no target can be added or removed/);

    const square =
      "TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 4\n3 3 0\n4 0 4\n";
    await planner.add("square.tsp", square);
    await planner.shows("Total cost 14");
    await planner.says(".follow pre", /Closed tour of 4 nodes/);
  });

  test("a page from --html opens, with the ticks that were made in it", async () => {
    const folder = folderWith({ "loot.csv": "name,x,y\nA,1,0\nB,5,0\n" });
    gridhop(folder, "tour --targets loot.csv --from 0,0 --html run.html");
    const viewer = await tabs.open(join(folder, "run.html"));
    await viewer.click(".legs input");
    const planner = await Planner.open(tabs);
    await planner.upload({ "run.html": readFileSync(join(folder, "run.html")) });
    await planner.shows("Total cost 5", "found");
    // Firefox gives each file on a disk a storage of its own.
    await planner.says(".tally", tabs.name === "firefox" ? /0 of 2/ : /1 of 2/);
    await planner.page.reload();
    await planner.says(".legs", /B \(5,0\)/);
  });

  test("a picture lies where its two points say", async () => {
    const planner = await Planner.open(tabs);
    await planner.press("Menu", "New, empty plan");
    await planner.add("corners.csv", "x,y\n0,0\n0,100\n100,100\n");
    const png = await planner.page.evaluate(() => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 20, height: 20 });
      const pen = Object.assign(canvas.getContext("2d") as CanvasRenderingContext2D, { fillStyle: "#f00" });
      pen.fillRect(10, 0, 10, 10);
      return canvas.toDataURL().split(",")[1];
    });
    await planner.upload({ "map.png": Buffer.from(png, "base64") });
    await planner.enter("ground1", "0,100");
    await planner.enter("ground2", "100,0");
    await planner.press("Place it");
    const isRedAt = async (place: string) => {
      await planner.select(place);
      const colour = await planner.colourAt(await planner.middleOf(".handle.selected"));
      await planner.press("Close");
      return colour[0] > 200;
    };
    await planner.select("75,75");
    const middle = await planner.middleOf(".handle.selected");
    await eventually(async () => (await planner.colourAt(middle))[0] > 200, true);
    await planner.press("Close");
    assert.deepEqual([await isRedAt("75,25"), await isRedAt("25,75")], [false, false]);
  });
});
