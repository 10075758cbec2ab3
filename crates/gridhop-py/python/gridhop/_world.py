"""A world, and the questions that it answers."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _rows
from ._field import Field
from ._native import InputError
from ._plan import Plan, Progress
from ._reach import Reach
from ._rows import POINTS, QUERIES, File, Layout, Place, Rows
from ._settings import load_scene, tour_rules

if TYPE_CHECKING:
    from ._native import _Callback, _Choice, _Search, _Table

Words: TypeAlias = str | Iterable[str]
Places: TypeAlias = Place | Iterable[Place]
Watcher: TypeAlias = Callable[[Progress], object] | None


class World:
    """A movement rule, teleports and maps, for any number of questions and threads.

    The keywords are the program's flags, with the same defaults and limits. Building takes O(n log n)
    time for n teleports. Bad input raises `InputError`. A pickled world needs none of its files.

    Args:
        step: On maps, in place of `moves`: `(dx, dy)` or `(dx, dy, length)`, or several, or a mapping from
            steps to lengths. Each comes with its turns and mirror images.
        teleports: Links: a file, a list of files, an array, or rows `(x1, y1, x2, y2[, cost[, one_way]])`.
            Here and elsewhere, a row may also be a mapping whose keys are exactly a file's columns.
        waypoints: Fast travel, with rows `(x, y[, cost])`.
        stations: Like waypoints. Each file is one network; for several in memory, pass a mapping of them.
        places: Files of named places, or a mapping from names to points.
        axes: It turns files and data frames. Other rows are taken as they are.
        column: Texts such as `"x=lng"`, or a mapping from roles to sources. It holds for the questions too.
        penalty: A mapping from a name, tag or file stem to an added cost.
        unlocked: A file of names, or the names themselves. The other waypoints and stations are left out,
            except by a tour with `unlock_on_visit`.
        map: A file, or `costs[y][x]` with `inf` for a wall, or `walls[y][x]` with True for one, or a
            mapping from layers to those. Only 0 and 1 count as booleans, unless all are the float 1.
        cell: Texts such as `"X=wall"`, or a mapping such as `{"#ffff00": "wall", "*": 1.5}`. For files only.
        map_origin: `(x, y)`, or a mapping from layers to those.
        world: A world file, which the other keywords override or add to.
    """

    def __init__(
        self,
        *,
        moves: Literal["orthogonal", "diagonal", "king", "octile", "straight"] | None = None,
        step: Words | ArrayLike | Mapping[tuple[int, int], float] = (),
        speed: float | None = None,
        teleports: Rows | None = None,
        waypoints: Rows | None = None,
        stations: Rows | None = None,
        link: Words = (),
        one_way_link: Words = (),
        teleport_cost: float | None = None,
        places: Rows | None = None,
        axes: Words = (),
        column: Mapping[str, str | Sequence[str] | None] | Words = (),
        header: Words = (),
        separator: Words = (),
        encoding: Words = (),
        avoid: Words = (),
        penalty: Mapping[str, float] | Words = (),
        one_way: Words = (),
        unlocked: File | Iterable[str] | None = None,
        no_fast_travel: Words = (),
        map: File | ArrayLike | Mapping[str, File | ArrayLike] | None = None,
        cell: Mapping[str | int, str | float] | Words = (),
        map_origin: Sequence[int] | Mapping[str, Sequence[int]] | None = None,
        open_layer: Words = (),
        cut_corners: bool = False,
        y_up: bool = False,
        clock: bool = False,
        decimal_mark: Literal["point", "comma"] | None = None,
        world: File | None = None,
    ) -> None:
        self._scene = load_scene(locals())

    @classmethod
    def load(cls, file: File, **settings: Any) -> World:
        """Reads a world file. Keywords override its values and add to its lists."""
        return cls(world=file, **settings)

    def route(
        self, start: Place, to: Place, *, via: Places = (), closest: bool = False, blocked: Places = ()
    ) -> Plan:
        """The fastest route, through the places in `via` in their order.

        A place is `(x, y)`, `(x, y, layer)`, a name, or text such as `"3,4@cave"`.

        Args:
            closest: If the goal is out of reach, a wall or off its map, go to the reachable cell that is
                nearest to it. The plan is then `partial`, and has an `end` and a `reason`.
            blocked: Cells that count as walls for this question. The start is exempt, so one list of all
                units serves each of them. It does not work with `via`.
        """
        ends = _rows.given_place(start, "start"), _rows.given_place(to, "to")
        stops, units = _rows.given_places(via, "via"), _rows.given_places(blocked, "blocked")
        return Plan(self._scene.route(ends, stops, _rows.flag(closest, "closest"), units))

    def nearest(
        self,
        start: Place,
        goals: Rows | None = None,
        *,
        only: Words = (),
        skip: File | Iterable[str] = (),
        blocked: Places = (),
    ) -> Plan:
        """The fastest route to whichever row is cheapest to reach, in one search. `Plan.target` is that row.

        `only` keeps the rows with these names or tags. `skip` is a file of names to leave out, or the
        names themselves. Here and below, rows that are not given come from the world file.
        """
        origin, rows = _rows.given_place(start, "start"), self._table(goals, "goals", POINTS)
        return Plan(
            self._scene.nearest(origin, rows, _choice(only, skip), _rows.given_places(blocked, "blocked"))
        )

    def reach(
        self,
        start: Place,
        within: float | str | None = None,
        targets: Rows | None = None,
        *,
        cells: bool = False,
        only: Words = (),
        skip: File | Iterable[str] = (),
        blocked: Places = (),
    ) -> Reach:
        """Every cell of the maps that costs at most `within` to get to, in O(those cells) time.

        With `targets`, or a world file that names some, it lists those rows instead, which works on open
        ground too. `cells` passes over the world file's. `within` may be text such as `"1:30"`.
        """
        rows = [] if targets is None else _rows.target_tables(targets, self._scene.place)
        most = within if within is None or isinstance(within, str) else _rows.number(within, "within")
        listed = rows, _rows.flag(cells, "cells"), _choice(only, skip)
        origin, units = _rows.given_place(start, "start"), _rows.given_places(blocked, "blocked")
        return Reach(self._scene.reach(origin, most, listed, units))

    def field(
        self,
        goals: Rows | None = None,
        *,
        only: Words = (),
        skip: File | Iterable[str] = (),
        blocked: Places = (),
    ) -> Field:
        """The cost and the next step from every cell of the maps to the nearest goal, in O(cells) time.

        The goals are as for `nearest`, and are exempt from `blocked`. The maps may have 2**26 cells in all.
        """
        rows, units = self._table(goals, "goals", POINTS), _rows.given_places(blocked, "blocked")
        return Field(self._scene.field(rows, _choice(only, skip), units))

    def queries(
        self, queries: Rows | None = None, *, threads: int = 0, progress: Watcher = None
    ) -> NDArray[np.float64]:
        """The cost of each row `(x1, y1, x2, y2)` or pair of places, with `inf` where there is no way.

        `threads=0` uses every core. `progress` gets a `Progress` now and then; if it returns `True`,
        the call raises `Stopped`.
        """
        return self._scene.queries(
            self._table(queries, "queries", QUERIES), _count(threads, "threads"), _callback(progress)
        )

    def matrix(
        self,
        origins: Rows | None = None,
        destinations: Rows | None = None,
        *,
        threads: int = 0,
        progress: Watcher = None,
    ) -> NDArray[np.float64]:
        """`costs[origin, destination]`, with `inf` where there is no way; at most one search for each row.

        The destinations default to the origins. `threads` and `progress` are as for `queries`.
        """
        sides = [self._table(origins, "origins", POINTS), self._table(destinations, "destinations", POINTS)]
        return self._scene.matrix(sides, _count(threads, "threads"), _callback(progress))

    def tour(
        self,
        targets: Rows | None = None,
        start: Place | None = None,
        to: Place | None = None,
        *,
        return_to_start: bool = False,
        only: Words = (),
        skip: File | Iterable[str] = (),
        unlock_on_visit: bool = False,
        first: Words = (),
        in_order: bool = False,
        either_way: bool = False,
        costs: File | ArrayLike | None = None,
        any: int | None = None,
        budget: float | str | None = None,
        required: Words = (),
        time_limit: float | None = 10,
        work_limit: int | None = None,
        seed: int = 0,
        threads: int = 0,
        progress: Watcher = None,
    ) -> Plan:
        """The best order in which to visit every target, or the best choice of them, with a proven bound.

        It stops at a proof, at a limit, or when `progress` returns `True`, and gives the best order so
        far. With `work_limit` (10**8 is a second or two), `time_limit=None` and `threads=1`, a seed always
        gives the same tour. There may be 10,000 targets, or 200,000 without links, stations, maps
        or `no_fast_travel`. They may be a list of files, whose rows are then numbered through them.

        A target that is a mapping may have the keys `stay`, `after`, `x2`, `y2`, `layer2`, `group` and
        `score`. From files and data frames, those are read if the world's `column` asks for them. Of a
        group, exactly one is visited; with `any` or `budget`, at most one. Most rules lower the limit to
        10,000 or 20,000 targets.

        Args:
            unlock_on_visit: A waypoint or a station is travelled to only after standing on it, or if the
                world's `unlocked` lists it.
            first: The targets with these names or tags come before all others.
            in_order: The targets are visited in the order of their rows.
            either_way: A visit that ends elsewhere may be done backwards.
            costs: In place of the world's: a file, or `costs[from, to]` by the targets' rows, with `inf`
                or NaN where there is no way. `start` and `to` then name targets.
            any: At least so many targets are visited, whichever are cheapest.
            budget: The highest total score for at most this cost, which may be text such as `"1:30:00"`.
                A target without a `score` scores 1.
            required: The targets with these names or tags must be among those that are chosen.
        """
        rules = tour_rules(locals())
        origin, goal = (
            None if end is None else _rows.given_place(end, what)
            for end, what in ((start, "start"), (to, "to"))
        )
        rows = None if targets is None else _rows.target_tables(targets, self._scene.place)
        search = _search(time_limit, work_limit, seed, threads)
        ends = origin, goal, _rows.flag(return_to_start, "return_to_start")
        return Plan(self._scene.tour(rows, (ends, _choice(only, skip), rules), search, _callback(progress)))

    def prepare(self, *, progress: Watcher = None) -> None:
        """Does now what only many queries repay, in up to about 10 s and 200 MB.

        A query then takes microseconds, on open ground and on maps without costs, with up to about 10,000
        teleports. Costs change only by rounding. Without it, a long batch prepares if that repays, and
        single queries do only the cheaper part. `progress` is as for `queries`. A world that was stopped
        works as before.
        """
        self._scene.prepare(_callback(progress))

    def prepare_for_changes(self, *, progress: Watcher = None) -> None:
        """Only the part that outlasts changes, for a game that will make them or block cells."""
        self._scene.prepare_for_changes(_callback(progress))

    @property
    def prepares_by_itself(self) -> bool:
        """Whether a question may stop to prepare. A game sets it to False, so that no frame is late."""
        return self._scene.prepares_by_itself()

    @prepares_by_itself.setter
    def prepares_by_itself(self, allowed: bool) -> None:
        self._scene.set_prepares_by_itself(_rows.flag(allowed, "prepares_by_itself"))

    def set_cell(self, at: Place, cost: float | Literal["wall"]) -> float:
        """Gives a cell of a map another cost, with `inf` for a wall, and returns the one that it had.

        Nothing is rebuilt. What was prepared lasts until a cell costs less than it ever has, so load a map
        with its doors open. A change waits for the questions that other threads have under way.
        """
        amount = math.inf if isinstance(cost, str) and cost == "wall" else _rows.number(cost, "cost")
        return self._scene.set_cell(_rows.given_place(at, "at"), amount)

    def switch_teleport(self, which: int | Place, on: bool) -> None:
        """Switches a teleport by its number, or all with a name or a file's stem, or with an end at a place.

        They are numbered from 0: `teleports`, `waypoints`, `stations`, `link` and `one_way_link`, less any
        that were dropped. Nothing is rebuilt, but only what `prepare_for_changes` builds is kept.
        """
        if on is None:
            raise InputError("on: None is not True or False")
        if isinstance(which, Integral) and not isinstance(which, bool):
            word: int | str = _count(which, "which")
        else:
            at = _rows.given_place(cast(Place, which), "which")
            word = at if isinstance(at, str) else "{},{}@{}".format(*at).removesuffix("@")
        self._scene.switch_teleport(word, _rows.flag(on, "on"))

    def _table(self, rows: Rows | None, what: str, layout: Layout) -> _Table | None:
        return None if rows is None else _rows.table(rows, what, layout, self._scene.place)

    def __getstate__(self) -> bytes:
        return self._scene.snapshot()

    def __setstate__(self, snapshot: bytes) -> None:
        self._scene = _native.Scene.restore(snapshot)

    def __repr__(self) -> str:
        return "<World: {} moves, {} teleports, {} maps>".format(*self._scene.summary())


def tour_tsplib(
    file: File,
    *,
    time_limit: float | None = 10,
    work_limit: int | None = None,
    seed: int = 0,
    threads: int = 0,
    progress: Watcher = None,
) -> Plan:
    """The best order for a TSPLIB file: TSP, ATSP, SOP, GTSP, AGTSP or OP. The keywords are as for `tour`."""
    return Plan(
        _native.tour_tsplib(
            os.fspath(file), _search(time_limit, work_limit, seed, threads), _callback(progress)
        )
    )


def _count(value: object, what: str) -> int:
    if not isinstance(value, Integral) or not 0 <= int(value) < 2**64:
        raise InputError(f"{what}: expected a whole number that is not negative, not {value!r}")
    return int(value)


def _choice(only: Words, skip: File | Iterable[str]) -> _Choice:
    return _rows.words(only, "only"), *_rows.files_and_names(skip, "skip")


def _search(time_limit: float | None, work_limit: int | None, seed: int, threads: int) -> _Search:
    seconds = None if time_limit is None else _rows.number(time_limit, "time_limit")
    work = None if work_limit is None else _count(work_limit, "work_limit")
    return seconds, work, _count(seed, "seed"), _count(threads, "threads")


def _callback(progress: Watcher) -> _Callback:
    if progress is None:
        return None

    def wants_stop(done: int, total: int, *figures: float | None) -> bool:
        answer = progress(Progress(done, total, *figures))
        return isinstance(answer, bool | np.bool_) and bool(answer)

    return wants_stop
