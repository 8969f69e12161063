import os
import pickle
import signal
import threading
import time

import numpy as np
import pytest
from scipy import sparse
from sklearn import svm
from sklearn.datasets import make_classification
from sklearn.exceptions import ConvergenceWarning

import hullsvm

KERNELS = [{"kernel": "rbf"}, {"kernel": "linear"}, {"kernel": "poly", "coef0": 1}]


def problem(classes, rows=150, seed=0):
    X, y = make_classification(
        rows + 100, 6, n_informative=5, n_redundant=0, n_classes=classes, random_state=seed
    )
    return X[:rows] + 1, y[:rows], X[rows:] + 1


def dense(values):
    return values.toarray() if sparse.issparse(values) else values


def assert_same_fit(ours, theirs):
    np.testing.assert_array_equal(ours.support_, theirs.support_)
    np.testing.assert_array_equal(ours.n_support_, theirs.n_support_)
    names = ["dual_coef_", "intercept_", "support_vectors_"]
    for name in names + (["coef_"] if ours.kernel == "linear" else []):
        expected = dense(getattr(theirs, name))
        limit = 2e-3 * abs(expected).max()  # scikit-learn keeps the kernel in floats.
        np.testing.assert_allclose(dense(getattr(ours, name)), expected, atol=limit, err_msg=name)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    ("name", "margin"),
    [("SVC", {"C": 0.7}), ("SVC", {"class_weight": {0: 3}}), ("NuSVC", {"nu": 0.79})],
)
def test_classifiers_agree_with_scikit_learn(name, margin, classes, kernel, form):
    X, y, queries = problem(classes)
    ours, theirs = (
        getattr(module, name)(tol=1e-9, **margin, **kernel).fit(form(X), y)
        for module in (hullsvm, svm)
    )
    assert_same_fit(ours, theirs)
    np.testing.assert_array_equal(ours.predict(queries), theirs.predict(queries))
    for shape in ("ovr", "ovo"):
        ours.decision_function_shape = theirs.decision_function_shape = shape
        np.testing.assert_allclose(
            ours.decision_function(queries), theirs.decision_function(queries), atol=2e-3
        )


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("name", ["SVR", "NuSVR", "OneClassSVM"])
def test_other_tasks_agree_with_scikit_learn(name, kernel):
    X, _, queries = problem(2, rows=151)
    y = np.sin(X[:, 0]) + X[:, 1]
    ours, theirs = (
        getattr(module, name)(tol=1e-9, **kernel).fit(X, y) for module in (hullsvm, svm)
    )
    assert_same_fit(ours, theirs)
    np.testing.assert_allclose(ours.predict(queries), theirs.predict(queries), atol=2e-3)


@pytest.mark.parametrize("name", ["SVC", "SVR", "OneClassSVM"])
def test_the_default_tolerance_is_scikit_learns_on_a_large_problem(name):
    X, y, queries = problem(2, rows=2500)
    y = 1000 * X[:, 0] if name == "SVR" else y
    method = "predict" if name == "SVR" else "decision_function"
    ours, theirs = (
        getattr(getattr(module, name)().fit(X, y), method)(queries) for module in (hullsvm, svm)
    )
    np.testing.assert_allclose(ours, theirs, atol=5e-3)


@pytest.mark.parametrize("break_ties", [False, True])
def test_tied_votes_go_as_in_scikit_learn(break_ties):
    X, y, _ = problem(5)
    queries = 3 * np.random.default_rng(0).normal(size=(500, 6))
    ours, theirs = (
        module.SVC(kernel="linear", tol=1e-9, break_ties=break_ties).fit(X, y)
        for module in (hullsvm, svm)
    )
    np.testing.assert_array_equal(ours.predict(queries), theirs.predict(queries))
    assert break_ties != (ours.predict(queries) != ours.decision_function(queries).argmax(1)).any()


