"""Tours that choose their targets."""

import math
import pickle
import re
from pathlib import Path

import gridhop
import numpy as np
import pandas as pd
import pytest
from gridhop import InputError, InputWarning, World

ORES = [
    {"x": -3, "y": 0, "name": "Pit", "group": "iron", "score": 2},
    {"x": 5, "y": 0, "name": "Bank", "group": "Iron", "score": None},
    {"x": 7, "y": 0, "name": "Brook", "group": None, "score": 4},
]
ROW = [(1, 0), (2, 0), (90, 0)]


def test_any_and_required():
    plan = World().tour(ROW, (0, 0), any=np.int64(2))
    assert (plan.order, plan.left_out, plan.lower_bound, plan.score) == ([0, 1], [2], 2, None)
    assert World().tour(ROW, (0, 0), any=1, required="90,0").cost == 90
    assert World().tour(ROW, (0, 0), any=4).reason.endswith("the most is 3 targets")
    assert World().tour(ROW, (0, 0)).left_out is None


def test_mappings_and_frames_have_groups_and_scores():
    for world, rows in [(World(), ORES), (World(column=["group", "score"]), pd.DataFrame(ORES))]:
        assert world.tour(rows, (0, 0), budget=7).score == 5
        assert world.tour(rows, (0, 0), budget=99).score == 6
        with pytest.warns(InputWarning, match="scores have no effect without budget"):
            assert world.tour(rows, (0, 0)).left_out == [0]


def test_a_plan_under_a_budget_has_a_score_in_place_of_a_lower_bound():
    plan = World().tour(ROW, (0, 0), budget="1:29")
    for each in (plan, pickle.loads(pickle.dumps(plan))):
        assert (each.lower_bound, each.score, each.score_bound, each.left_out) == (None, 2, 2, [2])
        assert repr(each) == f"Plan('optimal', cost={plan.cost}, score=2, score_bound=2)"
    nothing = World().tour(ROW, (0, 0), budget=0)
    assert (nothing.order, nothing.legs, nothing.score) == ([], [], 0) and "left out" in nothing.svg()


def test_a_plan_of_release_0_1_has_the_new_fields():
    plan = pickle.loads((Path(__file__).parent / "plan-0.1.pickle").read_bytes())
    assert (plan.score, plan.score_bound, plan.left_out) == (None, None, None)


def test_a_pickled_world_keeps_its_files_choice(tmp_path):
    (tmp_path / "world.toml").write_text("any = 2\nbudget = '0:50'\nrequired = '1,0'\n")
    world = pickle.loads(pickle.dumps(World.load(tmp_path / "world.toml")))
    assert world.tour([(1, 0), (-49, 0), (-50, 0), (9, 0)], (0, 0)).left_out == [1, 2]
    assert world.tour(ROW, (0, 0), budget=1).status == "unreachable"


def test_progress_tells_the_score():
    seen, targets = [], [(n * n % 1009, n**3 % 1013) for n in range(600)]

    def has_a_score(progress):
        seen.append(progress)
        return progress.score is not None

    plan = World().tour(targets, (0, 0), budget=5000, progress=has_a_score)
    assert seen[-1].lower_bound is None and seen[-1].score <= plan.score <= seen[-1].score_bound


def test_an_op(tmp_path):
    header = "TYPE: OP\nDIMENSION: 2\nCOST_LIMIT: 9\nEDGE_WEIGHT_TYPE: EUC_2D\n"
    sections = "NODE_COORD_SECTION\n1 0 0\n2 3 4\nNODE_SCORE_SECTION\n1 3\n2 8\nDEPOT_SECTION\n1\n-1\n"
    (tmp_path / "t.oplib").write_text(header + sections)
    plan = gridhop.tour_tsplib(tmp_path / "t.oplib")
    assert (plan.order, plan.score, plan.lower_bound) == ([0], 3, None)


@pytest.mark.parametrize(
    ("targets", "rules", "message"),
    [
        (ROW, {"any": 0}, "any must be a whole number above 0, not 0"),
        (ROW, {"any": 1.5}, "not 1.5"),
        (ROW, {"any": True}, "any: True is not a number"),
        (ROW, {"budget": -1}, "budget must be a cost"),
        (ROW, {"budget": math.nan}, "budget: nan"),
        (ROW, {"budget": "soon"}, 'not "soon"'),
        (ROW, {"any": 1, "required": "Mill"}, 'required="Mill"'),
        ([{"x": 0, "y": 0, "score": -1}], {"budget": 1}, "targets[0]: score: the score -1 is negative"),
        ([{"x": 0, "y": 0, "score": math.inf}], {"budget": 1}, "targets[0]: score"),
        (ORES, {"budget": 9, "required": ["Pit", "Bank"]}, "[targets[1]] must be, counting required"),
    ],
)
def test_a_bad_choice_raises_a_typed_error(targets, rules, message):
    with pytest.raises(InputError, match=re.escape(message)):
        World().tour(targets, **rules)
