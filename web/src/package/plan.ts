import type { Answer, Output } from "../engine";
import type { Leg, Point, Unlock } from "../engine/report";
import { withEngine } from "./calls";
import { type Cell, cellAt } from "./cell";
import { InputError } from "./errors";

/** A full heap ends the process, and nothing tells how much room is left in it. */
const MOST_CELLS = 2 ** 23;
const BYTES_FOR_A_CELL = 72;

/** A route or a tour, or the reason why there is none. It has the fields of the program's JSON. */
export class Plan {
  declare readonly status: "optimal" | "feasible" | "partial" | "unreachable";
  declare readonly cost: number | null;
  /** Proven: nothing costs less. Under a budget there is none. */
  declare readonly lower_bound: number | null;
  /** Under a budget, the total of the targets that are visited. */
  declare readonly score?: number;
  /** Proven: no tour within the budget scores more. */
  declare readonly score_bound?: number;
  /** For a tour, the targets' rows in the order of the visits. */
  declare readonly order?: number[];
  /** For a world's tour with groups, `any` or `budget`, the rows of the targets that it does not visit. */
  declare readonly left_out?: number[];
  /** For `nearest`, the row that won. */
  declare readonly target?: number;
  /** What cannot be reached, and why. */
  declare readonly reason?: string;
  /** Where a partial route ends. */
  declare readonly end?: Point;
  /** The walks, teleports and stays, in order. */
  declare readonly legs: Leg[];
  /** What a tour with `unlock_on_visit` unlocks, in order. */
  declare readonly unlocks: Unlock[];

  readonly #answer: Answer;
  readonly #json: string;
  #cells?: Cell[];

  private constructor(answer: Answer) {
    [this.#answer, this.#json] = [answer, answer.json()];
    const report = JSON.parse(this.#json);
    Object.assign(this, report, { legs: report.legs ?? [], unlocks: report.unlocks ?? [] });
  }

  /** @internal */
  static of(ask: () => Answer): Plan {
    return withEngine(() => new Plan(ask()));
  }

  /** Every cell that is entered, in order. The start is not among them. Read it before `free`. */
  get cells(): Cell[] {
    this.#cells ??= withEngine(() => {
      const [numbers, names] = [this.#answer.cells(), this.#answer.layerNames()];
      const length = numbers.length / 3;
      if (length > MOST_CELLS) {
        const size = `${length} cells, which would take about ${Math.ceil((BYTES_FOR_A_CELL * length) / 1e6)} MB`;
        throw new InputError(`the route has ${size}; the limit is ${MOST_CELLS}, so read its legs instead`);
      }
      const cell = (first: number) => cellAt(numbers[first], numbers[first + 1], names[numbers[first + 2]]);
      return Array.from({ length }, (_, index) => cell(3 * index));
    });
    return this.#cells;
  }

  /** What the program prints with `--json`. */
  json(): string {
    return this.#json;
  }

  /** The itinerary that the program prints. Like `csv`, `svg` and `html`, it needs a route. */
  directions(): string {
    return this.#render("directions");
  }

  /** The legs as a table. */
  csv(): string {
    return this.#render("csv");
  }

  /** A picture. */
  svg(): string {
    return this.#render("svg");
  }

  /** A page with a map to follow, which works offline. */
  html(): string {
    return this.#render("html");
  }

  /** Gives its memory back now, and not when garbage is next collected. The fields and `json` stay. */
  free(): void {
    this.#answer.free();
  }

  #render(output: Output): string {
    return withEngine(() => this.#answer.render(output));
  }
}
