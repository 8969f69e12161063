import warnings
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from . import _core
from ._data import Array, Rows, TwoClasses, given, holds_fractions
from ._drawn import Drawn
from ._errors import Error, OverlapError
from ._model import Model

Number = float | Fraction
Parameter = Number | str | None


class Options(TypedDict, total=False):
    """The command line's options. A float means the decimal that it prints as."""

    kernel: Literal["linear", "poly", "rbf", "sigmoid", "precomputed"]
    gamma: Parameter
    sigma: Parameter
    coef0: Parameter
    degree: int
    C: Parameter
    nu: Parameter
    mu: Parameter
    loss: Literal["hinge", "squared"]
    offset: Literal["svm", "bisector"]
    scale: Literal["none", "standard", "minmax"]
    solver: Literal["hull", "qp"]
    algorithm: Literal["auto", "gilbert", "mdm", "wolfe"]
    check: bool
    tol: float | None
    max_seconds: float | None
    max_iterations: int | None
    threads: int | None


@dataclass(eq=False)
class NearestPair(Drawn):
    """In floats or in Fractions. `w` and the points exist for the linear kernel."""

    status: str
    classes: Array
    distance_squared: Number
    w: Array | None
    b: Number | None
    positive_point: Array | None
    negative_point: Array | None
    support: Array
    weights: Array
    alphas: Array
    mu: Number | None
    nu: Number | None
    C: Number | None
    width: float
    gap: float
    model: Model | None


def pair_of(fit: _core.Fit, data: _core.Dataset, classes: Array, columns: int) -> NearestPair:
    fields: dict[str, Any] = fit.solution()
    zero = 0 * fields["distance_squared"]
    used = fields.pop("columns") or slice(None)
    for name in ("w", "positive_point", "negative_point"):
        values, fields[name] = fields[name], None
        if values:
            fields[name] = np.full(columns, zero)
            fields[name][used] = values
    for name in ("support", "weights", "alphas"):
        fields[name] = np.array(fields[name])
    width, gap, _ = fit.figures()[0].tolist()
    model = Model(fit.model, classes) if fit.model else None
    pair = NearestPair(fit.status, classes, width=width, gap=gap, model=model, **fields)
    pair._source = (fit, data)
    return pair


def refuse_overlap(fit: _core.Fit, pair: NearestPair) -> OverlapError:
    names = " and ".join(map(repr, pair.classes.tolist()))
    error = OverlapError(f"{names}: {fit.summary()} A softer margin, such as C, has an answer.")
    error.result = pair
    return error


def warn_of_trouble(fit: _core.Fit) -> None:
    if fit.status == "stopped":
        warnings.warn(fit.summary(), ConvergenceWarning, stacklevel=4)
    if fit.mismatch is not None:
        raise Error(f"the cross-check failed: {fit.mismatch}.")


def solve(problem: TwoClasses, options: dict[str, object]) -> NearestPair:
    fit = _core.train(problem.data, given({"finds_contact": True, **options}))
    pair = pair_of(fit, problem.data, problem.classes, problem.columns)
    if fit.status == "overlap":
        raise refuse_overlap(fit, pair)
    warn_of_trouble(fit)
    return pair


def nearest_pair(
    X: Rows,
    y: ArrayLike,
    *,
    exact: bool | None = None,
    sample_weight: ArrayLike | None = None,
    **options: Unpack[Options],
) -> NearestPair:
    """The nearest points of two classes' hulls, and the classifier between them.

    The answer is in Fractions if `exact` is true, as it is by default when X holds Fractions,
    Decimals or text. Raises OverlapError if the hulls overlap.
    """
    exact = holds_fractions(X) if exact is None else bool(exact)
    return solve(TwoClasses.of(X, y, sample_weight), {"exact": exact, **options})
