// A picture of the game's map, placed by two known points.

import type { Backdrop } from "../project/model";
import type { Camera, Pair } from "../viewer";

/** On each axis, the ground is `origin + scale * pixel`. */
export interface Placement {
  origin: Pair;
  scale: Pair;
}

/**
 * Points that lie nearly in a row or a column say too little about that axis, so it takes the other's scale,
 * and its direction from `isYUp`. Null if the two points are one.
 */
export function placementOf([first, second]: Backdrop["anchors"], isYUp: boolean): Placement | null {
  const [pixels, ground] = (["pixel", "ground"] as const).map((key) =>
    [0, 1].map((axis) => second[key][axis] - first[key][axis]),
  );
  const longer = Number(Math.abs(pixels[1]) > Math.abs(pixels[0]));
  const scale = [0, 1].map((axis) =>
    5 * Math.abs(pixels[axis]) >= Math.abs(pixels[longer])
      ? ground[axis] / pixels[axis]
      : Math.abs(ground[longer] / pixels[longer]) * (axis === 1 && isYUp ? -1 : 1),
  ) as Pair;
  if (!scale.every((step) => Number.isFinite(step) && step !== 0)) return null;
  return {
    scale,
    origin: [0, 1].map((axis) => first.ground[axis] - scale[axis] * first.pixel[axis]) as Pair,
  };
}

const images = new WeakMap<Uint8Array, ImageBitmap | null>();

export function decodePicture(bytes: Uint8Array): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([bytes as BlobPart]));
}

/** Null until it is decoded, when `onLoad` is called. */
export function imageOf(bytes: Uint8Array, onLoad: () => void): ImageBitmap | null {
  if (!images.has(bytes)) {
    images.set(bytes, null);
    void decodePicture(bytes).then(
      (image) => images.set(bytes, image) && onLoad(),
      () => {},
    );
  }
  return images.get(bytes) ?? null;
}

/** `corners` are those of its first and its last pixel, in the plane. */
export function paintBackdrop(
  pen: CanvasRenderingContext2D,
  { x, y, scale, width, height }: Camera,
  image: ImageBitmap,
  [first, last]: [Pair, Pair],
): void {
  pen.save();
  pen.globalAlpha = 0.7;
  pen.translate((first[0] - x) * scale + width / 2, (first[1] - y) * scale + height / 2);
  pen.scale(((last[0] - first[0]) * scale) / image.width, ((last[1] - first[1]) * scale) / image.height);
  pen.drawImage(image, 0, 0);
  pen.restore();
}
