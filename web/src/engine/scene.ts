import { type NativeHost, Scene as NativeScene, tour_tsplib } from "../../generated/gridhop";
import { Answer } from "./answer";
import { frozenFiles, noFiles } from "./files";
import type { Host } from "./host";
import { call, Handle } from "./instance";
import type { Point } from "./report";
import {
  type NearestRequest,
  type RouteRequest,
  requestJson,
  type Search,
  type Table,
  type TourRequest,
  type Walls,
  type WorldRequest,
} from "./requests";

function cellsInTurn(maps: readonly Walls[]): Uint8Array {
  const all = new Uint8Array(maps.reduce((count, map) => count + map.cells.length, 0));
  let filled = 0;
  for (const { cells } of maps) {
    all.set(cells, filled);
    filled += cells.length;
  }
  return all;
}

/** A world. It keeps what it was made from, and loads itself again if it is used after a trap or `free`. */
export class Scene {
  readonly #load: (warn?: Host["warn"]) => Handle<NativeScene>;
  #handle: Handle<NativeScene>;

  constructor({ maps = [], ...request }: WorldRequest, host: Host = {}) {
    const json = requestJson({ ...request, maps: maps.map(({ cells, ...shape }) => shape) });
    const [walls, files] = [cellsInTurn(maps), frozenFiles(host.files ?? noFiles)];
    this.#load = (warn) => new Handle(call({ files, warn }, (lent) => NativeScene.load(json, walls, lent)));
    this.#handle = this.#load(host.warn);
  }

  use<T>(host: Host, job: (native: NativeScene, host: NativeHost) => T): T {
    if (!this.#handle.native) this.#handle = this.#load();
    const native = this.#handle.native as NativeScene;
    return call(host, (lent) => job(native, lent));
  }

  /** Does now what only many queries repay. */
  prepare(): void {
    this.use({}, (native) => native.prepare());
  }

  /** Looks up a name, or reads coordinates. An empty layer or name is none. */
  place(typed: string, host: Host = {}): Required<Point> {
    return JSON.parse(this.use(host, (native, lent) => native.place(typed, lent)));
  }

  route(request: RouteRequest, host: Host = {}): Answer {
    return new Answer(this.use(host, (native, lent) => native.route(requestJson(request), lent)));
  }

  nearest(request: NearestRequest, host: Host = {}): Answer {
    return new Answer(this.use(host, (native, lent) => native.nearest(requestJson(request), lent)));
  }

  /** `Infinity` where there is no way. */
  queries(pairs: Table | undefined, host: Host = {}): Float64Array {
    return this.use(host, (native, lent) => native.queries(requestJson(pairs), lent));
  }

  /** A row for each origin. */
  matrix(origins: Table | undefined, destinations: Table | undefined, host: Host = {}): Float64Array[] {
    return this.use(host, (native, lent) => {
      const matrix = native.matrix(requestJson([origins, destinations]), lent);
      const rows = Array.from({ length: matrix.rows() }, (_, row) => matrix.row(row));
      matrix.free();
      return rows;
    });
  }

  tour({ costs, ...request }: TourRequest, host: Host = {}): Answer {
    const [json, cells] = [requestJson({ ...request, costs_shape: costs?.shape }), costs?.cells];
    return new Answer(this.use(host, (native, lent) => native.tour(json, cells ?? new Float64Array(), lent)));
  }

  /** Gives its memory back as soon as its answers are freed too. */
  free(): void {
    this.#handle.free();
  }
}

export function tourTsplib(file: string, search: Search, host: Host): Answer {
  return new Answer(call(host, (lent) => tour_tsplib(file, requestJson(search), lent)));
}
