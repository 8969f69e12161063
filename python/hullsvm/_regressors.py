from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from ._data import Array, Rows
from ._estimator import Estimator, Gamma, Kernel


class Regressor(RegressorMixin, Estimator):
    C: float

    def _tube(self) -> dict[str, object]:
        raise NotImplementedError

    def fit(self, X: Rows, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y, weights = self._training_data(X, y, sample_weight, y_numeric=True)
        data = self._dataset(X, weights)
        targets = y.astype(float)
        data.set_targets(targets)
        problem = {"task": "regress", "C": str(self.C), **self._tube()}
        return self._record(self._train(X, data, np.empty(0), targets.std(), **problem), X)

    def predict(self, X: Rows) -> Array:
        data = self._queries(X)
        return self.model_._decide(data)


class SVR(Regressor):
    """Regression within a tube of given height, with the parameters of `sklearn.svm.SVR`."""

    epsilon: float

    def __init__(
        self,
        *,
        kernel: Kernel = "rbf",
        degree: int = 3,
        gamma: Gamma = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        C: float = 1.0,
        epsilon: float = 0.1,
        shrinking: bool = True,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
    ) -> None:
        self._keep(locals())

    def _tube(self) -> dict[str, object]:
        return {"epsilon": str(self.epsilon)}


class NuSVR(Regressor):
    """Regression with a share of rows outside, with the parameters of `sklearn.svm.NuSVR`."""

    nu: float

    def __init__(
        self,
        *,
        nu: float = 0.5,
        C: float = 1.0,
        kernel: Kernel = "rbf",
        degree: int = 3,
        gamma: Gamma = "scale",
        coef0: float = 0.0,
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
    ) -> None:
        self._keep(locals())

    def _tube(self) -> dict[str, object]:
        return {"nu": str(self.nu)}
