"""The gap between cost and bound on lists shaped like real ones, on one thread. Needs Linux."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from runs import run_chosen, tour, write_table

SIDE = 100_000

# A shape, its targets, and a kind of teleport with their number.
CASES = [
    ("even", 5000, "", 0),
    ("line", 5000, "", 0),
    ("roads", 5000, "", 0),
    ("towns", 5000, "", 0),
    ("towns", 2000, "one-way links", 5),
    ("even", 5000, "waypoints", 100),
    ("even", 10_000, "one-way links", 2),
    ("even", 5000, "links", 4000),
    ("roads", 200_000, "", 0),
    ("towns", 200_000, "", 0),
    ("even", 200_000, "waypoints", 100),
]


def scatter(random: np.random.Generator, shape: str, count: int) -> NDArray[Any]:
    if shape == "line":
        return random.integers(10 * SIDE, size=(count, 2)) * [1, 0]
    if shape == "towns":
        centres = scatter(random, "even", 100)[random.integers(100, size=count)]
        return np.rint(random.normal(centres, 60))
    if shape == "roads":
        # Each of 20 places has a road to the nearest of those before it.
        places = scatter(random, "even", 20)
        nearest = [np.linalg.norm(places[:n] - places[n], axis=1).argmin() for n in range(1, 20)]
        road = random.integers(19, size=count)
        first, last = places[1:][road], places[nearest][road]
        on_road = first + (last - first) * random.random((count, 1))
        beside_road: NDArray[Any] = on_road + random.integers(-5, 6, size=(count, 2))
        return beside_road.round()
    return random.integers(SIDE, size=(count, 2))


def teleport_flags(random: np.random.Generator, kind: str, count: int, folder: Path) -> list[str | Path]:
    here, there = scatter(random, "even", count), scatter(random, "even", count)
    if kind == "waypoints":
        return ["--waypoints", write_table(folder / "waypoints.csv", here)]
    links = np.column_stack([here, there, np.full(count, kind == "one-way links")])
    return ["--teleports", write_table(folder / "links.csv", links, "x1,y1,x2,y2,one_way")] if kind else []


def gaps(arguments: argparse.Namespace) -> None:
    common = ["--moves", "straight", "--teleport-cost", "300", "--from", "0,0", "--return"]
    for shape, count, kind, teleports in CASES:
        if (count > 10_000) != arguments.large:
            continue
        limit, runs = (60 if arguments.large else 10), []
        for seed in range(arguments.seeds):
            with tempfile.TemporaryDirectory() as name:
                random, folder = np.random.default_rng(seed), Path(name)
                targets = write_table(folder / "targets.csv", scatter(random, shape, count))
                flags = teleport_flags(random, kind, teleports, folder)
                run = tour(arguments.program, limit, *common, "--targets", targets, *flags)
            assert sorted(run.answer["order"]) == list(range(count))
            # The answer must go, or the next run's peak would count it.
            runs.append(
                (100 * (run.answer["cost"] / run.answer["lower_bound"] - 1), run.seconds, run.megabytes)
            )
            del run
        found, seconds, megabytes = zip(*runs, strict=True)
        print(
            f"{count} {shape}{f' with {teleports} {kind}' if kind else ''}:",
            f"gaps of {', '.join(f'{gap:.2f}' for gap in found)}%",
            f"in at most {max(seconds):.1f} s and {max(megabytes):.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--large", action="store_true", help="the lists of 200,000, at 60 s")
    parser.set_defaults(run=gaps)
    run_chosen(parser)
