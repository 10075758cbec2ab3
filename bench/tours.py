"""Tours beside CP-SAT, fast-tsp and elkai (LKH), on one thread each, and proofs on two."""

import argparse
import csv
import multiprocessing
import time
from pathlib import Path
from typing import Any

import gridhop
import numpy as np
from circuits import cp_sat, distances, hub_arcs, timed
from numpy.typing import NDArray


def hub(arguments: argparse.Namespace) -> None:
    def read(file: Path) -> NDArray[Any]:
        rows = csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines())
        return np.array([[float(row[axis]) for axis in arguments.axes.split(",")] for row in rows])

    targets, waypoints = read(arguments.targets), read(arguments.waypoints)
    ours, plan = timed(
        lambda: gridhop.World(moves="straight", waypoints=waypoints, teleport_cost=arguments.cost).tour(
            targets, waypoints[0], threads=1, time_limit=None
        )
    )
    theirs, cost = cp_sat(hub_arcs(targets, waypoints, arguments.cost), has_hub=True, limit=300)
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


def proofs(arguments: argparse.Namespace) -> None:
    """One thread and two take turns, so that a busy machine slows both."""
    for file in arguments.files:
        seconds = np.zeros((arguments.count, 2))
        costs = set()
        for seed in range(arguments.count):
            for threads in (1, 2):
                began = time.perf_counter()
                plan = gridhop.tour_tsplib(file, time_limit=120, threads=threads, seed=seed)
                seconds[seed, threads - 1] = time.perf_counter() - began
                assert plan.status == "optimal"
                costs.add(plan.cost)
        assert len(costs) == 1, f"{file.stem}: the proofs disagree: {costs}"
        one, two = np.median(seconds, axis=0)
        print(
            f"{file.stem}: {one:.2f} s, at most {seconds[:, 0].max():.2f} s; "
            f"with two threads {two:.2f} s: {one / two:.2f} times faster",
            flush=True,
        )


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
    command = commands.add_parser("proofs", help="TSPLIB files on one thread and on two; medians")
    command.add_argument("files", type=Path, nargs="+")
    command.add_argument("--count", type=int, default=5, help="seeds")
    command.set_defaults(run=proofs)
    command = commands.add_parser(
        "gaps", help="EUC_2D files, with an optima.csv of names and costs beside them"
    )
    command.add_argument("files", type=Path, nargs="+")
    command.set_defaults(run=gaps)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
