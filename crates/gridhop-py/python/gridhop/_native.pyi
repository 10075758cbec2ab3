from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "Answer",
    "InputError",
    "InputWarning",
    "Scene",
    "Stopped",
    "__version__",
    "keywords",
    "tour_keywords",
    "tour_tsplib",
]
__version__: str

_Visit: TypeAlias = tuple[float, str, bool, str, float | None]
_Row: TypeAlias = tuple[Sequence[Sequence[float]], float | None, bool, Sequence[str] | None, _Visit | None]
_Frame: TypeAlias = tuple[str, list[tuple[str, list[str]]], list[str] | None]
_Table: TypeAlias = tuple[str, int, NDArray[np.float64]] | _Frame | tuple[str, list[_Row]] | str
_GivenPlace: TypeAlias = tuple[float, float, str] | str
_Choice: TypeAlias = tuple[list[str], list[str], list[str]]
_Ends: TypeAlias = tuple[_GivenPlace | None, _GivenPlace | None, bool]
_Rules: TypeAlias = tuple[str, NDArray[np.float64] | None]
_Forms: TypeAlias = dict[str, Literal["flag", "number", "number or text", "text", "texts", "file", "files"]]
_Search: TypeAlias = tuple[float | None, int | None, int, int]
_Callback: TypeAlias = (
    Callable[[int, int, float | None, float | None, float | None, float | None], bool] | None
)

class InputError(ValueError): ...
class InputWarning(UserWarning): ...
class Stopped(RuntimeError): ...

@final
class Answer:
    def json(self, with_legs: bool) -> str: ...
    def render(self, form: Literal["directions", "csv", "svg", "html"]) -> str: ...

@final
class Scene:
    @staticmethod
    def load(
        settings: str,
        tables: Sequence[list[_Table]],
        maps: list[tuple[str, NDArray[np.bool_]]],
        unlocked: list[str] | None,
    ) -> Scene: ...
    @staticmethod
    def restore(snapshot: bytes) -> Scene: ...
    def snapshot(self) -> bytes: ...
    def summary(self) -> tuple[str, int, int]: ...
    def prepare(self) -> None: ...
    def place(self, typed: str) -> tuple[float, float, str, str]: ...
    def route(self, start: _GivenPlace, via: list[_GivenPlace], to: _GivenPlace) -> Answer: ...
    def nearest(self, start: _GivenPlace, goals: _Table | None, choice: _Choice) -> Answer: ...
    def queries(self, pairs: _Table | None, threads: int, progress: _Callback) -> NDArray[np.float64]: ...
    def matrix(
        self, sides: Sequence[_Table | None], threads: int, progress: _Callback
    ) -> NDArray[np.float64]: ...
    def tour(
        self,
        targets: list[_Table] | None,
        question: tuple[_Ends, _Choice, _Rules],
        search: _Search,
        progress: _Callback,
    ) -> Answer: ...

def keywords() -> _Forms: ...
def tour_keywords() -> _Forms: ...
def tour_tsplib(file: str, search: _Search, progress: _Callback) -> Answer: ...
