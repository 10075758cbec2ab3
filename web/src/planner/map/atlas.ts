// Makes the chart follow the state, and turns what is done on it into changes.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { setOption } from "../project/changes";
import { type Position, typedPlace } from "../project/names";
import { positionOf, spotFinder } from "../project/spots";
import { chosen, progress } from "../state/following";
import { isAnswerCurrent, isReading } from "../state/planning";
import { type End, locate, moveSelected, point, selected, selectedMarks, typedEnd } from "../state/pointing";
import { search } from "../state/search";
import { extras, marks, view } from "../state/shown";
import { beginDrag, change, isDragging, overviews, project } from "../state/work";
import {
  arrange,
  boxOfAll,
  boxOfRow,
  type Camera,
  type Floors,
  fromPlane,
  layerOfRow,
  type Pair,
  toPlane,
} from "../viewer";
import { imageOf, paintBackdrop, placementOf } from "./backdrop";
import { Chart, toLatLng, toPair } from "./chart";
import { Handle } from "./handles";

export const floor = signal<number | "all">("all");

/** How near a click must be to mean a mark, in pixels. */
const REACH = 18;

export class Atlas {
  readonly chart: Chart;
  #frozen: Floors | undefined;
  readonly #spotOf = computed(() => spotFinder(view.value));

  /** Floors stay where they are during a drag, or they would slide away under the pointer. */
  readonly #floors = computed(() => {
    const { width, height } = this.chart.camera;
    const shown = floor.value !== "all" && floor.value < view.value.layers.length ? floor.value : "all";
    if (!isDragging.value || !this.#frozen)
      this.#frozen = arrange(view.value, shown, width / height || 1, extras.value);
    return this.#frozen;
  });

  constructor(element: HTMLElement) {
    this.chart = new Chart(element);
    this.#paint();
    this.#frame();
    this.#addHandles();
    this.chart.map.on("click", ({ latlng }) => this.#pointAt(toPair(latlng)));
    element.addEventListener("keydown", (event) => {
      if (event.key === "0") this.showAll();
      if (event.key !== "Enter") return;
      const { x, y } = this.chart.camera;
      this.#pointAt([x, y]);
      event.preventDefault();
    });
  }

  showAll(): void {
    this.showFloor("all");
  }

  showFloor(shown: number | "all"): void {
    floor.value = shown;
    this.chart.fit(boxOfAll(view.value, this.#floors.value));
  }

  #inPlane(position: Position | null | undefined): Pair | null {
    const spot = position && this.#spotOf.value(position);
    return spot ? toPlane(this.#floors.value, spot) : null;
  }

  /** Whole numbers, unless the user zooms in on a world that allows fractions. */
  #positionAt(at: Pair): Position {
    const { x, y, layer } = positionOf(view.value, fromPlane(this.#floors.value, at));
    const isFree = project.value.options.moves === "straight";
    const digits = isFree ? Math.max(Math.floor(Math.log10(this.chart.camera.scale)), 0) : 0;
    return { x: Number(x.toFixed(digits)) + 0, y: Number(y.toFixed(digits)) + 0, layer };
  }

  #pointAt(at: Pair): void {
    const stops = view.value.stops.map((stop) => positionOf(view.value, stop.at));
    let [nearest, reach] = [this.#positionAt(at), REACH / this.chart.camera.scale];
    for (const { x, y, layer } of [...marks.value, ...stops]) {
      const there = this.#inPlane({ x, y, layer });
      const gap = there ? Math.hypot(there[0] - at[0], there[1] - at[1]) : Infinity;
      if (gap < reach) [nearest, reach] = [{ x, y, layer }, gap];
    }
    this.#select(nearest);
  }

  #select(position: Position): void {
    const spot = String(this.#spotOf.value(position));
    const stop = view.value.stops.find(({ at }) => String(at) === spot);
    if (stop) chosen.value = { row: stop.afterLegs, wantsFrame: false };
    if (project.value.question !== "page") point(position);
  }

  #paint(): void {
    effect(() => {
      const picture = {
        view: view.value,
        floors: this.#floors.value,
        ticks: progress.value.ticks,
        chosen: chosen.value.row,
        extras: extras.value,
      };
      const ofGround = [picture.floors, project.value.backdrops, ...picture.view.layers];
      this.chart.show(
        (camera) => ({ ...picture, underlay: (pen) => this.#paintBackdrops(pen, camera) }),
        ofGround,
      );
    });
  }

  #paintBackdrops(pen: CanvasRenderingContext2D, camera: Camera): void {
    const { backdrops, contents } = project.value;
    for (const { content, anchors, layer } of backdrops) {
      const [bytes, placement] = [contents.get(content), placementOf(anchors, view.value.yUp)];
      const image = bytes && imageOf(bytes, () => this.chart.repaint());
      if (!image || !placement) continue;
      const { origin, scale } = placement;
      const [first, last] = [0, 1].map((share) =>
        this.#inPlane({
          x: origin[0] + share * scale[0] * image.width,
          y: origin[1] + share * scale[1] * image.height,
          layer,
        }),
      );
      if (first && last) paintBackdrop(pen, camera, image, [first, last]);
    }
  }

  #frame(): void {
    // An overview is shown again as the ground and then the plan come in.
    let settled = -1;
    effect(() => {
      const isComplete = !isReading.value && (isAnswerCurrent.value || !search.value);
      void view.value;
      if (overviews.value === settled) return;
      if (isComplete) settled = overviews.value;
      untracked(() => (chosen.value.row === null ? this.showAll() : this.#showRow(chosen.value.row)));
    });
    this.chart.map.on("dragstart", () => {
      settled = overviews.value;
    });
    effect(() => {
      const { row, wantsFrame } = chosen.value;
      if (row !== null && wantsFrame) untracked(() => this.#showRow(row));
    });
    effect(() => {
      const position = selected.value;
      if (position) untracked(() => this.#bringIntoSight(position));
    });
  }

  #showRow(row: number): void {
    if (floor.value !== "all") floor.value = layerOfRow(view.value, row);
    this.chart.fit(boxOfRow(view.value, this.#floors.value, row));
  }

  #bringIntoSight(position: Position): void {
    if (!this.#inPlane(position)) floor.value = this.#spotOf.value(position)?.[2] ?? "all";
    const at = this.#inPlane(position);
    if (at) this.chart.map.panInside(toLatLng(at), { padding: [12, 12], animate: false });
  }

  #addHandles(): void {
    const { map } = this.chart;
    const selection = new Handle(map, "selected", "Drag to move", {
      onDrop: (at) => moveSelected(this.#positionAt(at)),
      onClick: () => {},
    });
    effect(() => selection.place(this.#inPlane(selected.value), selectedMarks.value.length > 0));
    this.#addEnd("from", "Drag to move the start");
    this.#addEnd("to", "Drag to move the end");
  }

  /** A route follows the drag. A tour waits for the drop. */
  #addEnd(end: End, title: string): void {
    const position = computed(() => locate(typedEnd(project.value, end)));
    const move = (at: Pair) => change((old) => setOption(old, end, typedPlace(this.#positionAt(at))));
    const handle = new Handle(this.chart.map, end, title, {
      onStart: beginDrag,
      onDrag: (at) => project.value.question === "tour" || move(at),
      onDrop: (at) =>
        batch(() => {
          move(at);
          isDragging.value = false;
        }),
      onClick: () => position.value && this.#select(position.value),
    });
    effect(() => handle.place(this.#inPlane(position.value)));
  }
}
