import os
import signal

import dask.array as da
import joblib
import numpy as np
import pytest
from distributed import Client, LocalCluster
from sklearn.model_selection import GridSearchCV

import hullsvm
import hullsvm.dask

WORKER_BYTES = 500e6


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "memory_limit": WORKER_BYTES}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as own,
    ):
        yield own


def separable(rows, columns, chunk):
    X = da.random.default_rng(1).uniform(-1, 1, (rows, columns), chunks=(chunk, -1))
    return X, X.map_blocks(lambda x: x[:, 0] + x[:, 1] / 3 > 0.1, drop_axis=1, dtype=bool)


def assert_same(found, expected):
    assert found.distance_squared == expected.distance_squared
    assert list(found.w) == list(expected.w)
    assert list(found.support) == list(expected.support)


def test_data_beyond_the_workers_memory_and_a_killed_worker(client, tmp_path):
    X, y = separable(50_000_000, 8, 250_000)
    assert X.nbytes > 3 * 2 * WORKER_BYTES
    visits = tmp_path / "visits"

    def kill_in_the_second_pass(block, block_id):
        if block_id[0] == 100:
            with visits.open("a") as file:
                file.write("x")
            if visits.read_text() == "xx":
                os.kill(os.getpid(), signal.SIGKILL)
        return block

    doomed = X.map_blocks(kill_in_the_second_pass, meta=X._meta)
    found = hullsvm.dask.nearest_pair(doomed, y, exact=True)
    assert found.passes < 10
    assert len(visits.read_text()) > found.passes

    # A row that this leaves out is further from the true plane than any support row can be.
    near = abs(X[:, 0] + X[:, 1] / 3 - 0.1) < 0.01
    rows, labels, places = da.compute(X[near], y[near], da.arange(len(X), chunks=250_000)[near])
    expected = hullsvm.nearest_pair(rows, labels, exact=True)
    expected.support = places[expected.support]
    assert_same(found, expected)


@pytest.mark.parametrize("exact", [False, True])
def test_partitions_of_one_class_or_of_no_rows(client, exact):
    X, y = da.compute(*separable(200_000, 3, 50_000))
    X, y = X[np.argsort(y)], np.where(np.sort(y), "yes", "no")
    parts = da.from_array(X, chunks=((90_000, 0, 30_000, 80_000), (3,)))
    found = hullsvm.dask.nearest_pair(parts, y, exact=exact)
    expected = hullsvm.nearest_pair(X, y, exact=exact)
    assert list(found.support) == list(expected.support)
    assert found.distance_squared == pytest.approx(expected.distance_squared, rel=1e-6, abs=0)


def test_overlap_names_rows_of_the_whole(client):
    X, y = da.compute(*separable(200_000, 3, 50_000))
    X[123_457], y[123_457] = [0.9, 0.9, 0], False
    with pytest.raises(hullsvm.OverlapError) as caught:
        hullsvm.dask.nearest_pair(da.from_array(X, chunks=(50_000, 3)), y)
    rows, weights = caught.value.result.support, caught.value.result.weights
    assert 123_457 in rows
    np.testing.assert_allclose((weights * y[rows]) @ X[rows], caught.value.point, atol=1e-12)


def test_a_search_runs_on_the_cluster(client, iris):
    search = GridSearchCV(hullsvm.SVC(), {"C": [0.1, 1, 10]}, n_jobs=-1)
    with joblib.parallel_config(backend="sequential"):
        expected = search.fit(*iris).cv_results_["mean_test_score"]
    with joblib.parallel_config(backend="dask"):
        np.testing.assert_array_equal(search.fit(*iris).cv_results_["mean_test_score"], expected)
