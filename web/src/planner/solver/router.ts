// After a few hundred routes, a solver pauses to prepare its world for more. That would freeze a drag, so a
// second one prepares in the background, and then takes over.

import type { JobWorld } from "../project/job";
import { reader, Solver } from "./client";

/** A larger world is not worth holding twice. */
const MOST_BYTES = 8 * 2 ** 20;
/** While the user edits, worlds come and go. */
const SETTLING_MS = 500;

let standby: { key: string; timer: ReturnType<typeof setTimeout>; solver?: Solver } | undefined;

async function prepare(solver: Solver, world: JobWorld): Promise<void> {
  await solver.run("load", world);
  await solver.run("prepare");
  solver.world = world.key;
}

/** The reader must hold that world. */
export function routerFor(world: JobWorld): Solver {
  if (standby?.key !== world.key) {
    clearTimeout(standby?.timer);
    standby?.solver?.stop();
    const begin = () => {
      if (!standby || world.files.reduce((size, { bytes }) => size + bytes.length, 0) > MOST_BYTES) return;
      const solver = new Solver();
      standby.solver = solver;
      prepare(solver, world).catch(() => solver.stop());
    };
    standby = { key: world.key, timer: setTimeout(begin, SETTLING_MS) };
  }
  return standby.solver?.isAlive && standby.solver.world === world.key ? standby.solver : reader();
}
