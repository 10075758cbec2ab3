"""The program's outputs, which plans and ranges share."""

from __future__ import annotations

from typing import Literal

from ._native import InputError


class Outputs:
    def csv(self) -> str:
        """The table that the program gives with `--csv`."""
        return self._render("csv")

    def svg(self) -> str:
        """A picture."""
        return self._render("svg")

    def html(self) -> str:
        """A page with a map to follow, which works offline."""
        return self._render("html")

    def _render(self, form: Literal["csv", "svg", "html"]) -> str:
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except InputError:
            return None
