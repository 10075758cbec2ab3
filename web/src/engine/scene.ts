import { type NativeHost, Scene as NativeScene, tour_tsplib } from "../../generated/gridhop";
import { Answer, ReachAnswer } from "./answer";
import { arraysOf, type FieldArrays } from "./field";
import { frozenFiles, noFiles } from "./files";
import type { Host } from "./host";
import { call, Handle } from "./instance";
import type { Point } from "./report";
import {
  type At,
  type FieldRequest,
  type Grid,
  type NearestRequest,
  type Place,
  type ReachRequest,
  type RouteRequest,
  requestJson,
  type Search,
  type Table,
  type TourRequest,
  type WorldRequest,
} from "./requests";

/** Those of the maps whose cells are of one kind. */
function cellsInTurn<T extends Grid["cells"]>(maps: readonly Grid[], Kind: new (length: number) => T): T {
  const parts = maps.map(({ cells }) => cells).filter((cells) => cells instanceof Kind);
  const all = new Kind(parts.reduce((count, cells) => count + cells.length, 0));
  let filled = 0;
  for (const cells of parts) {
    all.set(cells, filled);
    filled += cells.length;
  }
  return all;
}

type Change = (native: NativeScene, host: NativeHost) => unknown;

/**
 * A world. It keeps what it was made from and how it was changed, and loads itself again if it is used after a
 * trap or `free`.
 */
export class Scene {
  readonly #load: (warn?: Host["warn"]) => Handle<NativeScene>;
  #handle: Handle<NativeScene>;
  /** Only the last of each cell and teleport, so that a long game does not pile them up. */
  readonly #changes = new Map<string, Change>();
  #preparesByItself = true;

  constructor({ maps = [], ...request }: WorldRequest, host: Host = {}) {
    const shapes = maps.map(({ cells, ...shape }) => ({
      ...shape,
      has_costs: cells instanceof Float64Array,
    }));
    const [json, files] = [requestJson({ ...request, maps: shapes }), frozenFiles(host.files ?? noFiles)];
    const [walls, costs] = [cellsInTurn(maps, Uint8Array), cellsInTurn(maps, Float64Array)];
    const load = (lent: NativeHost) => {
      const native = NativeScene.load(json, walls, costs, lent);
      for (const change of this.#changes.values()) change(native, lent);
      return native;
    };
    this.#load = (warn) => new Handle(call({ files, warn }, load));
    this.#handle = this.#load(host.warn);
  }

  use<T>(host: Host, job: (native: NativeScene, host: NativeHost) => T): T {
    if (!this.#handle.native) this.#handle = this.#load();
    const native = this.#handle.native as NativeScene;
    return call(host, (lent) => job(native, lent));
  }

  /** Does now what only many queries repay. */
  prepare(host: Host = {}): void {
    this.use(host, (native, lent) => native.prepare(lent));
  }

  prepareForChanges(host: Host = {}): void {
    this.use(host, (native, lent) => native.prepare_for_changes(lent));
  }

  get preparesByItself(): boolean {
    return this.#preparesByItself;
  }

  set preparesByItself(allowed: boolean) {
    this.#change("preparing", (native) => native.set_prepares_by_itself(allowed));
    this.#preparesByItself = allowed;
  }

  /** Returns the cost that it had. `Infinity` is a wall. */
  setCell(at: Place, cost: number, host: Host = {}): number {
    const json = this.use(host, (native, lent) => native.set_cell(requestJson(at), cost, lent));
    const [cell, old]: [At, number | null] = JSON.parse(json);
    const key = requestJson(cell);
    this.#changes.set(key, (native, lent) => native.set_cell(key, cost, lent));
    return old ?? Infinity;
  }

  /** By its number, or all that a word or a place means. */
  switchTeleport(which: number | Place, on: boolean, host: Host = {}): void {
    const numbers =
      typeof which === "number"
        ? [which]
        : this.use(host, (native, lent) => native.teleports_called(requestJson(which), lent));
    for (const number of numbers)
      this.#change(`teleport ${number}`, (native) => native.switch_teleport(number, on));
  }

  #change(key: string, change: Change): void {
    this.use({}, change);
    this.#changes.set(key, change);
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

  reach(request: ReachRequest, host: Host = {}): ReachAnswer {
    return new ReachAnswer(this.use(host, (native, lent) => native.reach(requestJson(request), lent)));
  }

  field(request: FieldRequest, host: Host = {}): FieldArrays {
    return this.use(host, (native, lent) => arraysOf(native.field(requestJson(request), lent)));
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
