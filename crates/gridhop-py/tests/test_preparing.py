import signal
import threading

import gridhop
import numpy as np
import pytest
from gridhop import Progress, World

LINKS = np.random.default_rng(1).integers(0, 10**5, (300, 4))
TRIPS = np.random.default_rng(2).integers(0, 10**5, (20, 4))


def test_progress_comes_on_the_calling_thread_and_no_cost_changes():
    world, seen = World(teleports=LINKS), []
    before = world.queries(TRIPS)

    def watch(progress: Progress) -> None:
        seen.append((threading.get_ident(), world.route(TRIPS[0, :2], TRIPS[0, 2:]).cost))
        assert progress.prepared is not None and 0 <= progress.prepared <= 1
        assert progress.done <= progress.total > 0

    world.prepare(progress=watch)
    assert set(seen) == {(threading.get_ident(), before[0])}
    assert (world.queries(TRIPS) == before).all()


@pytest.mark.parametrize(
    ("progress", "raised"),
    [
        (lambda _: True, gridhop.Stopped),
        (lambda _: 1 / 0, ZeroDivisionError),
        (lambda _: signal.raise_signal(signal.SIGINT), KeyboardInterrupt),
    ],
)
@pytest.mark.parametrize("prepare", [World.prepare, World.prepare_for_changes])
def test_a_world_that_was_stopped_can_be_asked_changed_and_prepared(prepare, progress, raised):
    world = World(teleports=[(0, 0, 1, 1), *LINKS.tolist()])
    with pytest.raises(raised):
        prepare(world, progress=progress)
    world.switch_teleport(0, False)
    prepare(world)
    assert (world.queries(TRIPS) == World(teleports=LINKS).queries(TRIPS)).all()
