import doctest
import inspect
import math
import pickle
import re
import signal
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import gridhop
import numpy as np
import pandas as pd
import pytest
from gridhop import InputError, Point, World, _native

PROJECT = Path(__file__).parents[3]
ISLES = PROJECT / "examples/isles"
RELEASE = PROJECT / "crates/gridhop-cli/tests/release-0.1"
MANY = np.random.default_rng(1).integers(0, 10**6, (5000, 2))


def test_the_manual_runs(monkeypatch):
    monkeypatch.chdir(PROJECT)
    text = (PROJECT / "docs/python.md").read_text().replace("```", "\n")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert result.attempted > 10 and result.failed == 0
    assert doctest.testmod(gridhop) == (0, 1)


@pytest.mark.parametrize(
    "teleports",
    [
        [(1, 1, 18, 20)],
        [((1, 1), (18, 20), 10, True)],
        [{"x1": 1, "y1": 1, "x2": 18, "y2": 20, "tags": ["a"]}],
        np.array([[18, 20, 1, 1]], dtype=np.int16),
        np.array([[1.0], [1], [18], [20], [10]]).T,
        iter([np.array([1, 1, 18, 20])]),
    ],
)
def test_every_form_of_a_link(teleports):
    plan = World(teleports=teleports).route(np.array([0, 0]), "20,20")
    assert plan.cost == 14 and type(plan.cost) is int
    assert plan.legs[1] == gridhop.Leg(
        "teleport", Point(1, 1), Point(18, 20), 10, [], gridhop.Teleport("link", row=0)
    )


def test_layers_stations_and_rules():
    rail = [{"x": 0, "y": 0, "name": "Up"}, {"x": 9, "y": 0, "layer": "Cave", "name": "Down", "cost": 2}]
    settings = dict(stations={"rail": rail, "bus": [(0, 0), (5, 5)]}, places={"Den": (9, 3, "cave")})
    assert World(**settings).route((0, 0), "den").cost == 5
    assert World(**settings, penalty={"down": 0.5}).route((0, 0), "den").cost == 5.5
    locked = World(**settings, unlocked=["Up"]).route((0, 0), "den")
    assert (locked.status, locked.cost, locked.legs) == ("unreachable", None, []) and "Den" in locked.reason


def test_a_data_frame_is_read_as_its_file_would_be():
    frame = pd.DataFrame({"id": [7, 8], "X": [1, 0], "y": [9, 9], "z": [5, 0], "layer": [1, None]})
    plan = World(axes="x,-z").nearest((0, 5, "1"), frame)
    assert (plan.cost, plan.target) == (11, 0)


def test_a_map_is_rows_of_columns():
    world = World(map=np.array([[0, 1, 0, 1, 0], [0, 0, 0, 1, 0]], dtype=bool), map_origin=(10, 0))
    assert world.matrix([(10, 0)], [(12, 0), (14, 1)]).tolist() == [[4, math.inf]]
    assert world.queries([(10, 0, 12, 0), ((14, 0), (14, 1))]).tolist() == [4, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: World(teleports=[(0, 0, 1, 1), (0, 0, 1, 1, -4)]), "teleports[1]: the cost -4 is negative"),
        (lambda: World(teleports=np.array([[0, 0, 1, 1, np.nan]])), "NaN"),
        (lambda: World(teleports=[{"x1": 0, "y1": 0, "x2": 1, "y2": 1, "costs": 3}]), "'costs'"),
        (lambda: World(teleports=(1, 1, 18, 20)), "teleports[0]"),
        (lambda: World(teleports="missing.csv"), "missing.csv"),
        (lambda: World(moves="knight"), "knight"),
        (lambda: World(cut_corners="false"), "cut_corners"),
        (lambda: World(speed=math.nan), "speed"),
        (lambda: World(map=[[0, 255]]), "map"),
        (lambda: World(map=[[True]]).route((0, 0), (0, 0)), "start: 0,0 is inside a wall"),
        (lambda: World().route((0.5, 0), (1, 1)), "0.5"),
        (lambda: World().tour(np.zeros((3, 3))), "targets[0]"),
        (lambda: World().tour([(0, 0)], time_limit=-1), "time_limit"),
        (lambda: World().tour([(0, 0)], threads=-1), "threads"),
        (lambda: World().tour(), "no targets"),
        (lambda: World(teleport_cost=-1), "teleport_cost: the cost"),
        (lambda: World(map_origin={"cave": (1, 1)}), 'map_origin={"cave": "1,1"}: that layer'),
        (lambda: World().tour([(0, 0)], only="gems"), 'only="gems": no row'),
        (lambda: World().tour(pd.DataFrame({"lng": [1], "lat": [2]})), 'column=["x=lng", "y=lat"]'),
        (lambda: World(moves="diagonal").route((0, 0), (0, 1)).svg(), "no route"),
    ],
)
def test_bad_input_raises_a_typed_error(call, message):
    with pytest.raises(InputError, match=re.escape(message)):
        call()


def test_the_keywords_are_the_declared_settings() -> None:
    assert set(inspect.signature(World).parameters) == set(_native.keywords())


def test_a_debuggers_variable_is_no_setting():
    def trace(frame, *_):
        frame.f_locals["watched"] = 1

    before = sys.gettrace()
    sys.settrace(lambda frame, *_: trace if frame.f_code is World.__init__.__code__ else None)
    try:
        world = World(speed=2)
    finally:
        sys.settrace(before)
    assert world.route((0, 0), (4, 0)).cost == 2


