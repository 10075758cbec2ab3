// The solver and the readers, for the planner page and the package alike. Call `startEngine` first.

export { Answer, type Output, ReachAnswer } from "./answer";
export type { FieldArrays, FieldMap } from "./field";
export { type Files, memoryFiles, noFiles } from "./files";
export type { Host, Progress } from "./host";
export { call, startEngine } from "./instance";
export { declaredKeywords, type Form } from "./keywords";
export { Failure, type FailureKind, type Mention, type Message, spell } from "./messages";
export type * from "./report";
export * from "./requests";
export { Scene, tourTsplib } from "./scene";
