// Asking by pointing, with a mouse, a finger or keys alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { drawn, eventually, inEachBrowser, PHONE } from "./browsers";
import { EXAMPLE, ISLES, Planner, scattered, totalOf } from "./planner";

inEachBrowser((tabs) => {
  test("the first screen is the README's example, and asks for nothing from outside", async () => {
    const planner = await Planner.open(tabs);
    await planner.says(".verdict", /proven to be the best/);
    assert.deepEqual(await planner.texts(".notice"), []);
    await planner.says(".legs", /Start at Harbour \(24,44\)/);
    const addresses = await planner.page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name),
    );
    assert.deepEqual(
      addresses.filter((address) => !/^(data|blob):/.test(address)),
      [],
    );
  });

  test("a route's end is searched for, and the route follows its drag before the drop", async () => {
    const planner = await Planner.open(tabs);
    await planner.ask("route");
    await planner.shows("Nothing to plan yet", "waiting");
    await planner.enter("to", "old fo");
    assert.deepEqual(await planner.page.$$eval("datalist option", (all) => all.map((own) => own.value)), [
      "Old Fort",
    ]);
    await planner.says(".notice.error", /no place is called "old fo"/);
    await planner.enter("to", "Mill");
    const toMill = totalOf(`route ${ISLES} --from Harbour --to Mill`);
    await planner.shows(toMill);

    const { mouse } = planner.page;
    const [x, y] = await planner.middleOf(".handle.to");
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + 30, y + 30, { steps: 4 });
    await eventually(async () => (await planner.valueOf("to")).includes(","), true);
    await planner.page.evaluate(() => new Promise(requestAnimationFrame));
    await planner.shows(totalOf(`route ${ISLES} --from Harbour --to ${await planner.valueOf("to")}`));
    await mouse.up();
    await planner.says(".verdict", /Walking alone/);
    await planner.press("Undo");
    await planner.shows(toMill);

    await planner.enter("via", "Bridge");
    await planner.shows(totalOf(`route ${ISLES} --from Harbour --via Bridge --to Mill`));
    await planner.ask("nearest");
    await planner.shows(totalOf(`route ${ISLES} --from Harbour --nearest examples/isles/relics.csv`));
  });

  test("targets and teleports are added, moved, switched off and removed", async () => {
    const planner = await Planner.open(tabs);
    await planner.press("Menu", "New, empty plan");
    await planner.select("0,0");
    await planner.press("Start here");
    await planner.select("100,0");
    await planner.press("Add target");
    await planner.shows("Total cost 100");
    await planner.enter("position", "100,20");
    await planner.shows("Total cost 120");
    await planner.press("Close");
    await planner.select("1,0");
    await planner.press("Add teleport");
    await planner.select("100,18");
    await planner.shows("Total cost 13");
    await planner.enter("cost", "4");
    await planner.shows("Total cost 7");
    await planner.toggle("on");
    await planner.shows("Total cost 120");
    await planner.toggle("on");
    await planner.shows("Total cost 7");
    await planner.press("Remove link", "Add waypoint");
    await planner.shows("Total cost 12");

    await planner.press("Show all");
    const [[x, y], start] = [
      await planner.middleOf(".handle.selected"),
      await planner.middleOf(".handle.from"),
    ];
    await planner.page.mouse.move(x, y);
    await planner.page.mouse.down();
    await planner.page.mouse.move((x + start[0]) / 2, (y + start[1]) / 2, { steps: 4 });
    await planner.page.mouse.up();
    await planner.shows("Total cost 71");
  });

  test("a row of a file is edited, and rules that name the file still hold", async () => {
    const planner = await Planner.open(tabs);
    const world =
      "teleports = 'gates.csv'\ntargets = 'loot.csv'\naxes = 'x,z'\ncolumn = ['cost=fee', 'stay']\npenalty = 'gates=1'";
    const gates = "name,x1,y1,z1,x2,y2,z2,fee,tags\nRed,0,64,0,50,64,0,2,hot\nBlue,0,64,0,50,64,1,5,\n";
    await planner.openWorld(world, {
      "gates.csv": gates,
      "loot.csv": "name,x,y,z,stay\nGem,50,64,0,7\nOre,60,64,0,\n",
    });
    await planner.enter("from", "0,0");
    await planner.shows("Total cost 20");
    await planner.select("Ore");
    await planner.press("Remove target", "Close");
    await planner.shows("Total cost 10");
    await planner.select("50,1");
    await planner.enter("cost", "3");
    await planner.press("Close", "Files");
    await planner.toggle("avoid hot");
    await planner.shows("Total cost 12");
    await planner.toggle("gates.csv");
    await planner.says(".notice.error", /no teleport has that name/);
    await planner.press("Undo");
    await planner.shows("Total cost 12");
    assert.deepEqual(await planner.texts(".notice"), []);
  });

  test("an edit changes the meaning of no rule", async () => {
    const planner = await Planner.open(tabs);
    const world =
      "targets = 'boss.json'\nteleports = 'gates, old.csv'\nfirst = ['boss', 'Chests, rare']\npenalty = 'gates, old=3'";
    const [boss, chest, other] = [
      ["Boss", 50],
      ["B", 60],
      ["C", 10],
    ].map(([name, x]) => ({ name, x, y: 0 }));
    await planner.openWorld(world, {
      "boss.json": JSON.stringify({ common: [boss, other], "Chests, rare": [chest] }),
      "gates, old.csv": "x1,y1,x2,y2,cost\n60,0,10,1,1\n",
    });
    await planner.enter("from", "C");
    // Through the gate to B and Boss, and back the same way.
    await planner.shows("Total cost 30");
    for (const place of ["10,1", "C"]) {
      await planner.select(place);
      await planner.enter("name", `Renamed ${place.length}`);
      await planner.press("Close");
    }
    await planner.select("10,2");
    await planner.press("Add target");
    await planner.shows("Total cost 32");
    assert.deepEqual(await planner.texts(".notice"), []);
  });

  test("options and tags change the answer as the program's flags do", async () => {
    const planner = await Planner.open(tabs);
    await planner.enter("any", "5");
    await planner.shows(totalOf(`${EXAMPLE} --any 5`));
    await planner.enter("any", "five");
    await planner.says(".notice.error", /must be a whole number above 0, not "five"/);
    await planner.enter("any", "");
    await planner.press("Files");
    await planner.toggle("only west");
    await planner.press("Options");
    await planner.choose("moves", "king");
    await planner.press("More rules of a tour");
    await planner.enter("first", "Coral");
    await planner.shows(totalOf(`${EXAMPLE} --only west --moves king --first Coral`));
  });

  test("a search shows its drafts, and Stop keeps the best", async () => {
    const planner = await Planner.open(tabs);
    await planner.press("Menu", "New, empty plan", "Options", "Searching");
    await planner.enter("time_limit", "600");
    await planner.add("many.csv", scattered(3000));
    await planner.says(".verdict", /at most [\d.]+% above the best possible; none costs less than/);
    const costShown = async () => Number((await planner.text(".verdict strong")).replace("Total cost ", ""));
    const early = await costShown();
    await planner.press("Stop");
    await eventually(() => planner.state(), "found");
    const kept = await costShown();
    assert(kept <= early);
    await planner.says(".tally", /0 of 3000/);
    await planner.page.reload();
    await planner.shows(`Total cost ${kept}`, "found");
  });

  test("on a phone, a finger does it all, and every control is large enough", async () => {
    const planner = await Planner.open(tabs, PHONE);
    const { page } = planner;
    const tap = async (words: string) => {
      await (await planner.button(words)).tap();
      await drawn(page);
    };
    const faults = () =>
      page.$$eval(
        "button, select, summary, textarea, input:not([type=checkbox]), label:has([type=checkbox])",
        (all) =>
          all.flatMap((control) => {
            const { width, height, right } = control.getBoundingClientRect();
            return width && (Math.min(width, height) < 44 || right > innerWidth) ? control.outerHTML : [];
          }),
      );
    for (const tab of ["Files", "Options", "Follow", "Plan"]) {
      await tap(tab);
      assert.deepEqual(await faults(), []);
    }
    await page.touchscreen.tap(...(await planner.middleOf(".handle.from")));
    await planner.says(".card h2", /Harbour/);
    assert.deepEqual(await faults(), []);
    await tap("End here");
    await planner.shows(totalOf(EXAMPLE.replace("--return", "--to Harbour")));
    await tap("Follow");
    await (await page.$(".legs input[aria-label^=Target]"))?.tap();
    await planner.says(".tally", /1 of 14/);
  });

  test("keys alone pick a place on the map, and tick a target off", async () => {
    const planner = await Planner.open(tabs);
    const { keyboard } = planner.page;
    const tabTo = async (words: string) => {
      const focused = () =>
        planner.page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
      for (let presses = 0; !(await focused())?.startsWith(words); presses++) {
        assert(presses < 60, `Tab never reaches ${words}`);
        await keyboard.press("Tab");
      }
    };
    const enterOn = async (words: string) => {
      await tabTo(words);
      await keyboard.press("Enter");
      await drawn(planner.page);
    };
    await enterOn("Menu");
    await enterOn("New, empty plan");
    await planner.shows("Nothing to plan yet", "waiting");
    await enterOn("Map. Arrow keys");
    await planner.says(".card h2", /^0,0$/);
    await enterOn("Add target");
    await planner.shows("Total cost 0");
    await keyboard.press("Escape");
    await eventually(() => planner.texts(".card"), []);
    await tabTo("Target 1");
    await keyboard.press(" ");
    await planner.says(".tally", /1 of 1/);
  });
});
