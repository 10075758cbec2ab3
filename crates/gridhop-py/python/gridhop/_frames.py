"""Tables in memory whose columns have names, as the columns of text that the native half reads."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import InputError

Columns: TypeAlias = list[tuple[str, list[str]]]


def is_missing(value: object) -> bool:
    """Each library has a way of its own to say so."""
    if isinstance(value, float | np.floating):
        return bool(value != value)
    return value is None or value is np.ma.masked or type(value).__name__ in ("NAType", "NaTType")


def cell(value: object) -> str:
    """The blank after each comma keeps a list of two numbers from reading as one."""
    if type(value) in (int, str):
        return str(value)
    if is_missing(value):
        return ""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple | set | frozenset):
        return ", ".join(map(cell, value))
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _flattened(title: object, values: Sequence[Any]) -> Iterator[tuple[str, list[str]]]:
    """A column of records becomes a column for each of their fields, such as `position.x`."""
    first = next((value for value in values if not is_missing(value)), None)
    if not isinstance(first, Mapping):
        yield str(title), [cell(value) for value in values]
        return
    records = [value if isinstance(value, Mapping) else {} for value in values]
    for field in dict.fromkeys(field for record in records for field in record):
        yield from _flattened(f"{title}.{field}", [record.get(field) for record in records])


def as_columns(columns: Iterable[tuple[object, Sequence[Any]]]) -> Columns:
    return [column for title, values in columns for column in _flattened(title, values)]


def _of_pandas(frame: Any) -> Iterator[tuple[object, Sequence[Any]]]:
    for place, title in enumerate(frame.columns):
        column = frame.iloc[:, place]
        # NumPy prints a narrow float as it was typed, where widening it would add digits.
        values = list(column.to_numpy()) if column.dtype == np.float32 else column.tolist()
        yield (
            next((level for level in title[::-1] if level), "") if isinstance(title, tuple) else title,
            values,
        )


def frame_columns(table: Any, what: str) -> Columns | None:
    """Those of a pandas, Polars or pyarrow table, or None if it is no table."""
    kind = type(table)
    if hasattr(kind, "iloc") and hasattr(kind, "columns"):
        return as_columns(_of_pandas(table))
    if hasattr(kind, "get_columns"):
        return as_columns((column.name, column.to_list()) for column in table.get_columns())
    if hasattr(kind, "column_names") and hasattr(kind, "to_pydict"):
        return as_columns(
            zip(table.column_names, (column.to_pylist() for column in table.columns), strict=True)
        )
    if hasattr(kind, "columns") or hasattr(kind, "__dataframe__"):
        # A table iterates over its columns as often as over its rows.
        raise InputError(f"{what}: turn the {kind.__name__} into a pandas, Polars or pyarrow table first")
    return None


def array_columns(array: NDArray[Any], roles: Sequence[str], coordinates: int) -> Columns:
    """Of a masked array of numbers. A row with a masked coordinate has none."""
    mask = np.ma.getmaskarray(array).copy()
    mask[:, :coordinates] = mask[:, :coordinates].any(axis=1, keepdims=True)
    return as_columns(zip(roles, np.ma.array(array, mask=mask).T.tolist(), strict=False))


def field_names(row: object) -> tuple[str, ...] | None:
    """Of a named tuple, or of a structured array or one of its rows."""
    names = row.dtype.names if isinstance(row, np.ndarray | np.void) else getattr(row, "_fields", None)
    return tuple(names) if names else None
