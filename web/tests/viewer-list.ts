import assert from "node:assert/strict";
import { it } from "node:test";
import { drawn, type Tabs } from "./browsers.ts";
import {
  chosenRow,
  isInSight,
  pageOf,
  pixelOf,
  reload,
  rowBox,
  savedFile,
  scaleOf,
  targetsInLine,
  textsOf,
  tickedLabels,
  writingsOn,
} from "./viewer-page.ts";

const IN_ORDER = "tour --targets t.csv --from 0,0 --in-order";

export function listTests(tabs: Tabs): void {
  it("a jump shows its row among 10,000, of which few exist", async () => {
    const page = await tabs.open(pageOf(IN_ORDER, { "t.csv": targetsInLine(10_000) }));
    for (const [key, row] of [
      ["End", 10_000],
      ["PageUp", 9990],
      ["Home", 0],
    ] as const) {
      await page.keyboard.press(key);
      assert.equal(await chosenRow(page), row);
    }
    const overview = await tabs.open(pageOf(IN_ORDER, { "t.csv": targetsInLine(300) }));
    await overview.mouse.click(...(await pixelOf(overview, [200, 0])));
    const picked = await chosenRow(overview);
    assert(Math.abs(Number(picked) - 200) <= 1, `${picked}`);
    assert((await page.$$(".legs li")).length < 50);
  });

  it("scrolling leaves no gap between rows of different heights", async () => {
    const targets = targetsInLine(200).replaceAll(/^P\d*7\b/gm, "long ".repeat(30));
    const page = await tabs.open(pageOf(IN_ORDER, { "t.csv": targets }));
    await page.$eval(".legs", (list) => list.scrollTo(0, 5000));
    await drawn(page);
    const [list, , ...rows] = await page.$$eval(".legs, .legs li", (all) =>
      all.map((element) => element.getBoundingClientRect()).map(({ top, bottom }) => ({ top, bottom })),
    );
    assert(rows[0].top <= list.top && rows[rows.length - 1].bottom >= list.bottom);
    assert(rows.slice(1).every(({ top }, place) => Math.abs(top - rows[place].bottom) <= 1));
  });

  it("the search goes to a target by its number, whatever else has those digits", async () => {
    const page = await tabs.open(pageOf(IN_ORDER, { "t.csv": "x,y\n3,0\n10,0\n20,0\n" }));
    await page.type("[type=search]", "target 3");
    assert.equal(await chosenRow(page), 3);
  });

  it("the search finds stops whatever their case and accents", async () => {
    const targets = targetsInLine(300).replace("P120,", "Café Nord,").replace("P250,", "Old café,");
    const page = await tabs.open(pageOf(IN_ORDER, { "t.csv": targets }));
    await page.keyboard.type("/CAFE");
    assert.deepEqual([await chosenRow(page), await textsOf(page, ".found")], [120, ["1/2 ↓"]]);
    await page.keyboard.press("Enter");
    assert.equal(await chosenRow(page), 250);
    await page.keyboard.type("x");
    assert.deepEqual([await textsOf(page, ".found"), await tickedLabels(page)], [["None"], []]);
  });

  it("a reload keeps the leg, in the list and on the map", async () => {
    const page = await tabs.open(pageOf(IN_ORDER, { "t.csv": targetsInLine(300) }));
    await page.keyboard.type("/P222");
    const scale = await scaleOf(page);
    await reload(page);
    assert.deepEqual([await chosenRow(page), await scaleOf(page)], [222, scale]);
    assert(await isInSight(page, [222, 0]));
  });

  it("all is done by keyboard alone", async () => {
    const page = await tabs.open(pageOf(IN_ORDER, { "t.csv": targetsInLine(3) }));
    const tabTo = async (selector: string) => {
      for (let press = 0; press < 12 && !(await page.$(`${selector}:focus`)); press++)
        await page.keyboard.press("Tab");
    };
    await tabTo("canvas");
    const [scale, [x]] = [await scaleOf(page), await pixelOf(page, [0, 0])];
    await page.keyboard.press("ArrowLeft");
    assert.equal(Math.round((await pixelOf(page, [0, 0]))[0] - x), 60);
    await page.keyboard.press("=");
    assert.equal(await scaleOf(page), scale * 1.5);
    await tabTo(".legs button");
    for (const key of ["ArrowDown", "x", "n", "n", "Tab", " "] as const) await page.keyboard.press(key);
    assert.deepEqual(await tickedLabels(page), ["P1 (1,0)", "P3 (3,0)"]);
    await page.keyboard.press("/");
    await tabTo(".menu summary");
    for (const key of ["Enter", "Tab"] as const) await page.keyboard.press(key);
    assert.equal((await tabs.download(() => page.keyboard.press("Enter"))).text, "P1 (1,0)\nP3 (3,0)\n");
  });

  it("names stay text", async () => {
    const names = ["</script><!--", "<img src=x onerror=alert(1)>", "=1+1"];
    const targets = `name,x,y,stay\n${names.map((name, place) => `${name},${place + 1},${place},2\n`).join("")}`;
    const page = await tabs.open(pageOf(`${IN_ORDER} --column stay`, { "t.csv": targets }));
    const labels = names.map((name, place) => `${name} (${place + 1},${place})`);
    assert.deepEqual(
      await textsOf(page, ".legs .stay .words"),
      labels.map((label) => `Stay at ${label}`),
    );
    assert((await writingsOn(page)).some(({ text }) => text === names[0]));
    for (const row of [1, 3, 5]) await page.click(rowBox(row));
    assert.equal(await savedFile(tabs, page), `${labels.join("\n")}\n`);
    assert.equal(await page.$("img"), null);
  });
}
