"""The keywords of a world and of a tour. The native half says which there are, and what each takes."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import _native, _rows
from ._native import InputError
from ._rows import LINKS, STOPS

if TYPE_CHECKING:
    from ._native import _Forms, _Rules


def load_scene(keywords: Mapping[str, Any]) -> _native.Scene:
    """Only keywords that take more in Python than a flag can, such as rows in memory, are named here."""
    forms = _native.keywords()
    # The frame that they come from holds `self` too, and whatever a debugger adds.
    given = {keyword: keywords[keyword] for keyword in forms}
    if isinstance(penalty := given["penalty"], Mapping):
        given["penalty"] = [f"{word}={_rows.number(cost, 'penalty')}" for word, cost in penalty.items()]
    if isinstance(cell := given["cell"], Mapping):
        given["cell"] = {key: "wall" if cost == math.inf else cost for key, cost in cell.items()}
    given["step"] = _rows.steps(given["step"])
    for keyword in ("column", "cell"):
        if isinstance(given[keyword], Mapping):
            given[keyword] = [
                f"{key}={value}" for key, values in given[keyword].items() for value in _each(values)
            ]
    if (mark := given["decimal_mark"]) not in (None, "point", "comma"):
        raise InputError(f'decimal_mark: expected "point" or "comma", not {mark!r}')
    maps = _by_layer(given["map"])
    given["map"] = [f"{layer}={os.fspath(file)}" for layer, file in maps if _rows.is_file(file)]
    given["map_origin"] = [f"{layer}={_origin(at)}" for layer, at in _by_layer(given["map_origin"])]
    unlocked_names = None
    if given["unlocked"] is not None:
        given["unlocked"], unlocked_names = _rows.files_and_names(given["unlocked"], "unlocked")
    tables = [
        _rows.tables(given.pop("teleports"), "teleports", LINKS),
        _rows.tables(given.pop("waypoints"), "waypoints", STOPS),
        _rows.tables(given.pop("stations"), "stations", STOPS),
        _rows.named_places(given.pop("places")),
    ]
    settings = _as_json(given, forms)
    arrays = [(layer, _rows.map_cells(cells)) for layer, cells in maps if not _rows.is_file(cells)]
    return _native.Scene.load(settings, tables, arrays, unlocked_names)


def tour_rules(keywords: Mapping[str, Any]) -> _Rules:
    forms = _native.tour_keywords()
    given = {keyword: keywords[keyword] for keyword in forms}
    is_in_memory = given["costs"] is not None and not _rows.is_file(given["costs"])
    costs = _rows.costs(given.pop("costs")) if is_in_memory else None
    return _as_json(given, forms), costs


def _as_json(given: Mapping[str, Any], forms: _Forms) -> str:
    return json.dumps({keyword: _TO_JSON[forms[keyword]](value, keyword) for keyword, value in given.items()})


def _each(value: object) -> Sequence[object]:
    return value if isinstance(value, list | tuple) else ["" if value is None else value]


def _origin(place: _rows.Place) -> str:
    at = _rows.given_place(place, "map_origin")
    return at if isinstance(at, str) else f"{at[0]},{at[1]}"


def _by_layer(value: object) -> list[tuple[str, Any]]:
    if isinstance(value, Mapping):
        return [("" if layer is None else str(layer), each) for layer, each in value.items()]
    return [] if value is None else [("", value)]


def _finite(value: float | None, what: str) -> float | None:
    if value is not None and not math.isfinite(value := _rows.number(value, what)):
        raise InputError(f"{what}: {value} is not a finite number")
    return value


_TO_JSON: dict[str, Callable[[Any, str], object]] = {
    "flag": _rows.flag,
    "number": _finite,
    "number or text": lambda value, what: value if isinstance(value, str) else _finite(value, what),
    "text": lambda value, _: None if value is None else str(value),
    "texts": _rows.words,
    "file": lambda file, _: None if file is None else os.fspath(file),
    "files": lambda files, _: None if files is None else [os.fspath(file) for file in files],
}
