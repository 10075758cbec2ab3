"""Runs the program on a tour, on one thread, and checks its answer. Needs Linux."""

import argparse
import csv
import json
import math
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from program import PROGRAM, measure

UNLOCK = "--unlock-on-visit"


@dataclass
class Run:
    seconds: float
    # Linux counts this script's own size as the least that a child can have, so a small peak reads too high.
    megabytes: float
    answer: dict[str, Any]

    def __str__(self) -> str:
        cost, bound = self.answer["cost"], self.answer["lower_bound"]
        verdict = "proven" if self.is_proven() else f"bound {100 * (1 - bound / cost):.2f}% below it"
        return f"{cost:.2f}, {verdict}, in {self.seconds:.2f} s"

    def is_proven(self) -> bool:
        return bool(self.answer["status"] == "optimal")


def tour(program: str, limit: float, *flags: str | Path) -> Run:
    with tempfile.NamedTemporaryFile() as file:
        common = f"tour --json --threads 1 --time-limit {limit}".split()
        return Run(*measure(program, *common, *flags, output=file.name), json.load(file))


def write_table(file: Path, rows: NDArray[Any], header: str = "x,y") -> Path:
    np.savetxt(file, rows, fmt="%d", delimiter=",", header=header, comments="")
    return file


def read_points(file: Path, axes: str) -> NDArray[Any]:
    rows = csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines())
    return np.array([[float(row[axis]) for axis in axes.split(",")] for row in rows])


def fast_travel(
    program: str, limit: float, waypoints: Path, targets: list[Path], axes: str, fee: float, *rules: str
) -> Run:
    """From the first waypoint. The legs are replayed, so that no figure comes from a tour that cheats."""
    stops = read_points(waypoints, axes).tolist()
    here = (stops[0][0], stops[0][1])
    flags = f"--moves straight --axes {axes} --teleport-cost {fee} --from={here[0]},{here[1]}"
    files = [f"--waypoints={waypoints}", *(f"--targets={file}" for file in targets)]
    run, stood, total, is_stop = (
        tour(program, limit, *flags.split(), *files, *rules),
        {here},
        0.0,
        set(map(tuple, stops)),
    )
    for leg in run.answer["legs"]:
        to, is_walk = (leg["to"]["x"], leg["to"]["y"]), leg["kind"] == "walk"
        assert is_walk or (to in is_stop and (to in stood or UNLOCK not in rules)), leg
        here, total = to, total + (math.dist(here, to) if is_walk else fee)
        stood.add(here)
    points = [tuple(point) for file in targets for point in read_points(file, axes).tolist()]
    assert sorted(run.answer["order"] + run.answer.get("left_out", [])) == list(range(len(points)))
    assert all(points[row] in stood for row in run.answer["order"])
    assert math.isclose(total, run.answer["cost"])
    return run


def best_known(file: Path) -> int:
    return int(dict(csv.reader((file.parent / "optima.csv").read_text().splitlines()))[file.name])


def run_chosen(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--program", help="a build to run, in place of a new release build")
    arguments = parser.parse_args()
    if not arguments.program:
        subprocess.run(["cargo", "build", "-q", "--release"], check=True)
        arguments.program = PROGRAM
    arguments.run(arguments)
