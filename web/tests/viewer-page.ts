// Writes the page of `--html`, and reads what it shows.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { JSHandle, Page } from "puppeteer-core";
import { upgraded } from "../../crates/gridhop-formats/src/write/page/shared/view.js";
import { drawn, folderWith, gridhop, PROJECT, type Tabs } from "./browsers.ts";

export const ISLES = join(PROJECT, "examples/isles");

/** Always the same file of a folder, as Firefox gives each file a storage of its own. */
export function writePage(folder: string, command: string | string[]): string {
  gridhop(folder, [...(typeof command === "string" ? command.split(" ") : command), "--html", "page.html"]);
  return join(folder, "page.html");
}

export function pageOf(command: string | string[], files: Record<string, string> = {}): string {
  return writePage(folderWith(files), command);
}

export function viewIn(file: string) {
  const [, json] = /<script id="data"[^>]*>(.*?)<\/script>/s.exec(readFileSync(file, "utf8")) ?? [];
  return upgraded(JSON.parse(json));
}

/** Targets P1, P2 and so on, along the x axis. */
export function targetsInLine(count: number): string {
  return `name,x,y\n${Array.from({ length: count }, (_, n) => `P${n + 1},${n + 1},0\n`).join("")}`;
}

export const rowButton = (row: number) => `.legs [data-row="${row}"] button`;
export const rowBox = (row: number) => `.legs [data-row="${row}"] input`;

export function textsOf(page: Page, selector: string): Promise<string[]> {
  return page.$$eval(selector, (all) => all.map((element) => element.textContent ?? ""));
}

export function tickedLabels(page: Page): Promise<string[]> {
  return page.$$eval(".legs label:has(:checked)", (labels) => labels.map(({ title }) => title));
}

/** The highlighted row, or "hidden" if it is not wholly in sight. */
export async function chosenRow(page: Page): Promise<number | "hidden"> {
  await drawn(page);
  return page.$eval(".legs .chosen", (row) => {
    const [box, list] = [row, row.closest(".legs") ?? row].map((element) => element.getBoundingClientRect());
    const isSeen = box.top >= list.top - 1 && box.bottom <= Math.min(list.bottom, innerHeight) + 1;
    return isSeen ? Number(row.getAttribute("data-row")) : "hidden";
  });
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await drawn(page);
}

export async function savedFile(tabs: Tabs, page: Page, button = ".save"): Promise<string> {
  await page.click(".menu summary");
  return (await tabs.download(() => page.click(button))).text;
}

type Spot = [x: number, y: number, layer?: number];

/** Where a place lies on the canvas. */
export async function pixelOf(page: Page, [x, y, layer = 0]: Spot): Promise<[number, number]> {
  await drawn(page);
  const script = `(([x, y]) => [map.px(x), map.py(y)])(toPlane(map.floors, [${x}, ${y}, ${layer}]))`;
  return (await page.evaluate(script)) as [number, number];
}

export async function isInSight(page: Page, spot: Spot): Promise<boolean> {
  const [x, y] = await pixelOf(page, spot);
  return page.$eval(
    "canvas",
    (canvas, x, y) => {
      const { left, top } = canvas.getBoundingClientRect();
      const around = [-10, 10].flatMap((dx) => [-10, 10].map((dy) => [left + x + dx, top + y + dy]));
      return around.every(([x, y]) => document.elementFromPoint(x, y) === canvas);
    },
    x,
    y,
  );
}

/** Pixels for one unit. */
export async function scaleOf(page: Page): Promise<number> {
  await drawn(page);
  return (await page.evaluate("map.scale")) as number;
}

export async function lookAt(page: Page, [x, y, layer = 0]: Spot, scale: number): Promise<void> {
  await page.evaluate(
    `[map.x, map.y] = toPlane(map.floors, [${x}, ${y}, ${layer}]); map.scale = ${scale}; map.redraw()`,
  );
  await drawn(page);
}

/** How many pixels within `reach` of a point of the canvas have a colour of the style sheet. */
export function pixelsColoured(
  page: Page,
  colour: string,
  at: [number, number],
  reach: number,
): Promise<number> {
  return page.$eval(
    "canvas",
    (canvas, colour, [x, y], reach) => {
      const hex = getComputedStyle(canvas).getPropertyValue(`--${colour}`);
      const wanted = [1, 3, 5].map((place) => Number.parseInt(hex.slice(place, place + 2), 16));
      const [left, top, side] = [x - reach, y - reach, 2 * reach].map((n) =>
        Math.round(n * devicePixelRatio),
      );
      const pixels = canvas.getContext("2d")?.getImageData(left, top, side, side).data ?? [];
      let count = 0;
      for (let place = 0; place < pixels.length; place += 4) {
        const isAlike = wanted.every((value, part) => Math.abs(pixels[place + part] - value) < 12);
        if (isAlike && pixels[place + 3] > 60) count++;
      }
      return count;
    },
    colour,
    at,
    reach,
  );
}

export interface Writing {
  text: string;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Paints again, and tells every text that is written on the map. */
export async function writingsOn(page: Page): Promise<Writing[]> {
  await drawn(page);
  const map = (await page.evaluateHandle("map")) as JSHandle<{ canvas: HTMLCanvasElement; draw(): void }>;
  return map.evaluate((map) => {
    const pen = map.canvas.getContext("2d") as CanvasRenderingContext2D;
    const writings: Writing[] = [];
    pen.fillText = (text, x, y) => {
      const size = pen.measureText(text);
      const [left, right] = [x - size.actualBoundingBoxLeft, x + size.actualBoundingBoxRight];
      writings.push({
        text,
        left,
        right,
        top: y - size.actualBoundingBoxAscent,
        bottom: y + size.actualBoundingBoxDescent,
      });
    };
    map.draw();
    Reflect.deleteProperty(pen, "fillText");
    return writings;
  });
}
