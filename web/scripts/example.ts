// The planner's first screen: the README's tour of examples/isles, planned now and saved as a plan file.

import { readFileSync } from "node:fs";
import { planFile } from "../src/planner/files/stored";
import { answerOf } from "../src/planner/project/answer";
import { jobOf } from "../src/planner/project/job";
import type { Listing } from "../src/planner/project/lists";
import { emptyProject, isList, type Kind, newUse, type Project } from "../src/planner/project/model";
import { tasks } from "../src/planner/solver/tasks";
import { digestOf } from "../src/planner/viewer";

const FILES: [Kind, string][] = [
  ["targets", "relics.csv"],
  ["teleports", "portals.csv"],
  ["waypoints", "shrines.csv"],
  ["places", "places.csv"],
  ["map", "isles.txt"],
];

function read(name: string): Uint8Array {
  return readFileSync(new URL(`../../examples/isles/${name}`, import.meta.url));
}

/** The same in every build, unless the bytes differ. */
function idOf(name: string): string {
  return digestOf(String(read(name)));
}

export async function examplePlan(solver: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const project: Project = {
    ...emptyProject(),
    run: "example",
    isExample: true,
    uses: FILES.map(([kind, name]) => ({ ...newUse(kind, name, idOf(name)), id: name })),
    contents: new Map(FILES.map(([, name]) => [idOf(name), read(name)])),
    options: { moves: "octile", from: "Harbour", return: true, unlock_on_visit: true },
  };
  // The tasks tell a page of their progress, and here there is none.
  Object.assign(globalThis, { postMessage: () => {} });
  await tasks.start(new WebAssembly.Module(solver));
  const listings = new Map<string, Listing>();
  for (const [kind, name] of FILES) {
    if (!isList(kind)) continue;
    const listing = tasks.list(
      { name, bytes: read(name) },
      { file: name, kind, settings: {}, holds_links: false },
    );
    listings.set(name, { ...listing, warnings: [] });
  }
  const { key, world, question } = jobOf(project, listings);
  tasks.load(world);
  return planFile({ project, answer: answerOf(key, tasks.ask(question, false)) }, []);
}
