// Real browsers, the program, and a folder for their files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, afterEach, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import puppeteer, { type Browser, type Page, type Viewport } from "puppeteer-core";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const PROGRAM = resolve(PROJECT, process.env.GRIDHOP ?? "target/debug/gridhop");
export const DESK: Viewport = { width: 1280, height: 800 };
export const PHONE: Viewport = { width: 360, height: 740, deviceScaleFactor: 2, hasTouch: true };

type BrowserName = "chromium" | "firefox";

const scratch = mkdtempSync(join(tmpdir(), "gridhop-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder with these files. It goes when the tests end. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(scratch, "files-"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Runs the program in a folder, and returns what it prints. A text is split at its blanks. */
export function gridhop(folder: string, words: string | string[]): string {
  const list = typeof words === "string" ? words.trim().split(/\s+/) : words;
  return execFileSync(PROGRAM, list, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
}

/** Waits until `read` gives the expected value, and fails with the last one if it never does. */
export async function eventually<T>(read: () => T | Promise<T>, expected: T): Promise<void> {
  for (let attempt = 0; attempt < 600; attempt++) {
    if (isDeepStrictEqual(await read(), expected)) return;
    await sleep(25);
  }
  assert.deepEqual(await read(), expected);
}

/** Waits until what the page has asked to draw is drawn. */
export async function drawn(page: Page): Promise<void> {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

function executableOf(name: BrowserName): string {
  const files = [name, name === "firefox" ? "firefox-esr" : "chromium-browser"];
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((at) => files.map((file) => join(at, file)));
  const found = process.env[name.toUpperCase()] ?? onPath.find(existsSync);
  assert(found, `put ${name} on the PATH, or its path in ${name.toUpperCase()}`);
  return found;
}

function launch(name: BrowserName, downloads: string): Promise<Browser> {
  const executablePath = executableOf(name);
  if (name === "firefox") {
    const extraPrefsFirefox = {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
      // As users have it; Puppeteer would let all files share one origin.
      "security.fileuri.strict_origin_policy": true,
      "dom.w3c_touch_events.enabled": 1,
    };
    return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  }
  const quiet = "gpu quic background-networking component-update sync"
    .split(" ")
    .map((what) => `--disable-${what}`);
  const args = [...quiet, "--no-first-run", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  return puppeteer.launch({
    executablePath,
    args,
    downloadBehavior: { policy: "allow", downloadPath: downloads },
  });
}

export interface Opening {
  size?: Viewport;
  /** Runs in the page before its own scripts, on every load. */
  prepare?: () => void;
}

/** One browser for all tests of a file. Each test starts with no tab and no `localStorage`. */
export class Tabs {
  #browser?: Browser;
  #downloads = join(folderWith(), "downloads");
  #pages: Page[] = [];
  #errors: string[] = [];

  constructor(readonly name: BrowserName) {
    before(async () => {
      mkdirSync(this.#downloads);
      this.#browser = await launch(name, this.#downloads);
    });
    afterEach(() => this.#closeAll());
    after(() => this.#browser?.close());
  }

  /** Opens a file in a new tab. An error in that tab fails the test, and its questions are answered with yes. */
  async open(file: string, { size = DESK, prepare }: Opening = {}): Promise<Page> {
    assert(this.#browser);
    const page = await this.#browser.newPage();
    this.#pages.push(page);
    page.on("pageerror", (error) => this.#errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.#errors.push(message.text()));
    page.on("dialog", (dialog) => {
      if (dialog.type() === "alert") this.#errors.push(`alert: ${dialog.message()}`);
      return dialog.accept();
    });
    await page.setViewport(this.name === "firefox" ? { ...size, hasTouch: false } : size);
    // tsx wraps named functions in `__name`, even those that are sent to the page.
    await page.evaluateOnNewDocument("globalThis.__name = (named) => named");
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(pathToFileURL(file).href);
    await drawn(page);
    return page;
  }

  /** The file that `act` makes the browser save. */
  async download(act: () => Promise<unknown>): Promise<{ name: string; bytes: Buffer; text: string }> {
    const files = () => readdirSync(this.#downloads);
    for (const name of files()) rmSync(join(this.#downloads, name));
    await act();
    // Firefox makes an empty file first, and Chromium a hidden one.
    const isWhole = (name: string) =>
      !/^\.|\.(part|crdownload)$/.test(name) && readFileSync(join(this.#downloads, name)).length > 0;
    await eventually(() => files().length === 1 && files().every(isWhole), true);
    const [name] = files();
    const bytes = readFileSync(join(this.#downloads, name));
    return { name, bytes, text: bytes.toString() };
  }

  async #closeAll(): Promise<void> {
    for (const page of this.#pages.splice(0).filter((page) => !page.isClosed())) {
      await page.evaluate("try { localStorage.clear() } catch {}");
      await page.close();
    }
    assert.deepEqual(this.#errors.splice(0), []);
  }
}

/** Defines the tests once for each browser. BROWSERS, such as "firefox", narrows those down. */
export function inEachBrowser(define: (tabs: Tabs) => void): void {
  for (const name of ["chromium", "firefox"] as const) {
    if (process.env.BROWSERS?.includes(name) ?? true) describe(name, () => define(new Tabs(name)));
  }
}
