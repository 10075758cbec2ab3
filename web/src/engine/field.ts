// A field as arrays of JavaScript's own, so that nothing has to be freed.

import type { Field as NativeField } from "../../generated/gridhop";

/** Its arrays go row by row, and layers by their numbers. */
export interface FieldMap {
  layer: number;
  origin: [x: number, y: number];
  width: number;
  height: number;
  costs: Float64Array;
  /** x and y in turn. */
  nextCells: Float64Array;
  nextLayers: Uint32Array;
  teleports: Int32Array;
}

export interface FieldArrays {
  maps: FieldMap[];
  layerNames: string[];
  /** The layer of the first goal. */
  home: number;
}

/** It frees the field, and so belongs inside a call. */
export function arraysOf(field: NativeField): FieldArrays {
  const layout: FieldArrays = JSON.parse(field.layout());
  try {
    const maps = layout.maps.map((frame, map) => ({
      ...frame,
      costs: field.costs(map),
      nextCells: field.next_cells(map),
      nextLayers: field.next_layers(map),
      teleports: field.teleports(map),
    }));
    return { ...layout, maps };
  } finally {
    field.free();
  }
}
