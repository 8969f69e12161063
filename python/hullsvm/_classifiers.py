from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin
from sklearn.utils import check_random_state, compute_class_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets

from ._data import Array, Rows, names_of, threads
from ._errors import Error
from ._estimator import Estimator, Gamma, Kernel

ClassWeight = dict[Any, float] | str | None


class Classifier(ClassifierMixin, Estimator):
    class_weight: ClassWeight = None
    probability: bool | str = False
    random_state: Any = None
    decision_function_shape: str
    break_ties: bool

    def _margin(self) -> dict[str, object]:
        return {}

    def _has_probabilities(self) -> bool:
        return self.probability not in (False, "deprecated")

    def fit(self, X: Rows, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        if self.decision_function_shape not in ("ovr", "ovo"):
            raise Error("decision_function_shape must be 'ovr' or 'ovo'.")
        X, y, weights = self._training_data(X, y, sample_weight)
        if y.dtype.kind not in "biuU":
            check_classification_targets(y)
        data = self._dataset(X, weights)
        classes, labels = np.unique(y, return_inverse=True)
        data.set_labels(names_of(classes), labels)
        factors = np.ones(len(classes))
        if self.class_weight is not None:
            with np.errstate(divide="ignore"):  # A class may have no weight.
                factors = compute_class_weight(
                    self.class_weight, classes=classes, y=y, sample_weight=weights
                )
            factors = np.nan_to_num(factors, posinf=0)
            data.set_row_weights(factors[labels] * (1 if weights is None else weights))
        options = self._margin() | {"ties": "by_values" if self.break_ties else "by_order"}
        if self._has_probabilities():
            options["probabilities"] = True
            if self.random_state is not None:
                options["seed"] = check_random_state(self.random_state).randint(2**31)
        fit = self._train(X, data, classes, 1, **options)
        self.classes_ = self.model_.classes
        has_weight = np.isin(classes, self.classes_)
        self.class_weight_ = factors[has_weight]
        return self._record(fit, X, (np.cumsum(has_weight) - 1)[labels])

    def predict(self, X: Rows) -> Array:
        data = self._queries(X)
        return self.model_._predict(data)

    def decision_function(self, X: Rows) -> Array:
        data = self._queries(X)
        if self.decision_function_shape == "ovo" and len(self.classes_) > 2:
            return -self.model_._core.pair_values(data, threads()).reshape(-1, len(self.intercept_))
        return self.model_._decide(data)

    @available_if(_has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Rows) -> Array:
        """The most probable class is always the one that `predict` gives."""
        data = self._queries(X)
        return self.model_._probabilities(data)

    @available_if(_has_probabilities)  # type: ignore[untyped-decorator]
    def predict_log_proba(self, X: Rows) -> Array:
        return np.asarray(np.log(self.predict_proba(X)))

    @property
    def probA_(self) -> Array:
        core = self.model_._core
        return -core.calibration_slopes() if self._has_probabilities() else np.empty(0)

    @property
    def probB_(self) -> Array:
        core = self.model_._core
        return core.calibration_offsets() if self._has_probabilities() else np.empty(0)

    @property
    def nearest_points_(self) -> Array:
        """For the linear kernel, each class's point; with many classes, those of each pair."""
        self._require_linear("nearest_points_")
        ends = np.cumsum([0, *self.n_support_])

        def point(own: int, line: int) -> Any:
            rows = slice(ends[own], ends[own + 1])
            return self.hull_weights_[line, rows] @ self.support_vectors_[rows]

        pairs = combinations(range(len(self.classes_)), 2)
        points = np.array([[point(first, last - 1), point(last, first)] for first, last in pairs])
        return points if len(points) > 1 else points[0]


class SVC(Classifier):
    """The soft-margin classifier, with the parameters of `sklearn.svm.SVC`."""

    C: float

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: Kernel = "rbf",
        degree: int = 3,
        gamma: Gamma = "scale",
        coef0: float = 0.0,
        shrinking: bool = True,
        probability: bool = False,
        tol: float = 1e-3,
        cache_size: float = 200,
        class_weight: ClassWeight = None,
        verbose: bool = False,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        random_state: Any = None,
    ) -> None:
        self._keep(locals())

    def _margin(self) -> dict[str, object]:
        return {} if np.inf == self.C else {"C": str(self.C)}


class NuSVC(Classifier):
    """The classifier between reduced hulls, with the parameters of `sklearn.svm.NuSVC`."""

    nu: float

    def __init__(
        self,
        *,
        nu: float = 0.5,
        kernel: Kernel = "rbf",
        degree: int = 3,
        gamma: Gamma = "scale",
        coef0: float = 0.0,
        shrinking: bool = True,
        probability: bool = False,
        tol: float = 1e-3,
        cache_size: float = 200,
        class_weight: ClassWeight = None,
        verbose: bool = False,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        random_state: Any = None,
    ) -> None:
        self._keep(locals())

    def _margin(self) -> dict[str, object]:
        return {"nu": str(self.nu)}


class HardMarginSVC(Classifier):
    """The widest empty slab. `fit` raises OverlapError if the hulls overlap.

    With `exact`, the answer is proved in fractions and then rounded.
    """

    exact: bool

    def __init__(
        self,
        *,
        kernel: Kernel = "linear",
        degree: int = 3,
        gamma: Gamma = "scale",
        coef0: float = 0.0,
        exact: bool = False,
        tol: float = 1e-3,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
    ) -> None:
        self._keep(locals())

    def _margin(self) -> dict[str, object]:
        return {"exact": bool(self.exact)}
