import type { Files } from "./files";
import type { Message } from "./messages";

/** How far a job is: `done` of `total` rows of costs, and then a tour's best cost and its bound. */
export interface Progress {
  done: number;
  total: number;
  cost: number | null;
  lower_bound: number | null;
  /** Under a budget there is no `lower_bound`, but the best score and its bound. */
  score: number | null;
  score_bound: number | null;
  /** While any job prepares, the share of that which is done, from 0 to 1. */
  prepared: number | null;
}

/** What a caller lends to a call. If a callback throws, the call stops and throws the same. */
export interface Host {
  files?: Files;
  warn?(warning: Message): void;
  /** Called about twenty times a second. `true` stops the job, and a tour then gives its best so far. */
  progress?(progress: Progress): unknown;
}