def test_a_doubtful_file_warns(tmp_path):
    (tmp_path / "links.csv").write_text("x1,y1,x2,y2,costs\n0,0,9,9,1\n")
    with pytest.warns(gridhop.InputWarning, match="costs"):
        World(teleports=[tmp_path / "links.csv"])


def test_files_are_read_as_the_keywords_say(tmp_path):
    for name, content in {"a.txt": b"Caf\xe9:2:0", "b.txt": b"Inn:0:2", "map": b"oXo\nooo\nooo"}.items():
        (tmp_path / name).write_bytes(content)
    reading = dict(header="title,x,y", separator=":", encoding="cp1252", column={"name": "title"})
    world = World(
        map=tmp_path / "map", cell={"X": "wall", "*": 1}, link="0,0:0,2=0", one_way="0,2", **reading
    )
    files = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for same in (world, pickle.loads(pickle.dumps(world))):
        assert same.tour(files, start="café").order == [0, 1]
        assert same.tour([str(file) for file in files], start="Inn", to=(0, 0), only="b").cost == 2
    with pytest.warns(gridhop.InputWarning, match="wall"):
        assert world.queries([(0, 0, 1, 0), (0, 0, 2, 0)]).tolist() == [math.inf, 4]


def test_a_world_and_its_plans_cross_processes():
    world = World.load(ISLES / "world.toml")
    with ProcessPoolExecutor(1) as pool:
        plan = pool.submit(world.route, "Harbour", "Old Fort").result()
    assert plan.legs and plan.legs == world.route("Harbour", "Old Fort").legs and plan._repr_svg_() is None


def test_a_pickle_of_release_0_1_opens_whole():
    stored = pickle.loads((Path(__file__).parent / "world-0.1.pickle").read_bytes())
    for world in (stored, pickle.loads(pickle.dumps(World.load(RELEASE / "world.toml")))):
        plan = world.route("home", (500, 500, "SKY"))
        assert [leg.cost for leg in plan.legs] == [2, 4, 1, 2] and plan.legs[1].teleport.name == "Beanstalk"
        assert "south" not in world.route((10, 10), (10, 12)).directions()


def test_a_stored_world_begins_as_release_0_1_stored_it(monkeypatch: pytest.MonkeyPatch) -> None:
    stored = (Path(__file__).parent / "world-0.1.pickle").read_bytes()
    monkeypatch.chdir(RELEASE)
    for world in (World.load("world.toml"), pickle.loads(stored)):
        shared, _ = world.__getstate__()[1:].split(b'{"column"')
        assert b"\1" + shared in stored


def test_a_plan_pickled_by_release_0_1_opens() -> None:
    plan = pickle.loads((Path(__file__).parent / "plan-0.1.pickle").read_bytes())
    link = gridhop.Leg("teleport", Point(0, 0), Point(9, 9), 3, [], gridhop.Teleport("link"))
    assert (plan.status, plan.cost, plan.legs) == ("optimal", 3, [link])


def test_a_plan_draws_itself():
    assert World().route((0, 0), (3, 4))._repr_svg_().startswith("<svg")


def test_progress_can_stop_a_tour_and_its_errors_come_through():
    seen = []
    plan = World().tour(
        MANY, time_limit=None, progress=lambda progress: seen.append(progress) or len(seen) == 3
    )
    assert (
        plan.status == "feasible" and seen[-1].lower_bound <= plan.lower_bound <= plan.cost <= seen[-1].cost
    )
    with pytest.raises(ZeroDivisionError):
        World().tour(MANY, time_limit=None, progress=lambda _: 1 / 0)
    with pytest.raises(gridhop.Stopped):
        World(teleports=MANY.reshape(-1, 4)).matrix(MANY[:500], progress=lambda _: True)


def test_other_threads_run_and_ctrl_c_interrupts():
    # The timer's thread can only fire if the solver has let go of the GIL.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        World().tour(MANY, time_limit=None)


@pytest.mark.skipif(sys.platform != "linux", reason="it looks at the process's threads")
def test_ctrl_c_ends_the_wait_for_a_long_route():
    # Tiny links beside a waypoint, which rules out their own search, make for the slowest one there is.
    ends = np.random.default_rng(2).integers(0, 10**6, (100_000, 2))
    world = World(teleports=np.hstack([ends, ends + 2]), waypoints=[(-(10**7), 0)], teleport_cost=1)

    def is_searching():
        return any("gridhop search" in name.read_text() for name in Path("/proc/self/task").glob("*/comm"))

    def interrupt_the_search():
        for _ in range(1000):
            if is_searching():
                break
            time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt_the_search).start()
    with pytest.raises(KeyboardInterrupt):
        world.route((0, 0), (10**6, 10**6))
    assert is_searching() and world.route((0, 0), (0, 1)).cost == 1


def test_tsplib(tmp_path):
    (tmp_path / "t.tsp").write_text(
        "TYPE: TSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 0\n3 0 4\n"
    )
    plan = gridhop.tour_tsplib(tmp_path / "t.tsp")
    assert (plan.status, plan.cost, sorted(plan.order), plan.legs) == ("optimal", 12, [0, 1, 2], [])
