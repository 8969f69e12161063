from typing import Any

from . import _core
from ._errors import Error


class Drawn:
    """A result that prints its report, and draws itself in a notebook."""

    _source: tuple[_core.Fit | _core.Traces | _core.Path, _core.Dataset] | None = None

    def draw(self) -> _core.Figure:
        if self._source is None:
            raise Error("a result that was pickled or copied has no rows to draw.")
        result, data = self._source
        return result.draw(data)

    def __str__(self) -> str:
        if self._source is None:
            return repr(self)
        result, data = self._source
        return result.report(data)

    def _repr_svg_(self) -> str | None:
        try:
            return self.draw().svg()
        except Error:
            return None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_source"}
