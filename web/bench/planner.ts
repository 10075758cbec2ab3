// Measures the planner in Chromium. Usage, in the folder web: npm run bench -- PROGRAM WAYPOINTS TARGETS LINKS

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "puppeteer-core";
import { drawn, eventually, folderWith, Tabs } from "../tests/browsers";
import { PLANNER, Planner, scattered } from "../tests/planner";

const [program, ...files] = process.argv.slice(2);
const [waypoints, targets, links] = files.map((file) => readFileSync(file));
/** How long the user looks at a file's preview. The page warms its solver up meanwhile. */
const SECONDS_IN_DIALOG = Number(process.env.SECONDS_IN_DIALOG ?? 5);
const tabs = new Tabs("chromium");

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The gaps between frames while `act` runs, in milliseconds. */
async function gapsDuring(page: Page, act: () => Promise<void>): Promise<number[]> {
  const record = await page.evaluateHandle(() => {
    const record = { gaps: [] as number[], isOver: false };
    let last = performance.now();
    const note = () => {
      record.gaps.push(performance.now() - last);
      last = performance.now();
      if (!record.isOver) requestAnimationFrame(note);
    };
    requestAnimationFrame(note);
    return record;
  });
  await act();
  await drawn(page);
  return record.evaluate((record) => Object.assign(record, { isOver: true }).gaps);
}

/** The page's clock at the first frame that shows a proof. It runs in the page. */
function whenProven(): Promise<number> {
  return new Promise((resolve) => {
    const look = () => {
      if (document.querySelector(".verdict[data-state=proven][aria-busy=false]")) resolve(performance.now());
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
}

test("from opening the page to the planned example", async () => {
  const times = [];
  const prepare = new Function(
    `indexedDB.deleteDatabase("gridhop-planner"); globalThis.proven = (${whenProven})()`,
  );
  for (let round = 0; round < 7; round++) {
    // The browser is left to finish its own start, or the last tab's end.
    await sleep(2000);
    const page = await tabs.open(PLANNER, { prepare: prepare as () => void });
    times.push(Number(await page.evaluate("proven")));
    await page.close();
  }
  console.log(
    `planned after ${median(times).toFixed(0)} ms, and at worst ${Math.max(...times).toFixed(0)} ms`,
  );
});

test("a proof with fast travel, beside one native thread", async () => {
  const world = "moves='straight'\naxes='x,z'\nteleport-cost=150\nwaypoints='a.csv'\ntargets='b.csv'";
  const lists = { "a.csv": waypoints, "b.csv": targets };
  const from = String(waypoints).split("\n")[1].split(",")[0];
  const cwd = folderWith({ "world.toml": world, ...lists });
  const [native, inPage] = [[], []] as number[][];
  for (let round = 0; round < 11; round++) {
    const began = performance.now();
    const flags = ["tour", "--world", "world.toml", "--from", from, "--threads", "1"];
    const [, total] =
      execFileSync(program, flags, { cwd })
        .toString()
        .match(/^(Total cost .*?)\. .*proven/m) ?? [];
    native.push(performance.now() - began);

    // The start is set while there is nothing to visit, so that the timed search is the first.
    const planner = await Planner.open(tabs);
    await planner.openWorld(world.replace("\ntargets='b.csv'", ""), { "a.csv": waypoints });
    await planner.enter("from", from);
    await planner.upload({ "b.csv": targets });
    const button = await planner.button("Add it");
    await sleep(SECONDS_IN_DIALOG * 1000);
    const clicked = await button.evaluateHandle((own) => () => {
      (own as HTMLElement).click();
      return performance.now();
    });
    await planner.page.evaluate(`globalThis.whenProven = ${whenProven}`);
    inPage.push(await clicked.evaluate(async (click) => -click() + (await whenProven())));
    await planner.shows(total);
    await planner.page.close();
  }
  const ratio = median(inPage.map((time, round) => time / native[round]));
  const [one, other] = [native, inPage].map(median);
  console.log(`native ${one.toFixed(0)} ms, page ${other.toFixed(0)} ms: ${ratio.toFixed(2)} times as long`);
});

test("dragging a route's end", async () => {
  const planner = await Planner.open(tabs);
  await planner.openWorld("moves='straight'\nteleport-cost=300\nteleports='links.json'", {
    "links.json": links,
  });
  await planner.enter("from", "-20000,-20000");
  await planner.enter("to", "20000,20000");
  await eventually(() => planner.state(), "proven");
  await planner.press("Show all");
  await sleep(SECONDS_IN_DIALOG * 1000);
  const [x, y] = await planner.middleOf(".handle.to");
  await planner.page.mouse.move(x, y);
  await planner.page.mouse.down();
  const { routes, frames, seconds } = await planner.page.evaluate(
    async (x, y) => {
      const [handle, frames] = [document.querySelector(".handle.to"), 600];
      const frame = () => new Promise(requestAnimationFrame);
      const moveTo = (step: number) => {
        const [clientX, clientY] = [x - 200 + 200 * Math.cos(step / 30), y - 200 + 200 * Math.sin(step / 30)];
        handle?.dispatchEvent(new MouseEvent("mousemove", { clientX, clientY, bubbles: true }));
      };
      moveTo(0);
      await frame();
      let [routes, last] = [0, ""];
      const began = performance.now();
      for (let step = 1; step <= frames; step++) {
        moveTo(step);
        await frame();
        const shown = document.querySelector(".verdict strong")?.textContent ?? "";
        routes += Number(shown !== last && shown.startsWith("Total"));
        last = shown;
      }
      return { routes, frames, seconds: (performance.now() - began) / 1000 };
    },
    x,
    y,
  );
  console.log(
    `a new route in ${routes} of ${frames} frames, at ${(frames / seconds).toFixed(0)} frames a second`,
  );
});

test("panning, scrolling and ticking with 10,000 targets", async () => {
  const planner = await Planner.open(tabs);
  const { page } = planner;
  await planner.openWorld("moves='straight'\ntargets='many.csv'", { "many.csv": scattered(10_000) });
  await eventually(() => planner.state(), "found");
  const acts = {
    async panning() {
      const [x, y] = await planner.middleOf("#chart");
      for (let round = 0; round < 6; round++) {
        await page.mouse.move(x, y);
        await page.mouse.down();
        await page.mouse.move(x + (round % 2 ? 150 : -150), y + 20, { steps: 20 });
        await page.mouse.up();
        await page.mouse.wheel({ deltaY: -100 });
      }
    },
    async scrolling() {
      await page.mouse.move(...(await planner.middleOf(".legs")));
      for (let round = 0; round < 100; round++) await page.mouse.wheel({ deltaY: 4000 });
    },
    async ticking() {
      await planner.press("Show all");
      await planner.tick(30);
      await planner.says(".tally", /^30 of 10000/);
    },
  };
  for (const [name, act] of Object.entries(acts)) {
    const gaps = await gapsDuring(page, act);
    assert(gaps.length > 1);
    console.log(`${name}: the longest pause is ${Math.max(...gaps).toFixed(0)} ms`);
  }
});
