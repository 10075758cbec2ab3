// What a file is likely to be. The user has the last word on all but plans, pages and world files.

import { checkedView } from "../project/answer";
import type { Kind, NamedBytes } from "../project/model";
import type { View } from "../viewer";
import { isPlanFile } from "./stored";

export type Sort = Kind | "backdrop" | "plan" | "page" | "world";

export function headOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes.subarray(0, 2000));
}

const BY_NAME: [RegExp, Sort][] = [
  [/\.gridhop$/, "plan"],
  [/\.html?$/, "page"],
  [/\.toml$/, "world"],
  [/\.(a?g?tsp|sop|op|oplib)$/, "tsplib"],
  [/\.(map|tmx|tmj|ldtkl?)$|(wall|collision|mask).*\.(png|csv|txt)$/, "map"],
  [/\.(png|jpe?g|webp|gif|avif|bmp)$/, "backdrop"],
  [/\.scen$|quer(y|ies)|trips|errands/, "queries"],
  [/unlocked/, "unlocked"],
  [/collected|skip/, "skip"],
  [/costs|matrix/, "costs"],
  [/waypoint|shrine/, "waypoints"],
  [/station/, "stations"],
  [/place|landmark|town/, "places"],
  [/portal|teleport|link|translocator|stair/, "teleports"],
];

const BY_HEAD: [RegExp, Sort][] = [
  [/^<!doctype html>/i, "page"],
  [/^(moves|map|teleports|waypoints|targets|speed) *= *["'[\d]/m, "world"],
  [/^DIMENSION *:/m, "tsplib"],
  [/^type octile|^([#.~]{3,}\r?\n){2}/, "map"],
  [/\b(x1|from[ _]?x|start[ _]?x)\b|LineString/i, "teleports"],
];

export function sortOf({ name, bytes }: NamedBytes): Sort {
  if (isPlanFile(bytes)) return "plan";
  const fitting = (signs: [RegExp, Sort][], text: string) => signs.find(([sign]) => sign.test(text))?.[1];
  return fitting(BY_NAME, name.toLowerCase()) ?? fitting(BY_HEAD, headOf(bytes)) ?? "targets";
}

/** Nothing in the page is run. */
export function viewOfPage(bytes: Uint8Array): View {
  const data = new TextDecoder().decode(bytes).match(/<script id="data"[^>]*>([^<]*)<\/script>/)?.[1];
  if (!data) throw new Error("this page holds no plan; expected one that gridhop wrote for --html");
  return checkedView(JSON.parse(data));
}
