import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "node:test";
import { DESK, eventually, PHONE, type Tabs } from "./browsers.ts";
import {
  ISLES,
  isInSight,
  lookAt,
  pageOf,
  pixelOf,
  pixelsColoured,
  rowButton,
  scaleOf,
  textsOf,
  writingsOn,
} from "./viewer-page.ts";

const ROOM = `${".".repeat(40)}\n`.repeat(30);

/** Its first leg is the stairs. */
function twoFloors(upper: string): string {
  const maps = ["--map", "low=room.txt", "--map", `${upper}=room.txt`];
  const trip = ["--link", `5,5@low:5,5@${upper}=1`, "--from", "5,5@low", "--to", `30,5@${upper}`];
  return pageOf(["route", ...maps, ...trip], { "room.txt": ROOM });
}

export function mapTests(tabs: Tabs): void {
  it("Show all shows every floor, and a leg brings up its own", async () => {
    const page = await tabs.open(twoFloors("high"));
    await page.select("#layer", "0");
    assert((await writingsOn(page)).some(({ text }) => text === "to high"));
    await page.click(rowButton(2));
    assert.equal(await page.$eval("select", ({ value }) => value), "1");
    await page.click("#fit");
    assert((await isInSight(page, [5, 5, 0])) && (await isInSight(page, [30, 5, 1])));
    assert.notDeepEqual(await pixelOf(page, [5, 5, 0]), await pixelOf(page, [5, 5, 1]));
  });

  it("the start and stairs are shown with their surroundings", async () => {
    const page = await tabs.open(twoFloors("high"));
    await page.select("#layer", "0");
    for (const row of [0, 1]) {
      await page.click(rowButton(row));
      assert((await isInSight(page, [0, 0, row])) && (await isInSight(page, [10, 10, row])));
    }
  });

  it("a short walk between two long teleports is seen", async () => {
    const links = "--link 9,0:90000,0=1 --link 90003,0:0,90000=1";
    const page = await tabs.open(pageOf(`route ${links} --from 0,0 --to 9,90000`));
    assert((await pixelsColoured(page, "walk", await pixelOf(page, [90000, 0]), 10)) > 50);
    await page.click(rowButton(3));
    assert((await isInSight(page, [90000, 0])) && (await isInSight(page, [90003, 0])));
    assert(3 * (await scaleOf(page)) > 100);
  });

  it("turning points are marked and listed", async () => {
    const files = { "bend.txt": "......\n#####.\n#####.\n" };
    const page = await tabs.open(pageOf("route --map bend.txt --from 0,0 --to 5,2", files));
    const corner = await pixelOf(page, [5, 0]);
    assert.equal(await pixelsColoured(page, "paper", corner, 1), 4);
    assert((await pixelsColoured(page, "walk", corner, 4)) > 8);
    await page.click(rowButton(1));
    assert.equal(
      await page.$eval(".turns", (turns) => turns.checkVisibility() && turns.textContent),
      "Turn at (5,0)",
    );
  });

  it("teleports stay when zoomed in on, taken or not", async () => {
    const page = await tabs.open(
      pageOf("route --link 0,0:90000,0=1 --link 0,500:0,90000=1 --from 0,0 --to 90000,0"),
    );
    await lookAt(page, [0, 0], 1000);
    assert((await pixelsColoured(page, "jump", await pixelOf(page, [0.2, 0]), 100)) > 50);
    await lookAt(page, [0, 500], 1000);
    assert((await pixelsColoured(page, "other", await pixelOf(page, [0, 500.2]), 20)) > 20);
  });

  it("the walls of a map of 16,384 cells across are sharp", async () => {
    const files = { "wide.txt": `${".".repeat(16_384)}\n${".#".repeat(8192)}\n` };
    const page = await tabs.open(pageOf("route --map wide.txt --from 0,0 --to 9,0", files));
    await lookAt(page, [15_360, 1], 20);
    const isClear = async (x: number) =>
      (await pixelsColoured(page, "paper", await pixelOf(page, [x, 1]), 8)) / 256;
    await eventually(() => Promise.all([15_358, 15_359, 15_360, 15_361].map(isClear)), [1, 0, 1, 0]);
  });

  it("the tiles of a tall map are the right way up when y grows upwards", async () => {
    const rows = Array.from({ length: 5000 }, (_, row) => (row === 1030 ? ".#" : ".."));
    const page = await tabs.open(
      pageOf("route --map tall.txt --y-up --from 0,0 --to 0,9", { "tall.txt": rows.join("\n") }),
    );
    await lookAt(page, [1, 1030], 20);
    const isClear = async (y: number) =>
      (await pixelsColoured(page, "paper", await pixelOf(page, [1, y]), 8)) / 256;
    await eventually(() => Promise.all([1029, 1030, 1031].map(isClear)), [1, 0, 1]);
  });

  it("no label overlaps another or leaves the map", async () => {
    const rows = Array.from(
      { length: 20 },
      (_, n) => `Shrine of the ${n}th wind,${(n * 37) % 41},${(n * 11) % 23}`,
    );
    const file = pageOf("tour --targets t.csv --from 0,0 --in-order", {
      "t.csv": `name,x,y\n${rows.join("\n")}`,
    });
    for (const size of [DESK, PHONE]) {
      const page = await tabs.open(file, { size });
      const [width, height] = await page.$eval("canvas", (canvas) => [
        canvas.clientWidth,
        canvas.clientHeight,
      ]);
      const writings = await writingsOn(page);
      assert(writings.some(({ text }) => text.startsWith("Shrine")));
      for (const [place, one] of writings.entries()) {
        assert(one.left >= 0 && one.top >= 0 && one.right <= width && one.bottom <= height, one.text);
        for (const other of writings.slice(0, place)) {
          const isApart =
            one.left >= other.right ||
            other.left >= one.right ||
            one.top >= other.bottom ||
            other.top >= one.bottom;
          assert(isApart, `${one.text} and ${other.text}`);
        }
      }
    }
  });

  it("a long floor name stays within a phone's screen", async () => {
    const page = await tabs.open(twoFloors("The Uppermost Gallery of the Western Keep"), { size: PHONE });
    const written = (await writingsOn(page)).filter(({ right }) => right <= PHONE.width);
    assert.match(written.map(({ text }) => text).join(" "), /The Uppermost Gallery of the Western Keep/);
    await page.select("#layer", "1");
    const rights = await page.$$eval("body *", (all) =>
      all.map((element) => element.getBoundingClientRect().right),
    );
    assert.equal(Math.max(...rights), PHONE.width);
  });

  it("the legend explains what is drawn, and nothing else", async () => {
    const tour = ["tour", "--world", join(ISLES, "world.toml"), "--targets", "t.csv", "--column", "stay"];
    const rules = ["--from", "Harbour", "--return", "--unlock-on-visit", "--any", "2"];
    const page = await tabs.open(
      pageOf([...tour, ...rules], { "t.csv": "x,y,stay\n14,14,9\n28,12,0\n84,43,900\n" }),
    );
    assert.equal(
      (await textsOf(page, "#legend span")).join(", "),
      "start, goal, target, target in a crowd, ticked off, walk, turn, short walk, teleport, way in, way out, stay, " +
        "detour to unlock, chosen leg, left out, other teleport, wall",
    );
    const plain = await tabs.open(pageOf("route --from 0,0 --to 5,0"));
    assert.deepEqual(await textsOf(plain, "#legend span"), [
      "start",
      "goal",
      "walk",
      "short walk",
      "chosen leg",
    ]);
  });

  it("what is left out is drawn without a tick, even if there is no leg", async () => {
    const files = { "t.csv": "x,y,stay\n4,0,1\n9,3,1\n" };
    for (const [rules, boxes] of [
      ["--from 0,0 --budget 6", 1],
      ["--budget 0", 0],
    ] as const) {
      const page = await tabs.open(pageOf(`tour --targets t.csv --column stay ${rules}`, files));
      assert.equal((await page.$$(".legs input")).length, boxes);
      assert((await pixelsColoured(page, "idle", await pixelOf(page, [9, 3]), 6)) > 10);
    }
  });

  it("a far target that is left out does not shrink the route", async () => {
    const page = await tabs.open(
      pageOf("tour --targets t.csv --from 0,0 --any 1", { "t.csv": "x,y\n4,0\n900000,0\n" }),
    );
    assert(4 * (await scaleOf(page)) > DESK.width / 2);
  });

  it("the mouse pans and zooms", async () => {
    const page = await tabs.open(pageOf("route --from 0,0 --to 50,50"));
    const [[x, y], scale] = [await pixelOf(page, [25, 25]), await scaleOf(page)];
    await page.mouse.move(300, 300);
    await page.mouse.down();
    await page.mouse.move(340, 280);
    await page.mouse.up();
    assert.deepEqual((await pixelOf(page, [25, 25])).map(Math.round), [x + 40, y - 20].map(Math.round));
    await page.mouse.wheel({ deltaY: -200 });
    await eventually(async () => (await scaleOf(page)) > scale, true);
  });
}
