import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Atlas, floor } from "../map/atlas";
import { entrance } from "../state/pointing";
import { extras, view } from "../state/shown";
import { showLegend } from "../viewer";

function Legend(): JSX.Element {
  const legend = useRef<HTMLDivElement>(null);
  useSignalEffect(() => {
    if (legend.current) showLegend(legend.current, view.value, extras.value);
  });
  return <div id="legend" ref={legend} />;
}

export function MapPanel(): JSX.Element {
  const [element, atlas] = [useRef<HTMLDivElement>(null), useRef<Atlas>(null)];
  const [hasKey, setHasKey] = useState(false);
  useLayoutEffect(() => {
    if (element.current) atlas.current = new Atlas(element.current);
  }, []);
  const { layers } = view.value;
  const cancel = () => {
    entrance.value = null;
  };
  return (
    <section class="map" aria-label="Map">
      <div
        id="chart"
        ref={element}
        role="application"
        aria-label="Map. Arrow keys pan, plus and minus zoom, 0 shows all, and Enter selects the middle."
      />
      {entrance.value && (
        <p class="prompt" role="status">
          Now pick where the teleport leads.
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        </p>
      )}
      <div class="controls">
        <button type="button" aria-label="Zoom in" onClick={() => atlas.current?.chart.map.zoomIn()}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => atlas.current?.chart.map.zoomOut()}>
          −
        </button>
        <button type="button" onClick={() => atlas.current?.showAll()}>
          Show all
        </button>
        {layers.length > 1 && (
          <select
            aria-label="Floor"
            value={floor.value}
            onChange={({ currentTarget: { value } }) =>
              atlas.current?.showFloor(value === "all" ? value : Number(value))
            }
          >
            <option value="all">All floors</option>
            {layers.map(({ name }, place) => (
              <option key={name} value={place}>
                {name}
              </option>
            ))}
          </select>
        )}
        <button type="button" class="key" aria-expanded={hasKey} onClick={() => setHasKey(!hasKey)}>
          Key
        </button>
        {hasKey && <Legend />}
      </div>
    </section>
  );
}
