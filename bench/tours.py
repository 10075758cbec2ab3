"""Tours beside CP-SAT, fast-tsp and elkai (LKH), on one thread each."""

import argparse
import csv
import multiprocessing
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import gridhop
import numpy as np
from numpy.typing import NDArray

Arc = tuple[int, int, int]
T = TypeVar("T")


def timed(job: Callable[[], T]) -> tuple[float, T]:
    began = time.perf_counter()
    result = job()
    return time.perf_counter() - began, result


def distances(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.hypot(a[:, :1] - b[:, 0], a[:, 1:] - b[:, 1]))


def cp_sat(arcs: list[Arc], has_hub: bool, limit: float) -> tuple[float, float | None]:
    """The seconds of solving alone, and the cost if it is proven. The settings are its best for tours."""
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    used = [model.new_bool_var("") for _ in arcs]
    add_circuit = model.add_multiple_circuit if has_hub else model.add_circuit
    add_circuit([(tail, head, flag) for (tail, head, _), flag in zip(arcs, used, strict=True)])
    model.minimize(cp_model.LinearExpr.weighted_sum(used, [cost for *_, cost in arcs]))
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, limit
    solver.parameters.linearization_level, solver.parameters.cp_model_presolve = 2, False
    seconds, status = timed(lambda: solver.solve(model))
    return seconds, solver.objective_value if status == cp_model.OPTIMAL else None


def hub(arguments: argparse.Namespace) -> None:
    """Node 0 is the hub, and node 1 the start. Only walks that beat fast travel become arcs."""

    def read(file: Path) -> NDArray[Any]:
        rows = csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines())
        return np.array([[float(row[axis]) for axis in arguments.axes.split(",")] for row in rows])

    targets, waypoints = read(arguments.targets), read(arguments.waypoints)
    ours, plan = timed(
        lambda: gridhop.World(moves="straight", waypoints=waypoints, teleport_cost=arguments.cost).tour(
            targets, waypoints[0], threads=1, time_limit=None
        )
    )
    by_hub = arguments.cost + distances(waypoints, targets).min(axis=0)
    walks = distances(np.vstack([waypoints[:1], targets]), targets)
    arcs = [
        (int(a) + 1, int(b) + 2, round(100 * walks[a, b]))
        for a, b in np.argwhere(walks < by_hub)
        if a != b + 1
    ]
    arcs += [(0, 1, 0), (1, 0, 0)]
    arcs += [arc for b, cost in enumerate(by_hub) for arc in ((0, b + 2, round(100 * cost)), (b + 2, 0, 0))]
    theirs, cost = cp_sat(arcs, has_hub=True, limit=300)
    assert plan.status == "optimal" and plan.cost and cost and abs(cost / 100 / plan.cost - 1) < 1e-5
    print(f"gridhop {ours:.2f} s, CP-SAT {theirs:.2f} s: {theirs / ours:.1f} times faster")


def king(arguments: argparse.Namespace) -> None:
    totals = np.zeros(2)
    for seed in range(arguments.count):
        points = np.random.default_rng(seed).integers(0, 10_000, (100, 2))
        began = time.perf_counter()
        plan = gridhop.World(moves="king").tour(points, return_to_start=True, threads=1, time_limit=None)
        ours = time.perf_counter() - began
        steps = np.abs(points[:, None] - points).max(axis=2)
        arcs = [(a, b, int(steps[a, b])) for a in range(100) for b in range(100) if a != b]
        theirs, cost = cp_sat(arcs, has_hub=False, limit=120)
        assert plan.status == "optimal" and cost in (None, plan.cost)
        print(
            f"seed {seed}: gridhop {ours:.3f} s, CP-SAT {theirs:.1f} s{'' if cost else ' (no proof)'}",
            flush=True,
        )
        totals += ours, theirs
    print(f"in all {totals[1] / totals[0]:.0f} times faster")


def lkh(points: NDArray[Any]) -> list[int]:
    import elkai

    return [
        int(city)
        for city in elkai.Coordinates2D(
            {str(city): tuple(at) for city, at in enumerate(points.tolist())}
        ).solve_tsp(runs=1)
    ]


def gaps(arguments: argparse.Namespace) -> None:
    """The peers get their table of costs for free. elkai has no time limit, so it is cut off."""
    import fast_tsp

    for file in arguments.files:
        optimum = int(dict(csv.reader((file.parent / "optima.csv").read_text().splitlines()))[file.name])
        numbers = file.read_text().split("NODE_COORD_SECTION")[1].replace("EOF", "").split()
        points = np.array(numbers, dtype=float).reshape(-1, 3)[:, 1:]
        costs = (distances(points, points) + 0.5).astype(np.int32)
        for seconds in (1, 10):
            orders = {
                "gridhop": gridhop.tour_tsplib(file, time_limit=seconds, threads=1).order,
                "fast-tsp": fast_tsp.find_tour(costs, seconds),
            }
            with multiprocessing.Pool(1) as pool:
                result = pool.apply_async(lkh, (points,))
                result.wait(seconds)
                orders["elkai"] = result.get()[:-1] if result.ready() else None
            figures = [
                f"{name} "
                + (
                    f"{100 * (costs[order, np.roll(order, 1)].sum() / optimum - 1):.3f}%"
                    if order
                    else "no tour"
                )
                for name, order in orders.items()
            ]
            print(f"{file.stem} at {seconds} s: {', '.join(figures)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("hub", help="a proof with fast travel, from the first waypoint")
    command.add_argument("targets", type=Path)
    command.add_argument("waypoints", type=Path)
    command.add_argument("--axes", default="x,y")
    command.add_argument("--cost", type=float, default=10)
    command.set_defaults(run=hub)
    command = commands.add_parser("king", help="proofs for 100 random targets")
    command.add_argument("--count", type=int, default=8)
    command.set_defaults(run=king)
    command = commands.add_parser(
        "gaps", help="EUC_2D files, with an optima.csv of names and costs beside them"
    )
    command.add_argument("files", type=Path, nargs="+")
    command.set_defaults(run=gaps)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
