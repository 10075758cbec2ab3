// The keywords of a world and of a tour. The engine says which there are, and what each takes, so only those
// that take more here than a flag can are named.

import {
  declaredKeywords,
  type Form,
  type Keywords,
  type RowFilter,
  type Search,
  type Table,
  type TourRequest,
  type WorldRequest,
} from "../engine";
import { fileName } from "./disk";
import { costs, gridOfMap, isFlatMap } from "./grids";
import { areTexts, type Layout, LINKS, POINTS, point, STOPS, table } from "./rows";
import {
  count,
  entries,
  type Fields,
  flag,
  hasKeys,
  items,
  number,
  optional,
  refuse,
  text,
  words,
} from "./values";

export function numberOrText(value: unknown, what: string): number | string {
  return typeof value === "string" ? value : number(value, what);
}

const CHECKS: Record<Form, (value: unknown, what: string) => Keywords[string]> = {
  flag,
  number,
  "number or text": numberOrText,
  text,
  texts: words,
  file: fileName,
  files: (files, what) => words(files, what).map((file) => fileName(file, what)),
};

function checked(given: Fields, forms: Record<string, Form>): Keywords {
  return Object.fromEntries(
    Object.entries(forms).map(([keyword, form]) => [
      keyword,
      optional(given[keyword], keyword, CHECKS[form]),
    ]),
  );
}

/** Texts of the form `KEY=VALUE`, if it is an object. */
function assignments(given: unknown, valuesOf: (value: unknown) => unknown[]): unknown {
  if (!hasKeys(given)) return given;
  return entries(given).flatMap(([key, value]) => valuesOf(value).map((each) => `${key}=${each}`));
}

function byLayer(given: unknown): [string, unknown][] {
  if (given == null) return [];
  return hasKeys(given) && !isFlatMap(given) ? entries(given) : [["", given]];
}

/** As `table`, or a list of files, or an object whose values are tables. */
function tables(rows: unknown, what: string, layout: Layout): Table[] {
  if (rows == null) return [];
  if (!hasKeys(rows)) return (areTexts(rows) ? rows : [rows]).map((each) => table(each, what, layout));
  return entries(rows).map(([label, each]) => table(each, `${what}[${JSON.stringify(label)}]`, layout));
}

function namedPlaces(places: unknown): Table[] {
  const named = ([name, at]: [string, unknown]) => ({
    ...point(at, `places[${JSON.stringify(name)}]`),
    name,
  });
  return tables(hasKeys(places) ? entries(places).map(named) : places, "places", POINTS);
}

function mapOrigin([layer, origin]: [string, unknown]): string {
  if (typeof origin === "string") return `${layer}=${origin}`;
  const { x, y } = point(origin, "map_origin");
  return `${layer}=${x},${y}`;
}

function cellMeaning(cell: unknown): string | number {
  if (cell === Infinity) return "wall";
  return typeof cell === "number" ? cell : text(cell, "cell");
}

/** One or several, as the texts that the flag takes. */
function steps(given: unknown, what: string): string[] {
  const expected = "[dx, dy], [dx, dy, length], or a list of those";
  const typed = (step: unknown) => {
    if (typeof step === "string") return step;
    const [dx, dy, ...length] = items(step, what, expected).map((value) => number(value, what));
    return dy === undefined || length.length > 1
      ? refuse(step, what, expected)
      : [`${dx},${dy}`, ...length].join("=");
  };
  const list = typeof given === "string" ? [given] : items(given, what, expected);
  return (typeof list[0] === "number" ? [list] : list).map(typed);
}

export function worldRequest(given: Fields): WorldRequest {
  const { teleports, waypoints, stations, places, unlocked, ...plain } = given;
  const maps = byLayer(given.map);
  const isFile = ([, map]: [string, unknown]) => typeof map === "string";
  const settings = {
    ...plain,
    penalty: assignments(given.penalty, (cost) => [number(cost, "penalty")]),
    column: assignments(given.column, (sources) => words(sources ?? "", "column")),
    cell: assignments(given.cell, (cell) => [cellMeaning(cell)]),
    step: optional(given.step, "step", steps),
    map: maps.filter(isFile).map(([layer, file]) => `${layer}=${fileName(file, "map")}`),
    map_origin: byLayer(given.map_origin).map(mapOrigin),
    unlocked: typeof unlocked === "string" ? unlocked : undefined,
  };
  return {
    settings: checked(settings, declaredKeywords().world),
    teleports: tables(teleports, "teleports", LINKS),
    waypoints: tables(waypoints, "waypoints", STOPS),
    stations: tables(stations, "stations", STOPS),
    places: namedPlaces(places),
    maps: maps.filter((map) => !isFile(map)).map(([layer, grid]) => gridOfMap(grid, layer)),
    unlocked: typeof unlocked === "string" ? undefined : optional(unlocked, "unlocked", words),
  };
}

export function tourRules(given: Fields): Pick<TourRequest, "rules" | "costs"> {
  const forms = declaredKeywords().tour;
  if (given.costs == null || typeof given.costs === "string") return { rules: checked(given, forms) };
  return { rules: checked({ ...given, costs: undefined }, forms), costs: costs(given.costs) };
}

export const FILTER_KEYWORDS = ["only", "skip"];

export function rowFilter({ only, skip }: Fields): RowFilter {
  const skipped =
    typeof skip === "string" ? { skip: [fileName(skip, "skip")] } : { skip_names: words(skip, "skip") };
  return { only: words(only, "only"), ...skipped };
}

export const JOB_KEYWORDS = ["progress", "threads"];
export const SEARCH_KEYWORDS = ["time_limit", "work_limit", "seed", ...JOB_KEYWORDS];

export function search({ time_limit = 10, work_limit, seed }: Fields): Search {
  return {
    time_limit: time_limit === Infinity ? undefined : optional(time_limit, "time_limit", number),
    work_limit: optional(work_limit, "work_limit", count),
    seed: optional(seed, "seed", count),
  };
}
