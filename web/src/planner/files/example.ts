// The isles of examples/isles, as the README asks about them.

import isles from "../../../../examples/isles/isles.txt";
import places from "../../../../examples/isles/places.csv";
import portals from "../../../../examples/isles/portals.csv";
import relics from "../../../../examples/isles/relics.csv";
import shrines from "../../../../examples/isles/shrines.csv";
import { addFile } from "../project/changes";
import { emptyProject, type Kind, newUse, type Project } from "../project/model";

const FILES: [Kind, string, string][] = [
  ["targets", "relics.csv", relics],
  ["teleports", "portals.csv", portals],
  ["waypoints", "shrines.csv", shrines],
  ["places", "places.csv", places],
  ["map", "isles.txt", isles],
];

export function exampleProject(): Project {
  const options = { moves: "octile", from: "Harbour", return: true, unlock_on_visit: true };
  return FILES.reduce<Project>(
    (project, [kind, name, text]) =>
      addFile(project, newUse(kind, name, null), new TextEncoder().encode(text)),
    { ...emptyProject(), isExample: true, options },
  );
}
