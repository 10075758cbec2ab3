// The code that the planner has in common with the page that `--html` writes.

export type { Box, Pair } from "../../../crates/gridhop-formats/src/write/page/shared/boxes.js";
export {
  candidatesOf,
  checklistOf,
} from "../../../crates/gridhop-formats/src/write/page/shared/checklist.js";
export * from "../../../crates/gridhop-formats/src/write/page/shared/floors.js";
export * from "../../../crates/gridhop-formats/src/write/page/shared/follower.js";
export * from "../../../crates/gridhop-formats/src/write/page/shared/framing.js";
export * from "../../../crates/gridhop-formats/src/write/page/shared/legend.js";
export * from "../../../crates/gridhop-formats/src/write/page/shared/painter.js";
export * from "../../../crates/gridhop-formats/src/write/page/shared/progress.js";
export { rangeList } from "../../../crates/gridhop-formats/src/write/page/shared/range.js";
export type { Camera } from "../../../crates/gridhop-formats/src/write/page/shared/sheet.js";
export * from "../../../crates/gridhop-formats/src/write/page/shared/storage.js";
export * from "../../../crates/gridhop-formats/src/write/page/shared/view.js";
