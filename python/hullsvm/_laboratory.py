"""Traces of the textbook algorithms, and the path in mu."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from . import _core
from ._data import Array, Rows, TwoClasses, given, holds_fractions
from ._drawn import Drawn
from ._pair import Number, Options


@dataclass
class Step:
    """A step and the state after it. Each dictionary maps rows to weights."""

    toward: dict[int, Number]
    away: dict[int, Number]
    weights: dict[int, Number]
    length: Number
    lower_squared: Number
    upper_squared: Number


@dataclass
class Run:
    """One arithmetic's steps: floats for "float" and "double", and else Fractions."""

    arithmetic: str
    end: str
    verdict: str
    steps: list[Step]


@dataclass(eq=False)
class Trace(Drawn):
    runs: list[Run]
    distance_squared: Fraction | None

    @property
    def steps(self) -> list[Step]:
        return self.runs[0].steps


@dataclass(eq=False)
class Breakpoint:
    """As mu grows past it, rows enter or leave the support, or reach or leave their caps."""

    mu: Fraction
    nu: Fraction
    C: Fraction | None
    distance_squared: Fraction
    z: Array
    enter: list[int]
    leave: list[int]
    capped: list[int]
    uncapped: list[int]

    def __post_init__(self) -> None:
        self.z = np.array(self.z)


@dataclass(eq=False)
class Path(Drawn):
    breakpoints: list[Breakpoint]
    first_contact: Fraction | None


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {row: float(weight) for row, weight in value.items()}
    return float(value)


def trace(
    X: Rows,
    y: ArrayLike,
    *,
    arithmetic: str | Sequence[str] | None = None,
    sample_weight: ArrayLike | None = None,
    **options: Unpack[Options],
) -> Trace:
    """Every step of an algorithm, by default Gilbert's, with its bounds on the distance.

    `arithmetic` is "float", "double", "digits50" or "exact", or several to compare. The default is
    "exact" when X holds Fractions, and else "double".
    """
    arithmetic = arithmetic or ("exact" if holds_fractions(X) else "double")
    names = [arithmetic] if isinstance(arithmetic, str) else list(arithmetic)
    data = TwoClasses.of(X, y, sample_weight).data
    found = _core.trace(data, given({"algorithm": "gilbert", **options}), names)
    runs = []
    for name, end, verdict, steps in found.runs():
        if name in ("float", "double"):
            steps = [tuple(map(_rounded, step)) for step in steps]
        runs.append(Run(name, end, verdict, [Step(*step) for step in steps]))
    result = Trace(runs, found.distance_squared)
    result._source = (found, data)
    return result


def path(
    X: Rows, y: ArrayLike, *, sample_weight: ArrayLike | None = None, **options: Unpack[Options]
) -> Path:
    """The exact path of the nearest pair as mu grows, up to first contact or the hard margin."""
    data = TwoClasses.of(X, y, sample_weight).data
    found = _core.path(data, given(options))
    if found.stop_reason is not None:
        message = f"The path is incomplete: {found.stop_reason.replace('_', ' ')}."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    result = Path([Breakpoint(*point) for point in found.breakpoints()], found.first_contact)
    result._source = (found, data)
    return result
