// The rings that can be dragged: a question's ends, and what is selected.

import * as L from "leaflet";
import type { Pair } from "../viewer";
import { toLatLng, toPair } from "./chart";

export interface HandleEvents {
  onStart?(): void;
  onDrag?(at: Pair): void;
  onDrop(at: Pair): void;
  onClick(): void;
}

export class Handle {
  readonly #map: L.Map;
  readonly #marker: L.Marker;
  #isHeld = false;

  constructor(map: L.Map, kind: string, title: string, events: HandleEvents) {
    const icon = L.divIcon({ className: `handle ${kind}`, iconSize: [44, 44] });
    const marker = L.marker([0, 0], { icon, title, draggable: true, keyboard: false });
    [this.#map, this.#marker] = [map, marker];
    marker.on("dragstart", () => {
      this.#isHeld = true;
      events.onStart?.();
    });
    marker.on("drag", () => events.onDrag?.(toPair(marker.getLatLng())));
    marker.on("dragend", () => {
      this.#isHeld = false;
      events.onDrop(toPair(marker.getLatLng()));
    });
    marker.on("click", events.onClick);
  }

  /** Null hides it. While it is held, it stays under the pointer. */
  place(at: Pair | null, isInFront = false): void {
    if (this.#isHeld) return;
    if (at)
      this.#marker
        .setLatLng(toLatLng(at))
        .setZIndexOffset(isInFront ? 1000 : 0)
        .addTo(this.#map);
    else this.#marker.remove();
  }
}
