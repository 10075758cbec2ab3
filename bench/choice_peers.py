"""GTSP and OP files as arrays, and the models with which PyVRP solves them, on one thread."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from circuits import distances
from numpy.typing import NDArray


@dataclass
class Instance:
    """Cities count from 0. A GTSP has `sets`, and an OP has the rest."""

    costs: NDArray[Any]
    sets: list[list[int]]
    scores: NDArray[Any]
    depot: int
    limit: int

    def cost(self, order: list[int]) -> int:
        return int(self.costs[order, np.roll(order, -1)].sum())

    def value(self, order: list[int]) -> int:
        """A GTSP's cost or an OP's score, of an order that must obey the rules."""
        assert len(set(order)) == len(order)
        if self.sets:
            assert all(len(set(cities).intersection(order)) == 1 for cities in self.sets)
            return self.cost(order)
        assert self.depot in order and self.cost(order) <= self.limit
        return int(self.scores[order].sum())


def read_instance(file: Path) -> Instance:
    """Apart from gridhop's reader, so that it checks that one. It knows EUC_2D, ATT and FULL_MATRIX."""
    keys: dict[str, str] = {}
    sections: dict[str, list[float]] = {}
    numbers: list[float] = []
    for line in file.read_text().splitlines():
        key, _, value = (part.strip() for part in line.partition(":"))
        if key.endswith("_SECTION"):
            numbers = sections[key] = []
        elif key[:1].isalpha():
            keys[key] = value
        else:
            numbers.extend(map(float, line.split()))
    size, kind = int(keys["DIMENSION"]), keys["EDGE_WEIGHT_TYPE"]
    if kind == "EXPLICIT":
        costs = np.reshape(sections["EDGE_WEIGHT_SECTION"], (size, size))
    else:
        points = np.reshape(sections["NODE_COORD_SECTION"], (size, 3))[:, 1:]
        lengths = distances(points, points)
        costs = {"EUC_2D": np.floor(lengths + 0.5), "ATT": np.ceil(lengths / 10**0.5 - 1e-9)}[kind]
    np.fill_diagonal(costs, 0)
    listed = np.array(sections.get("GTSP_SET_SECTION", []), dtype=int)
    sets = [(part[1:-1] - 1).tolist() for part in np.split(listed, np.flatnonzero(listed == -1) + 1)[:-1]]
    scores = np.array(sections.get("NODE_SCORE_SECTION", [])[1::2], dtype=int)
    depot = int(sections.get("DEPOT_SECTION", [1])[0]) - 1
    return Instance(costs.astype(np.int64), sets, scores, depot, int(keys.get("COST_LIMIT", 0)))


def pyvrp_order(instance: Instance, limit: float) -> list[int] | None:
    """Its best tour that obeys the rules, if it finds one.

    PyVRP needs a depot. In a GTSP, each city of the smallest set serves as that for a share of the time.
    """
    if not instance.sets:
        others = [city for city in range(len(instance.costs)) if city != instance.depot]
        return solve_from(instance.depot, others, [], instance, limit)
    depots, *sets = sorted(instance.sets, key=len)
    others = [city for cities in sets for city in cities]
    orders = [solve_from(depot, others, sets, instance, limit / len(depots)) for depot in depots]
    return min(filter(None, orders), key=instance.cost, default=None)


def solve_from(
    depot: int, cities: list[int], sets: list[list[int]], instance: Instance, limit: float
) -> list[int] | None:
    """Sets are mutually exclusive groups. Without them, one point of score outweighs a whole tour's cost."""
    import pyvrp
    from pyvrp.stop import MaxRuntime

    if sets:
        set_of = {city: number for number, members in enumerate(sets) for city in members}
        clients = [pyvrp.Client(city, required=False, group=set_of[city]) for city in cities]
        vehicle = pyvrp.VehicleType()
    else:
        prizes = (instance.scores * (instance.limit + 1)).tolist()
        clients = [pyvrp.Client(city, required=False, prize=prizes[city]) for city in cities]
        vehicle = pyvrp.VehicleType(max_distance=instance.limit)
    groups = [pyvrp.ClientGroup([cities.index(city) for city in members]) for members in sets]
    locations, costs = [pyvrp.Location(0, 0) for _ in instance.costs], instance.costs
    data = pyvrp.ProblemData(
        locations, clients, [pyvrp.Depot(depot)], [vehicle], [costs], [np.zeros_like(costs)], groups
    )
    best = pyvrp.solve(data, MaxRuntime(limit), collect_stats=False).best
    visits = [cities[stop.idx] for route in best.routes() for stop in route.schedule() if stop.is_client()]
    return [depot, *visits] if best.is_feasible() else None
