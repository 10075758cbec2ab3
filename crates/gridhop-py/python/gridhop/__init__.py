"""Exact routes and provably good tours on grids of any size, with teleports and walls.

>>> World(teleports=[(1, 1, 18, 20)]).route((0, 0), (20, 20)).cost
14
"""

from ._field import Field
from ._native import InputError, InputWarning, Stopped, __version__
from ._plan import Leg, Plan, Point, Progress, Teleport, Unlock
from ._reach import Reach
from ._world import World, tour_tsplib

__all__ = [
    "Field",
    "InputError",
    "InputWarning",
    "Leg",
    "Plan",
    "Point",
    "Progress",
    "Reach",
    "Stopped",
    "Teleport",
    "Unlock",
    "World",
    "__version__",
    "tour_tsplib",
]
