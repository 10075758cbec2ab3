// Following a plan, keeping it, and taking it elsewhere.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { eventually, folderWith, inEachBrowser, PROGRAM, PROJECT } from "./browsers";
import { EXAMPLE, ISLES, PLANNER, Planner, scattered, totalOf } from "./planner";

const HOSTILE = ["<img src=x onerror=alert(1)>", "=1+1", "it's $(false) \"</script>"];

/** A copy of the planner whose solver cannot grow past 64 MiB, as on a small phone. */
function withLittleMemory(): string {
  const page = readFileSync(PLANNER, "utf8").replace(/(?<=id="solver"[^>]*>)[^<]+/, (packed) => {
    const bytes = gunzipSync(Buffer.from(packed, "base64"));
    let place = 8;
    const number = () => {
      let value = 0;
      for (let shift = 0, isLast = false; !isLast; shift += 7) {
        value += (bytes[place] & 127) << shift;
        isLast = bytes[place++] < 128;
      }
      return value;
    };
    const MEMORY_SECTION = 5;
    while (bytes[place++] !== MEMORY_SECTION) place = number() + place;
    const [start, size] = [place, number()];
    // One memory, with a greatest size of 1,024 pages after its least.
    const section = [size + 2, 1, 1, ...bytes.subarray(place + 2, place + size), 128, 8];
    const parts = [bytes.subarray(0, start), Buffer.from(section), bytes.subarray(place + size)];
    return gzipSync(Buffer.concat(parts), { level: 1 }).toString("base64");
  });
  return join(folderWith({ "small.html": page }), "small.html");
}

