// Between a view's spots, which number their floors, and positions, which name them.

import type { Layer, Spot, View } from "../viewer";
import { keyOf, type Position, typedPlace } from "./names";

const UNNAMED = "unnamed layer";

export function titleOfLayer(layer: string): string {
  return layer.trim() || UNNAMED;
}

export function positionOf({ layers }: Pick<View, "layers">, [x, y, floor]: Spot): Position {
  const title = layers[floor]?.name ?? UNNAMED;
  return { x, y, layer: title === UNNAMED ? "" : title };
}

/** Null for a floor that the view lacks. */
export function spotFinder({ layers }: Pick<View, "layers">): (position: Position) => Spot | null {
  const floors = new Map(layers.map(({ name }, floor) => [keyOf(name), floor]));
  const known = new Map<string, number | undefined>();
  return ({ x, y, layer }) => {
    if (!known.has(layer)) known.set(layer, floors.get(keyOf(titleOfLayer(layer))));
    const floor = known.get(layer);
    return floor === undefined ? null : [x, y, floor];
  };
}

export function typedSpot(view: View, spot: Spot): string {
  return typedPlace(positionOf(view, spot));
}

/** Each worker numbers floors as it meets them, so a plan is moved onto the page's own by their names. */
export function onLayers(view: View, known: Layer[]): View {
  const keys = known.map(({ name }) => keyOf(name));
  const layers = [...known, ...view.layers.filter(({ name }) => !keys.includes(keyOf(name)))];
  const floors = view.layers.map(({ name }) =>
    layers.findIndex((layer) => keyOf(layer.name) === keyOf(name)),
  );
  if (floors.every((floor, old) => floor === old)) return { ...view, layers };
  const { missed, range } = view;
  const moved = ([x, y, floor]: Spot): Spot => [x, y, floors[floor]];
  return {
    ...view,
    layers,
    legs: view.legs.map((leg) => ({ ...leg, points: leg.points.map(moved) })),
    stops: view.stops.map((stop) => ({ ...stop, at: moved(stop.at), exit: moved(stop.exit) })),
    unlocks: view.unlocks.map(([at, ...rest]) => [moved(at), ...rest]),
    leftOut: view.leftOut.map((target) => ({ ...target, at: target.at && moved(target.at) })),
    missed: missed && { ...missed, at: moved(missed.at) },
    range: range && {
      ...range,
      patches: range.patches.map(([floor, cells]) => [floors[floor], cells]),
      targets: range.targets.map((target) => ({ ...target, at: moved(target.at) })),
    },
  };
}
