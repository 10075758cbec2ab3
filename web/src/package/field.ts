import type { FieldArrays, FieldMap } from "../engine";
import { InputError } from "./errors";
import { text } from "./values";

/**
 * The way from every cell of one map to the nearest goal. The cell `x, y` has the index
 * `(y - origin[1]) * width + (x - origin[0])`. It does not follow later changes of its world.
 */
export class Field {
  /** At first that of the first goal, or else that of the first map. The unnamed one is `null`. */
  readonly layer: string | null;
  /** The coordinates of the first cell. */
  readonly origin: [x: number, y: number];
  readonly width: number;
  readonly height: number;
  /** To the nearest goal, with `Infinity` for a wall and where there is no way. */
  readonly cost: Float64Array;
  /** At twice a cell's index, the x and y to go to. At a goal, and where there is no way, that is the cell itself. */
  readonly next: Float64Array;
  /** The number of the teleport that leads there, or -1 for a step. */
  readonly teleport: Int32Array;

  readonly #all: FieldArrays;
  readonly #map: FieldMap;
  #nextLayers?: (string | null)[];

  private constructor(all: FieldArrays, map: FieldMap) {
    [this.#all, this.#map, this.layer] = [all, map, all.layerNames[map.layer] || null];
    [this.origin, this.width, this.height] = [map.origin, map.width, map.height];
    [this.cost, this.next, this.teleport] = [map.costs, map.nextCells, map.teleports];
  }

  /** @internal */
  static of(all: FieldArrays): Field {
    return new Field(all, all.maps.find(({ layer }) => layer === all.home) ?? all.maps[0]);
  }

  /** The layer of each `next` cell. */
  get next_layer(): (string | null)[] {
    this.#nextLayers ??= Array.from(this.#map.nextLayers, (layer) => this.#all.layerNames[layer] || null);
    return this.#nextLayers;
  }

  /** The same field on another layer's map. */
  on(layer: string | null): Field {
    const { maps, layerNames } = this.#all;
    const [names, wanted] = [maps.map((map) => layerNames[map.layer]), text(layer ?? "", "layer")];
    const map = maps[names.findIndex((name) => name.toLowerCase() === wanted.trim().toLowerCase())];
    if (map) return new Field(this.#all, map);
    const others = JSON.stringify(names.map((name) => name || null));
    throw new InputError(`the layer ${JSON.stringify(layer)} has no map; these have: ${others}`);
  }
}
