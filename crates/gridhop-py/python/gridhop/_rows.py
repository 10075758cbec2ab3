"""Reduces the many ways to write points, teleports and maps to the few that the native half takes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from . import _frames
from ._native import InputError
from ._plan import Point

if TYPE_CHECKING:
    from ._native import _GivenPlace, _Row, _Table, _Visit

File: TypeAlias = str | os.PathLike[str]
Place: TypeAlias = str | Point | Sequence[float | str] | NDArray[Any]
Rows: TypeAlias = File | Iterable[Any]
Resolver: TypeAlias = Callable[[str], tuple[float, float, str, str]]


@dataclass(frozen=True)
class Layout:
    """What a row holds: `ends` points, and then perhaps the `extras`, in this order."""

    ends: int
    extras: tuple[str, ...]
    expected: str
    named_only: tuple[str, ...] = ()
    """More keys for a row that is a mapping."""

    def keys(self, stem: str) -> list[str]:
        return [stem] if self.ends == 1 else [f"{stem}1", f"{stem}2"]

    def positions(self) -> list[str]:
        """The roles of a row's values, in order."""
        return [
            *(key for pair in zip(self.keys("x"), self.keys("y"), strict=True) for key in pair),
            *self.extras,
        ]


POINTS = Layout(1, (), "(x, y), (x, y, layer name) or a place's name")
TARGETS = replace(POINTS, named_only=("stay", "after", "x2", "y2", "layer2", "group", "score"))
STOPS = Layout(1, ("cost",), "(x, y) or (x, y, cost)")
QUERIES = Layout(2, (), "(x1, y1, x2, y2) or two places")
LINKS = Layout(2, ("cost", "one_way"), "(x1, y1, x2, y2) or two points, and then perhaps cost and one_way")


def is_file(value: object) -> TypeGuard[File]:
    return isinstance(value, str | os.PathLike)


