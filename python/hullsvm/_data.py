"""Arrays and options as the core takes them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.utils.validation import check_array, column_or_1d

from . import _core
from ._errors import Error

Array = NDArray[Any]
Rows = Any
"""Nested lists, a NumPy array, a pandas frame or a SciPy sparse matrix."""

CHECKS: dict[str, Any] = {"accept_sparse": "csr", "dtype": (np.float64, np.float32), "order": "C"}


def dataset_of(rows: Rows) -> _core.Dataset:
    """For rows that have passed CHECKS."""
    if not sparse.issparse(rows):
        return _core.Dataset.dense(rows)
    if not rows.has_canonical_format:
        rows = rows.copy()
        rows.sum_duplicates()
    return _core.Dataset.sparse(rows.shape[1], rows.indptr, rows.indices, rows.data)


def holds_fractions(X: Rows) -> bool:
    if sparse.issparse(X):
        return False
    cells = np.asarray(X)
    return cells.dtype.kind in "OU" and any(
        isinstance(cell, Fraction | Decimal | str) for cell in cells.flat
    )


def fraction_of(cell: Any) -> Fraction:
    try:
        return Fraction(cell.item() if isinstance(cell, np.generic) else cell)
    except (ArithmeticError, TypeError, ValueError) as error:
        raise Error(f"X holds {cell!r}, which is not a finite number.") from error


def lossless_dataset(X: Rows) -> _core.Dataset:
    """Keeps what doubles would lose: fractions, decimals and long integers."""
    if not sparse.issparse(X):
        cells = np.asarray(X)
        is_plain = (isinstance(X, np.ndarray) and cells.dtype.kind == "f") or (
            cells.dtype.kind in "fiub" and not (np.abs(cells) >= 2**53).any()
        )
        if cells.ndim == 2 and cells.size > 0 and not is_plain:
            # As objects, the cells of a mixed list are not rounded to a common type.
            cells = X.to_numpy(object) if hasattr(X, "to_numpy") else np.array(X, object)
            return _core.Dataset.exact([[fraction_of(cell) for cell in row] for row in cells])
    return dataset_of(check_array(X, input_name="X", **CHECKS))


def row_weights_of(sample_weight: ArrayLike, rows: int) -> Array:
    if np.isscalar(sample_weight):
        sample_weight = np.full(rows, sample_weight)
    weights: Array = check_array(
        sample_weight, ensure_2d=False, dtype=np.float64, order="C", input_name="sample_weight"
    )
    if weights.shape != (rows,):
        raise Error(f"sample_weight has shape {weights.shape}, but there are {rows} rows.")
    if (weights < 0).any():
        raise Error("sample_weight must be at least 0.")
    if not weights.any():
        raise Error("every sample weight is zero.")
    return weights


def names_of(classes: Array) -> list[str]:
    """As a file would have them."""
    return [
        str(int(label) if isinstance(label, float) and label.is_integer() else label)
        for label in classes.tolist()
    ]


def shape_of(X: Rows) -> tuple[int, ...]:
    return tuple(X.shape if hasattr(X, "shape") else np.shape(X))


@dataclass
class TwoClasses:
    data: _core.Dataset
    classes: Array
    columns: int

    @staticmethod
    def of(X: Rows, y: ArrayLike, sample_weight: ArrayLike | None) -> "TwoClasses":
        data = lossless_dataset(X)
        rows, columns = shape_of(X)
        labels = check_array(column_or_1d(y), ensure_2d=False, dtype=None, input_name="y")
        classes, labels = np.unique(labels, return_inverse=True)
        if len(labels) != rows:
            raise Error(f"X has {rows} rows, but y has {len(labels)} labels.")
        if len(classes) != 2:
            raise Error(f"y must have two classes, not {len(classes)}. The estimators take more.")
        data.set_labels(names_of(classes), labels)
        if sample_weight is not None:
            data.set_row_weights(row_weights_of(sample_weight, rows))
        if hasattr(X, "columns"):
            data.set_feature_names([str(name) for name in X.columns])
        return TwoClasses(data, classes, columns)


def threads() -> int | None:
    """joblib and Dask give each worker its share of the cores in this variable."""
    share = os.environ.get("OMP_NUM_THREADS", "")
    return int(share) or None if share.isdecimal() else None


def given(options: Mapping[str, object]) -> dict[str, object]:
    named = {"threads": threads(), **options}
    return {name: value for name, value in named.items() if value is not None}
