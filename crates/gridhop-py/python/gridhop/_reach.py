"""What lies within some cost of a start."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import InputError
from ._outputs import Outputs
from ._plan import Cell, as_cell
from ._rows import Place, given_place, is_same_layer


class Reach(Outputs):
    """Cells or targets, cheapest first. It yields each place with its cost, so `dict(reach)` looks one up.

    A pickled one keeps its arrays, and leaves its world behind.
    """

    points: NDArray[Any]
    """Rows of `x, y`: integers for cells, and floats for targets."""
    costs: NDArray[np.float64]
    rows: list[int] | None
    """For targets, their rows."""

    def __init__(self, answer: _native.Reach) -> None:
        self._answer: _native.Reach | None = answer
        self._names = answer.layers
        points, self._layers, self.costs, self.rows = answer.columns()
        self.points = (points.astype(np.int64) if self.rows is None else points).reshape(-1, 2)

    @cached_property
    def layers(self) -> list[str | None]:
        """Each one's layer, or None for the unnamed one."""
        return [self._names[number] or None for number in self._layers.tolist()]

    def json(self) -> str:
        """What the program prints with `--json`."""
        return self._render("json")

    def _render(self, form: Literal["json", "csv", "svg", "html"]) -> str:
        if self._answer is None:
            raise InputError(f"an unpickled reach has no world; call {form}() before pickling it")
        return self._answer.render(form)

    def __len__(self) -> int:
        return len(self.costs)

    def __iter__(self) -> Iterator[tuple[Cell, float]]:
        xs, ys = self.points.T.tolist()
        return zip(map(as_cell, xs, ys, self.layers), self.costs.tolist(), strict=True)

    def __contains__(self, place: Place) -> bool:
        """Whether `(x, y)`, `(x, y, layer)` or a `Point` is among them, in O(n) time."""
        at = given_place(place, "place")
        if isinstance(at, str):
            raise InputError(f"place: expected (x, y) or (x, y, layer), not {at!r}")
        numbers = self._layers[(self.points == at[:2]).all(axis=1)]
        return any(is_same_layer(self._names[number], at[2]) for number in numbers)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_answer": None}

    def __repr__(self) -> str:
        return f"<Reach: {len(self)} {'cells' if self.rows is None else 'targets'}>"
