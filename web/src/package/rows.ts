// Reduces the many ways to write places and rows to the one that the engine takes.

import type { At, Files, Place, Point, Row, Table } from "../engine";
import { fileName } from "./disk";
import { type Fields, fields, flag, hasKeys, isList, items, number, optional, refuse } from "./values";

/** Finds a place by its name. A world's own rows have nothing to find one in. */
export type Resolver = (typed: string) => Point;

/** What a row holds. */
export interface Layout {
  /** The roles of an array's values. Without any, an array is a place. */
  positions?: readonly string[];
  ends: 1 | 2;
  keys: readonly string[];
  expected: string;
}

const ONE_POINT = ["x", "y", "layer", "name", "tags"];
const TWO_POINTS = ["x1", "y1", "x2", "y2", "layer1", "layer2", "name", "tags"];
const VISIT = ["stay", "after", "x2", "y2", "layer2", "group", "score"];

export const POINTS: Layout = {
  ends: 1,
  keys: ONE_POINT,
  expected: "[x, y], [x, y, layer name], {x, y} or a place's name",
};
export const TARGETS: Layout = { ...POINTS, keys: [...ONE_POINT, ...VISIT] };
export const STOPS: Layout = {
  positions: ["x", "y", "cost"],
  ends: 1,
  keys: [...ONE_POINT, "cost"],
  expected: "[x, y] or [x, y, cost]",
};
export const QUERIES: Layout = {
  positions: ["x1", "y1", "x2", "y2"],
  ends: 2,
  keys: TWO_POINTS,
  expected: "[x1, y1, x2, y2] or two places",
};
export const LINKS: Layout = {
  positions: ["x1", "y1", "x2", "y2", "cost", "one_way"],
  ends: 2,
  keys: [...TWO_POINTS, "cost", "one_way"],
  expected: "[x1, y1, x2, y2] or two points, and then perhaps cost and one_way",
};

/** A target or a stop may serve as a place. */
const KEYS_OF_A_PLACE = [...TARGETS.keys, "cost"];

function label(value: unknown, what: string): string | undefined {
  if (value == null) return undefined;
  return typeof value === "string" || Number.isFinite(value) ? String(value) : refuse(value, what, "text");
}

/** The blank after each comma keeps a list of two numbers from reading as one. */
function labels(value: unknown, what: string): string | undefined {
  return isList(value) ? Array.from(value, (each) => label(each, what)).join(", ") : label(value, what);
}

function at(x: unknown, y: unknown, layer: unknown, what: string, end = ""): At {
  return {
    x: number(x, `${what}: x${end}`),
    y: number(y, `${what}: y${end}`),
    layer: label(layer, `${what}: layer${end}`),
  };
}

export function point(place: unknown, what: string, resolve?: Resolver): Point {
  if (typeof place === "string" && resolve) return resolve(place);
  if (hasKeys(place)) {
    const { x, y, layer } = fields(place, what, KEYS_OF_A_PLACE);
    return at(x, y, layer, what);
  }
  const values = items(place, what, POINTS.expected);
  // A third number is more likely a height than a layer.
  const fits = values.length === 2 || (values.length === 3 && typeof (values[2] ?? "") === "string");
  return fits ? at(values[0], values[1], values[2], what) : refuse(place, what, POINTS.expected);
}

export function givenPlace(place: unknown, what: string): Place {
  return typeof place === "string" ? place : point(place, what);
}

/** One place, or several. */
export function givenPlaces(places: unknown, what: string): Place[] {
  const given = isList(places) ? Array.from(places) : [places];
  const each = typeof given[0] === "number" ? [given] : given;
  return each.map((place, index) => givenPlace(place, `${what}[${index}]`));
}

/** Any form of a row, as an object with the columns of a file. */
function columnsOf(row: unknown, what: string, layout: Layout, resolve?: Resolver): Fields {
  if (hasKeys(row)) return fields(row, what, layout.keys);
  const { positions, ends, expected } = layout;
  if (!positions) return { ...point(row, what, resolve) };
  const values = items(row, what, expected);
  const columns: Fields = {};
  if (ends === 2 && values.length >= 2 && typeof values[0] !== "number") {
    const [from, to] = values.slice(0, 2).map((end) => point(end, what, resolve));
    values.splice(0, 2, from.x, from.y, to.x, to.y);
    [columns.layer1, columns.layer2] = [from.layer, to.layer];
  }
  if (values.length < 2 * ends || values.length > positions.length) refuse(row, what, expected);
  for (const [index, value] of values.entries()) columns[positions[index]] = value;
  return columns;
}

function visitOf(columns: Fields, layer: string | undefined, what: string): Partial<Row> {
  const visit = {
    stay: optional(columns.stay, `${what}: stay`, number),
    score: optional(columns.score, `${what}: score`, number),
    after: labels(columns.after, `${what}: after`),
    group: label(columns.group, `${what}: group`),
  };
  const { x2, y2, layer2 } = columns;
  if (x2 == null && y2 == null && (!layer2 || layer2 === layer)) return { visit };
  const end = at(x2, y2, layer2, what, "2");
  return { visit, x2: end.x, y2: end.y, layer2: end.layer };
}

function rowOf(given: unknown, what: string, layout: Layout, resolve?: Resolver): Row {
  const columns = columnsOf(given, what, layout, resolve);
  const end = (suffix: string) =>
    at(columns[`x${suffix}`], columns[`y${suffix}`], columns[`layer${suffix}`], what, suffix);
  const row: Row = end(layout.ends === 1 ? "" : "1");
  if (layout.ends === 2) {
    const { x, y, layer = "" } = end("2");
    [row.x2, row.y2, row.layer2] = [x, y, layer];
  } else if (VISIT.some((key) => columns[key] !== undefined)) {
    Object.assign(row, visitOf(columns, row.layer, what));
  }
  row.cost = optional(columns.cost, `${what}: cost`, number);
  row.one_way = optional(columns.one_way, `${what}: one_way`, flag);
  row.name = label(columns.name, `${what}: name`);
  row.tags = labels(columns.tags, `${what}: tags`);
  return row;
}

/** One file, or one list of rows. */
export function table(rows: unknown, what: string, layout: Layout, resolve?: Resolver): Table {
  if (typeof rows === "string") return { file: fileName(rows, what) };
  const given = items(rows, what, "a file or a list of rows");
  return { label: what, rows: given.map((row, index) => rowOf(row, `${what}[${index}]`, layout, resolve)) };
}

function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}

/** As `table`, or a list of files. A list of texts is one of places, unless the first is only a file. */
export function targetTables(rows: unknown, resolve: Resolver, files: Files): Table[] {
  const isPlace = (typed: string) => succeeds(() => resolve(typed));
  const isFile = (typed: string) => succeeds(() => files.isFile(fileName(typed, "targets").split("#")[0]));
  const areFiles = areTexts(rows) && rows.length > 0 && isFile(rows[0]) && !isPlace(rows[0]);
  return (areFiles ? rows : [rows]).map((each) => table(each, "targets", TARGETS, resolve));
}

export function areTexts(rows: unknown): rows is string[] {
  return Array.isArray(rows) && rows.every((row) => typeof row === "string");
}
