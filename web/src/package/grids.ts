// Maps and tables of costs in memory, as flat arrays.

import type { Grid, TourRequest } from "../engine";
import { InputError } from "./errors";
import { count, type Fields, fields, hasKeys, isList, items, refuse } from "./values";

function rectangle(grid: unknown, what: string, expected: string) {
  const asRow = (row: unknown, y: number) =>
    isList(row) && "length" in row ? (row as unknown[]) : items(row, `${what}[${y}]`, expected);
  const rows = items(grid, what, `a file, or rows that each are ${expected}`).map(asRow);
  const width = rows[0]?.length ?? 0;
  const odd = rows.findIndex((row) => row.length !== width);
  if (odd >= 0) throw new InputError(`${what}[${odd}]: its length is ${rows[odd].length}, not ${width}`);
  return { rows, width, height: rows.length };
}

/** What tells it from maps by their layers is that no map is a number. */
export function isFlatMap(given: unknown): boolean {
  return hasKeys(given) && typeof (given as Fields).width === "number";
}

function costOfCell(cost: unknown, x: number, y: number): number {
  return typeof cost === "number" ? cost : refuse(cost, `map[${y}][${x}]`, "a cost, in a map of costs");
}

function flatMap(given: unknown, layer: string): Grid {
  const { width: side, costs } = fields(given, "map", ["width", "costs"]);
  const width = count(side, "map: width");
  const list =
    isList(costs) && "length" in costs
      ? (costs as unknown[])
      : items(costs, "map: costs", "a list of numbers");
  if (!width || list.length % width)
    throw new InputError(`map: ${list.length} costs do not make rows of ${width}`);
  const cells = new Float64Array(list.length);
  for (let index = 0; index < cells.length; index++)
    cells[index] = costOfCell(list[index], index % width, Math.floor(index / width));
  return { layer, width, height: cells.length / width, cells };
}

/** Rows of only 0 and 1 stand in for booleans, unless they are arrays of floats that hold only 1. */
function holdsCosts(rows: unknown[][]): boolean {
  const isCost = (cell: unknown) => typeof cell === "number" && cell !== 0 && cell !== 1;
  const isPlain = (row: unknown) =>
    (row instanceof Float32Array || row instanceof Float64Array) && !row.includes(0);
  return rows.every(isPlain) || rows.some((row) => Array.prototype.some.call(row, isCost));
}

export function gridOfMap(given: unknown, layer: string): Grid {
  if (isFlatMap(given)) return flatMap(given, layer);
  const { rows, width, height } = rectangle(
    given,
    "map",
    "a list of costs, or of true for a wall and else false",
  );
  const hasCosts = holdsCosts(rows);
  const cells = hasCosts ? new Float64Array(width * height) : new Uint8Array(width * height);
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < width; x++) {
      const cell = row[x];
      if (hasCosts) cells[y * width + x] = costOfCell(cell, x, y);
      else if (cell === true || cell === 1) cells[y * width + x] = 1;
      else if (cell !== false && cell !== 0)
        refuse(cell, `map[${y}][${x}]`, "true for a wall, false, or a cost");
    }
  }
  return { layer, width, height, cells };
}

export function costs(grid: unknown): TourRequest["costs"] {
  const { rows, width, height } = rectangle(grid, "costs", "a list of numbers");
  const cells = new Float64Array(width * height);
  for (const [from, row] of rows.entries()) {
    for (let to = 0; to < width; to++) {
      const cost = row[to] ?? Number.NaN;
      cells[from * width + to] =
        typeof cost === "number" ? cost : refuse(cost, `costs[${from}][${to}]`, "a number");
    }
  }
  return { shape: [height, width], cells };
}
