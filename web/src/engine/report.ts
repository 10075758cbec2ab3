// The program's JSON.

/** A place. It can be passed wherever one is expected. */
export interface Point {
  x: number;
  y: number;
  layer?: string;
  name?: string;
}

/** Which teleport a leg takes; for a station, the one arrived at. */
export interface Teleport {
  kind: "link" | "waypoint" | "station";
  file?: string;
  row?: number;
  name?: string;
}

/** A walk, a teleport, a stay at a target, or a way whose cost was given. */
export interface Leg {
  kind: "walk" | "teleport" | "stay" | "given";
  from: Point;
  to: Point;
  cost: number;
  /** A walk's ends and turning points. */
  path?: [number, number][];
  teleport?: Teleport;
  /** The row of a stay's target. */
  target?: number;
}

/** A waypoint or a station is unlocked once so many legs are done; by a `detour` if only for that. */
export interface Unlock {
  after_legs: number;
  at: Point;
  detour: boolean;
  teleport: Teleport;
}

export interface Report {
  status: "optimal" | "feasible" | "partial" | "unreachable";
  cost: number | null;
  lower_bound: number | null;
  score?: number;
  score_bound?: number;
  reason?: string;
  end?: Point;
  order?: number[];
  left_out?: number[];
  target?: number;
  /** A tour of TSPLIB's cities has none. */
  legs?: Leg[];
  unlocks?: Unlock[];
}
