import numpy as np
import onnx
import onnxruntime
import pytest

import hullsvm


def evaluate(network, X):
    onnx.checker.check_model(network, full_check=True)
    assert {node.domain for node in network.graph.node} == {""}
    return onnxruntime.InferenceSession(network.SerializeToString()).run(None, {"X": X})


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
@pytest.mark.parametrize(
    "task",
    [
        ["--C", "2"],
        ["--C", "2", "--classes", "versicolor,virginica"],
        ["--task", "regress", "--label", "1", "--features", "2,3,4"],
        ["--task", "one-class", "--classes", "setosa", "--features", "2,3,4"],
    ],
    ids=" ".join,
)
def test_onnxruntime_gives_the_models_values(task, kernel, scale, program, root, iris, tmp_path):
    if "one-class" in task and kernel != "rbf":
        scale = "none"  # Centred rows surround the origin.
    table = root / "demos/data/iris.csv"
    program("train", table, *task, "--kernel", kernel, "--scale", scale, "-o", "model")
    model = hullsvm.load_model(tmp_path / "model")
    X = iris[0].to_numpy()[:, 1 if "--task" in task else 0 :]
    X = X + np.random.default_rng(0).normal(size=X.shape)
    decision, *labels = evaluate(model.to_onnx(), X)
    np.testing.assert_allclose(decision, model.decision_function(X), rtol=1e-8, atol=1e-8)
    if "regress" not in task:
        np.testing.assert_array_equal(labels[0], model.predict(X))


@pytest.mark.parametrize("break_ties", [False, True])
def test_the_network_breaks_ties_as_the_estimator_does(break_ties):
    random = np.random.default_rng(0)
    X = random.normal(size=(600, 3)) + 1e6
    fitted = hullsvm.SVC(break_ties=break_ties).fit(X[:100], random.integers(5, size=100))
    np.testing.assert_array_equal(evaluate(fitted.to_onnx(), X)[1], fitted.predict(X))


def test_a_network_of_floats_is_close(iris):
    X = iris[0].to_numpy(np.float32)
    fitted = hullsvm.SVC().fit(X, iris[1] == "virginica")
    decision, labels = evaluate(fitted.to_onnx(np.float32), X)
    np.testing.assert_allclose(decision, fitted.decision_function(X), atol=1e-4)
    np.testing.assert_array_equal(labels, fitted.predict(X))


def test_only_a_small_network_is_drawn(iris):
    xor = hullsvm.HardMarginSVC(kernel="rbf").fit([[0, 0], [1, 1], [0, 1], [1, 0]], list("aabb"))
    assert "4 hidden units" in xor.draw_network().svg()
    with pytest.raises(hullsvm.Error):
        hullsvm.SVC(C=1e-3).fit(*iris).draw_network()
