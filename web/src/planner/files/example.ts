import { newId } from "../project/model";
import { embedded, fromBase64 } from "./embedded";
import { readPlanFile, type Work } from "./stored";

/** With no ticks, however often it is opened. */
export function example(): Work {
  const { project, answer } = readPlanFile(fromBase64(embedded("example")));
  return { project: { ...project, run: newId() }, answer };
}
