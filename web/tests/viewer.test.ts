// The page of `--html`. Its parts share a browser, as one takes seconds to start.

import { describe } from "node:test";
import { inEachBrowser } from "./browsers.ts";
import { listTests } from "./viewer-list.ts";
import { mapTests } from "./viewer-map.ts";
import { phoneTests } from "./viewer-phone.ts";
import { terrainTests } from "./viewer-terrain.ts";
import { tickTests } from "./viewer-ticks.ts";

inEachBrowser((tabs) => {
  describe("ticks", () => tickTests(tabs));
  describe("the list", () => listTests(tabs));
  describe("the map", () => mapTests(tabs));
  describe("terrain", () => terrainTests(tabs));
  describe("on a phone", () => phoneTests(tabs));
});
