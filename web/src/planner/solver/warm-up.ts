// A browser optimises only code that has run for a while, and all workers then share the result. Without
// these made-up tours, the first real one would take about twice as long.

import { type Row, requestJson, Scene } from "../../engine/index";

function scattered(count: number, seed: number): { label: string; rows: Row[] } {
  let state = seed;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state % 10_000;
  };
  return { label: "rows", rows: Array.from({ length: count }, () => ({ x: next(), y: next() })) };
}

/** It frees nothing, as its worker ends with it. */
export function warmUp(): void {
  const scene = new Scene({
    settings: { moves: "straight", teleport_cost: 300 },
    waypoints: [scattered(60, 1)],
  });
  for (const [count, unlock_on_visit] of [
    [200, false],
    [300, false],
    [700, false],
    [100, true],
  ] as const) {
    const [targets, search] = [[scattered(count, count)], { time_limit: 1 }];
    const request = requestJson({ targets, start: "0,0", rules: { unlock_on_visit }, search });
    scene.use({}, (native, lent) => native.draft_tour(request, lent, { receive() {} }).result(false));
  }
}
