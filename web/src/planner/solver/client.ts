// The page's end of a worker.

import { type Remote, wrap } from "comlink";
import { Failure, type Message, OUT_OF_MEMORY } from "../../engine/messages";
import { embedded } from "../files/embedded";
import type { News, Tasks } from "./tasks";
import type { Outcome, Run } from "./worker";

/** The first worker compiles it for all. */
let compiled: Promise<unknown> | undefined;
const workerAddress = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));

export function messageOf(error: unknown): Message {
  if (error instanceof Failure) return error.detail;
  const words = error instanceof Error ? error.message : String(error);
  if (!/out of memory|allocation fail|invalid (string|array)/i.test(words))
    return { kind: "invalid", parts: [words] };
  return OUT_OF_MEMORY;
}

export class Solver {
  /** The key of the world that it holds. */
  world = "";
  onNews: (news: News) => void = () => {};
  readonly #worker = new Worker(workerAddress);
  readonly #run: Remote<Run> = wrap(this.#worker);
  #warnings: Message[] = [];
  /** Tasks go one at a time, so that each warning belongs to one. */
  #queue: Promise<unknown>;
  #fail: (failure: Failure) => void = () => {};
  #end: Failure | undefined;

  constructor() {
    this.#worker.addEventListener("message", ({ data: { news } }: MessageEvent<{ news?: News }>) => {
      if (!news || this.#end) return;
      if ("warning" in news) this.#warnings.push(news.warning);
      this.onNews(news);
    });
    this.#worker.addEventListener("error", ({ message }) => {
      this.#close({ kind: "bug", parts: [`the solver stopped: ${message || "it could not be started"}`] });
    });
    const started = (compiled ?? Promise.resolve(embedded("solver"))).then((solver) =>
      this.#attempt("start", [solver]),
    );
    compiled ??= started;
    this.#queue = started.catch((error) =>
      this.#close({ kind: "bug", parts: ["the solver cannot start: ", ...messageOf(error).parts] }),
    );
  }

  get isAlive(): boolean {
    return !this.#end;
  }

  run<T extends keyof Tasks>(
    task: T,
    ...parameters: Parameters<Tasks[T]>
  ): Promise<{ value: ReturnType<Tasks[T]>; warnings: Message[] }> {
    const outcome = this.#queue.then(async () => {
      this.#warnings = [];
      return {
        value: (await this.#attempt(task, parameters)) as ReturnType<Tasks[T]>,
        warnings: this.#warnings,
      };
    });
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  /** For good. A busy worker hears nothing, and memory that it shares needs headers that a file lacks. */
  stop(): void {
    this.#close({ kind: "stopped", parts: ["stopped before there was an answer"] });
  }

  async #attempt(task: keyof Tasks, parameters: unknown[]): Promise<unknown> {
    if (this.#end) throw this.#end;
    const outcome = await new Promise<Outcome>((resolve, reject) => {
      this.#fail = reject;
      this.#run(task, ...parameters).then(resolve, reject);
    });
    if ("failure" in outcome) throw new Failure(outcome.failure);
    return outcome.value;
  }

  #close(detail: Failure["detail"]): void {
    this.#worker.terminate();
    this.#end ??= new Failure(detail);
    this.#fail(this.#end);
  }
}

/** Gives the same solver each time, until that one is stopped. */
function lasting(): () => Solver {
  let solver: Solver | undefined;
  return () => {
    if (!solver?.isAlive) solver = new Solver();
    return solver;
  };
}

/** For files, the ground and single routes, which should never wait for a search. */
export const reader = lasting();
export const searcher = lasting();

let warmer: Solver | undefined;

/** Once, when files come in and a large question is likely to follow. */
export function warmUp(): void {
  if (warmer) return;
  searcher();
  warmer = new Solver();
  warmer.run("warmUp").then(stopWarmingUp, stopWarmingUp);
}

export function stopWarmingUp(): void {
  warmer?.stop();
}
