import type { Answer as NativeAnswer } from "../../generated/gridhop";
import { call, Handle } from "./instance";
import { Failure } from "./messages";

export type Output = "directions" | "csv" | "svg" | "html";

/** A route or a tour, or the reason why there is none. It does not outlast a trap. */
export class Answer {
  readonly #handle: Handle<NativeAnswer>;

  constructor(native: NativeAnswer) {
    this.#handle = new Handle(native);
  }

  use<T>(job: (native: NativeAnswer) => T): T {
    const { native } = this.#handle;
    if (native) return call({}, () => job(native));
    const words = "this plan was freed, or was lost when memory ran out; ask for it again";
    throw new Failure({ kind: "invalid", parts: [words] });
  }

  /** The text of a `Report`. */
  json(): string {
    return this.use((native) => native.json());
  }

  render(output: Output): string {
    return this.use((native) => native.render(output));
  }

  /** Gives its memory back now, and not when garbage is next collected. */
  free(): void {
    this.#handle.free();
  }
}
