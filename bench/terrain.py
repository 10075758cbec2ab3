"""Routes and a field over cells with costs, from Python, beside tcod. One thread each."""

import argparse
import math
import timeit
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any

import gridhop
import numpy as np
import tcod.path
from numpy.typing import NDArray

COSTS = {".": 1, "G": 1, "T": 1.5, "S": 2, "W": 4}
# tcod needs whole numbers: the cells' costs are doubled, and 577/408 stands for the root of 2.
STRAIGHT, DIAGONAL = 408, 577
SCALE = 2 * STRAIGHT
ROUNDING = DIAGONAL / STRAIGHT / math.sqrt(2) - 1


def read_costs(file: Path) -> NDArray[np.float64]:
    rows = file.read_text().splitlines()[4:]
    return np.array([[COSTS.get(letter, math.inf) for letter in row] for row in rows], dtype=np.float64)


def whole(costs: NDArray[np.float64]) -> NDArray[np.int8]:
    return np.where(np.isinf(costs), 0, 2 * costs).astype(np.int8)


def graph_of(costs: NDArray[np.float64], *, backwards: bool) -> Any:
    """With the corner rule, which tcod's simpler graphs lack. Backwards, a step pays for its start."""
    cells, graph = whole(costs), tcod.path.CustomGraph(costs.shape)
    padded = np.pad(cells, 1)

    def at(dy: int, dx: int) -> NDArray[np.int8]:
        return padded[1 + dy :, 1 + dx :][: cells.shape[0], : cells.shape[1]]

    for dy, dx in sorted(set(product((-1, 0, 1), repeat=2)) - {(0, 0)}):
        cost = at(-dy, -dx) * (cells > 0) if backwards else cells
        passes = ((at(dy, 0) > 0) & (at(0, dx) > 0)).astype(np.int8) if dx and dy else None
        graph.add_edge((dy, dx), DIAGONAL if dx and dy else STRAIGHT, cost=cost, condition=passes)
    graph.set_heuristic(cardinal=2 * STRAIGHT, diagonal=2 * DIAGONAL)
    return graph


def milliseconds(job: Callable[[], object]) -> float:
    return 1000 * min(timeit.repeat(job, number=1, repeat=3))


def report(job: str, own: float, other: float, note: str) -> None:
    print(f"{job} {own:.3f} ms, tcod {other:.2f} ms: {other / own:.1f} times faster ({note})")


def check(ours: Any, theirs: Any) -> None:
    theirs = np.where(np.equal(theirs, np.iinfo(np.int32).max), math.inf, np.divide(theirs, SCALE))
    np.testing.assert_allclose(theirs, ours, rtol=1.001 * ROUNDING)


def time_queries(name: str, costs: NDArray[np.float64], queries: list[list[int]]) -> None:
    world, finder = (
        gridhop.World(moves="octile", map=costs),
        tcod.path.Pathfinder(graph_of(costs, backwards=False)),
    )
    preparing = 1000 * timeit.timeit(world.prepare, number=1)

    def ours() -> list[float | None]:
        plans = [world.route(query[:2], query[2:]) for query in queries]
        return [plan.cost for plan in plans if plan.cells is not None]

    def theirs() -> list[int]:
        found = []
        for x1, y1, x2, y2 in queries:
            finder.clear()
            finder.add_root((y1, x1))
            finder.path_to((y2, x2))
            found.append(finder.distance[y2, x2])
        return found

    check(ours(), theirs())
    own, other = (milliseconds(job) / len(queries) for job in (ours, theirs))
    report(f"{name}: a route with its cells", own, other, f"preparing took {preparing:.0f} ms")


def time_field(name: str, costs: NDArray[np.float64], x: int, y: int) -> None:
    world, graph = gridhop.World(moves="octile", map=costs), graph_of(costs, backwards=True)
    cells = whole(costs)

    def ours() -> tuple[Any, Any]:
        field = world.field([(x, y)])
        return field.cost, field.next

    def theirs() -> tuple[Any, Any]:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root((y, x))
        finder.resolve()
        return finder.distance, finder.traversal

    def theirs_loosely() -> None:
        distance = tcod.path.maxarray(costs.shape)
        distance[y, x] = 0
        tcod.path.dijkstra2d(distance, cells, STRAIGHT, DIAGONAL, out=distance)

    check(ours()[0], theirs()[0])
    own, other, loose = map(milliseconds, (ours, theirs, theirs_loosely))
    note = f"dijkstra2d, which cuts corners and gives no steps: {loose:.1f} ms"
    report(f"{name}: a field with its next steps", own, other, note)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="Moving AI maps, each with a CSV that begins x1,y1,x2,y2")
    for file in sorted(parser.parse_args().folder.glob("*.map")):
        costs = read_costs(file)
        queries = np.loadtxt(
            file.with_suffix(".csv"), int, delimiter=",", skiprows=1, usecols=range(4)
        ).tolist()
        time_queries(file.stem, costs, queries)
        time_field(file.stem, costs, *queries[0][2:])


if __name__ == "__main__":
    main()
