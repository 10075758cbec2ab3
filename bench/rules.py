"""Tours with rules beside OR-Tools, and plain ones beside an earlier build, on one thread each. Needs Linux.

gridhop runs as a process, so its times include its start and its reading.
"""

import argparse
import math
import statistics
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rules_peers import sequential_order, unlocking_tree
from runs import UNLOCK, Run, best_known, fast_travel, read_points, run_chosen, tour, write_table


def unlock(program: str, limit: float, waypoints: Path, targets: list[Path], axes: str, fee: float) -> Run:
    return fast_travel(program, limit, waypoints, targets, axes, fee, UNLOCK)


def proof(arguments: argparse.Namespace) -> None:
    """CP-SAT gets the complete graph, as gridhop does, and then only the edges that a best tree can have."""
    file, limit = arguments.waypoints, arguments.seconds
    ours = unlock(arguments.program, limit, file, [file], arguments.axes, arguments.cost)
    print(f"gridhop: {ours}", flush=True)
    points = read_points(file, arguments.axes)
    walks = np.linalg.norm(points[:, None] - points, axis=2)
    for name, is_pruned in (("all edges", False), ("pruned edges", True)):
        seconds, cost = unlocking_tree(walks, arguments.cost, is_pruned, limit)
        verdict = f"{cost:.2f}, proven" if cost else "no proof"
        if cost:
            assert ours.answer["lower_bound"] * (1 - 1e-5) <= cost <= ours.answer["cost"] * (1 + 1e-5)
        if ours.is_proven():
            verdict += f"; gridhop is {'' if cost else 'over '}{seconds / ours.seconds:.1f} times faster"
        print(f"CP-SAT, {name}: {seconds:.2f} s, {verdict}", flush=True)


def sop_cost(costs: NDArray[Any], order: list[int]) -> int:
    """In TSPLIB's matrix, -1 says that the column's city comes before the row's."""
    assert sorted(order) == list(range(len(costs))) and (order[0], order[-1]) == (0, len(costs) - 1)
    assert not np.triu(costs[np.ix_(order, order)] == -1).any()
    return int(costs[order[:-1], order[1:]].sum())


def sop(arguments: argparse.Namespace) -> None:
    ours, theirs = arguments.seconds
    print(f"| File | Best known | gridhop at {ours:g} s | OR-Tools at {theirs:g} s | Ratio of costs |")
    for file in arguments.files:
        best = best_known(file)
        numbers = file.read_text().split("EDGE_WEIGHT_SECTION")[1].replace("EOF", "").split()
        # The matrix may come after its size.
        count = math.isqrt(len(numbers))
        costs = np.array(numbers[-count * count :], dtype=np.int64).reshape(count, count)
        run = tour(arguments.program, ours, "--tsplib", file)
        found = [sop_cost(costs, order) for order in (run.answer["order"], sequential_order(costs, theirs))]
        assert found[0] == run.answer["cost"] and run.answer["lower_bound"] <= min(best, *found)
        cells = [f"{cost} ({100 * (cost / best - 1):+.2f}%)" for cost in found]
        cells[0] += f", proven in {run.seconds:.2f} s" * run.is_proven()
        print(f"| {file.stem} | {best} | {' | '.join(cells)} | {found[0] / found[1]:.3f} |", flush=True)


def many(arguments: argparse.Namespace) -> None:
    count, stops = arguments.targets, arguments.waypoints
    points = np.random.default_rng(1).integers(0, 10**6, (count + stops, 2))
    with tempfile.TemporaryDirectory() as folder:
        targets = write_table(Path(folder, "targets.csv"), points[:count])
        for name, chosen in (("among the targets", points[:stops]), ("apart from them", points[count:])):
            waypoints = write_table(Path(folder, "waypoints.csv"), chosen)
            run = unlock(arguments.program, arguments.seconds, waypoints, [targets], "x,y", arguments.cost)
            warps = sum(leg["kind"] != "walk" for leg in run.answer["legs"])
            figures = f"{run} and at most {run.megabytes:.0f} MB, with {warps} warps"
            print(f"{count} targets, {stops} waypoints {name}: {figures}", flush=True)


