import warnings
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from . import _core
from ._data import Array, Rows, lossless_dataset, names_of, threads
from ._errors import Error

if TYPE_CHECKING:
    import onnx


class Model:
    """A trained model, as the command line saves it. It scales its input itself, if it must."""

    def __init__(self, core: _core.Model, classes: Array) -> None:
        self._core = core
        self.classes = classes

    def predict(self, X: Rows) -> Array:
        """Labels, or targets."""
        return self._predict(self._dataset(X))

    def decision_function(self, X: Rows) -> Array:
        """f(x), or with more than two classes a score for each."""
        return self._decide(self._dataset(X))

    def predict_proba(self, X: Rows) -> Array:
        return self._probabilities(self._dataset(X))

    def save(self, path: str | PathLike[str]) -> None:
        self._core.save(path)

    def draw_network(self) -> _core.Figure:
        """A small model as a network, with a hidden unit for each support row."""
        return self._core.draw_network()

    def to_onnx(self, dtype: type[np.floating[Any]] = np.float64) -> "onnx.ModelProto":
        """That network in standard ONNX operators, from "X" to "decision" and "label"."""
        from ._onnx import network_of

        return network_of(self, dtype)

    def _dataset(self, X: Rows) -> _core.Dataset:
        names = self._core.feature_names
        if names and hasattr(X, "columns"):
            own = {str(name): name for name in X.columns}
            if missing := [name for name in names if name not in own]:
                raise Error(f"X lacks the model's columns {missing}.")
            X = X[[own[name] for name in names]]
        return lossless_dataset(X)

    def _predict(self, data: _core.Dataset) -> Array:
        if len(self.classes) == 0:
            return self._decide(data)
        labels: Array = self.classes[self._core.winners(data, threads())]
        return labels

    def _decide(self, data: _core.Dataset) -> Array:
        values = self._core.decision_values(data, threads())
        return values.reshape(-1, len(self.classes)) if len(self.classes) > 2 else values

    def _probabilities(self, data: _core.Dataset) -> Array:
        return self._core.probabilities(data, threads()).reshape(-1, len(self.classes))

    def _layers(self) -> tuple[Any, Any]:
        """The support rows and each function's weights on them; or None and the planes."""
        rows, weights = self._core.support_rows(), self._core.output_weights()
        units = self._core.features if rows is None else len(rows[2]) - 1
        outputs = sparse.csr_array(weights, shape=(len(weights[2]) - 1, units))
        if rows is None:
            return None, outputs
        hidden = sparse.csr_array(rows, shape=(units, self._core.features))
        return (None, outputs @ hidden) if self._core.kernel()[0] == "linear" else (hidden, outputs)


def _labels_of(names: list[str]) -> Array:
    for kind in (int, float):
        try:
            numbers = np.array([kind(name) for name in names])
        except ValueError:
            continue
        if names_of(numbers) == names:
            return numbers
    return np.array(names)


def load_model(path: str | PathLike[str]) -> Model:
    """Reads a model of hullsvm, LIBSVM or SVMlight."""
    core = _core.Model.load(path)
    if core.stopped_early:
        warnings.warn(f"{path} is from a run that stopped early.", ConvergenceWarning, stacklevel=2)
    return Model(core, _labels_of(core.classes))
