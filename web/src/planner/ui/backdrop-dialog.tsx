// Places a picture of the game's map by two points whose coordinates are known.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { decodePicture, placementOf } from "../map/backdrop";
import { setBackdrop, setOption } from "../project/changes";
import type { Backdrop, NamedBytes } from "../project/model";
import { locate } from "../state/pointing";
import { change, project } from "../state/work";
import type { Pair } from "../viewer";
import { Dialog } from "./dialog";
import { TextField } from "./fields";
import { Notice } from "./notice";
import { PlaceField } from "./place-field";
import { useOutcome } from "./use-outcome";

interface BackdropDialogProps {
  file: NamedBytes;
  earlier?: Backdrop;
  children?: JSX.Element;
  onClose(): void;
}

export function BackdropDialog({ file, earlier, children, onClose }: BackdropDialogProps): JSX.Element {
  const { value: image, messages } = useOutcome("", async () => ({
    value: await decodePicture(file.bytes),
    warnings: [],
  }));
  const [pixels, setPixels] = useState(earlier?.anchors.map(({ pixel }) => String(pixel)));
  const floor = earlier?.layer ? `@${earlier.layer}` : "";
  const [places, setPlaces] = useState(earlier?.anchors.map(({ ground }) => ground + floor) ?? ["", ""]);
  const [turn, setTurn] = useState(0);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!image || !canvas.current) return;
    const shrink = Math.min(1200 / Math.max(image.width, image.height), 1);
    const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * shrink));
    Object.assign(canvas.current, { width, height }).getContext("2d")?.drawImage(image, 0, 0, width, height);
  }, [image]);

  const typedPixels = pixels ?? ["0,0", `${image?.width ?? 0},${image?.height ?? 0}`];
  const [spots, grounds] = [typedPixels.map(locate), places.map(locate)];
  const anchorOf = (point: number) => {
    const [pixel, ground] = [spots[point], grounds[point]].map(
      (at): Pair => [at?.x ?? Number.NaN, at?.y ?? Number.NaN],
    );
    return { pixel, ground };
  };
  const anchors: Backdrop["anchors"] = [anchorOf(0), anchorOf(1)];
  const isComplete = [...spots, ...grounds].every(Boolean);
  const placement = image && isComplete && placementOf(anchors, project.value.options.y_up === true);
  const place = () => {
    const picture = { ...file, anchors, layer: grounds[0]?.layer ?? "" };
    // Otherwise the picture would be upside down.
    const isYUp = !!placement && placement.scale[1] < 0;
    change((old) => setOption(setBackdrop(old, earlier?.layer ?? picture.layer, picture), "y_up", isYUp));
    onClose();
  };
  const pointAt = ({ currentTarget, offsetX, offsetY }: MouseEvent & { currentTarget: HTMLElement }) => {
    const across = (image?.width ?? 0) / currentTarget.clientWidth;
    setPixels(typedPixels.with(turn, `${Math.round(offsetX * across)},${Math.round(offsetY * across)}`));
    setTurn(1 - turn);
  };
  return (
    <Dialog title={file.name} action="Place it" onAct={!!placement && place} onCancel={onClose}>
      {children}
      {messages.map((message) => (
        <Notice message={message} />
      ))}
      <p>
        Click two spots far apart, and say where each is in the game. The next click sets point {turn + 1}.
      </p>
      <div class="picture" hidden={!image}>
        <canvas ref={canvas} onClick={pointAt} />
        {spots.map(
          (at, point) =>
            at &&
            image && (
              <b style={{ left: `${(100 * at.x) / image.width}%`, top: `${(100 * at.y) / image.height}%` }}>
                {point + 1}
              </b>
            ),
        )}
      </div>
      {[0, 1].map((point) => (
        <div class="grid" key={point}>
          <TextField
            name={`pixel${point + 1}`}
            label={`Point ${point + 1}, in pixels`}
            value={typedPixels[point]}
            onEnter={(typed) => setPixels(typedPixels.with(point, typed))}
          />
          <PlaceField
            name={`ground${point + 1}`}
            label={`Point ${point + 1}, in the game`}
            value={places[point]}
            onEnter={(typed) => setPlaces(places.with(point, typed))}
          />
          {places[point] && !grounds[point] && (
            <Notice
              message={{
                kind: "unknown",
                parts: [`“${places[point]}” is not x,y, and no place is called that`],
              }}
            />
          )}
        </div>
      ))}
      {image && isComplete && !placement && (
        <Notice
          message={{
            kind: "invalid",
            parts: ["the two points must lie apart, in the picture and in the game"],
          }}
        />
      )}
    </Dialog>
  );
}
