// What a scene is made from, and what it is asked. Numbers must be finite, as they cross as JSON.

/** Keywords as `settings/declarations.rs` has them, with `_` for `-`. */
export type Keywords = Record<string, boolean | number | string | readonly string[] | null | undefined>;

export interface At {
  x: number;
  y: number;
  layer?: string;
}

/** Text is a name, or coordinates such as `3,4@cave`. */
export type Place = string | At;

export interface Row extends At {
  /** The second end of a link or a query. A target's counts only if it has a `visit`. */
  x2?: number;
  y2?: number;
  /** By default the same as `layer`. */
  layer2?: string;
  cost?: number;
  one_way?: boolean;
  name?: string;
  /** With commas between them. */
  tags?: string;
  visit?: { stay?: number; after?: string; group?: string; score?: number };
}

/** `label` names the rows in messages. */
export type Table = { file: string } | { label: string; rows: readonly Row[] };

export interface Grid {
  layer: string;
  width: number;
  height: number;
  /** Row by row, as bytes with 0 for an open cell, or as costs with `Infinity` for a wall. */
  cells: Uint8Array | Float64Array;
}

/** The lists come after the files that `settings` names. `settings.world` is a world file. */
export interface WorldRequest {
  settings?: Keywords;
  teleports?: readonly Table[];
  waypoints?: readonly Table[];
  stations?: readonly Table[];
  places?: readonly Table[];
  maps?: readonly Grid[];
  /** Names of waypoints and stations. */
  unlocked?: readonly string[];
  /** Files, in place of the world file's. Any question may then use the names in them. */
  targets?: readonly string[];
}

export interface RowFilter {
  only?: readonly string[];
  /** Files of names. */
  skip?: readonly string[];
  skip_names?: readonly string[];
}

export interface RouteRequest {
  start: Place;
  to: Place;
  via?: readonly Place[];
  closest?: boolean;
  /** Cells that count as walls for this question. */
  blocked?: readonly Place[];
}

/** Here and below, rows that are not given come from the world file. */
export interface FieldRequest {
  goals?: Table;
  filter?: RowFilter;
  blocked?: readonly Place[];
}

export interface NearestRequest extends FieldRequest {
  start: Place;
}

export interface ReachRequest {
  start: Place;
  /** Text may be h:mm:ss. */
  within?: number | string;
  targets?: readonly Table[];
  /** Passes over the world file's targets. */
  cells?: boolean;
  filter?: RowFilter;
  blocked?: readonly Place[];
}

/** A limit that is not given is none. */
export interface Search {
  /** In seconds. */
  time_limit?: number;
  work_limit?: number;
  seed?: number;
}

export interface TourRequest {
  targets?: readonly Table[];
  start?: Place;
  to?: Place;
  return_to_start?: boolean;
  filter?: RowFilter;
  rules?: Keywords;
  /** Row by row, with `Infinity` or `NaN` where there is no way. */
  costs?: { shape: [number, number]; cells: Float64Array };
  search?: Search;
}

/** A lone surrogate, such as half an emoji, has no UTF-8, and so Rust refuses JSON that escapes one. */
export function requestJson(request: unknown): string {
  return JSON.stringify(request ?? null).replace(/\\\\|\\ud[89a-f]../g, (found) =>
    found === "\\\\" ? found : "\ufffd",
  );
}
