import assert from "node:assert/strict";
import { it } from "node:test";
import { eventually, PHONE, type Tabs } from "./browsers.ts";
import {
  chosenRow,
  isInSight,
  pageOf,
  pixelOf,
  pixelsColoured,
  rowBox,
  scaleOf,
  tickedLabels,
} from "./viewer-page.ts";

/** It reaches all four corners of the map. */
const square = () =>
  pageOf("tour --targets t.csv --from 0,0 --in-order", { "t.csv": "x,y\n50,0\n50,40\n0,40\n" });

export function phoneTests(tabs: Tabs): void {
  it("map and list both have room, and no control covers the route or is under 44 px", async () => {
    for (const size of [PHONE, { ...PHONE, width: PHONE.height, height: PHONE.width }]) {
      const page = await tabs.open(square(), { size });
      for (const [x, y] of [
        [0, 0],
        [50, 0],
        [50, 40],
        [0, 40],
      ])
        assert(await isInSight(page, [x, y]));
      const heights = await page.$$eval("canvas, .legs", (both) =>
        both.map(({ clientHeight }) => clientHeight),
      );
      assert(Math.min(...heights) > size.height / 3, `${heights}`);
      await page.tap(".menu summary");
      const sides = await page.$$eval("button, select, summary, label, [type=search]", (controls) =>
        controls.flatMap((control) =>
          [...control.getClientRects()].map((box) => Math.min(box.width, box.height)),
        ),
      );
      assert.equal(Math.round(Math.min(...sides)), 44);
    }
  });

  it("fingers tick, choose a stop, pinch and open the legend", async () => {
    const page = await tabs.open(square(), { size: PHONE });
    await page.tap(rowBox(1));
    await eventually(() => tickedLabels(page), ["50,0"]);
    const top = await page.$eval("canvas", (canvas) => canvas.getBoundingClientRect().top);
    const [x, y] = await pixelOf(page, [0, 40]);
    await page.touchscreen.tap(Math.round(x + 12), Math.round(y + top));
    await eventually(() => chosenRow(page), 3);
    await page.tap("#key");
    await page.waitForSelector("#legend", { visible: true });
    const scale = await scaleOf(page);
    const fingers = [
      await page.touchscreen.touchStart(130, 150),
      await page.touchscreen.touchStart(230, 150),
    ];
    await fingers[1].move(330, 150);
    await eventually(async () => Math.round((await scaleOf(page)) / scale), 2);
    for (const finger of fingers) await finger.end();
  });

  // Firefox has no way to change the scheme from outside while it runs.
  if (tabs.name !== "chromium") return;
  it("the page and the map follow a dark theme", async () => {
    const page = await tabs.open(square(), { size: PHONE });
    for (const [value, paper] of [
      ["light", "rgb(255, 255, 255)"],
      ["dark", "rgb(26, 32, 44)"],
    ]) {
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
      assert.equal(await page.$eval("body", (body) => getComputedStyle(body).backgroundColor), paper);
      await eventually(
        async () => (await pixelsColoured(page, "walk", await pixelOf(page, [10, 0]), 4)) > 20,
        true,
      );
    }
  });
}
