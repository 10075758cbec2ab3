/** It can be passed wherever a place is expected. The unnamed layer is left out. */
export type Cell = [x: number, y: number] | [x: number, y: number, layer: string];

/** @internal */
export function cellAt(x: number, y: number, layer: string | null): Cell {
  return layer ? [x, y, layer] : [x, y];
}
