from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

if TYPE_CHECKING:
    from ._pair import NearestPair


class Error(ValueError):
    """Bad input or bad usage. The message says what to change."""


class OverlapError(Error):
    """The hulls overlap, so no such classifier exists. `result` has the weights that prove it."""

    result: "NearestPair"

    @property
    def point(self) -> NDArray[Any] | None:
        """A point of both hulls. A kernel's lies in feature space, and then this is None."""
        return self.result.positive_point
