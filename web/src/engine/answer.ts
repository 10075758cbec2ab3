import type { Answer as NativeAnswer, Reach as NativeReach } from "../../generated/gridhop";
import { call, Handle } from "./instance";
import { Failure } from "./messages";

export type Output = "directions" | "csv" | "svg" | "html";

/** What the engine has found. It does not outlast a trap. */
class Found<Native extends NativeAnswer | NativeReach> {
  readonly #handle: Handle<Native>;
  readonly #noun: string;

  constructor(native: Native, noun: string) {
    [this.#handle, this.#noun] = [new Handle(native), noun];
  }

  use<T>(job: (native: Native) => T): T {
    const { native } = this.#handle;
    if (native) return call({}, () => job(native));
    const words = `this ${this.#noun} was freed, or was lost when memory ran out; ask for it again`;
    throw new Failure({ kind: "invalid", parts: [words] });
  }

  /** The text of the planner's `Result`. */
  result(isSketch: boolean): string {
    return this.use((native) => native.result(isSketch));
  }

  /** By their numbers. The unnamed layer's is empty. */
  layerNames(): string[] {
    return JSON.parse(this.use((native) => native.layer_names()));
  }

  /** Gives its memory back now, and not when garbage is next collected. */
  free(): void {
    this.#handle.free();
  }
}

/** A route or a tour, or the reason why there is none. */
export class Answer extends Found<NativeAnswer> {
  constructor(native: NativeAnswer) {
    super(native, "plan");
  }

  /** The text of a `Report`. */
  json(): string {
    return this.use((native) => native.json());
  }

  render(output: Output): string {
    return this.use((native) => native.render(output));
  }

  /** x, y and the layer's number in turn. */
  cells(): Float64Array {
    return this.use((native) => native.cells());
  }
}

export class ReachAnswer extends Found<NativeReach> {
  constructor(native: NativeReach) {
    super(native, "reach");
  }

  render(output: "json" | Exclude<Output, "directions">): string {
    return this.use((native) => native.render(output));
  }

  /** `points` has x and y in turn. Only targets have `rows`. */
  columns(): { points: Float64Array; layers: Uint32Array; costs: Float64Array; rows?: Uint32Array } {
    return this.use((native) => ({
      points: native.points(),
      layers: native.layers(),
      costs: native.costs(),
      rows: native.rows(),
    }));
  }
}
