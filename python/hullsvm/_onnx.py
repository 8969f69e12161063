"""A model as a network with one hidden layer."""

from itertools import combinations
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import helper, numpy_helper

from ._data import Array
from ._errors import Error
from ._model import Model

MOST_BYTES = 2_000_000_000  # Of a protocol buffer.


class Graph:
    def __init__(self, dtype: type[np.floating[Any]]) -> None:
        self.dtype = np.dtype(dtype)
        self.element = helper.np_dtype_to_tensor_dtype(self.dtype)
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def constant(self, value: Array, name: str = "") -> str:
        name = name or f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value, name))
        return name

    def real(self, value: ArrayLike, name: str = "") -> str:
        return self.constant(np.asarray(value, self.dtype), name)

    def add(self, operator: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"{operator.lower()}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def layer(self, x: str, weights: Array, bias: ArrayLike, name: str) -> str:
        product = self.add("MatMul", x, self.real(weights.T, f"{name}_weights"))
        return self.add("Add", product, self.real(bias, f"{name}_bias"), name=name)

    def indicator(self, comparison: str, x: str) -> str:
        return self.add("Cast", self.add(comparison, x, self.real(0)), to=self.element)


def hidden_layer(graph: Graph, x: str, rows: Array, kernel: tuple[str, float, float, int]) -> str:
    kind, gamma, coef0, degree = kernel
    if kind != "rbf":
        sums = graph.layer(x, gamma * rows, coef0, "hidden")
        return (
            graph.add("Pow", sums, graph.real(degree))
            if kind == "poly"
            else graph.add("Tanh", sums)
        )
    # Far from the origin, the three terms of a squared distance would cancel.
    centre = rows.mean(axis=0).astype(graph.dtype)
    x, rows = graph.add("Sub", x, graph.real(centre)), rows - centre
    sums = graph.layer(x, 2 * gamma * rows, -gamma * (rows**2).sum(axis=1), "hidden")
    own = graph.add("Mul", graph.add("ReduceSumSquare", x, axes=[1]), graph.real(gamma))
    return graph.add("Exp", graph.add("Sub", sums, own))


def voting_layer(graph: Graph, values: str, classes: int, by_order: bool) -> str:
    """Adds "decision", and returns the scores whose first maximum is the label's."""
    pairs = np.eye(classes)[list(combinations(range(classes), 2))]
    signs = graph.real(pairs[:, 1] - pairs[:, 0])
    wins = graph.indicator("GreaterOrEqual", values)
    if not by_order:
        twice = graph.add("Add", wins, graph.indicator("Greater", values))
        wins = graph.add("Mul", twice, graph.real(0.5))
    votes = graph.add("Add", graph.add("MatMul", wins, signs), graph.real(pairs[:, 0].sum(axis=0)))
    sums = graph.add("MatMul", values, signs)
    size = graph.add("Mul", graph.add("Add", graph.add("Abs", sums), graph.real(1)), graph.real(3))
    scores = graph.add("Add", votes, graph.add("Div", sums, size), name="decision")
    return votes if by_order else scores


def function_values(graph: Graph, model: Model) -> str:
    core = model._core
    if core.kernel()[0] == "precomputed":
        raise Error("a precomputed kernel has no formula to export.")
    hidden, outputs = model._layers()
    cells = np.prod(outputs.shape) + (0 if hidden is None else np.prod(hidden.shape))
    if cells * graph.dtype.itemsize > MOST_BYTES:
        raise Error(f"the network has {cells:,} weights, which is past ONNX's limit of 2 GB.")
    x = "X"
    if scaling := core.scaling():
        x = graph.add("Div", graph.add("Sub", x, graph.real(scaling[0])), graph.real(scaling[1]))
    if hidden is not None and hidden.shape[0] == 0:
        return graph.layer(x, np.zeros((outputs.shape[0], core.features)), core.offsets(), "output")
    if hidden is not None:
        x = hidden_layer(graph, x, hidden.toarray(), core.kernel())
    return graph.layer(x, outputs.toarray(), core.offsets(), "output")


def network_of(model: Model, dtype: type[np.floating[Any]]) -> onnx.ModelProto:
    graph = Graph(dtype)
    values = function_values(graph, model)
    classes, by_order = model.classes, model._core.ties == "by_order"
    if len(classes) > 2:
        scores = voting_layer(graph, values, len(classes), by_order)
        winner = graph.add("ArgMax", scores, axis=1, keepdims=0)
    else:
        graph.add("Squeeze", values, graph.constant(np.array([1])), name="decision")
    if len(classes) == 2:
        is_positive = graph.indicator("GreaterOrEqual" if by_order else "Greater", "decision")
        winner = graph.add("Cast", is_positive, to=onnx.TensorProto.INT64)

    shape: list[str | int] = ["rows", len(classes)] if len(classes) > 2 else ["rows"]
    outputs = [helper.make_tensor_value_info("decision", graph.element, shape)]
    if len(classes) > 0:
        labels = classes if classes.dtype.kind in "biuf" else classes.astype(str).astype(object)
        graph.add("Gather", graph.constant(labels, "classes"), winner, name="label")
        outputs += [helper.make_tensor_value_info("label", graph.constants[-1].data_type, ["rows"])]
    inputs = [helper.make_tensor_value_info("X", graph.element, ["rows", model._core.features])]
    return helper.make_model_gen_version(
        helper.make_graph(graph.nodes, "hullsvm", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17)],
        producer_name="hullsvm",
    )
