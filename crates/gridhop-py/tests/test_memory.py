import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from gridhop import InputError, World

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it caps the process's address space")


@contextmanager
def refused(size):
    """With 30 MB more than are in use."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_AS)
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    with pytest.raises(InputError, match=f"{size} MB, and there is not that much memory"):
        resource.setrlimit(resource.RLIMIT_AS, (in_use + 30_000_000, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_AS, before)


def test_tables_are_refused_with_their_size():
    world, points = World(map=[[False, True]]), np.zeros((9000, 2))
    with refused("9000 x 9000 costs takes 648"):
        world.matrix(points)
    with pytest.warns(UserWarning, match="wall"), refused("9001 x 9000 costs takes 649"):
        world.matrix(np.vstack([points, [1, 0]]), points)
    costs = np.zeros((9000, 9000))
    with refused("takes 648"):
        World().tour(points, costs=costs)
    assert world.matrix(points[:1]).tolist() == [[0]]


def test_cells_are_refused_with_their_size():
    world = World(map=np.zeros((5000, 5000), dtype=bool))
    with refused(r"a field of 25000000 cells takes 5\d\d"):
        world.field([(0, 0)])
    plan = World().route((0, 0), (20_000_000, 0))
    with refused("takes 480"):
        _ = plan.cells
    assert len(world.reach((0, 0), 1)) == 3


def test_a_text_is_refused_with_its_size():
    layer = "cave" * 100_000
    reach = World(map={layer: np.zeros((30, 30), dtype=bool)}).reach((0, 0, layer), 99)
    with refused("the text takes 361"):
        reach.csv()
