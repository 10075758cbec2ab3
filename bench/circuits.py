"""Tours as circuits for CP-SAT, on one thread."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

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


def cp_sat(
    arcs: list[Arc], has_hub: bool, limit: float, most_left_out: int = 0
) -> tuple[float, float | None]:
    """The seconds of solving alone, and the cost if it is proven. The settings are its best for tours.

    An arc from a node to itself leaves that node out.
    """
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    used = [model.new_bool_var("") for _ in arcs]
    add_circuit = model.add_multiple_circuit if has_hub else model.add_circuit
    add_circuit([(tail, head, flag) for (tail, head, _), flag in zip(arcs, used, strict=True)])
    if loops := [flag for (tail, head, _), flag in zip(arcs, used, strict=True) if tail == head]:
        model.add(sum(loops) <= most_left_out)
    model.minimize(cp_model.LinearExpr.weighted_sum(used, [cost for *_, cost in arcs]))
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, limit
    solver.parameters.linearization_level, solver.parameters.cp_model_presolve = 2, False
    seconds, status = timed(lambda: solver.solve(model))
    return seconds, solver.objective_value if status == cp_model.OPTIMAL else None


def hub_arcs(targets: NDArray[Any], waypoints: NDArray[Any], fee: float) -> list[Arc]:
    """In hundredths. Node 0 is the hub and node 1 the start. Only walks that beat fast travel become arcs."""
    by_hub = fee + distances(waypoints, targets).min(axis=0)
    walks = distances(np.vstack([waypoints[:1], targets]), targets)
    arcs = [
        (int(a) + 1, int(b) + 2, round(100 * walks[a, b]))
        for a, b in np.argwhere(walks < by_hub)
        if a != b + 1
    ]
    arcs += [(0, 1, 0), (1, 0, 0)]
    arcs += [arc for b, cost in enumerate(by_hub) for arc in ((0, b + 2, round(100 * cost)), (b + 2, 0, 0))]
    return arcs
