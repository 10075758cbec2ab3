// What the map shows: the plan on its ground, and the rows of all lists.

import { computed } from "@preact/signals";
import type { RowPlace } from "../project/changes";
import { rowsOf, SWITCHED_OFF } from "../project/lists";
import { isTeleport, type Kind, type Row } from "../project/model";
import { keyOf, type Position } from "../project/names";
import { onLayers, spotFinder, titleOfLayer } from "../project/spots";
import { type Extra, emptyView, type Layer, type View } from "../viewer";
import { ground, listings } from "./planning";
import { answer, project } from "./work";

/** One end of a row. */
export interface Mark extends Position {
  kind: Kind;
  place: RowPlace;
  row: Row;
  isOtherEnd: boolean;
  /** For a teleport that is switched off, or that a rule drops. */
  isOff: boolean;
}

const uses = computed(() => project.value.uses);
const question = computed(() => project.value.question);
const yUp = computed(() => project.value.options.y_up === true);

export const marks = computed(() => {
  const liveRows = new Map(ground.value?.live);
  return uses.value.flatMap((use): Mark[] => {
    const { kind, isOn, id, content } = use;
    const listing = listings.value.get(id);
    if (!isOn || kind === "queries" || (content && !listing) || question.value === "page") return [];
    const file = ground.value?.fileOfUse.get(id);
    const live = file !== undefined && isTeleport(kind) ? new Set(liveRows.get(file)) : undefined;
    return rowsOf(use, listing).flatMap(({ place, row }, number) => {
      const isOff = row.tags.includes(SWITCHED_OFF) || live?.has(number) === false;
      const mark = { x: row.x, y: row.y, layer: row.layer, kind, place, row, isOtherEnd: false, isOff };
      if (row.x2 === null || row.y2 === null) return mark;
      return [mark, { ...mark, x: row.x2, y: row.y2, layer: row.layer2, isOtherEnd: true }];
    });
  });
});

const worldLayers = computed(() => {
  const layers = new Map((ground.value?.layers ?? []).map((layer) => [keyOf(layer.name), layer]));
  for (const name of Array.from(new Set(marks.value.map(({ layer }) => layer)), titleOfLayer)) {
    const bare: Layer = { ...emptyView().layers[0], id: layers.size, name };
    if (!layers.has(keyOf(name))) layers.set(keyOf(name), bare);
  }
  return [...layers.values()];
});

export const view = computed((): View => {
  const plan = answer.value?.result.view;
  if (question.value === "page") return plan ?? emptyView();
  return { ...onLayers(plan ?? emptyView(), worldLayers.value), yUp: yUp.value };
});

/** Where a tour has a stop or knows that it leaves a target out, or where a range has a target. */
const plannedSpots = computed(() => {
  const { stops, leftOut, range } = view.value;
  if (range?.targets.length) return new Set(range.targets.map(({ at }) => String(at)));
  if (question.value !== "tour") return null;
  return new Set(
    [...stops.flatMap(({ at, exit }) => [at, exit]), ...leftOut.map(({ at }) => at)].map(String),
  );
});

export const extras = computed(() => {
  const [spotOf, planned] = [spotFinder({ layers: worldLayers.value }), plannedSpots.value];
  return marks.value.flatMap((mark): Extra | Extra[] => {
    const [at, { name }] = [spotOf(mark), mark.row];
    if (!at || (isTeleport(mark.kind) && !mark.isOff) || planned?.has(String(at))) return [];
    if (mark.isOff) return { at, name, kind: "off" };
    return { at, name, kind: planned && mark.kind === "targets" ? "idle" : "place" };
  });
});