def number(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(f"{what}: {value!r} is not a number")
    try:
        return float(value)
    except OverflowError:
        raise InputError(f"{what}: the number is far past every limit") from None


def flag(value: object, what: str) -> bool:
    if value not in (None, True, False):
        raise InputError(f"{what}: {value!r} is not True or False")
    return bool(value)


def _items(value: object, what: str, expected: str) -> list[Any]:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise InputError(f"{what}: expected {expected}, not {value!r:.80}")
    return list(value)


def _text(value: object) -> str:
    return "" if _frames.is_missing(value) else str(value)


def is_same_layer(name: str, given: object) -> bool:
    return name.lower() == _text(given).strip().lower()


def _located(place: object, what: str, resolve: Resolver | None) -> tuple[float, float, str, str]:
    if isinstance(place, Point):
        return number(place.x, what), number(place.y, what), _text(place.layer), _text(place.name)
    if isinstance(place, str) and resolve:
        return resolve(place)
    match _items(place, what, POINTS.expected):
        case [x, y]:
            return number(x, what), number(y, what), "", ""
        case [x, y, layer] if isinstance(layer, str) or _frames.is_missing(layer):
            return number(x, what), number(y, what), _text(layer), ""
    raise InputError(f"{what}: expected {POINTS.expected}, not {place!r:.80}")


def given_place(place: Place, what: str) -> _GivenPlace:
    # A game passes thousands of these in a turn, and the general checks take longer than its searches.
    if type(place) is tuple and len(place) == 2:
        x, y = place
        if type(x) is type(y) is int and abs(x) + abs(y) < 2**53:
            return x, y, ""
    return place if isinstance(place, str) else _located(place, what, None)[:3]


def given_places(places: Place | Iterable[Place], what: str) -> list[_GivenPlace]:
    """One place, or several."""
    items = [places] if isinstance(places, str | Point) else _items(places, what, "a list of places")
    if items and isinstance(items[0], Real):
        items = [items]
    return [given_place(place, f"{what}[{index}]") for index, place in enumerate(items)]


def _columns(row: object, what: str, layout: Layout, resolve: Resolver | None) -> dict[str, Any]:
    """Any form of a row, as a mapping with the columns of a file."""
    if isinstance(row, Mapping):
        return dict(row)
    if layout in (POINTS, TARGETS) or isinstance(row, Point):
        return dict(zip(("x", "y", "layer", "name"), _located(row, what, resolve), strict=True))
    values, layers = _items(row, what, layout.expected), []
    if layout.ends == 2 and len(values) >= 2 and not isinstance(values[0], Real):
        first, second = (_located(end, what, resolve) for end in values[:2])
        values, layers = [*first[:2], *second[:2], *values[2:]], [("layer1", first[2]), ("layer2", second[2])]
    positions = layout.positions()
    if not 2 * layout.ends <= len(values) <= len(positions):
        raise InputError(f"{what}: expected {layout.expected}, not {row!r:.80}")
    return dict([*zip(positions, values, strict=False), *layers])


def _row(row: object, what: str, layout: Layout, resolve: Resolver | None) -> _Row:
    columns = _columns(row, what, layout, resolve)
    known = [*layout.keys("x"), *layout.keys("y"), *layout.keys("layer"), *layout.extras, "name", "tags"]
    known += layout.named_only
    if unknown := [key for key in columns if key not in known]:
        raise InputError(f"{what}: unknown key {unknown[0]!r}; the keys are {', '.join(known)}")
    if missing := [key for key in known[: 2 * layout.ends] if key not in columns]:
        raise InputError(f"{what}: there is no {missing[0]}")
    xs, ys = ([number(columns[key], what) for key in layout.keys(axis)] for axis in "xy")
    cost, one_way = columns.get("cost"), flag(columns.get("one_way"), f"{what}: one_way")
    layers = [_text(columns.get(key)) for key in layout.keys("layer")]
    ends, visit = [(xs[0], ys[0]), (xs[-1], ys[-1])], None
    if not columns.keys().isdisjoint(layout.named_only):
        other_end = _other_end(columns, layers[0], what)
        if other_end:
            ends[1], layers = other_end[:2], [layers[0], other_end[2]]
        visit = _visit(columns, other_end is not None, what)
    texts = [layers[0], layers[-1], _text(columns.get("name")), _frames.cell(columns.get("tags"))]
    return ends, None if cost is None else number(cost, what), one_way, texts if any(texts) else None, visit


def _other_end(columns: Mapping[str, Any], layer: str, what: str) -> tuple[float, float, str] | None:
    x, y, other_layer = columns.get("x2"), columns.get("y2"), _text(columns.get("layer2", layer))
    if _frames.is_missing(x) and _frames.is_missing(y) and other_layer in ("", layer):
        return None
    return number(x, f"{what}: x2"), number(y, f"{what}: y2"), other_layer


def _visit(columns: Mapping[str, Any], has_other_end: bool, what: str) -> _Visit:
    stay, score = (
        None if _frames.is_missing(columns.get(key)) else number(columns[key], f"{what}: {key}")
        for key in ("stay", "score")
    )
    after, group = (_frames.cell(columns.get(key)) for key in ("after", "group"))
    return stay or 0, after, has_other_end, group, score


def _records(rows: Any, what: str, layout: Layout) -> _Table | None:
    """A structured array or named tuples, by their fields' names. Those that name no role go by position."""
    is_array = isinstance(rows, np.ndarray)
    names = _frames.field_names(rows if is_array else rows[0]) if len(rows) else None
    if not names or (not is_array and any(_frames.field_names(row) != names for row in rows)):
        return None
    if not isinstance(rows[0][0], Real) and not {"x", "x1"} & {name.lower() for name in names}:
        # The fields are whole places.
        return None
    values = [rows[name].tolist() for name in names] if is_array else list(zip(*rows, strict=True))
    positions = layout.positions()
    if (
        layout in (POINTS, TARGETS)
        and len(names) == 3
        and all(isinstance(v, str) or _frames.is_missing(v) for v in values[2])
    ):
        positions.append("layer")
    columns = _frames.as_columns(zip(names, values, strict=True))
    return what, columns, positions if len(columns) <= len(positions) else []


def table(rows: Rows, what: str, layout: Layout, resolve: Resolver | None = None) -> _Table:
    """One file, array, data frame or sequence of rows."""
    if is_file(rows):
        return os.fspath(rows)
    widths = range(2 * layout.ends, 2 * layout.ends + 1 + ("cost" in layout.extras))
    if (
        isinstance(rows, np.ndarray)
        and rows.dtype.kind in "iuf"
        and rows.ndim == 2
        and rows.shape[1] in widths
    ):
        if np.ma.is_masked(rows):
            return what, _frames.array_columns(rows, layout.positions(), 2 * layout.ends), []
        return what, layout.ends, np.require(np.asarray(rows), np.float64, "A")
    if (columns := _frames.frame_columns(rows, what)) is not None:
        return what, columns, None
    if isinstance(rows, np.ndarray) and rows.ndim == 1 and (records := _records(rows, what, layout)):
        return records
    items = _items(rows, what, "a file or a sequence of rows")
    if records := _records(items, what, layout):
        return records
    return what, [_row(row, f"{what}[{place}]", layout, resolve) for place, row in enumerate(items)]


def tables(rows: Rows | None, what: str, layout: Layout) -> list[_Table]:
    """As `table`, or a list of files, or a mapping whose values are tables."""
    if isinstance(rows, Mapping):
        return [table(each, f"{what}[{label!r}]", layout) for label, each in rows.items()]
    if isinstance(rows, list | tuple) and all(map(is_file, rows)):
        return [os.fspath(file) for file in rows]
    return [] if rows is None else [table(rows, what, layout)]


def target_tables(rows: Rows, resolve: Resolver) -> list[_Table]:
    """As `table`, or a list of files. A list of texts is one of places, if the first is a place."""
    if isinstance(rows, list | tuple) and rows and all(map(is_file, rows)):
        try:
            resolve(os.fspath(rows[0]))
        except InputError:
            if os.path.exists(os.fspath(rows[0]).split("#")[0]) or not isinstance(rows[0], str):
                return [os.fspath(file) for file in rows]
    return [table(rows, "targets", TARGETS, resolve)]


def named_places(places: Rows | None) -> list[_Table]:
    if isinstance(places, Mapping):
        places = [Point(*_located(at, f"places[{name!r}]", None)[:3], name) for name, at in places.items()]
    return tables(places, "places", POINTS)


def map_cells(cells: object) -> NDArray[np.bool_] | NDArray[np.float64]:
    """Walls or costs. No cost is 0, so 0 and 1 stand in for booleans, unless all are the float 1."""
    problem = InputError("map: expected a file, or rows of equal length that hold costs, or True for a wall")
    try:
        array = np.asarray(cells)
    except ValueError:
        raise problem from None
    if array.ndim != 2 or np.ma.is_masked(cells) or array.dtype.kind not in "biuf":
        raise problem
    if array.dtype == bool:
        return array
    is_binary = ((array == 0) | (array == 1)).all()
    if is_binary and not (array.dtype.kind == "f" and array.all()):
        return np.asarray(array != 0)
    # Among numbers NumPy makes True the cost 1, which would open a wall.
    for y, row in enumerate(cells if isinstance(cells, Sequence) else ()):
        for x, cell in enumerate(row[:1] if isinstance(row, np.ndarray) else row):
            if isinstance(cell, bool | np.bool_):
                if is_binary:
                    return np.asarray(array != 0)
                raise InputError(f"map[{y}][{x}]: expected a cost, or inf for a wall, not {cell}")
    return np.require(array, np.float64, ["A", "C", "E"])


def steps(value: object) -> list[str]:
    """As the program takes them: from one or several, or from a mapping of them to their lengths."""
    expected = "(dx, dy) or (dx, dy, length)"
    if isinstance(value, Mapping):
        value = [(*_items(step, "step", expected), length) for step, length in value.items()]
    items = [value] if isinstance(value, str) else _items(value, "step", expected)

    def typed(step: object, what: str) -> str:
        if isinstance(step, str):
            return step
        parts = [str(number(part, what)).removesuffix(".0") for part in _items(step, what, expected)]
        if len(parts) not in (2, 3):
            raise InputError(f"{what}: expected {expected}, not {step!r:.80}")
        return "=".join([",".join(parts[:2]), *parts[2:]])

    if items and isinstance(items[0], Real):
        items = [items]
    return [typed(step, f"step[{index}]") for index, step in enumerate(items)]


def costs(table: object) -> NDArray[np.float64]:
    """A table of numbers, in which None and what is masked become NaN."""
    try:
        array = table if isinstance(table, np.ndarray) else np.asarray(table)
        if array.ndim == 2 and array.dtype.kind in "iufO":
            return np.require(
                np.ma.filled(array.astype(np.float64, copy=False), np.nan), np.float64, ["A", "E"]
            )
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError("costs: expected a file, or rows of equal length that hold only numbers")


def words(value: object, what: str) -> list[str]:
    """One text, or several."""
    items = [value] if isinstance(value, str) else _items(value, what, "text or a list of texts")
    if wrong := [item for item in items if not isinstance(item, str)]:
        raise InputError(f"{what}: {wrong[0]!r:.80} is not text")
    return [str(item) for item in items]


def files_and_names(value: File | Iterable[str], what: str) -> tuple[list[str], list[str]]:
    """A list of names: one file of them, or the names themselves."""
    return ([os.fspath(value)], []) if is_file(value) else ([], words(value, what))
