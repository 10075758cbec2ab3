import assert from "node:assert/strict";
import { it } from "node:test";
import type { Page } from "puppeteer-core";
import { eventually, type Tabs } from "./browsers.ts";
import { lookAt, pageOf, pixelOf, rowButton, textsOf, writingsOn } from "./viewer-page.ts";

/** What the key says of the colour that a cell is painted in. */
async function meaningAt(page: Page, cell: [number, number]): Promise<string | undefined> {
  return page.$eval(
    "canvas",
    (canvas, [x, y]) => {
      const seen = canvas.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [];
      const entry = [...document.querySelectorAll<HTMLElement>("#legend .key-shade")].find(({ style }) => {
        const [red, green, blue, opacity = 1] = (style.backgroundColor.match(/[\d.]+/g) ?? []).map(Number);
        return [red, green, blue].every(
          (part, place) => Math.abs(255 + (part - 255) * opacity - seen[place]) < 4,
        );
      });
      return entry?.parentElement?.textContent ?? undefined;
    },
    await pixelOf(page, cell),
  );
}

export function terrainTests(tabs: Tabs): void {
  it("the ground beside a route on a large map has the shades of its key, cell for cell", async () => {
    const files = { "m.txt": `${".~T".repeat(1000)}\n`.repeat(20) };
    const page = await tabs.open(
      pageOf("route --map m.txt --cell ~=4 --cell T=2 --from 1500,0 --to 1510,0", files),
    );
    await lookAt(page, [1501, 10], 20);
    const meanings = () => Promise.all([1500, 1501, 1502].map((x) => meaningAt(page, [x, 10])));
    await eventually(meanings, ["cost 1", "cost 4", "cost 2"]);
  });

  it("a range shades its cells, or lists its targets as text", async () => {
    const files = { "m.txt": ".........\n".repeat(3), "t.csv": "name,x,y\n<b>Inn,3,0\nFar,8,0\n" };
    const command = "reach --map m.txt --from 0,0 --within 4";
    const cells = await tabs.open(pageOf(command, files));
    const meanings = () => Promise.all([1, 3, 4].map((x) => meaningAt(cells, [x, 1])));
    await eventually(meanings, ["within 2", "within 4", undefined]);
    const targets = await tabs.open(pageOf(`${command} --targets t.csv`, files));
    assert.deepEqual(await textsOf(targets, ".range li"), ["Start at 0,0", "<b>Inn (3,0)cost 3"]);
    assert((await writingsOn(targets)).some(({ text }) => text === "<b>Inn: 3"));
  });

  it("a knight's partial route lists its landings, and shows a goal that is off the map", async () => {
    const files = { "m.txt": "........\n".repeat(8) };
    const page = await tabs.open(
      pageOf("route --map m.txt --step 1,2 --from 0,0 --to 30,7 --closest", files),
    );
    const written = (await writingsOn(page)).map(({ text }) => text);
    assert(
      ["S", "E", "G"].every((letter) => written.includes(letter)),
      String(written),
    );
    await page.click(rowButton(1));
    assert.match((await textsOf(page, ".turns")).join(), /^Land on \(/);
  });
}
