// What callers may pass. A string in place of rows, walls or costs is the name of a file.

import type { Progress } from "../engine/host";
import type { Point } from "../engine/report";

type Words = string | Iterable<string>;
type ByName<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;

/** `[x, y]` or `[x, y, layer]`. Not a tuple, as TypeScript infers none for `const start = [3, 4]`. */
type Coordinates = readonly (number | string)[];

/** `[x, y]`, `[x, y, layer]`, a point, a name, or text such as `"3,4@cave"`. */
export type Place = string | Coordinates | Point;

interface Named {
  name?: string | null;
  tags?: Words | null;
}

interface OnePoint extends Named {
  x: number;
  y: number;
  layer?: string | null;
}

interface TwoPoints extends Named {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  layer1?: string | null;
  layer2?: string | null;
}

/** As an array: `[x1, y1, x2, y2]` or two points, and then perhaps `cost` and `one_way`. */
export type Link =
  | readonly (number | boolean | null | Coordinates | Point)[]
  | (TwoPoints & { cost?: number | null; one_way?: boolean | null });

/** A waypoint or a station. As an array: `[x, y]` or `[x, y, cost]`. */
export type Stop = readonly (number | null)[] | (OnePoint & { cost?: number | null });

/** As an array: `[x1, y1, x2, y2]`, or two places. */
export type Query = readonly (number | Place)[] | TwoPoints;

interface Visit extends OnePoint {
  /** What the visit itself costs. */
  stay?: number | null;
  /** The names or tags of targets that must come first. */
  after?: Words | null;
  /** Where the visit ends, if elsewhere. */
  x2?: number | null;
  y2?: number | null;
  layer2?: string | null;
  /** Of a group, exactly one is visited; with `any` or `budget`, at most one. */
  group?: string | number | null;
  score?: number | null;
}

export type Target = Place | Visit;

export type Rows<Row> = string | Iterable<Row>;
export type Points = Rows<Place | OnePoint>;
type Tables<Row> = Rows<Row> | readonly string[] | ByName<Rows<Row>>;

/**
 * `costs[y][x]` with `Infinity` for a wall, or the same row by row in one list, or `walls[y][x]` with `true` for
 * one. Rows of only 0 and 1 are walls too, unless they are arrays of floats that hold only 1.
 */
type Ground = string | Iterable<Iterable<boolean | number>> | { width: number; costs: Iterable<number> };

type Places = Place | Iterable<Place>;

export interface CallOptions {
  /** Contents by name. They are looked at before the disk, and a browser has nothing else. */
  files?: ByName<string | Uint8Array | ArrayBuffer>;
  /** Hears of input that was read, but may not be what was meant. By default it is `console.warn`. */
  on_warning?: (message: string) => void;
}

