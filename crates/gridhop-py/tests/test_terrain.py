import json
import math
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from gridhop import InputError, Point, World

MARSH = Path(__file__).parents[3] / "examples/marsh"
WALL = math.inf
# The last column is shut off.
BOG = np.array([[1, 5, 1, WALL, 1], [1, 1, 1, WALL, 1]])


def test_an_array_holds_costs_unless_it_holds_walls():
    def cost(cells):
        return World(map=cells).route((0, 0), (1, 0)).cost

    for cells in (
        BOG,
        BOG.tolist(),
        BOG.astype(np.float32),
        np.asfortranarray(BOG),
        BOG.repeat(2, 1)[:, ::2],
    ):
        assert cost(cells) == 5
    assert cost(np.array([[1, 3]], dtype=np.uint8)) == 3
    assert cost(np.ones((2, 2))) == 1
    with pytest.raises(InputError, match="inside a wall"):
        cost([[True, 1.0]])
    for walls in ([[0, 0, 1]], [[0.0, 0.0, 1.0]], [[False, False, True]]):
        assert cost(walls) == 1
        with pytest.raises(InputError, match="inside a wall"):
            World(map=walls).route((0, 0), (2, 0))
    assert World(map=MARSH / "marsh.txt", cell={"~": WALL, "*": 2}).route((1, 1), (2, 1)).cost == 2


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: World(map=[[2, 0]]), "column 1, row 0: the cost 0 "),
        (lambda: World(map={"cave": [[2], [-1]]}), '"cave": column 0, row 1: the cost -1 '),
        (lambda: World(map=[[math.nan]]), "NaN"),
        (lambda: World(map=[[1, True, 2.5]]), r"map\[0\]\[1\]: .* not True"),
        (lambda: World(map=[np.array([1, 2]), np.array([True, True])]), r"map\[1\]\[0\]: .* not True"),
        (lambda: World(map=BOG).reach((0, 0), "lots"), 'within.*"lots"'),
        (lambda: World(map=BOG).reach((0, 0), ""), "within"),
        (lambda: "1,0" in World(map=BOG).reach((0, 0), 9), "'1,0'"),
        (lambda: World(link="0,0:1,1").switch_teleport(0, None), "on: None"),
        (lambda: World(moves="straight").route((0, 0), (3.5, 2)).cells, "straight moves"),
        (lambda: World(map=BOG, step=(0, 0)), "0,0 leads nowhere"),
        (lambda: World(map=BOG, step=[(1, 2, 3, 4)]), r"step\[0\]"),
        (lambda: World(map=BOG).reach((0, 0), -1), "within: .* negative"),
        (lambda: World(map=BOG).reach((0, 0)), "with within"),
        (lambda: World().reach((0, 0), 1), "open ground has no end.*targets"),
        (lambda: World().field([(0, 0)]), "no map"),
        (lambda: World(map=BOG).field([(0, 0)]).on("cave"), "'cave' has no map"),
        (lambda: World(map=BOG).route((0, 0), (1, 0), blocked=[(1, 1), (9, 9)]), r"blocked\[1\]: 9,9 is off"),
        (lambda: World(map=BOG).route((0, 0), (1, 0), blocked=BOG[:, :2] > 1), "not a number"),
        (lambda: World(map=BOG).route((0, 0), (1, 0), via=(0, 1), blocked=(2, 0)), "via does not work"),
        (lambda: World(map=BOG).set_cell((0, 0), 0), "0,0: the cost 0"),
        (lambda: World(map=BOG).set_cell((0, 0), True), "not a number"),
        (lambda: World(map=BOG).set_cell((0.5, 0), 1), "0.5"),
        (lambda: World().set_cell((0, 0), 1), "without a map"),
        (lambda: World().switch_teleport(0, False), "no teleport 0"),
        (lambda: World().switch_teleport("gate", False), '"gate"'),
        (lambda: World().route((0, 0), (10**12, 0)).cells, "limit"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(InputError, match=words):
        call()


@pytest.mark.parametrize("step", ["1,2=3", (1, 2, 3), [(2, -1, 3)], {(1, 2): 3}, np.array([[1, 2, 3]])])
def test_a_knight(step):
    plan = World(map=BOG, step=step).route((0, 0), (4, 0))
    assert (plan.cost, plan.cells) == (6, [(2, 1), (4, 0)])


def test_a_route_minds_blocked_cells_and_may_settle_for_the_closest():
    world = World(map=BOG)
    assert world.route((0, 0), (2, 0)).cells == [(0, 1), (1, 1), (2, 1), (2, 0)]
    units = {(0, 0), (1, 1), (2, 1)}
    assert world.route((0, 0), (2, 0), blocked=units).cost == 6
    assert world.nearest((0, 0), [(2, 1), (2, 0)], blocked=np.array(list(units))).target == 1
    assert world.route((0, 0), (2, 1), blocked=units).reason == "2,1 is blocked"
    plan = world.route((0, 0), (2, 1), blocked=units, closest=True)
    for same in (plan, pickle.loads(pickle.dumps(plan))):
        assert (same.status, same.end, same.cost, same.reason) == (
            "partial",
            Point(2, 0),
            6,
            "2,1 is blocked",
        )
    assert world.route((0, 0), (2, 1), closest=True).end is None


def test_reach_lists_cells_or_targets():
    world = World(map={"": BOG, "up": BOG}, link="0,1:4,0@up=0.5")
    reach = world.reach((0, 0), 2)
    for same in (reach, pickle.loads(pickle.dumps(reach))):
        assert dict(same) == {(0, 0): 0, (0, 1): 1, (4, 0, "up"): 1.5, (1, 1): 2}
    assert (4, 0, "up") in reach and (4, 0) not in reach
    assert all(place in reach for place in [(4, 0, "Up"), Point(4, 0, "up"), (0, 1, None), np.array([0, 1])])
    assert dict(World(map=BOG, speed=1 / 60).reach((0, 0), "1:30")) == {(0, 0): 0, (0, 1): 60}
    assert reach._repr_svg_().startswith("<svg") and "<html" in reach.html()
    assert reach.points.dtype == np.int64 and reach.layers == [None, None, "up", None]
    assert reach.csv().splitlines()[3] == "4,0,up,1.5" and len(json.loads(reach.json())["reached"]) == 4
    assert len(world.reach((0, 0), 2, blocked=[(0, 1)])) == 1 and len(world.reach((0, 0), WALL)) == 8
    near = World(moves="straight").reach((0, 0), 5, [(9, 9), (3, 4), (0.5, 0)])
    assert (near.rows, near.costs.tolist(), near.points[0].tolist()) == ([2, 1], [0.5, 5], [0.5, 0])
    assert dict(World().reach((0, 0), 1, [(9, 9)])) == {}


def test_a_field_leads_from_every_cell_for_the_cost_of_a_route():
    costs = np.random.default_rng(1).choice([0.5, 1, 3, WALL], (2, 9, 12))
    costs[:, 0, 0] = costs[:, 8, 11] = 1
    origins = {"a": (-3, 5), "b": (0, 0)}
    maps = dict(zip(origins, costs, strict=True))
    world = World(moves="octile", map=maps, map_origin=origins, link="8,13@a:0,0@b=2")
    goals = [(11, 8, "b"), (0, 0, "b")]
    field = world.field(goals)
    assert field.layer == "b" and field.on("A").origin == (-3, 5)
    assert (field.on("a").teleport[8, 11], field.on("a").next_layer[8, 11]) == (0, "b")
    for layer, (left, top) in origins.items():
        part = field.on(layer)
        for (row, column), cost in np.ndenumerate(part.cost):
            here = (left + column, top + row, layer)
            there = (*part.next[row, column].tolist(), part.next_layer[row, column])
            if cost in (0, WALL):
                assert there == here
            if maps[layer][row, column] != WALL:
                assert min(world.matrix([here], goals)[0]) == pytest.approx(cost)
            if 0 < cost < WALL:
                assert world.route(here, there).cost + world.nearest(there, goals).cost == pytest.approx(cost)
    assert World(map=BOG).field([(2, 0)], blocked=[(1, 1)]).cost[0, 0] == 6


def test_changes_count_and_are_pickled():
    world = World(map=BOG, teleports=[{"x1": 2, "y1": 0, "x2": 4, "y2": 0, "cost": 1, "name": "Gate"}])
    world.prepare_for_changes()
    world.prepares_by_itself = False
    before = world.route((0, 0), (4, 0))

    def costs():
        copy = pickle.loads(pickle.dumps(world))
        assert not copy.prepares_by_itself
        return {each.route((0, 0), (4, 0)).cost for each in (world, copy)}

    for which in ("gate", 0, np.int64(0), (4, 0)):
        world.switch_teleport(which, False)
        assert costs() == {None}
        world.switch_teleport(which, True)
    assert world.set_cell((3, 1), 0.25) == WALL and costs() == {5}
    world.switch_teleport("Gate", False)
    assert costs() == {5.25}
    assert world.set_cell((3, 1), "wall") == 0.25 and costs() == {None}
    assert before.legs[-1].teleport.name == "Gate" and "Total cost 5." in before.directions()


def test_a_batch_sees_one_state_while_another_thread_makes_changes():
    world, pairs = World(map=np.ones((1, 60))), np.tile([0, 0, 59, 0], (50, 1))

    def ask():
        return [frozenset(world.queries(pairs, threads=2)) for _ in range(100)]

    with ThreadPoolExecutor(2) as pool:
        askers = [pool.submit(ask) for _ in range(2)]
        while not all(asker.done() for asker in askers):
            world.set_cell((30, 0), 8)
            world.set_cell((30, 0), 1)
    assert {costs for asker in askers for costs in asker.result()} <= {frozenset([59]), frozenset([66])}


def test_a_callback_may_ask_while_a_change_waits_but_may_not_make_one():
    world, seen = World(waypoints=[(0, 0)]), []
    change = threading.Thread(target=world.switch_teleport, args=(0, False))

    def progress(_):
        if not seen:
            change.start()
        with pytest.raises(InputError, match="inside one of its own calls"):
            world.switch_teleport(0, False)
        seen.append(world.route((50, 0), (0, 0)).cost)
        return len(seen) >= 3

    targets = np.random.default_rng(1).integers(0, 10**6, (1500, 2))
    world.tour(targets, time_limit=None, progress=progress)
    change.join()
    assert set(seen) == {10} and world.route((50, 0), (0, 0)).cost == 50
