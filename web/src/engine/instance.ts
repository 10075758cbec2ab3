// The one instance of the WebAssembly. A trap leaves its memory in any state, so a new one takes its place.

import { __wbg_reset_state, initSync, type NativeHost, take_panic } from "../../generated/gridhop";
import { noFiles } from "./files";
import type { Host } from "./host";
import { Failure, OUT_OF_MEMORY } from "./messages";

let generation = 0;
/** A callback may call again, and then the instance must last until the outermost call has ended. */
let depth = 0;
let trap: Failure | undefined;
const afterCalls: (() => void)[] = [];

export function startEngine(module: WebAssembly.Module): void {
  initSync({ module });
}

function panicMessage(): string | undefined {
  try {
    return take_panic();
  } catch {
    return undefined;
  }
}

function failureOfTrap(thrown: unknown): Failure {
  const words = panicMessage() ?? String(thrown);
  // A failed allocation aborts without a panic. The others are the words of JavaScript engines and of `Vec`.
  const isOfMemory =
    /^RuntimeError: unreachable|out of memory|allocation|string longer|string length|capacity overflow/i;
  return isOfMemory.test(words)
    ? new Failure(OUT_OF_MEMORY)
    : new Failure({ kind: "bug", parts: [`gridhop has a bug; please report it: ${words}`] });
}

/** No exception may pass through Rust, which would not unwind. So they are put in `raised`. */
function nativeHost({ files = noFiles, warn, progress }: Host, raised: unknown[]): NativeHost {
  const ofFile = <T>(ask: () => T): T => {
    try {
      return ask();
    } catch (error) {
      throw error instanceof Error ? error.message : String(error);
    }
  };
  const wantsStop = (callback: () => unknown): boolean => {
    let answer: unknown;
    try {
      if (raised.length === 0) answer = callback();
    } catch (error) {
      raised.push(error);
    }
    // The callback's own call has ruined the instance, so there is nothing left to unwind.
    if (trap) throw trap;
    return answer === true || raised.length > 0;
  };
  return {
    isFile: (name) => ofFile(() => files.isFile(name)),
    read: (name) => ofFile(() => files.read(name)),
    warn: (json) => void wantsStop(() => warn?.(JSON.parse(json))),
    progress: (json) => wantsStop(() => progress?.(JSON.parse(json))),
  };
}

/** Every use of the WebAssembly goes through here. `job` should do nothing else: what it throws is a trap. */
export function call<T>(host: Host, job: (host: NativeHost) => T): T {
  if (trap) throw trap;
  const raised: unknown[] = [];
  depth += 1;
  try {
    const result = job(nativeHost(host, raised));
    if (raised.length === 0) return result;
  } catch (thrown) {
    if (typeof thrown === "string") raised.push(new Failure(JSON.parse(thrown)));
    else {
      trap ??= failureOfTrap(thrown);
      raised.push(trap);
    }
  } finally {
    depth -= 1;
    if (depth === 0) settle();
  }
  throw raised[0];
}

function settle(): void {
  if (trap) {
    trap = undefined;
    generation += 1;
    __wbg_reset_state();
  }
  for (const deferred of afterCalls.splice(0)) deferred();
}

/** An object in the instance's memory, which is gone once it is freed or there was a trap. */
export class Handle<T extends { free(): void }> {
  #native: T | undefined;
  readonly #generation = generation;

  constructor(native: T) {
    this.#native = native;
  }

  get native(): T | undefined {
    return this.#generation === generation ? this.#native : undefined;
  }

  free(): void {
    if (depth > 0) {
      afterCalls.push(() => this.free());
      return;
    }
    this.native?.free();
    this.#native = undefined;
  }
}