def test_a_kernel_may_be_a_function():
    X, y, queries = problem(3)
    np.testing.assert_allclose(
        hullsvm.SVC(kernel=lambda a, b: a @ b.T).fit(X, y).decision_function(queries),
        hullsvm.SVC(kernel="linear").fit(X, y).decision_function(queries),
        atol=1e-7,
    )


def test_the_geometry_is_that_of_the_textbook_example():
    X = [[0, 0], [4, 0], [0, 3], [4, 3], [6, 3], [5, 6]]
    fitted = hullsvm.HardMarginSVC().fit(X, list("aaabbb"))
    np.testing.assert_allclose(fitted.nearest_points_, [[64 / 25, 27 / 25], [4, 3]])
    np.testing.assert_allclose(fitted.hull_weights_, [[16 / 25, 9 / 25, 1]])
    assert fitted.width_ == pytest.approx(12 / 5)
    assert fitted.gap_ < 1e-12


def test_each_pairs_nearest_points_are_its_width_apart(iris):
    fitted = hullsvm.NuSVC(kernel="linear", nu=0.3).fit(*iris)
    z = fitted.nearest_points_[:, 0] - fitted.nearest_points_[:, 1]
    lengths = np.linalg.norm(z, axis=1, keepdims=True)
    np.testing.assert_allclose(z / lengths, fitted.coef_ * fitted.width_[:, None] / 2, atol=1e-9)


def test_overlap_names_the_pair_and_carries_a_common_point(iris):
    X, y = iris
    with pytest.raises(hullsvm.OverlapError, match="versicolor.*virginica") as caught:
        hullsvm.HardMarginSVC().fit(X, y)
    error = pickle.loads(pickle.dumps(caught.value))
    rows, weights = error.result.support, error.result.weights
    for label in error.result.classes:
        own = weights * (y[rows] == label).to_numpy()
        assert own.sum() == pytest.approx(1)
        np.testing.assert_allclose(own @ X.to_numpy()[rows], error.point)


def test_an_early_stop_warns_and_keeps_a_model():
    X, y, queries = problem(2)
    with pytest.warns(ConvergenceWarning):
        fitted = hullsvm.SVC(max_iter=5).fit(X, y)
    assert fitted.fit_status_ == 1
    assert len(fitted.predict(queries)) == 100


@pytest.mark.parametrize("classes", [2, 3])
def test_a_fit_lets_other_threads_run_and_obeys_ctrl_c(classes):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(60_000, 10)), random.integers(classes, size=60_000)
    estimator = hullsvm.SVC(C=1e5)

    def interrupt():  # It needs the GIL, and without it the fit takes many minutes.
        time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        estimator.fit(X, y)
    assert not hasattr(estimator, "support_")


def test_probabilities_favour_the_predicted_class():
    X, y, queries = problem(4)
    fitted = hullsvm.SVC(probability=True).fit(X, y)
    np.testing.assert_array_equal(fitted.predict_proba(queries).argmax(1), fitted.predict(queries))
    assert not hasattr(hullsvm.SVC(), "predict_proba")


def test_model_files_are_the_command_lines(iris, program, root, tmp_path):
    X, y = iris
    table = root / "demos/data/iris.csv"
    fitted = hullsvm.SVC().fit(X[X.columns[::-1]], y)
    fitted.save(tmp_path / "ours")
    assert program("predict", "ours", table).split() == list(fitted.predict(X[X.columns[::-1]]))

    program("train", table, "--C", "1", "--kernel", "rbf", "--scale", "standard", "-o", "theirs")
    loaded = hullsvm.load_model(tmp_path / "theirs")
    assert program("predict", "theirs", table).split() == list(loaded.predict(X[X.columns[::-1]]))


@pytest.mark.parametrize(
    ("parameters", "message"),
    [({"C": -1}, "^C -1 must be above 0"), ({"kernel": "rfb"}, "rbf"), ({"gamma": "big"}, "gamma")],
)
def test_a_bad_parameter_is_named(iris, parameters, message):
    with pytest.raises(hullsvm.Error, match=message):
        hullsvm.SVC(**parameters).fit(*iris)
