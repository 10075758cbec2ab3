"""The models with which OR-Tools solves tours with rules, on one thread. Only its solving is timed."""

import time
from typing import Any

import numpy as np
from numpy.typing import NDArray


def unlocking_tree(
    walks: NDArray[Any], fee: float, is_pruned: bool, limit: float
) -> tuple[float, float | None]:
    """CP-SAT's seconds, and the cost if it is proven. Every point is a waypoint, and the first is the start.

    Each other point has one parent, and each child but a point's first costs the fee. CP-SAT has no
    constraint for trees and takes no cuts while it runs, so it is run again with a cut for each part that is
    not rooted. That is over 30 times as fast as depths or a flow.
    """
    from ortools.sat.python import cp_model

    points, scale = range(len(walks)), 100
    is_kept = walks <= bottlenecks(walks) + 2 * fee if is_pruned else np.isfinite(walks)
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    arcs = {(a, b): model.new_bool_var("") for a in points for b in points[1:] if a != b and is_kept[a, b]}
    warps = [model.new_int_var(0, len(points), "") for _ in points]
    for a in points:
        model.add(sum(arcs.get((b, a), 0) for b in points) == int(a > 0))
        model.add(sum(arcs.get((a, b), 0) for b in points) <= 1 + warps[a])
    for a, b in arcs:
        if 0 < a < b:
            model.add_at_most_one(arcs[a, b], arcs[b, a])
    costs = [round(scale * walks[arc]) for arc in arcs] + [round(scale * fee)] * len(warps)
    model.minimize(cp_model.LinearExpr.weighted_sum([*arcs.values(), *warps], costs))
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level, solver.parameters.cp_model_presolve = 2, False

    seconds = 0.0
    while True:
        solver.parameters.max_time_in_seconds, began = max(limit - seconds, 0), time.perf_counter()
        status = solver.solve(model)
        seconds += time.perf_counter() - began
        if status != cp_model.OPTIMAL:
            return seconds, None
        parts = unrooted_parts({b: a for (a, b), arc in arcs.items() if solver.value(arc)})
        if not parts:
            return seconds, solver.objective_value / scale
        for part in parts:
            model.add_bool_or(arc for (a, b), arc in arcs.items() if b in part and a not in part)


def bottlenecks(walks: NDArray[Any]) -> NDArray[Any]:
    """Between each two points, the least that a path's longest walk can be.

    An edge of a tree can be swapped for one no longer than that, at the price of a warp at each end.
    """
    for via in range(len(walks)):
        walks = np.minimum(walks, np.maximum(walks[:, [via]], walks[via]))
    return walks


def unrooted_parts(parents: dict[int, int]) -> list[frozenset[int]]:
    """Each circle of parents, alone and with all that hangs from it."""
    parts: dict[frozenset[int], set[int]] = {}
    for point in parents:
        trail = []
        while point in parents and point not in trail:
            trail.append(point)
            point = parents[point]
        if point in trail:
            parts.setdefault(frozenset(trail[trail.index(point) :]), set()).update(trail)
    return [*parts, *(frozenset(whole) for circle, whole in parts.items() if whole != circle)]


def sequential_order(costs: NDArray[Any], limit: float) -> list[int]:
    """The routing solver's order for a SOP matrix, by guided local search.

    It is given a first order for free, as its own constructions may find none, and it is spared the steps and
    the precedences that others rule out or imply.
    """
    from ortools.constraint_solver import pywrapcp, routing_enums_pb2

    count, precedes = len(costs), (costs == -1).T
    for via in range(count):
        precedes |= precedes[:, [via]] & precedes[via]
    is_implied = precedes @ precedes
    manager = pywrapcp.RoutingIndexManager(count, 1, [0], [count - 1])
    model = pywrapcp.RoutingModel(manager)
    index = [*map(manager.NodeToIndex, range(count - 1)), model.End(0)]
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(costs.clip(0).tolist()))
    model.AddConstantDimension(1, count, True, "place")
    place = model.GetDimensionOrDie("place").CumulVar
    for a in range(count - 1):
        model.NextVar(index[a]).RemoveValues(
            [index[b] for b in np.flatnonzero(precedes[:, a] | is_implied[a])]
        )
        for b in np.flatnonzero(precedes[a] & ~is_implied[a]):
            model.solver().Add(place(index[a]) < place(index[b]))

    parameters = pywrapcp.DefaultRoutingSearchParameters()
    parameters.local_search_metaheuristic = routing_enums_pb2.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    parameters.time_limit.FromMilliseconds(round(1000 * limit))
    model.CloseModelWithParameters(parameters)
    first = model.ReadAssignmentFromRoutes([[index[city] for city in nearest_first(costs)[1:-1]]], False)
    solution, trail = model.SolveFromAssignmentWithParameters(first, parameters), [model.Start(0)]
    while not model.IsEnd(trail[-1]):
        trail.append(solution.Value(model.NextVar(trail[-1])))
    return list(map(manager.IndexToNode, trail))


def nearest_first(costs: NDArray[Any]) -> list[int]:
    order, is_left = [0], np.arange(len(costs)) > 0
    while is_left.any():
        ready = np.flatnonzero(is_left & ~((costs == -1) & is_left).any(axis=1))
        order.append(int(ready[costs[order[-1], ready].argmin()]))
        is_left[order[-1]] = False
    return order
