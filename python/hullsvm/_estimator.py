"""What the scikit-learn estimators share."""

from collections.abc import Callable
from itertools import combinations
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from . import _core
from ._data import CHECKS, Array, Rows, dataset_of, given, names_of, row_weights_of, shape_of
from ._errors import Error
from ._model import Model
from ._pair import pair_of, refuse_overlap, warn_of_trouble

if TYPE_CHECKING:
    import onnx

Kernel = str | Callable[[Any, Any], Any]
Gamma = str | float

KERNEL_OPTIONS = {
    "linear": (),
    "precomputed": (),
    "rbf": ("gamma",),
    "sigmoid": ("gamma", "coef0"),
    "poly": ("gamma", "coef0", "degree"),
}


class Estimator(BaseEstimator):
    kernel: Kernel
    degree: int
    gamma: Gamma
    coef0: float
    tol: float
    cache_size: float
    verbose: bool | int
    max_iter: int

    def _keep(self, parameters: dict[str, Any]) -> None:
        for name, value in parameters.items():
            if name != "self":
                setattr(self, name, value)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        tags.input_tags.sparse = self.kernel != "precomputed"
        return tags

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the command line's model file."""
        self._portable_model().save(path)

    def to_onnx(self, dtype: type[np.floating[Any]] = np.float64) -> "onnx.ModelProto":
        """See `Model.to_onnx`."""
        return self._portable_model().to_onnx(dtype)

    def draw_network(self) -> _core.Figure:
        """See `Model.draw_network`."""
        return self._portable_model().draw_network()

    @property
    def coef_(self) -> Any:
        """w, for the linear kernel."""
        self._require_linear("coef_")
        planes = self._orientation * self.model_._layers()[1]
        is_sparse = sparse.issparse(self.support_vectors_)
        return type(self.support_vectors_)(planes) if is_sparse else planes.toarray()

    def _require_linear(self, attribute: str) -> None:
        check_is_fitted(self)
        if self.model_._core.kernel()[0] != "linear":
            raise AttributeError(f"{attribute} is only available when using a linear kernel")

    def _portable_model(self) -> Model:
        check_is_fitted(self)
        if callable(self.kernel):
            raise Error("a model whose kernel is a Python function can only be pickled.")
        return self.model_

    def _training_data(
        self, X: Rows, y: ArrayLike | None, sample_weight: ArrayLike | None, **checks: Any
    ) -> tuple[Rows, Array, Array | None]:
        if callable(self.kernel):
            self._training_rows, X = X, self.kernel(X, X)
        elif self.kernel not in KERNEL_OPTIONS:
            raise Error(f"kernel must be a function or one of {list(KERNEL_OPTIONS)}.")
        if self.__sklearn_tags__().target_tags.required:
            X, y = validate_data(self, X, y, **CHECKS, **checks)
        else:
            X = validate_data(self, X, **CHECKS)
        weights = None if sample_weight is None else row_weights_of(sample_weight, X.shape[0])
        return X, np.asarray(y), weights

    def _queries(self, X: Rows) -> _core.Dataset:
        check_is_fitted(self, "model_")
        if callable(self.kernel):
            return dataset_of(check_array(self.kernel(X, self._training_rows), **CHECKS))
        return dataset_of(validate_data(self, X, reset=False, **CHECKS))

    def _dataset(self, X: Rows, weights: Array | None) -> _core.Dataset:
        """Also settles gamma, which follows the sample weights but not the class weights."""
        data = dataset_of(X)
        if weights is not None:
            data.set_row_weights(weights)
        if hasattr(self, "feature_names_in_"):
            data.set_feature_names(list(self.feature_names_in_))
        self._gamma = 1 / X.shape[1] if self.gamma == "auto" else self.gamma
        if self.gamma == "scale" and "gamma" in KERNEL_OPTIONS[self._kernel_name()]:
            variance = data.cell_variance()
            self._gamma = 1 / (X.shape[1] * variance) if variance > 0 else 1.0
        return data

    def _kernel_name(self) -> str:
        return "precomputed" if callable(self.kernel) else self.kernel

    def _train(
        self, X: Rows, data: _core.Dataset, classes: Array, unit: float = 1, **problem: object
    ) -> _core.Fit:
        """scikit-learn's `tol` is absolute, and the core's is a share of `unit`."""
        kernel = {"gamma": self._gamma, "coef0": self.coef0, "degree": self.degree}
        finest = 1e-9
        options = {
            "kernel": self._kernel_name(),
            **{name: kernel[name] for name in KERNEL_OPTIONS[self._kernel_name()]},
            "tol": min(self.tol, max(self.tol / max(1, unit), finest)),
            "polishes": True,
            "memory": int(np.ceil(self.cache_size)),
            "max_iterations": None if self.max_iter == -1 else self.max_iter,
        }
        fit = _core.train(data, given(options | problem))
        if self.verbose:
            print(fit.report(data))
        by_name = dict(zip(names_of(classes), range(len(classes)), strict=True))

        def classes_of(own: _core.Fit) -> Array:
            return classes[[by_name[name] for name in own.classes]]

        if fit.status == "overlap":
            first = next(own for own in fit.pairs or [fit] if own.status == "overlap")
            raise refuse_overlap(first, pair_of(first, data, classes_of(first), X.shape[1]))
        if fit.model is None:
            raise Error(f"{fit.summary()} There is no model.")
        warn_of_trouble(fit)
        self.model_ = Model(fit.model, classes_of(fit))
        return fit

    @property
    def _orientation(self) -> int:
        """With many classes, scikit-learn takes the first of each pair as positive."""
        return -1 if len(self.model_.classes) > 2 else 1

    def _record(self, fit: _core.Fit, X: Rows, labels: Array | None = None) -> Self:
        """Sets the fitted attributes in scikit-learn's layout."""
        function, rows, weights, alphas = fit.support()
        support, places = np.unique(rows, return_inverse=True)
        lines: Array | int = 0
        counts = [len(support)]
        if labels is not None:
            order = np.argsort(labels[support], kind="stable")
            support, places = support[order], np.argsort(order)[places]
            counts = np.bincount(labels[support], minlength=len(self.model_.classes)).tolist()
            first, last = np.array(list(combinations(range(len(counts)), 2)))[function].T
            is_last = labels[rows] == last
            lines = np.where(is_last, first, last - 1)
            alphas = self._orientation * np.where(is_last, alphas, -alphas)
        self.dual_coef_, self.hull_weights_ = np.zeros((2, max(1, len(counts) - 1), len(support)))
        self.dual_coef_[lines, places] = alphas
        self.hull_weights_[lines, places] = weights
        self.support_ = support
        self.n_support_ = np.array(counts, np.int32)
        has_rows = self._kernel_name() != "precomputed"
        self.support_vectors_ = (
            X[support].astype(float, copy=False) if has_rows else np.empty((0, 0))
        )
        if sparse.issparse(self.support_vectors_):
            self.dual_coef_ = type(X)(self.dual_coef_)
        self.intercept_ = self._orientation * self.model_._core.offsets()
        self.fit_status_ = int(fit.status == "stopped")
        self.shape_fit_ = shape_of(X)
        widths, gaps, iterations = fit.figures().T
        self.gap_ = float(gaps.max())
        self.n_iter_ = int(iterations[0]) if labels is None else iterations.astype(np.int32)
        if labels is not None:
            self.width_ = widths if len(widths) > 1 else float(widths[0])
        return self
