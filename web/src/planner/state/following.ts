// The player's progress through the plan.

import { computed, effect, signal } from "@preact/signals";
import { Ticks } from "../viewer";
import { project } from "./work";

const run = computed(() => project.value.run);

/** It is wrapped anew whenever a tick changes. */
export const progress = signal({ ticks: new Ticks(run.peek(), () => {}) });

effect(() => {
  progress.peek().ticks.close();
  const ticks: Ticks = new Ticks(run.value, () => {
    progress.value = { ticks };
  });
  progress.value = { ticks };
});

/** A row of the list of legs. It is wrapped anew each time that the map should go there. */
export const chosen = signal<{ row: number | null; wantsFrame: boolean }>({ row: null, wantsFrame: false });
