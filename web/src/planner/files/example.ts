import { newId } from "../project/model";
import { embedded, fromBase64 } from "./embedded";
import { unzipped, type Work, workOf } from "./stored";

/** With no ticks, however often it is opened. */
export function example(): Work {
  const { project, answer } = workOf(unzipped(fromBase64(embedded("example"))));
  return { project: { ...project, run: newId() }, answer };
}