/** The program's flags, with the same defaults and limits. `files` and `on_warning` hold for questions too. */
export interface WorldOptions extends CallOptions {
  /** A world file, which the other keywords override or add to. */
  world?: string;
  moves?: "orthogonal" | "diagonal" | "king" | "octile" | "straight";
  /** On maps, in place of `moves`: `[dx, dy]` or `[dx, dy, length]`, or several. Each comes with its turns and mirror images. */
  step?: Words | readonly number[] | Iterable<readonly number[]>;
  /** Walking costs distance / speed. */
  speed?: number;
  teleports?: Tables<Link>;
  /** Fast travel, reached from anywhere. */
  waypoints?: Tables<Stop>;
  /** Each file is one network. For several in memory, pass an object of them. */
  stations?: Tables<Stop>;
  /** Two-way links as text, such as `"1,1:18,20=10"`. */
  link?: Words;
  one_way_link?: Words;
  /** The cost of a teleport that states none. By default it is 10. */
  teleport_cost?: number;
  /** Files of named places, rows, or points by their names. */
  places?: Rows<OnePoint> | readonly string[] | ByName<Coordinates | Point>;
  /** Which columns of files are the ground, such as `"x,z"`. */
  axes?: Words;
  /** Which column of files plays a role: texts such as `"x=lng"`, or sources by their roles. */
  column?: Words | ByName<string | readonly string[] | null>;
  /** Names for the columns of a file that has no header row. */
  header?: Words;
  separator?: Words;
  encoding?: Words;
  /** Drops every teleport with one of these names, tags or file stems. */
  avoid?: Words;
  /** An added cost for each name, tag or file stem. */
  penalty?: Words | ByName<number>;
  /** The links that these words match lead only from their first end to their second. */
  one_way?: Words;
  /** A file of names, or a list of names. Other waypoints and stations are left out, unless a tour unlocks them. */
  unlocked?: Words;
  /** Layers from which waypoints cannot be used. */
  no_fast_travel?: Words;
  /** A map, or maps by their layers. */
  map?: Ground | ByName<Ground>;
  /** What the cells of a map's file are: texts such as `"X=wall"`, or `{ "#ffff00": "wall", "*": 1.5 }`. */
  cell?: Words | ByName<string | number>;
  /** `[x, y]` of a map's top left cell, or those by their layers. */
  map_origin?: readonly number[] | ByName<readonly number[]>;
  /** Layers that are open ground although others have maps. */
  open_layer?: Words;
  /** King and octile moves may pass the corner of a wall. */
  cut_corners?: boolean;
  /** North, and the top of a picture, is where y is greatest. */
  y_up?: boolean;
  /** Costs are seconds, and show as h:mm:ss in directions, pictures and pages. */
  clock?: boolean;
  decimal_mark?: "point" | "comma";
}

interface Blocking {
  /**
   * Cells that count as walls for this question. The start is exempt, as are a field's goals, so one list of all
   * units serves each of them.
   */
  blocked?: Places;
}

export interface RouteOptions extends CallOptions, Blocking {
  /** Places to pass through, in this order. They do not work with `blocked`. */
  via?: Places;
  /** If the goal is out of reach, a wall or off its map, go to the reachable cell that is nearest to it. */
  closest?: boolean;
}

export interface FilterOptions extends CallOptions {
  /** Keeps the rows with these names or tags. */
  only?: Words;
  /** A file of names to leave out, or a list of the names. */
  skip?: Words;
}

export interface GoalOptions extends FilterOptions, Blocking {}

export interface ReachOptions extends GoalOptions {
  /** Lists cells although the world file names targets. */
  cells?: boolean;
}

export interface JobOptions extends CallOptions {
  /** Called about twenty times a second. If it returns `true`, the job stops. */
  progress?: (progress: Progress) => unknown;
  /** The most threads. WebAssembly uses one. */
  threads?: number;
}

export interface SearchOptions extends JobOptions {
  /** In seconds, or `null` for none. By default it is 10. */
  time_limit?: number | null;
  /** 1e8 is a few seconds. With this and `time_limit: null`, a seed always gives the same tour. */
  work_limit?: number | null;
  seed?: number;
}

export interface TourOptions extends FilterOptions, SearchOptions {
  start?: Place;
  to?: Place;
  return_to_start?: boolean;
  /** A waypoint or a station is travelled to only after standing on it, or if `unlocked` lists it. */
  unlock_on_visit?: boolean;
  /** The targets with these names or tags come before all others. */
  first?: Words;
  /** The targets are visited in the order of their rows. */
  in_order?: boolean;
  /** A visit that ends elsewhere may be done backwards. */
  either_way?: boolean;
  /**
   * In place of the world's: `costs[from][to]` by the targets' rows, with `Infinity`, `NaN` or `null` where
   * there is no way. `start` and `to` then name targets.
   */
  costs?: string | Iterable<Iterable<number | null>>;
  /** At least so many targets are visited, whichever are cheapest. */
  any?: number;
  /** The highest total score for at most this cost, which may be text such as `"1:30:00"`. */
  budget?: number | string;
  /** The targets with these names or tags must be among those that are chosen. */
  required?: Words;
}
