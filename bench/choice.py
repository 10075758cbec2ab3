"""Tours that choose their targets, beside PyVRP and CP-SAT, on one thread each. Needs Linux.

gridhop runs as a process, so its times include its start and its reading.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from choice_peers import pyvrp_order, read_instance
from circuits import cp_sat, hub_arcs
from runs import UNLOCK, Run, best_known, fast_travel, read_points, run_chosen, tour, write_table


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")


def figures(run: Run, count: int) -> list[str]:
    """The cost, how far the bound is below it, and the time."""
    assert len(set(run.answer["order"])) >= count
    cost, bound = run.answer["cost"], run.answer["lower_bound"]
    gap = "proven" if run.is_proven() else f"{100 * (1 - bound / cost):.2f}%"
    return [f"{cost:.2f}", gap, f"{run.seconds:.2f} s"]


def published(arguments: argparse.Namespace) -> None:
    """A GTSP's figure is its cost, and an OP's its score."""
    ours, theirs = arguments.seconds
    print_header(
        "File", "Best known", f"gridhop at {ours:g} s", "Bound", f"PyVRP at {theirs:g} s", "gridhop is"
    )
    for file in arguments.files:
        instance, best = read_instance(file), best_known(file)
        run, peer_order = tour(arguments.program, ours, "--tsplib", file), pyvrp_order(instance, theirs)
        found = [instance.value(order) for order in (run.answer["order"], peer_order) if order]
        sign, figure, bound = (1, "cost", "lower_bound") if instance.sets else (-1, "score", "score_bound")
        assert found[0] == run.answer[figure]
        assert all(sign * run.answer[bound] <= sign * value for value in (best, *found))
        cells = [f"{value} ({100 * (value / best - 1):+.2f}%)" for value in found] + ["no feasible tour"]
        proof = f"proven in {run.seconds:.2f} s" if run.is_proven() else f"{run.answer[bound]:.0f}"
        lead = np.sign(sign * (found[1] - found[0])) if peer_order else 1
        print_row(file.stem, best, cells[0], proof, cells[1], ["worse", "as good", "better"][lead + 1])


def game_run(arguments: argparse.Namespace, *rules: str) -> Run:
    world = arguments.waypoints, [arguments.targets], arguments.axes, arguments.cost
    return fast_travel(arguments.program, arguments.seconds, *world, f"--any={arguments.any}", *rules)


def proof(arguments: argparse.Namespace) -> None:
    """CP-SAT gets fast travel as a hub, only the walks that beat it, and a loop to leave out each target."""
    ours = game_run(arguments)
    print_header(f"Any {arguments.any}", "Cost", "Gap", "Time", "gridhop is")
    print_row("gridhop", *figures(ours, arguments.any), "")
    targets, waypoints = (
        read_points(file, arguments.axes) for file in (arguments.targets, arguments.waypoints)
    )
    arcs = hub_arcs(targets, waypoints, arguments.cost) + [
        (row + 2, row + 2, 0) for row in range(len(targets))
    ]
    seconds, hundredths = cp_sat(arcs, True, arguments.seconds, most_left_out=len(targets) - arguments.any)
    cells = ["", "no proof"]
    if hundredths:
        cells = [f"{hundredths / 100:.2f}", "proven"]
        # Each of its arcs is rounded.
        slack = 0.005 * arguments.any
        assert ours.answer["lower_bound"] - slack <= hundredths / 100 <= ours.answer["cost"] + slack
    ratio = f"{'' if hundredths else 'over '}{seconds / ours.seconds:.1f} times faster"
    print_row("CP-SAT", *cells, f"{seconds:.2f} s", ratio if ours.is_proven() else "without a proof")


def unlocking(arguments: argparse.Namespace) -> None:
    print_header("Tour", "Cost", "Gap", "Time")
    print_row(f"Any {arguments.any}, with unlocking", *figures(game_run(arguments, UNLOCK), arguments.any))


def many(arguments: argparse.Namespace) -> None:
    """Both tours start at the first waypoint's point."""
    count, program, limit, choice = (
        arguments.targets,
        arguments.program,
        arguments.seconds,
        f"--any={arguments.any}",
    )
    points = np.random.default_rng(1).integers(0, 10**6, (count + arguments.waypoints, 2))
    print_header(f"Any {arguments.any} of {count}", "Cost", "Gap", "Time", "Memory")
    with tempfile.TemporaryDirectory() as folder:
        targets = write_table(Path(folder, "targets.csv"), points[:count])
        waypoints = write_table(Path(folder, "waypoints.csv"), points[count:])
        start = "--from={},{}".format(*points[count])
        runs = {
            "On foot": tour(program, limit, "--moves=straight", f"--targets={targets}", start, choice),
            f"With {arguments.waypoints} waypoints": fast_travel(
                program, limit, waypoints, [targets], "x,y", arguments.cost, choice
            ),
        }
        for name, run in runs.items():
            print_row(name, *figures(run, arguments.any), f"{run.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    game = argparse.ArgumentParser(add_help=False)
    game.add_argument("waypoints", type=Path, help="the first is the start")
    game.add_argument("targets", type=Path)
    game.add_argument("--any", type=int, default=441)
    game.add_argument("--axes", default="x,y")
    game.add_argument("--cost", type=float, default=10)

    command = commands.add_parser("published", help="GTSP and OP files, with an optima.csv beside them")
    command.add_argument("files", type=Path, nargs="+")
    command.add_argument("--seconds", type=float, nargs=2, default=[1, 10], metavar=("OURS", "THEIRS"))
    command.set_defaults(run=published)
    command = commands.add_parser("proof", parents=[game], help="any N with fast travel, beside CP-SAT")
    command.add_argument("--seconds", type=float, default=60)
    command.set_defaults(run=proof)
    command = commands.add_parser("unlocking", parents=[game], help="any N, with waypoints to unlock")
    command.add_argument("--seconds", type=float, default=10)
    command.set_defaults(run=unlocking)
    command = commands.add_parser("many", help="any N of random targets in a square of side 10^6")
    command.add_argument("--targets", type=int, default=10_000)
    command.add_argument("--any", type=int, default=5000)
    command.add_argument("--waypoints", type=int, default=100)
    command.add_argument(
        "--cost", type=float, default=5000, help="the default is the way to a nearest target"
    )
    command.add_argument("--seconds", type=float, default=10)
    command.set_defaults(run=many)
    run_chosen(parser)


if __name__ == "__main__":
    main()
