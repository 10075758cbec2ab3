"""Answers, with the fields of the program's JSON."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

from ._native import Answer, InputError
from ._outputs import Outputs

Cell: TypeAlias = tuple[int, int] | tuple[int, int, str]


def as_cell(x: int, y: int, layer: str | None) -> Cell:
    return (x, y, layer) if layer else (x, y)


@dataclass(frozen=True)
class Point:
    """A place. It can be passed wherever one is expected."""

    x: float
    y: float
    layer: str | None = None
    name: str | None = None


@dataclass(frozen=True)
class Teleport:
    """Which teleport a leg takes; for a station, the one arrived at."""

    kind: Literal["link", "waypoint", "station"]
    file: str | None = None
    row: int | None = None
    name: str | None = None


@dataclass(frozen=True)
class Leg:
    """A walk, a teleport, a stay at a target, or a way whose cost was given.

    `path` holds a walk's ends and turning points, and `target` is the row of a stay's target.
    """

    kind: Literal["walk", "teleport", "stay", "given"]
    start: Point
    to: Point
    cost: float
    path: list[tuple[float, float]]
    teleport: Teleport | None
    target: int | None = None


@dataclass(frozen=True)
class Unlock:
    """A waypoint or a station is unlocked once so many legs are done; by a `detour` if only for that."""

    after_legs: int
    at: Point
    detour: bool
    teleport: Teleport


@dataclass(frozen=True)
class Progress:
    """How far a job is: `done` of `total` rows of costs, and then a tour's best cost and its bound.

    Under a budget there is no `lower_bound`, but the best `score` and its bound. While any job prepares,
    `prepared` is the share of that which is done, from 0 to 1.
    """

    done: int
    total: int
    cost: float | None
    lower_bound: float | None
    score: float | None = None
    score_bound: float | None = None
    prepared: float | None = None


class Plan(Outputs):
    """A route or a tour, or the reason why there is none. Whole costs are `int`.

    A pickled plan keeps its fields and its legs. It leaves its world behind, and with it the means to
    give directions or to draw itself.
    """

    status: Literal["optimal", "feasible", "partial", "unreachable"]
    cost: float | None
    lower_bound: float | None
    """Proven: nothing costs less. Under a budget there is none."""
    score: float | None
    """Under a budget, the total of the targets that are visited."""
    score_bound: float | None
    """Proven: no tour within the budget scores more."""
    order: list[int] | None
    """For a tour, the targets' rows in the order of the visits."""
    left_out: list[int] | None
    """For a world's tour with groups, `any` or `budget`, the rows of the targets that it does not visit."""
    target: int | None
    """For `nearest`, the row that won."""
    reason: str | None
    """What cannot be reached, and why."""

    def __init__(self, answer: Answer | str) -> None:
        self._answer = answer
        fields = json.loads(answer if isinstance(answer, str) else answer.json(with_legs=False))
        self.status, self.cost, self.lower_bound = fields["status"], fields["cost"], fields["lower_bound"]
        self.order, self.target, self.reason = fields.get("order"), fields.get("target"), fields.get("reason")
        self.score, self.score_bound = fields.get("score"), fields.get("score_bound")
        self.left_out = fields.get("left_out")

    @cached_property
    def legs(self) -> list[Leg]:
        """The walks, teleports and stays, in order."""
        return [
            Leg(
                kind=leg["kind"],
                start=Point(**leg["from"]),
                to=Point(**leg["to"]),
                cost=leg["cost"],
                path=[(x, y) for x, y in leg.get("path", ())],
                teleport=Teleport(**leg["teleport"]) if "teleport" in leg else None,
                target=leg.get("target"),
            )
            for leg in json.loads(self.json()).get("legs", ())
        ]

    @cached_property
    def cells(self) -> list[Cell]:
        """Every cell that is entered after the start, in order, as `(x, y)` or `(x, y, layer)`."""
        if isinstance(self._answer, str):
            raise InputError("an unpickled plan has no world; read its cells before pickling it")
        numbers, names = self._answer.cells()
        return [as_cell(x, y, names[layer]) for x, y, layer in numbers.reshape(-1, 3).tolist()]

    @cached_property
    def end(self) -> Point | None:
        """Where a partial route ends."""
        return Point(**json.loads(self.json())["end"]) if self.status == "partial" else None

    @cached_property
    def unlocks(self) -> list[Unlock]:
        """What a tour with `unlock_on_visit` unlocks, in order."""
        return [
            Unlock(each["after_legs"], Point(**each["at"]), each["detour"], Teleport(**each["teleport"]))
            for each in json.loads(self.json()).get("unlocks", ())
        ]

    def json(self) -> str:
        """What the program prints with `--json`."""
        return self._answer if isinstance(self._answer, str) else self._answer.json(with_legs=True)

    def directions(self) -> str:
        """The itinerary that the program prints. Like `csv`, `svg` and `html`, it needs a route."""
        return self._render("directions")

    def _render(self, form: Literal["directions", "csv", "svg", "html"]) -> str:
        if isinstance(self._answer, str):
            raise InputError(f"an unpickled plan has no world; call {form}() before pickling it")
        return self._answer.render(form)

    def __repr__(self) -> str:
        if self.status == "partial":
            detail = f"cost={self.cost}, reason={self.reason!r}"
        elif self.reason is not None:
            detail = repr(self.reason)
        elif self.score is not None:
            detail = f"cost={self.cost}, score={self.score}, score_bound={self.score_bound}"
        else:
            detail = f"cost={self.cost}, lower_bound={self.lower_bound}"
        return f"Plan({self.status!r}, {detail})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Plan, (self.json(),)
