import { expose } from "comlink";
import { Failure } from "../../engine/index";
import { type Tasks, tasks } from "./tasks";

export type Outcome = { value: unknown } | { failure: Failure["detail"] };

/** An error's own fields do not survive the way out of a worker, so a failure goes as a value. */
async function run(task: keyof Tasks, ...parameters: unknown[]): Promise<Outcome> {
  try {
    return { value: await Reflect.apply(tasks[task], null, parameters) };
  } catch (error) {
    if (error instanceof Failure) return { failure: error.detail };
    throw error;
  }
}

export type Run = typeof run;

expose(run);
