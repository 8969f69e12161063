from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import OutlierMixin

from ._data import Array, Rows
from ._estimator import Estimator, Gamma, Kernel


class OneClassSVM(OutlierMixin, Estimator):
    """A region that holds most rows, with the parameters of `sklearn.svm.OneClassSVM`."""

    nu: float

    def __init__(
        self,
        *,
        kernel: Kernel = "rbf",
        degree: int = 3,
        gamma: Gamma = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        nu: float = 0.5,
        shrinking: bool = True,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
    ) -> None:
        self._keep(locals())

    def fit(self, X: Rows, y: None = None, sample_weight: ArrayLike | None = None) -> Self:
        X, _, weights = self._training_data(X, None, sample_weight)
        # The alphas sum to this, and so it bounds the level of the RBF kernel.
        unit = self.nu * (X.shape[0] if weights is None else weights.sum())
        data = self._dataset(X, weights)
        fit = self._train(X, data, np.array([-1, 1]), unit, task="one-class", nu=self.nu)
        self._record(fit, X)
        self.offset_ = -self.intercept_
        return self

    def predict(self, X: Rows) -> Array:
        """1 inside the region, and -1 outside."""
        data = self._queries(X)
        return self.model_._predict(data)

    def decision_function(self, X: Rows) -> Array:
        data = self._queries(X)
        return self.model_._decide(data)

    def score_samples(self, X: Rows) -> Array:
        return np.asarray(self.decision_function(X) + self.offset_)
