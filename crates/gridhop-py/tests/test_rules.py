"""Tours with rules."""

import inspect
import math
import pickle
import re
from pathlib import Path

import gridhop
import numpy as np
import pandas as pd
import pytest
from gridhop import InputError, InputWarning, Point, Teleport, Unlock, World, _native

SHRINES = [{"x": 0, "y": 2, "name": "Camp"}, {"x": 100, "y": 0, "name": "Peak"}]
QUEST = [{"x": 2, "y": 0, "name": "Door", "after": ["Key"]}, {"x": 9, "y": 0, "name": "Key", "stay": 5}]
THREE = [(0, 0), (1, 0), (2, 0)]


def with_copy(world):
    return world, pickle.loads(pickle.dumps(world))


def test_the_keywords_of_a_tour_include_the_declared_rules():
    assert set(_native.tour_keywords()) <= set(inspect.signature(World.tour).parameters)


def test_one_world_drops_locked_waypoints_for_routes_and_unlocks_them_for_tours():
    for world in with_copy(World(waypoints=SHRINES, unlocked=["Peak"])):
        assert world.route((100, 2), "Camp").cost == 100
        plan = world.tour([(100, 0)], (0, 0), return_to_start=True, unlock_on_visit=True)
        camp = Unlock(1, Point(0, 2, name="Camp"), True, Teleport("waypoint", row=0, name="Camp"))
        assert plan.cost == 24 and plan.unlocks == pickle.loads(pickle.dumps(plan)).unlocks == [camp]
        assert world.tour([(100, 0)], (0, 0), return_to_start=True).cost == 110


def test_a_warp_to_a_target_not_yet_visited_names_the_keyword():
    with pytest.warns(InputWarning, match="unlock_on_visit"):
        assert World(waypoints=SHRINES).tour(["Peak"], (0, 0)).unlocks == []


def test_a_pickle_of_release_0_1_says_that_it_cannot_tell_what_was_open():
    world = pickle.loads((Path(__file__).parent / "world-0.1.pickle").read_bytes())
    with pytest.warns(InputWarning, match="locked at the start"):
        assert world.tour(["home"], "home", unlock_on_visit=True).cost == 0


def test_a_pickle_keeps_the_rules_of_a_world_and_of_its_file(tmp_path):
    (tmp_path / "world.toml").write_text("in-order = true\nclock = true\nno-fast-travel = 'cave'\n")
    for world in with_copy(World.load(tmp_path / "world.toml", waypoints=SHRINES, link="0,0@cave:0,0=1")):
        assert world.matrix([(7, 0, "cave")], ["Peak"]).tolist() == [[18]]
        assert "Total cost 0:00:04." in world.tour([(3, 0), (2, 0)], (0, 0)).directions()


def test_mappings_and_frames_describe_visits():
    frame = pd.DataFrame(QUEST)
    for plan in (World().tour(QUEST, (0, 0)), World(column=["after", "stay"]).tour(frame, (0, 0))):
        assert (plan.order, plan.cost) == ([1, 0], 21)
        assert [(leg.kind, leg.target) for leg in plan.legs] == [("walk", None), ("stay", 1), ("walk", None)]
    assert World().tour(QUEST, (0, 0), skip=["Key"]).cost == 2


def test_other_ends_first_and_via():
    slide = [{"x": 20, "y": 0, "x2": 1, "y2": 0}, {"x": 22, "y": 0, "x2": math.nan, "y2": None, "tags": "a"}]
    assert World().tour(slide, (0, 0)).cost == 24
    assert World().tour(slide, (0, 0), either_way=True).cost == 3
    assert World().tour(slide, (0, 0), either_way=True, first="a").order == [1, 0]
    for via, cost in [((9, 0), 13), ("9,0", 13), ([(9, 0), "-1,0"], 25), (np.array([[9, 0]]), 13)]:
        assert World().route((0, 0), (5, 0), via=via).cost == cost


def test_costs_are_an_array_or_a_file(tmp_path):
    (tmp_path / "costs.csv").write_text("0,1,5\n1,0,\n7,2,0\n")
    rows = [[0, 1, 5], [1, 0, None], [7, 2, 0]]
    for costs in (rows, np.asfortranarray(rows, float), pd.DataFrame(rows), tmp_path / "costs.csv"):
        plan = World().tour(THREE, (0, 0), costs=costs)
        assert (plan.order, plan.cost, plan.legs[0].kind) == ([0, 2, 1], 7, "given")


def test_a_sop(tmp_path):
    header = "TYPE: SOP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\n"
    (tmp_path / "t.sop").write_text(header + "EDGE_WEIGHT_SECTION\n3\n0 4 9\n-1 0 2\n-1 -1 0\n")
    plan = gridhop.tour_tsplib(tmp_path / "t.sop")
    assert (plan.order, plan.cost) == ([0, 1, 2], 6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: World().tour(QUEST, in_order=True), "circle, counting in_order"),
        (lambda: World().tour(QUEST[:1]), 'targets[0]: after: no target has the name or tag "Key"'),
        (lambda: World().tour([{"x": 0, "y": 0, "stay": -1}]), "targets[0]: stay"),
        (lambda: World().tour([{"x": 0, "y": 0, "x2": 1}]), "targets[0]: y2"),
        (lambda: World().tour(THREE, costs=[[0, 1], [1, 0]]), "2 by 2"),
        (lambda: World().tour(THREE, costs=-np.ones((3, 3))), "costs[0][1]"),
        (lambda: World().tour(THREE, costs=[[0], ["a", 1]]), "costs: expected"),
        (lambda: World().tour(THREE, unlock_on_visit="no"), "unlock_on_visit"),
        (lambda: World().route((0, 0), (1, 1), via=["Mill"]), "via"),
    ],
)
def test_bad_rules_raise_a_typed_error(call, message):
    with pytest.raises(InputError, match=re.escape(message)):
        call()
