// Leaflet pans and zooms the plane, and the shared painter draws it on two canvases: the ground, and the plan.

import * as L from "leaflet";
import { type Box, type Camera, Painter, type Pair, type Picture } from "../viewer";

/** In Leaflet's flat mode the latitude grows upwards, and the plane's y downwards. */
export function toLatLng([x, y]: Pair): L.LatLng {
  return L.latLng(-y, x);
}

export function toPair({ lat, lng }: L.LatLng): Pair {
  return [lng, -lat];
}

export class Chart {
  readonly map: L.Map;
  readonly #ground = document.createElement("canvas");
  readonly #plan = document.createElement("canvas");
  /** What the ground was painted from. Empty once it must be painted again. */
  #groundSources: unknown[] = [];
  #sources: unknown[] = [];
  readonly #painter = new Painter(() => this.repaint());
  #picture: ((camera: Camera) => Picture) | undefined;
  #frame = 0;
  /** What to show as soon as the chart has a size. */
  #wanted: Box | undefined;

  constructor(element: HTMLElement) {
    element.append(this.#ground, this.#plan);
    this.map = L.map(element, {
      crs: L.CRS.Simple,
      // From the limit of coordinates down to their fractions.
      minZoom: -36,
      maxZoom: 16,
      zoomSnap: 0,
      zoomDelta: 0.75,
      zoomAnimation: false,
      zoomControl: false,
      attributionControl: false,
      doubleClickZoom: false,
      trackResize: false,
      wheelDebounceTime: 15,
    }).setView([0, 0], 3);
    this.map.on("move zoom viewreset", () => this.repaint());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.repaint());
    new ResizeObserver(() => {
      this.map.invalidateSize({ animate: false });
      if (this.#wanted) this.fit(this.#wanted);
      this.repaint();
    }).observe(element);
  }

  get camera(): Camera {
    const size = this.map.getSize();
    const [x, y] = toPair(this.map.containerPointToLatLng(size.divideBy(2)));
    return { x, y, scale: 2 ** this.map.getZoom(), width: size.x, height: size.y };
  }

  /** The ground is painted again only if one of its `sources` is new. */
  show(picture: (camera: Camera) => Picture, sources: unknown[]): void {
    [this.#picture, this.#sources] = [picture, sources];
    this.#paintSoon();
  }

  fit(box: Box): void {
    this.map.invalidateSize({ animate: false });
    const { width, height } = this.camera;
    this.#wanted = width && height ? undefined : box;
    if (this.#wanted) return;
    const room = (side: number) => Math.max(side - 72, side / 2);
    const scale = Math.min(room(width) / (box.right - box.left), room(height) / (box.bottom - box.top));
    const middle = toLatLng([(box.left + box.right) / 2, (box.top + box.bottom) / 2]);
    this.map.setView(middle, Math.log2(scale), { animate: false });
  }

  repaint(): void {
    this.#groundSources = [];
    this.#paintSoon();
  }

  /** Once in the next frame, however often it is asked to. */
  #paintSoon(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      const { camera } = this;
      const picture = this.#picture?.(camera);
      if (!picture) return;
      if (this.#sources.some((source, place) => source !== this.#groundSources[place])) {
        this.#painter.paintGround(this.#ground, camera, picture);
        this.#groundSources = this.#sources;
      }
      this.#painter.paintPlan(this.#plan, camera, picture);
    });
  }
}
