"""What was stored and written for release 0.2. Later releases add files like this one, and edit none."""

import math
import pickle
from pathlib import Path

import gridhop
import numpy as np
import pytest
from gridhop import Point, Teleport, Unlock, World

QUESTS = [
    {"name": "Door", "x": 10, "y": 0, "after": "Key", "score": 4},
    {"name": "Key", "x": 20, "y": 0, "stay": 5},
    {"name": "Slide", "x": 50, "y": 0, "x2": 30, "y2": 0, "stay": 2},
    {"name": "Tin", "x": 60, "y": 0, "group": "metal", "score": 3},
    {"name": "Iron", "x": -300, "y": 0, "group": "metal", "score": 9},
]


@pytest.fixture
def stored():
    return pickle.loads((Path(__file__).parent / "stored-0.2.pickle").read_bytes())


def test_pickled_worlds_keep_their_terrain_changes_and_rules(stored):
    terrain = stored["terrain"]
    plan = terrain.route((0, 0, "yard"), (4, 0, "cellar"))
    assert (plan.status, plan.cost, terrain.prepares_by_itself) == ("partial", 7.75, False)
    assert len(terrain.reach((2, 0, "yard"))) == 4
    terrain.switch_teleport("0,0@yard", True)
    assert terrain.route((0, 0, "yard"), (4, 0, "cellar")).cost == 3.25
    tour = stored["run"].tour(QUESTS, (0, 0))
    assert (tour.score, tour.left_out) == (9, [4]) and "0:00:05" in tour.directions()


def test_pickled_answers_keep_their_fields(stored):
    route, tour, reach = stored["route"], stored["tour"], stored["reach"]
    assert (route.status, route.cost, route.end) == ("partial", 7.75, Point(1, 0, "cellar"))
    assert (tour.score, tour.score_bound, tour.lower_bound, tour.left_out) == (9, 9, None, [4])
    assert [leg.target for leg in tour.legs if leg.kind == "stay"] == [1, 2]
    assert stored["unlocking"].unlocks == [Unlock(1, Point(-1, 0), True, Teleport("waypoint", row=0))]
    assert (reach.costs.tolist(), reach.layers[0], reach.rows) == ([0, 1.25, 2.25, 2.5], "yard", None)
    assert (4, 0, "yard") in reach and dict(reach)[1, 0, "yard"] == 1.25


def test_the_calls_of_a_game():
    world = World(map=np.array([[1, 3, 1, 1, math.inf, 1, 1]]), step=(1, 0), teleports=[(2, 0, 5, 0, 2)])
    world.prepare_for_changes(progress=lambda progress: False)
    world.prepare_for_changes()
    world.prepares_by_itself = False
    plan = world.route((0, 0), (6, 0), closest=True, blocked=[(6, 0)])
    assert (plan.status, plan.cells, plan.end) == ("partial", [(1, 0), (2, 0), (5, 0)], Point(5, 0))
    assert world.route((0, 0), (2, 0), via=[(3, 0)]).cost == 6
    assert world.nearest((0, 0), [(6, 0), (3, 0)], blocked=[(3, 0)]).target == 0

    reach: gridhop.Reach = world.reach((0, 0), within=3, cells=True)
    assert (reach.points.tolist(), reach.csv()) == ([[0, 0], [1, 0]], "x,y,layer,cost\n0,0,,0\n1,0,,3\n")
    assert '"reached"' in reach.json() and "<svg" in reach.svg() and "<html" in reach.html()
    assert world.reach((0, 0), "0:05", targets=[(6, 0), (3, 0)]).rows == [1]

    field: gridhop.Field = world.field(goals=[(6, 0)], blocked=[(3, 0)]).on(None)
    assert (field.origin, field.layer, field.cost[0, 0], field.next[0, 2].tolist()) == (
        (0, 0),
        None,
        7,
        [5, 0],
    )
    assert (field.teleport[0, 2], field.next_layer[0, 2]) == (0, None)

    world.switch_teleport(which=0, on=False)
    assert world.set_cell(at=(4, 0), cost=0.5) == math.inf and world.route((0, 0), (6, 0)).cost == 7.5


def test_preparing():
    world, seen = World(teleports=[(n, 0, n, 50) for n in range(20)]), []
    with pytest.raises(gridhop.Stopped):
        world.prepare(progress=lambda progress: seen.append(progress) or True)
    assert 0 <= seen[0].prepared <= 1 and (seen[0].score, seen[0].score_bound) == (None, None)
    assert world.prepare() is None and world.route((0, 0), (0, 51)).cost == 11


def test_the_keywords_of_files_and_rules(tmp_path):
    (tmp_path / "gates.txt").write_bytes("0 0 2 0 1 Entrée\n".encode("windows-1252"))
    (tmp_path / "map.txt").write_text(".~.\n")
    hints = {"header": "x1,y1,x2,y2,ticks,name", "separator": "space", "encoding": "windows-1252"}
    files = {"teleports": tmp_path / "gates.txt", "map": tmp_path / "map.txt", "cell": {"~": 4}}
    world = World(**files, **hints, column={"cost": "ticks"}, one_way="Entrée", clock=True)
    assert world.matrix([(0, 0), (2, 0)]).tolist() == [[0, 1], [5, 0]]
    assert World(waypoints=[(90, 0)], no_fast_travel="").route((0, 0), (90, 0)).cost == 90

    rules = {"first": "Key", "either_way": True, "any": 4, "budget": "1:07", "required": "Slide"}
    assert World().tour(QUESTS, (0, 0), **rules).order == [1, 0, 2, 3]
    given = World().tour([(0, 0), (1, 0)], costs=[[0, 7], [1, 0]], in_order=True)
    assert [(leg.kind, leg.cost) for leg in given.legs] == [("given", 7)]
    run = World(waypoints=[(-1, 0, 4)]).tour([(50, 0)], (0, 0), return_to_start=True, unlock_on_visit=True)
    assert run.cost == 57
