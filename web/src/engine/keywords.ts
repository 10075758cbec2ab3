import { keywords } from "../../generated/gridhop";
import { call } from "./instance";

export type Form = "flag" | "number" | "number or text" | "text" | "texts" | "file" | "files";

/** The settings of a world and the rules of a tour, each with the form that it takes. */
export function declaredKeywords(): Record<"world" | "tour", Record<string, Form>> {
  return JSON.parse(call({}, keywords));
}
