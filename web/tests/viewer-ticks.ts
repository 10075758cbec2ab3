import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { eventually, folderWith, PROJECT, type Tabs } from "./browsers.ts";
import {
  chosenRow,
  pageOf,
  reload,
  rowBox,
  rowButton,
  savedFile,
  targetsInLine,
  textsOf,
  tickedLabels,
  writePage,
} from "./viewer-page.ts";

const TOUR = "tour --targets t.csv --from 0,0";
const RELEASE = join(PROJECT, "web/tests/release-0.1");

export function tickTests(tabs: Tabs): void {
  const fourTargets = () => pageOf(TOUR, { "t.csv": targetsInLine(4) });

  it("two tabs show and keep each other's ticks", async () => {
    const file = fourTargets();
    const [first, second] = [await tabs.open(file), await tabs.open(file)];
    await second.click(rowBox(1));
    await first.bringToFront();
    await first.click(rowBox(3));
    await eventually(() => tickedLabels(first), ["P1 (1,0)", "P3 (3,0)"]);
    await first.click(rowBox(1));
    await second.bringToFront();
    await eventually(() => tickedLabels(second), ["P3 (3,0)"]);
    await reload(second);
    assert.deepEqual(await tickedLabels(second), ["P3 (3,0)"]);
  });

  it("ticks stay when the rows are shuffled or other targets are chosen, but not for other targets", async () => {
    const folder = folderWith({
      "t.csv": "x,y\n4,0\n9,0\n-5,0\n",
      "u.csv": "x,y\n-5,0\n4,0\n9,0\n",
      "v.csv": "x,y\n9,0\n",
    });
    const page = await tabs.open(writePage(folder, `${TOUR} --any 2`));
    await page.click(rowBox(2));
    for (const [command, ticked, count] of [
      [`${TOUR} --any 1`, [], "0 of 1 ticked off"],
      ["tour --targets u.csv --from 20,0", ["9,0"], "1 of 3 ticked off"],
      ["tour --targets v.csv --from 0,0", [], "0 of 1 ticked off"],
    ] as const) {
      writePage(folder, command);
      await reload(page);
      assert.deepEqual([await tickedLabels(page), await textsOf(page, ".count")], [ticked, [count]]);
    }
  });

  it("a full storage is warned of, and the ticks are stored once there is room", async () => {
    const page = await tabs.open(fourTargets());
    await page.evaluate(() => {
      for (let size = 2 ** 22, key = 0; size >= 1; key++) {
        try {
          localStorage.setItem(`${key}`, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    await page.click(rowBox(1));
    assert.match((await textsOf(page, ".warning:not([hidden])"))[0], /ticks will be lost/);
    assert.equal(await savedFile(tabs, page), "P1 (1,0)\n");
    await page.evaluate(() => localStorage.clear());
    await page.click(rowBox(2));
    assert.deepEqual(await textsOf(page, ".warning:not([hidden])"), []);
    await reload(page);
    assert.deepEqual(await tickedLabels(page), ["P1 (1,0)", "P2 (2,0)"]);
  });

  it("a storage that is switched off is warned of at once", async () => {
    const prepare = () => {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      Object.defineProperty(window, "localStorage", { get });
    };
    const page = await tabs.open(fourTargets(), { prepare });
    assert.match((await textsOf(page, ".warning:not([hidden])"))[0], /switched off/);
    await page.click(rowBox(2));
    assert.deepEqual(await tickedLabels(page), ["P2 (2,0)"]);
  });

  it("ticks made on a page of release 0.1 carry over, and can be taken back", async () => {
    const folder = folderWith({ "t.csv": readFileSync(join(RELEASE, "targets.csv")) });
    copyFileSync(join(RELEASE, "page.html"), join(folder, "page.html"));
    const page = await tabs.open(join(folder, "page.html"));
    for (const box of (await page.$$("#legs input")).slice(1, 3)) await box.click();
    const stored = JSON.parse(readFileSync(join(RELEASE, "storage.json"), "utf8"));
    assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), stored);
    writePage(folder, TOUR);
    await reload(page);
    assert.deepEqual(await tickedLabels(page), ["8,1", "Café (40,3)"]);
    await page.click(".legs :checked");
    await reload(page);
    assert.deepEqual(await tickedLabels(page), ["Café (40,3)"]);
  });

  it("X ticks the highlighted row, however it was chosen", async () => {
    const page = await tabs.open(fourTargets());
    await page.click(rowButton(1));
    await page.click(rowBox(3));
    assert.equal(await chosenRow(page), 3);
    await page.keyboard.press("x");
    assert.deepEqual(await tickedLabels(page), []);
    await page.click(".next");
    await page.focus("canvas");
    await page.keyboard.press("x");
    assert.deepEqual([await chosenRow(page), await tickedLabels(page)], [4, ["P4 (4,0)"]]);
  });

  it("Next goes on leg by leg, passes what is ticked, and comes round to what is not", async () => {
    const files = { "t.csv": "x,y\n1,0\n2,0\n101,0\n" };
    const page = await tabs.open(pageOf(`${TOUR} --link 3,0:100,0=1`, files));
    await page.click(rowBox(2));
    const rows = [];
    for (let press = 0; press < 5; press++) {
      await page.click(".next");
      rows.push(await chosenRow(page));
    }
    assert.deepEqual(rows, [3, 4, 5, 1, 3]);
  });

  it("saved names add up over replans, and Clear takes all ticks back", async () => {
    const folder = folderWith({
      "t.csv": "name,x,y\nChest,1,0\n,2,0\nChest,3,0\nChest,4,0\n",
      "done.txt": "",
    });
    const replan = `${TOUR} --skip done.txt`;
    const page = await tabs.open(writePage(folder, replan));
    for (const saved of ["Chest (1,0)\n", "Chest (1,0)\n2,0\n"]) {
      await page.click(rowBox(1));
      assert.equal(await savedFile(tabs, page), saved);
      writeFileSync(join(folder, "done.txt"), saved);
      writePage(folder, replan);
      await reload(page);
    }
    await page.click(rowBox(2));
    assert.deepEqual(await textsOf(page, ".count"), ["1 of 2 ticked off, and 2 done before"]);
    await page.click(".menu summary");
    await page.click(".clear");
    writePage(folder, TOUR);
    await reload(page);
    assert.deepEqual(await textsOf(page, ".count"), ["0 of 4 ticked off"]);
  });

  it("an unlock is ticked and saved", async () => {
    const files = { "t.csv": "x,y\n100,0\n", "w.csv": "name,x,y\nTower,0,2\n" };
    const page = await tabs.open(pageOf(`${TOUR} --return --waypoints w.csv --unlock-on-visit`, files));
    assert.match((await textsOf(page, rowButton(1)))[0], /\[detour to unlock it\]/);
    await page.click(rowBox(1));
    assert.equal(await savedFile(tabs, page, ".save-unlocked"), "Tower (0,2)\n");
    assert.deepEqual(await textsOf(page, ".count"), ["0 of 1 ticked off"]);
  });
}
