import { declaredKeywords, type Host, Scene, type Table } from "../engine";
import { readOptions, type Surroundings, withEngine } from "./calls";
import { fileName } from "./disk";
import type {
  FilterOptions,
  JobOptions,
  Place,
  Points,
  Query,
  RouteOptions,
  Rows,
  Target,
  TourOptions,
  WorldOptions,
} from "./options";
import { Plan } from "./plan";
import { givenPlace, givenPlaces, type Layout, POINTS, QUERIES, table, targetTables } from "./rows";
import {
  FILTER_KEYWORDS,
  JOB_KEYWORDS,
  rowFilter,
  SEARCH_KEYWORDS,
  search,
  tourRules,
  worldRequest,
} from "./settings";
import { flag, optional } from "./values";

const TOUR_KEYWORDS = ["start", "to", "return_to_start", ...FILTER_KEYWORDS, ...SEARCH_KEYWORDS];

/**
 * A movement rule, teleports and walls, indexed once for any number of questions. Bad input throws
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
    const [given, host] = readOptions(options, "route", ["via"], this.#around);
    const via = optional(given.via, "via", givenPlaces);
    return Plan.of(() =>
      this.#scene.route({ start: givenPlace(start, "start"), to: givenPlace(to, "to"), via }, host),
    );
  }

  /** The fastest route to whichever row is cheapest to reach, in one search. `Plan.target` is that row. */
  nearest(start: Place, goals?: Points | null, options?: FilterOptions): Plan {
    const [given, host] = readOptions(options, "nearest", FILTER_KEYWORDS, this.#around);
    const request = {
      start: givenPlace(start, "start"),
      goals: this.#table(goals, "goals", POINTS, host),
      filter: rowFilter(given),
    };
    return Plan.of(() => this.#scene.nearest(request, host));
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
      targets: optional(targets, "targets", (rows) => targetTables(rows, this.#resolver(host), host.files)),
      start: optional(given.start, "start", givenPlace),
      to: optional(given.to, "to", givenPlace),
      return_to_start: flag(given.return_to_start, "return_to_start"),
      filter: rowFilter(given),
      search: search(given),
      ...tourRules(given),
    };
    return Plan.of(() => this.#scene.tour(request, host));
  }

  /** Does now what only many queries repay. Otherwise that happens once they have. */
  prepare(): void {
    withEngine(() => this.#scene.prepare());
  }

  /** Gives its memory back once its plans are freed too. If it is asked again, it loads itself again. */
  free(): void {
    this.#scene.free();
  }

  #resolver(host: Host) {
    return (typed: string) => withEngine(() => this.#scene.place(typed, host));
  }

  #table(rows: unknown, what: string, layout: Layout, host: Host): Table | undefined {
    return rows == null ? undefined : table(rows, what, layout, this.#resolver(host));
  }
}
