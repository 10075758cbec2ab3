// Has each list read once, and again only when something that bears on it has changed.

import { readingOptions } from "../project/hints";
import type { Listing, Listings } from "../project/lists";
import { isList, type ListKind, type NamedBytes, type Project, type Use, usesOf } from "../project/model";
import { fileAndPart } from "../project/names";
import { reader } from "../solver/client";
import type { ListRequest } from "../solver/tasks";

export function listRequest(project: Project, use: Use, kind: ListKind): ListRequest {
  const file = fileAndPart(use);
  const holds_links = usesOf(project, "teleports").some((links) => fileAndPart(links) === file);
  return { file, kind, settings: readingOptions(project.options), holds_links };
}

/** For each file, the last listing of each sheet and kind. */
const known = new WeakMap<Uint8Array, Map<string, { key: string; listing: Listing }>>();

export async function listingOf(file: NamedBytes, request: ListRequest): Promise<Listing> {
  const [role, key] = [`${request.kind} ${request.file}`, JSON.stringify(request)];
  const earlier = known.get(file.bytes)?.get(role);
  if (earlier?.key === key) return earlier.listing;
  const { value, warnings } = await reader().run("list", file, request);
  const listing = { ...value, warnings };
  known.set(file.bytes, (known.get(file.bytes) ?? new Map()).set(role, { key, listing }));
  return listing;
}

let last: Listings = new Map();

/** The very same map as before, if nothing has changed. */
export async function listingsOf(project: Project, uses: Use[]): Promise<Listings> {
  const reads = uses.flatMap((use) => {
    const { id, kind, name, content } = use;
    const bytes = project.contents.get(content ?? "");
    if (!bytes || !isList(kind)) return [];
    return listingOf({ name, bytes }, listRequest(project, use, kind)).then(
      (listing) => [id, listing] as const,
    );
  });
  const listings = await Promise.all(reads);
  if (listings.length !== last.size || listings.some(([id, listing]) => last.get(id) !== listing))
    last = new Map(listings);
  return last;
}
