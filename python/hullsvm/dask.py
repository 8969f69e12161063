"""The linear hard margin of rows that no one machine holds."""

from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
from dask.base import compute
from dask.delayed import delayed

from . import _pair
from ._data import Array, TwoClasses, lossless_dataset
from ._errors import Error, OverlapError

CELLS_PER_PASS = 2_000_000
"""What all partitions together send back. More cells take fewer passes."""

ROUNDING = 1e-9
"""In doubles, a row may be this far inside the margin."""


@dataclass(eq=False)
class NearestPair(_pair.NearestPair):
    """Its figure and report are of the core set, but `support` counts the rows of X."""

    passes: int


@dataclass
class _Found:
    """Some rows of a partition, with their places in it."""

    places: Array
    X: Array
    y: Array
    size: int


def _sample(X: Array, y: Array, count: int) -> _Found:
    if len(X) != len(y):
        raise Error("X and y must have the same rows in each partition.")
    classes = np.unique(y)[:3]  # A third is enough to refuse.
    members = [np.flatnonzero(y == label) for label in classes]
    if len(classes) < 3 and sum(map(len, members)) < len(y):
        raise Error("y has missing labels.")
    places = np.concatenate([np.arange(0), *(own[:: 1 + 2 * len(own) // count] for own in members)])
    return _Found(places, X[places], y[places], len(y))


def _violators(X: Array, y: Array, known: Array, *, pair: _pair.NearestPair, count: int) -> _Found:
    places = np.arange(0)
    if len(y) > 0 and pair.w is not None and pair.b is not None:
        data = lossless_dataset(X)
        data.set_labels(["negative", "positive"], (y == pair.classes[1]).astype(np.uint32))
        allowance = 0 if isinstance(pair.b, Fraction) else ROUNDING
        plane = [Fraction(value) for value in pair.w], Fraction(pair.b)
        places = np.array(data.worst_violators(*plane, count + len(known), allowance), int)
        places = places[~np.isin(places, known)][:count]
    return _Found(places, X[places], y[places], len(y))


def _partitions(X: Any, y: Any) -> list[tuple[Any, Any]]:
    X, y = da.asarray(X), da.asarray(y)
    if X.ndim != 2 or y.ndim != 1:
        raise Error("X must have two dimensions, and y one.")
    if X.numblocks[1] > 1:
        X = X.rechunk({0: "auto", 1: -1})
    if not np.isnan([X.shape[0], y.shape[0]]).any():
        if len(X) != len(y):
            raise Error(f"X has {len(X)} rows, but y has {len(y)} labels.")
        y = y.rechunk(X.chunks[:1])
    if X.numblocks[0] != y.numblocks[0]:
        raise Error(
            "X and y have different partitions of unknown size. Call compute_chunk_sizes()."
        )
    # Graphs that are optimised apart would each compute what X and y have in common.
    blocks = X.to_delayed(optimize_graph=False).ravel(), y.to_delayed(optimize_graph=False)
    return list(zip(*blocks, strict=True))


def nearest_pair(X: Any, y: Any, *, exact: bool = False) -> NearestPair:
    """As `hullsvm.nearest_pair`, for Dask arrays.

    Each pass adds every partition's worst violators to a core set, which is solved on this machine.
    The search ends when a pass finds none.
    """
    partitions = _partitions(X, y)
    count = max(8, CELLS_PER_PASS // (max(100, X.shape[1]) * len(partitions)))
    found = list(compute(*(delayed(_sample)(*own, count) for own in partitions)))
    starts = np.cumsum([0] + [own.size for own in found[:-1]])
    known = [own.places for own in found]
    rows, core_X, core_y = np.arange(0), found[0].X[:0], found[0].y[:0]
    passes = 1
    while True:
        new_rows = [start + own.places for start, own in zip(starts, found, strict=True)]
        rows = np.concatenate([rows, *new_rows])
        core_X = np.concatenate([core_X, *(own.X for own in found)])
        core_y = np.concatenate([core_y, *(own.y for own in found)])
        order = np.argsort(rows)
        try:
            core = TwoClasses.of(core_X[order], core_y[order], None)
            pair = _pair.solve(core, {"exact": bool(exact), "finds_contact": False})
        except OverlapError as error:
            error.result.support = rows[order][error.result.support]
            raise
        # A copy has no rows attached.
        search = delayed(partial(_violators, pair=copy(pair), count=count))
        tasks = (search(*own, places) for own, places in zip(partitions, known, strict=True))
        found = list(compute(*tasks))
        passes += 1
        if not any(len(own.places) for own in found):
            break
        known = [np.append(places, own.places) for places, own in zip(known, found, strict=True)]
    result = NearestPair(**pair.__getstate__(), passes=passes)
    result.support, result._source = rows[order][pair.support], pair._source
    return result
