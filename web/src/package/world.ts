import { declaredKeywords, type FieldRequest, type Host, Scene, type Table } from "../engine";
import { readOptions, type Surroundings, withEngine } from "./calls";
import { fileName } from "./disk";
import { Field } from "./field";
import type {
  GoalOptions,
  JobOptions,
  Place,
  Points,
  Query,
  ReachOptions,
  RouteOptions,
  Rows,
  Target,
  TourOptions,
  WorldOptions,
} from "./options";
import { Plan } from "./plan";
import { Reach } from "./reach";
import { givenPlace, givenPlaces, type Layout, POINTS, QUERIES, table, targetTables } from "./rows";
import {
  FILTER_KEYWORDS,
  JOB_KEYWORDS,
  numberOrText,
  rowFilter,
  SEARCH_KEYWORDS,
  search,
  tourRules,
  worldRequest,
} from "./settings";
import { count, type Fields, flag, optional, refuse } from "./values";

const GOAL_KEYWORDS = [...FILTER_KEYWORDS, "blocked"];
const TOUR_KEYWORDS = ["start", "to", "return_to_start", ...FILTER_KEYWORDS, ...SEARCH_KEYWORDS];

/**
 * A movement rule, teleports and maps, for any number of questions. Bad input throws
 * `InputError`. Rows that a question does not give come from the world file.
 */
export class World {
  readonly #scene: Scene;
  readonly #around: Surroundings;

  constructor(options?: WorldOptions) {
    const [given, host] = readOptions(options, "World", Object.keys(withEngine(declaredKeywords).world));
    this.#around = host;
    this.#scene = withEngine(() => new Scene(worldRequest(given), host));
  }

  /** Reads a world file. Keywords override its values and add to its lists. */
  static load(file: string, options?: Omit<WorldOptions, "world">): World {
    const keywords = Object.keys(withEngine(declaredKeywords).world).filter((keyword) => keyword !== "world");
    return new World({ ...readOptions(options, "World.load", keywords)[0], world: fileName(file, "file") });
  }