def game(arguments: argparse.Namespace) -> None:
    files, best = [arguments.waypoints, arguments.targets], arguments.best
    for limit in arguments.seconds:
        run = unlock(arguments.program, limit, arguments.waypoints, files, arguments.axes, arguments.cost)
        figures = f"at {limit:g} s: {run}"
        if best:
            above, below = run.answer["cost"] / best - 1, 1 - run.answer["lower_bound"] / best
            figures += f"; {100 * above:.3f}% above the best, and the bound {100 * below:.3f}% below the best"
        print(figures, flush=True)


def plain(arguments: argparse.Namespace) -> None:
    """The builds take turns. A proof is compared by its time, and a run that meets its limit by its cost."""
    rng = np.random.default_rng(1)
    with tempfile.TemporaryDirectory() as folder:

        def scattered(flag: str, count: int, header: str = "x,y") -> str:
            rows = rng.integers(0, 10**6, (count, len(header.split(","))))
            return f"--{flag}={write_table(Path(folder, f'{flag}-{count}.csv'), rows, header)}"

        straight = ["--moves=straight", "--teleport-cost=10000"]
        cases: dict[str, tuple[float, list[str]]] = {
            "150 king targets": (60, ["--moves=king", "--return", scattered("targets", 150)]),
            "900 targets, 136 waypoints": (
                60,
                [*straight, scattered("targets", 900), scattered("waypoints", 136)],
            ),
            "120 targets, 3,000 links": (
                60,
                [*straight, scattered("targets", 120), scattered("teleports", 3000, "x1,y1,x2,y2")],
            ),
            "10,000 targets for 2 s": (2, [*straight, scattered("targets", 10_000)]),
        }
        cases |= {file.stem: (60, [f"--tsplib={file}"]) for file in arguments.files}
        programs = (arguments.program, arguments.earlier)
        print("| Tour | Now | Earlier | Ratio of times | Ratio of costs |")
        for name, (limit, flags) in cases.items():
            rounds = [[tour(program, limit, *flags) for program in programs] for _ in range(arguments.rounds)]
            now, earlier = (min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True))
            times = statistics.median(a.seconds / b.seconds for a, b in rounds)
            costs = statistics.median(a.answer["cost"] / b.answer["cost"] for a, b in rounds)
            assert not (now.is_proven() and earlier.is_proven()) or math.isclose(
                now.answer["cost"], earlier.answer["cost"]
            )
            print(f"| {name} | {now} | {earlier} | {times:.2f} | {costs:.4f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    unlocking = argparse.ArgumentParser(add_help=False)
    unlocking.add_argument("waypoints", type=Path, help="all are targets, and the first is the start")
    unlocking.add_argument("--axes", default="x,y")
    unlocking.add_argument("--cost", type=float, default=10)

    command = commands.add_parser("proof", parents=[unlocking], help="a proof with unlocking, beside CP-SAT")
    command.add_argument("--seconds", type=float, default=300)
    command.set_defaults(run=proof)
    command = commands.add_parser("game", parents=[unlocking], help="unlocking, with other targets too")
    command.add_argument("targets", type=Path)
    command.add_argument("--best", type=float, help="the least cost, if it is known")
    command.add_argument("--seconds", type=float, nargs="+", default=[10, 60])
    command.set_defaults(run=game)
    command = commands.add_parser("sop", help="SOP files, with an optima.csv of names and costs beside them")
    command.add_argument("files", type=Path, nargs="+")
    command.add_argument("--seconds", type=float, nargs=2, default=[1, 10], metavar=("OURS", "THEIRS"))
    command.set_defaults(run=sop)
    command = commands.add_parser("many", help="unlocking, among random targets in a square of side 10^6")
    command.add_argument("--targets", type=int, default=10_000)
    command.add_argument("--waypoints", type=int, default=500)
    command.add_argument(
        "--cost", type=float, default=5000, help="the default is the way to a nearest target"
    )
    command.add_argument("--seconds", type=float, default=10)
    command.set_defaults(run=many)
    command = commands.add_parser("plain", help="tours without rules, beside an earlier build")
    command.add_argument("earlier", help="the path of that program")
    command.add_argument("files", type=Path, nargs="*", help="TSPLIB files to add to the generated tours")
    command.add_argument("--rounds", type=int, default=5)
    command.set_defaults(run=plain)
    run_chosen(parser)


if __name__ == "__main__":
    main()
