import math
from collections import namedtuple

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from gridhop import InputError, InputWarning, World

FRAMES = [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch]


@pytest.mark.parametrize("frame", FRAMES)
def test_every_kind_of_frame_is_read_by_its_columns(frame):
    assert World().tour(frame({"x": [3, 3], "y": [0, 4]}), start=(0, 0)).cost == 7
    markers = frame({"at": [{"lng": 3, "lat": 0}, {"lng": 5, "lat": 0}], "kind": [["a", "b"], ["c"]]})
    world = World(column={"x": "at.lng", "y": "at.lat", "tags": "kind"})
    assert world.tour(markers, start=(0, 0), only="b").order == [0]
    assert World(column=["x=at.0", "y=at.2"]).tour(frame({"at": [[3, 64, 4]]}), start=(0, 0)).cost == 7


@pytest.mark.parametrize(
    "rows",
    [
        *(frame({"x": [1, None, 3], "y": [0, None, 0]}) for frame in FRAMES),
        pl.DataFrame({"x": [1, math.nan, 3], "y": [0, math.nan, 0], "name": ["a", "b", "c"]}, strict=False),
        pd.DataFrame({"x": [1, pd.NA, 3], "y": [0, pd.NA, 0]}, dtype="Int64"),
        np.ma.array([[1, 0], [2, 0], [3, 0]], mask=[[0, 0], [0, 1], [0, 0]]),
        np.ma.array([(1, 0), (2, 0), (3, 0)], mask=[(0, 0), (1, 1), (0, 0)], dtype=[("x", int), ("y", int)]),
    ],
)
def test_a_missing_row_keeps_its_index(rows):
    def warned(call):
        with pytest.warns(InputWarning, match=r"\[1\]: left out 1 row"):
            return call()

    assert warned(lambda: World().tour(rows, start=(0, 0))).order == [0, 2]
    assert warned(lambda: World().nearest((9, 0), rows)).target == 2
    assert warned(lambda: World().matrix(rows)).tolist() == [
        [0, math.inf, 2],
        [math.inf] * 3,
        [2, math.inf, 0],
    ]
    assert warned(lambda: World(waypoints=rows)).route((99, 0), (3, 0)).legs[0].teleport.row == 2


def test_a_missing_query_is_infinite_and_half_a_row_is_refused():
    queries = pd.DataFrame({"x1": [None, 0], "y1": [None, 0], "x2": [None, 1], "y2": [None, 1]})
    with pytest.warns(InputWarning):
        assert World().queries(queries).tolist() == [math.inf, 2]
    with pytest.raises(InputError, match=r'targets\[1\]: column "y"'):
        World().tour(pd.DataFrame({"x": [1, 2], "y": [0, None]}))


@pytest.mark.parametrize(
    ("names", "row"),
    [
        ("x1 x2 y1 y2 cost", (1, 18, 1, 20, 3)),
        ("id cost X2 Y2 X1 Y1", (9, 3, 18, 20, 1, 1)),
        ("x1 z1 x2 z2 cost", (1, 1, 18, 20, 3)),
        ("a b c d e", (1, 1, 18, 20, 3)),
        ("y1 x1 x2 y2 e", (1, 1, 18, 20, 3)),
    ],
)
def test_fields_go_by_name_or_else_by_position(names, row):
    array = np.array([row], dtype=[(name, float) for name in names.split()])
    for rows in (array, list(array), [namedtuple("Link", names)(*row)]):
        assert World(teleports=rows, axes="x,-y").route((0, 0), (20, 20)).cost == 7


def test_fields_that_are_whole_places_or_too_many():
    trip = namedtuple("Trip", "start goal")
    assert World().queries([trip((0, 0), (1, 1))]).tolist() == [2]
    with pytest.raises(InputError, match="no column x"):
        World().tour(np.zeros(2, dtype=[(name, float) for name in "abc"]))


def test_nan_is_no_layer_and_any_list_is_tags():
    assert World().tour([(3, 0, math.nan), {"x": 3, "y": 4, "layer": np.nan}], start=(0, 0)).cost == 7
    for tags in (["a", "b"], np.array(["a", "b"]), {"b"}):
        assert World().tour([{"x": 1, "y": 0}, {"x": 2, "y": 0, "tags": tags}], only="b").order == [1]


def test_a_narrow_float_is_the_number_that_was_typed():
    frame = pd.DataFrame({"x": [0.1], "y": [0]}, dtype=np.float32)
    assert World(moves="straight").matrix([(0, 0)], frame).tolist() == [[0.1]]


def test_an_unaligned_array_is_read():
    array = np.frombuffer(b"\0" + np.array([3.0, 0, 3, 4]).tobytes(), offset=1).reshape(2, 2)
    assert not array.flags.aligned and World().tour(array, start=(0, 0)).cost == 7


def test_what_could_be_misread_is_refused():
    with pytest.raises(InputError, match="LazyFrame"):
        World().tour(pl.LazyFrame({"x": [3], "y": [0]}))
    with pytest.raises(InputError, match="map"):
        World(map=np.ma.array([[False, False]], mask=[[0, 1]]))