  /** The fastest route. */
  route(start: Place, to: Place, options?: RouteOptions): Plan {
    const [given, host] = readOptions(options, "route", ["via", "closest", "blocked"], this.#around);
    const request = {
      start: givenPlace(start, "start"),
      to: givenPlace(to, "to"),
      via: optional(given.via, "via", givenPlaces),
      closest: flag(given.closest, "closest"),
      blocked: optional(given.blocked, "blocked", givenPlaces),
    };
    return Plan.of(() => this.#scene.route(request, host));
  }

  /** The fastest route to whichever row is cheapest to reach, in one search. `Plan.target` is that row. */
  nearest(start: Place, goals?: Points | null, options?: GoalOptions): Plan {
    const [given, host] = readOptions(options, "nearest", GOAL_KEYWORDS, this.#around);
    const request = { start: givenPlace(start, "start"), ...this.#goals(goals, given, host) };
    return Plan.of(() => this.#scene.nearest(request, host));
  }

  /**
   * Every cell of the maps that costs at most `within` to get to, which may be text such as `"1:30"`. With
   * `targets`, or a world file that names some, it lists those rows instead, which works on open ground too.
   */
  reach(
    start: Place,
    within?: number | string | null,
    targets?: Rows<Target> | null,
    options?: ReachOptions,
  ): Reach {
    const [given, host] = readOptions(options, "reach", [...GOAL_KEYWORDS, "cells"], this.#around);
    const request = {
      start: givenPlace(start, "start"),
      within: optional(within, "within", numberOrText),
      targets: this.#targets(targets, host),
      cells: flag(given.cells, "cells"),
      filter: rowFilter(given),
      blocked: optional(given.blocked, "blocked", givenPlaces),
    };
    return Reach.of(() => this.#scene.reach(request, host));
  }

  /** The cost and the next step from every cell of the maps to the nearest goal. The goals are as for `nearest`. */
  field(goals?: Points | null, options?: GoalOptions): Field {
    const [given, host] = readOptions(options, "field", GOAL_KEYWORDS, this.#around);
    const request = this.#goals(goals, given, host);
    return Field.of(withEngine(() => this.#scene.field(request, host)));
  }

  /** The cost of each row, with `Infinity` where there is no way. */
  queries(queries?: Rows<Query> | null, options?: JobOptions): Float64Array {
    const [, host] = readOptions(options, "queries", JOB_KEYWORDS, this.#around);
    return withEngine(() => this.#scene.queries(this.#table(queries, "queries", QUERIES, host), host));
  }

  /** `costs[origin][destination]`, with `Infinity` where there is no way. The destinations default to the origins. */
  matrix(origins?: Points | null, destinations?: Points | null, options?: JobOptions): Float64Array[] {
    const [, host] = readOptions(options, "matrix", JOB_KEYWORDS, this.#around);
    const from = this.#table(origins, "origins", POINTS, host);
    const to = this.#table(destinations, "destinations", POINTS, host);
    return withEngine(() => this.#scene.matrix(from, to, host));
  }

  /**
   * The best order in which to visit every target, or the best choice of them, with a proven bound. It stops
   * at a proof, at a limit, or when `progress` returns `true`, and gives the best order so far. The targets
   * may be a list of files, whose rows are then numbered through them.
   */
  tour(targets?: Rows<Target> | null, options?: TourOptions): Plan {
    const keywords = [...TOUR_KEYWORDS, ...Object.keys(declaredKeywords().tour)];
    const [given, host] = readOptions(options, "tour", keywords, this.#around);
    const request = {
      targets: this.#targets(targets, host),
      start: optional(given.start, "start", givenPlace),
      to: optional(given.to, "to", givenPlace),
      return_to_start: flag(given.return_to_start, "return_to_start"),
      filter: rowFilter(given),
      search: search(given),
      ...tourRules(given),
    };
    return Plan.of(() => this.#scene.tour(request, host));
  }

  /**
   * Does now what only many queries repay, in up to about 10 s and 200 MB. Costs change only by rounding. A query
   * then takes microseconds, on open ground and on maps without costs, with up to about 10,000 teleports. Without it,
   * a long batch prepares if that repays, and single queries do only the cheaper part. A world that `progress`
   * stopped works as before.
   */
  prepare(options?: JobOptions): void {
    const [, host] = readOptions(options, "prepare", JOB_KEYWORDS, this.#around);
    withEngine(() => this.#scene.prepare(host));
  }

  /** Only the part that outlasts changes, for a game that will make them or block cells. */
  prepare_for_changes(options?: JobOptions): void {
    const [, host] = readOptions(options, "prepare_for_changes", JOB_KEYWORDS, this.#around);
    withEngine(() => this.#scene.prepareForChanges(host));
  }

  /** Whether a question may stop to prepare. A game sets it to `false`, so that no frame is late. */
  get prepares_by_itself(): boolean {
    return this.#scene.preparesByItself;
  }

  set prepares_by_itself(allowed: boolean) {
    withEngine(() => {
      this.#scene.preparesByItself = flag(allowed, "prepares_by_itself");
    });
  }

  /**
   * Gives a cell of a map another cost, with `Infinity` for a wall, and returns the one that it had. Nothing is
   * rebuilt. What was prepared lasts until a cell costs less than it ever has, so load a map with its doors open.
   */
  set_cell(at: Place, cost: number | "wall"): number {
    if (typeof cost !== "number" && cost !== "wall") refuse(cost, "cost", 'a number or "wall"');
    return withEngine(() =>
      this.#scene.setCell(givenPlace(at, "at"), cost === "wall" ? Infinity : cost, this.#around),
    );
  }

  /**
   * Switches a teleport by its number, or all with a name or a file's stem, or with an end at a place. They are
   * numbered from 0: `teleports`, `waypoints`, `stations`, `link` and `one_way_link`, less any that were dropped.
   */
  switch_teleport(which: number | Place, on: boolean): void {
    const meant = typeof which === "number" ? count(which, "which") : givenPlace(which, "which");
    const isOn = optional(on, "on", flag) ?? refuse(on, "on", "true or false");
    withEngine(() => this.#scene.switchTeleport(meant, isOn, this.#around));
  }

  /** Gives its memory back once its plans are freed too. If it is asked again, it loads itself again, with its changes. */
  free(): void {
    this.#scene.free();
  }

  #resolver(host: Host) {
    return (typed: string) => withEngine(() => this.#scene.place(typed, host));
  }

  #goals(goals: unknown, given: Fields, host: Host): FieldRequest {
    const blocked = optional(given.blocked, "blocked", givenPlaces);
    return { goals: this.#table(goals, "goals", POINTS, host), filter: rowFilter(given), blocked };
  }

  #targets(targets: unknown, host: Host & Surroundings): Table[] | undefined {
    return optional(targets, "targets", (rows) => targetTables(rows, this.#resolver(host), host.files));
  }

  #table(rows: unknown, what: string, layout: Layout, host: Host): Table | undefined {
    return rows == null ? undefined : table(rows, what, layout, this.#resolver(host));
  }
}
