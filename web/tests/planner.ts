// Works the planner as a user would.

import assert from "node:assert/strict";
import { join } from "node:path";
import type { ElementHandle, Page, Viewport } from "puppeteer-core";
import { drawn, eventually, folderWith, gridhop, PROJECT, type Tabs } from "./browsers";

export const PLANNER = join(PROJECT, "web/dist/gridhop.html");
export const ISLES = "--world examples/isles/world.toml";
export const EXAMPLE = `tour ${ISLES} --targets examples/isles/relics.csv --from Harbour --return --unlock-on-visit`;

/** The planner's headline for what the program answers. */
export function totalOf(words: string | string[], folder = PROJECT): string {
  const total = gridhop(folder, words).match(/^Total cost .*?(?=\. )/m);
  assert(total);
  return total[0];
}

function forgetWork() {
  // Firefox runs it in the empty tab too.
  if (location.protocol !== "file:") return;
  if (!sessionStorage.getItem("is-used")) indexedDB.deleteDatabase("gridhop-planner");
  sessionStorage.setItem("is-used", "yes");
}

export class Planner {
  constructor(readonly page: Page) {}

  /** With no stored work, and so with the example. */
  static async open(tabs: Tabs, size?: Viewport, file = PLANNER): Promise<Planner> {
    const planner = new Planner(await tabs.open(file, { size, prepare: forgetWork }));
    await planner.shows(totalOf(EXAMPLE));
    return planner;
  }

  texts(selector: string): Promise<string[]> {
    return this.page.$$eval(selector, (all) => all.map((element) => element.textContent ?? ""));
  }

  async text(selector: string): Promise<string> {
    return (await this.texts(selector)).join("\n");
  }

  async says(selector: string, words: RegExp): Promise<void> {
    await eventually(async () => words.test(await this.text(selector)) || this.text(selector), true);
  }

  /** None while the page is still reading, as it may yet draw its list anew. */
  state(): Promise<string | undefined> {
    return this.page.evaluate(
      () => document.querySelector<HTMLElement>(".verdict[aria-busy=false]")?.dataset.state,
    );
  }

  async shows(headline: string, state = "proven"): Promise<void> {
    await eventually(async () => [await this.text(".verdict strong"), await this.state()], [headline, state]);
    await drawn(this.page);
  }

  /** The button that has these words or this label, once it can be pressed. */
  async button(words: string): Promise<ElementHandle> {
    const found = await this.page.waitForFunction(
      (words) =>
        [...(document.querySelector("dialog") ?? document).querySelectorAll("button:enabled, summary")].find(
          (own) => own.checkVisibility() && (own.ariaLabel ?? own.textContent ?? "").trim().startsWith(words),
        ),
      { timeout: 15_000, polling: 25 },
      words,
    );
    return found as ElementHandle;
  }

  async press(...buttons: string[]): Promise<void> {
    for (const words of buttons) {
      await (await this.button(words)).click();
      await drawn(this.page);
    }
  }

  async #field(name: string): Promise<ElementHandle> {
    const scope = (await this.page.$("dialog")) ? "dialog" : "main";
    const field = await this.page.waitForSelector(`${scope} [name="${name}"]`, { timeout: 15_000 });
    assert(field);
    return field;
  }

  async enter(name: string, text: string): Promise<void> {
    const field = await this.#field(name);
    await field.evaluate((own) => (own as HTMLInputElement).select());
    await field.focus();
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(text);
    await field.evaluate((own) => (own as HTMLInputElement).blur());
    await drawn(this.page);
  }

  async choose(name: string, value: string): Promise<void> {
    const field = await this.#field(name);
    await eventually(
      () => field.$$eval("option", (all, value) => all.some((own) => own.value === value), value),
      true,
    );
    await field.select(value);
    await drawn(this.page);
  }

  async toggle(name: string): Promise<void> {
    await (await this.#field(name)).click();
    await drawn(this.page);
  }

  async ask(question: string): Promise<void> {
    await this.page.click(`[name=question][value=${question}]`);
    await drawn(this.page);
  }

  async valueOf(name: string): Promise<string> {
    return (await this.#field(name)).evaluate((own) => (own as HTMLInputElement).value);
  }

  /** As the file chooser hands them over. */
  async upload(files: Record<string, string | Uint8Array>): Promise<void> {
    const [folder, input] = [folderWith(files), await this.page.$("input[type=file]")];
    await input?.uploadFile(...Object.keys(files).map((name) => join(folder, name)));
    await eventually(() => input?.evaluate((own) => own.value), "");
    await drawn(this.page);
  }

  async add(name: string, content: string | Uint8Array, sort?: string): Promise<void> {
    await this.upload({ [name]: content });
    if (sort) await this.choose("sort", sort);
    await this.press("Add it");
  }

  async openWorld(world: string, files: Record<string, string | Uint8Array> = {}): Promise<void> {
    await this.upload({ "world.toml": world, ...files });
    await this.press("Open this world");
  }

  /** Finds a place, and so opens its card. */
  async select(place: string): Promise<void> {
    await this.press("Plan");
    await this.enter("find", place);
    await this.page.waitForSelector(".card");
  }

  async middleOf(selector: string): Promise<[number, number]> {
    const box = await (await this.page.waitForSelector(selector))?.boundingBox();
    assert(box);
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  /** Of the chart's canvas, at a point of the page. */
  colourAt([x, y]: [number, number]): Promise<number[]> {
    return this.page.$eval(
      "#chart canvas",
      (canvas, x, y) => {
        const { left, top } = canvas.getBoundingClientRect();
        const [across, down] = [x - left, y - top].map((side) => side * devicePixelRatio);
        return [...(canvas.getContext("2d")?.getImageData(across, down, 1, 1).data ?? [])];
      },
      x,
      y,
    );
  }

  async tick(count: number): Promise<void> {
    for (let ticked = 0; ticked < count; ticked++) {
      await (await this.page.$(".legs input:not(:checked)[aria-label^=Target]"))?.click();
      await drawn(this.page);
    }
  }
}

/** A table of points that is the same each time. */
export function scattered(count: number, side = 100_000): string {
  let state = 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state % side;
  };
  return `name,x,y\n${Array.from({ length: count }, (_, row) => `T${row},${next()},${next()}\n`).join("")}`;
}
