"""The way from every cell to the nearest of some goals."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import InputError
from ._rows import is_same_layer


class Field:
    """One map's part of a field: at first, that of the first goal's layer, or else the first map's.

    Its arrays are indexed `[y, x]` from the map's `origin`, and are made when they are first read. It does
    not follow later changes of its world. To pickle it, pickle its arrays.
    """

    layer: str | None
    origin: tuple[int, int]
    """The coordinates of the cell at `[0, 0]`."""

    def __init__(self, answer: _native.Field, index: int | None = None) -> None:
        maps = answer.maps()
        if index is None:
            index = next((index for index, (layer, *_) in enumerate(maps) if layer == answer.home), 0)
        self._answer, self._index = answer, index
        number, self.origin, self._shape = maps[index]
        self.layer = answer.layers[number] or None

    @cached_property
    def cost(self) -> NDArray[np.float64]:
        """The cost to the nearest goal, with `inf` for a wall and where there is no way."""
        return self._answer.costs(self._index).reshape(self._shape)

    @cached_property
    def next(self) -> NDArray[np.int64]:
        """`next[y, x]` is the `x, y` to go to. At a goal, or without a way, that is the cell itself."""
        return self._answer.next_cells(self._index).reshape(*self._shape, 2)

    @cached_property
    def next_layer(self) -> NDArray[Any]:
        """The name of that cell's layer, or None for the unnamed one."""
        names = np.array([name or None for name in self._answer.layers], dtype=object)
        return names[self._answer.next_layers(self._index)].reshape(self._shape)

    @cached_property
    def teleport(self) -> NDArray[np.int32]:
        """The number of the teleport that leads to that cell, or -1 for a step."""
        return self._answer.teleports(self._index).reshape(self._shape)

    def on(self, layer: str | None) -> Field:
        """The same field on another layer's map."""
        names = [self._answer.layers[number] for number, *_ in self._answer.maps()]
        for index, name in enumerate(names):
            if is_same_layer(name, layer):
                return Field(self._answer, index)
        raise InputError(f"the layer {layer!r} has no map; these have: {[name or None for name in names]}")

    def __repr__(self) -> str:
        return "<Field: {1} x {0} cells{2}>".format(*self._shape, f" on {self.layer!r}" if self.layer else "")
