// Maps and tables of costs in memory, as flat arrays.

import type { TourRequest, Walls } from "../engine";
import { InputError } from "./errors";
import { isList, items, refuse } from "./values";

function rectangle(grid: unknown, what: string, expected: string) {
  const asRow = (row: unknown, y: number) =>
    isList(row) && "length" in row ? (row as unknown[]) : items(row, `${what}[${y}]`, expected);
  const rows = items(grid, what, `a file, or rows that each are ${expected}`).map(asRow);
  const width = rows[0]?.length ?? 0;
  const odd = rows.findIndex((row) => row.length !== width);
  if (odd >= 0) throw new InputError(`${what}[${odd}]: its length is ${rows[odd].length}, not ${width}`);
  return { rows, width, height: rows.length };
}

/** Only 0 and 1 stand in for booleans: in an image's 0 to 255 it is unclear which end is wall. */
export function walls(grid: unknown, layer: string): Walls {
  const { rows, width, height } = rectangle(grid, "map", "a list of true for a wall and else false");
  const cells = new Uint8Array(width * height);
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < width; x++) {
      const cell = row[x];
      if (cell === true || cell === 1) cells[y * width + x] = 1;
      else if (cell !== false && cell !== 0) refuse(cell, `map[${y}][${x}]`, "true for a wall, or false");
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
