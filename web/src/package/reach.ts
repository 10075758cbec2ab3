import type { ReachAnswer } from "../engine";
import { withEngine } from "./calls";
import { type Cell, cellAt } from "./cell";

/** Cells or targets, cheapest first. It yields each place with its cost. */
export class Reach {
  /** x and y in turn. */
  readonly points: Float64Array;
  readonly costs: Float64Array;
  /** For targets, their rows. */
  readonly rows: number[] | null;
  readonly length: number;

  readonly #answer: ReachAnswer;
  readonly #layerNumbers: Uint32Array;
  readonly #layerNames: string[];
  #layers?: (string | null)[];

  private constructor(answer: ReachAnswer) {
    const { points, layers, costs, rows } = answer.columns();
    [this.#answer, this.#layerNumbers, this.#layerNames] = [answer, layers, answer.layerNames()];
    [this.points, this.costs, this.rows, this.length] = [
      points,
      costs,
      rows ? [...rows] : null,
      costs.length,
    ];
  }

  /** @internal */
  static of(ask: () => ReachAnswer): Reach {
    return withEngine(() => new Reach(ask()));
  }

  /** Each one's layer, or `null` for the unnamed one. */
  get layers(): (string | null)[] {
    this.#layers ??= Array.from(this.#layerNumbers, (layer) => this.#layerNames[layer] || null);
    return this.#layers;
  }

  *[Symbol.iterator](): IterableIterator<[place: Cell, cost: number]> {
    const { points, layers, costs } = this;
    for (const [index, cost] of costs.entries()) {
      yield [cellAt(points[2 * index], points[2 * index + 1], layers[index]), cost];
    }
  }

  /** What the program prints with `--json`. */
  json(): string {
    return withEngine(() => this.#answer.render("json"));
  }

  /** What the program prints. */
  csv(): string {
    return withEngine(() => this.#answer.render("csv"));
  }

  /** A picture, shaded by cost. */
  svg(): string {
    return withEngine(() => this.#answer.render("svg"));
  }

  /** A page with that picture as a map, which works offline. */
  html(): string {
    return withEngine(() => this.#answer.render("html"));
  }

  /** Gives its memory back now, and not when garbage is next collected. The fields stay. */
  free(): void {
    this.#answer.free();
  }
}
