// Has each list read once, and again only when something that bears on it has changed.

import { readingOptions } from "../project/hints";
import type { Listing, Listings } from "../project/lists";
import { isList, type ListKind, type Project, type Use, usesOf } from "../project/model";
import { fileAndPart } from "../project/names";
import { reader } from "../solver/client";
import type { ListRequest } from "../solver/tasks";

export function listRequest(project: Project, use: Use, kind: ListKind): ListRequest {
  const file = fileAndPart(use);
  const holds_links = usesOf(project, "teleports").some((links) => fileAndPart(links) === file);
  return { file, kind, settings: readingOptions(project.options), holds_links };
}

let known = new Map<string, Listing>();
let last: Listings = new Map();

/** The very same map as before, if nothing has changed. */
export async function listingsOf(project: Project, uses: Use[]): Promise<Listings> {
  const [wanted, listings] = [new Map<string, Listing>(), new Map<string, Listing>()];
  for (const use of uses) {
    const bytes = project.contents.get(use.content ?? "");
    if (!bytes || !isList(use.kind)) continue;
    const request = listRequest(project, use, use.kind);
    const key = JSON.stringify([use.content, request]);
    if (!known.has(key)) {
      const { value, warnings } = await reader().run("list", { name: use.name, bytes }, request);
      known.set(key, { ...value, warnings });
    }
    wanted.set(key, known.get(key) as Listing);
    listings.set(use.id, known.get(key) as Listing);
  }
  known = wanted;
  if (listings.size !== last.size || [...listings].some(([id, listing]) => last.get(id) !== listing))
    last = listings;
  return last;
}