inEachBrowser((tabs) => {
  /** What the exported command prints in a shell. */
  async function exported(planner: Planner): Promise<{ output: string; files: Record<string, Uint8Array> }> {
    const { bytes } = await tabs.download(() =>
      planner.press("Menu", "Export files and command", "Save the files"),
    );
    const files = unzipSync(bytes);
    const script = `gridhop() { "$0" "$@" 2>&1; }; . ./command.txt`;
    return {
      files,
      output: execFileSync("sh", ["-c", script, PROGRAM], { cwd: folderWith(files), encoding: "utf8" }),
    };
  }

  test("the rest is planned twice over, with what is collected and unlocked", async () => {
    const planner = await Planner.open(tabs);
    const world = "targets = 'loot.csv'\nwaypoints = 'towers.csv'\nunlock-on-visit = true\nteleport-cost = 1";
    const loot = "name,x,y\nChest,10,0\nChest,50,0\n,90,0\nGem,10,30\n";
    await planner.openWorld(world, { "loot.csv": loot, "towers.csv": "name,x,y\nNear,10,0\nFar,10,31\n" });
    await planner.enter("from", "0,0");
    await planner.enter("to", "10,30");
    await planner.shows("Total cost 121");
    await planner.tick(1);
    await planner.press("Plan the rest");
    await planner.shows("Total cost 111");
    await planner.tick(2);
    await planner.press("Plan the rest");
    await planner.says(".tally", /0 of 1 ticked off, and 3 done before/);
    // Near is open, and Far is not.
    await planner.shows("Total cost 31");
    assert.match((await exported(planner)).output, /^Tour.*Total cost 31\. /s);
    await planner.press("Whole tour");
    await planner.says(".tally", /3 of 4/);
  });

  test("the rest of a round trip ends at home, and takes only as many as are still wanted", async () => {
    const planner = await Planner.open(tabs);
    await planner.openWorld("targets = 'loot.csv'\nany = 2", { "loot.csv": "x,y\n10,0\n20,0\n900,0\n" });
    await planner.enter("from", "0,0");
    await planner.toggle("return");
    await planner.shows("Total cost 40");
    const [firstLeg] = (await planner.text(".legs li[data-row='1'] small")).match(/\d+/) ?? [];
    await planner.tick(1);
    await planner.press("Plan the rest");
    await planner.shows(`Total cost ${40 - Number(firstLeg)}`);
  });

  test("work and ticks survive a reload, and show in a second tab", async () => {
    const planner = await Planner.open(tabs);
    await planner.enter("any", "3");
    const three = totalOf(`${EXAMPLE} --any 3`);
    await planner.shows(three);
    await planner.tick(1);
    await planner.page.reload();
    await planner.shows(three);
    await planner.says(".tally", /1 of 3/);
    assert.equal((await planner.texts(".legs .chosen")).length, 1);

    const second = new Planner(await tabs.open(PLANNER));
    await second.shows(three);
    await second.tick(1);
    await second.enter("any", "4");
    await second.shows(totalOf(`${EXAMPLE} --any 4`));
    await planner.page.bringToFront();
    await planner.shows(totalOf(`${EXAMPLE} --any 4`));
    assert.equal(await planner.text(".tally"), await second.text(".tally"));
  });

  test("two tabs on a route come to rest, and a plan that one puts away can be had back in the other", async () => {
    const planner = await Planner.open(tabs);
    await planner.ask("route");
    await planner.enter("to", "Mill");
    const second = new Planner(await tabs.open(PLANNER));
    const saves = await planner.page.evaluateHandle(() => {
      const saves = { count: 0 };
      addEventListener("storage", ({ key }) => key?.includes("revision") && saves.count++);
      return saves;
    });
    for (const place of ["Bridge", "Lighthouse", "Mill", "Bridge"]) {
      await second.enter("to", place);
      await second.shows(totalOf(`route ${ISLES} --from Harbour --to ${place}`));
    }
    // Each edit stores its question and then its answer.
    assert((await saves.evaluate(({ count }) => count)) <= 9);
    await second.press("Menu", "New, empty plan");
    await planner.page.bringToFront();
    await planner.shows("Nothing to plan yet", "waiting");
    await planner.press("Undo");
    await planner.shows(totalOf(`route ${ISLES} --from Harbour --to Bridge`));
  });

  test("unlocks that were passed count once they are ticked, and clearing the ticks ends the rest", async () => {
    const planner = await Planner.open(tabs);
    const whole = Number(totalOf(EXAMPLE).split(" ")[2]);
    await planner.tick(3);
    const spent = Number((await planner.text(".legs .chosen small")).match(/total ([\d.]+)/)?.[1]);
    await planner.press("Tick the 1 unlock", "Plan the rest");
    const rest = async () => Number((await planner.text(".verdict strong")).split(" ")[2]);
    await eventually(async () => Math.abs(whole - spent - (await rest())) < 0.015, true);
    await planner.press("More", "Clear all ticks");
    await planner.shows(totalOf(EXAMPLE));
  });

  test("ticks stay when the world is opened again, and count though the plan leaves them out", async () => {
    const planner = await Planner.open(tabs);
    const files = { "loot.csv": "x,y\n1,0\n2,0\n3,0\n100,0\n101,0\n102,0\n" };
    await planner.openWorld("targets = 'loot.csv'\nany = 3", files);
    await planner.enter("from", "0,0");
    await planner.shows("Total cost 3");
    await planner.tick(1);
    await planner.openWorld("targets = 'loot.csv'\nany = 3\nspeed = 0.5", files);
    await planner.enter("from", "99,0");
    await planner.shows("Total cost 6");
    await planner.tick(1);
    await planner.press("Plan the rest");
    await planner.shows("Total cost 2");
  });

  test("another target's stay on the same place is not spent yet", async () => {
    const planner = await Planner.open(tabs);
    const world = "targets = 'loot.csv'\ncolumn = 'stay'\nbudget = 70\nin-order = true";
    await planner.openWorld(world, { "loot.csv": "name,x,y,stay\nA,10,0,0\nB,10,0,50\nC,20,0,0\n" });
    await planner.enter("from", "0,0");
    await planner.shows("Total cost 70, for a score of 3");
    await planner.tick(1);
    await planner.press("Plan the rest");
    await planner.shows("Total cost 60, for a score of 2");
  });

  test("storage that fails gets a warning", async () => {
    const prepare = () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
      if (location.protocol === "file:") indexedDB.deleteDatabase("gridhop-planner");
    };
    const planner = new Planner(await tabs.open(PLANNER, { prepare }));
    await planner.shows(totalOf(EXAMPLE));
    await planner.says(".notice.error", /will be lost when this page closes/);
  });

  test("a plan file opens elsewhere with its edits and ticks, and a damaged or newer one is refused", async () => {
    const planner = await Planner.open(tabs);
    await planner.select("Amber");
    await planner.press("Remove target", "Close");
    await planner.says(".tally", /0 of 13/);
    await eventually(() => planner.state(), "proven");
    await planner.tick(2);
    const total = await planner.text(".verdict strong");
    const { name, bytes } = await tabs.download(() => planner.press("Menu", "Save the plan"));
    await planner.page.evaluate("localStorage.clear()");
    await planner.page.close();

    const elsewhere = await Planner.open(tabs);
    await elsewhere.upload({ [name]: bytes });
    await elsewhere.shows(total);
    await elsewhere.says(".tally", /2 of 13/);
    const entries = unzipSync(bytes);
    entries[Object.keys(entries).find((entry) => entry.startsWith("files/")) ?? ""][20] ^= 1;
    await elsewhere.upload({ [name]: zipSync(entries) });
    await elsewhere.says(".refusal", /damaged, as its digest does not fit/);
    entries["plan.json"] = strToU8(strFromU8(entries["plan.json"]).replace('"version":2', '"version":3'));
    await elsewhere.upload({ [name]: zipSync(entries) });
    await elsewhere.says(".refusal", /version 3, so it needs a newer gridhop/);
  });

  test("a plan file of version 1 opens whole", async () => {
    const planner = await Planner.open(tabs);
    await planner.upload({ "run.gridhop": readFileSync(join(PROJECT, "web/tests/plan-version-1.gridhop")) });
    await planner.says(".tally", /1 of 12 ticked off, and 2 done before/);
    await planner.press("Files");
    await planner.says(".uses", /14 targets, edited.*minimap\.png/s);
    await planner.press("Whole tour");
    await planner.says(".tally", /3 of 14/);
  });

  test("names stay text in the page and in all that it exports", async () => {
    const planner = await Planner.open(tabs);
    const rows = HOSTILE.map((name, row) => ({ name, x: 10 * row, y: 0, tags: name }));
    await planner.add("=<b>.json", JSON.stringify(rows), "targets");
    await planner.select(HOSTILE[2]);
    await planner.enter("position", "25,0");
    await planner.press("Start here", "Files");
    await planner.shows("Total cost 25");
    for (const name of HOSTILE) assert((await planner.text(".legs")).includes(name));
    assert.deepEqual(await planner.page.$$("main img, main b, main script"), []);

    const { text } = await tabs.download(() => planner.press("Menu", "Export CSV"));
    assert.match(text, /,'=1\+1/);
    assert.doesNotMatch(text, /(^|,)"?=/m);
    const { output } = await exported(planner);
    assert(output.includes(`from ${HOSTILE[2]} (25,0)`) && output.includes("Total cost 25."), output);
    assert.doesNotMatch(output, /warning/i);
  });

  test("running out of memory gives a message, and loses nothing", async () => {
    const small = await Planner.open(tabs, undefined, withLittleMemory());
    await small.openWorld("targets = 'many.csv'", { "many.csv": scattered(120_000) });
    await small.says(".notice.error", /not enough memory/);
    await small.page.reload();
    await small.says(".notice.error", /not enough memory/);
    await small.press("Options", "Searching");
    await small.enter("only", "T0");
    await small.shows("Total cost 0");
  });
});
