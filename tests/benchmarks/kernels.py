"""Training and prediction with a kernel, beside LIBSVM, scikit-learn and oneDAL."""

import json
from itertools import combinations
from typing import Any

import numpy as np
import sklearn.svm
import sklearnex.svm
from cases import Case
from harness import Bench, print_header, print_row, run, seconds
from sklearn.metrics.pairwise import pairwise_kernels
from workloads import Array, Data, load

import hullsvm

CACHE_MB = 2000
PEERS = [(sklearn.svm, np.float64), (sklearnex.svm, np.float32), (sklearnex.svm, np.float64)]


def function_objective(case: Case, data: Data, rows: Array, coefficients: Array) -> float:
    kernel = case.kernel()
    metric = kernel.pop("kernel")
    rows, coefficients = rows[coefficients != 0], coefficients[coefficients != 0].astype(float)
    x = data.x[rows]
    squared = sum(
        coefficients[i : i + 2000]
        @ pairwise_kernels(x[i : i + 2000], x, metric, **kernel)
        @ coefficients
        for i in range(0, len(x), 2000)
    )
    mass = np.abs(coefficients).sum()
    if case.task == "regress":
        return float(coefficients @ data.y[rows] - (0 if case.nu else 0.1) * mass - squared / 2)
    return float(-squared / mass**2 if case.nu else mass - squared / 2)


def dual_objective(case: Case, data: Data, fitted: Any) -> float:
    """In double, and summed over the pairs of classes. Higher is better."""
    rows, coefficients = fitted.support_, fitted.dual_coef_
    if len(coefficients) == 1:
        return function_objective(case, data, rows, coefficients[0])
    labels = np.searchsorted(fitted.classes_, data.y[rows])
    total = 0.0
    for first, last in combinations(range(len(fitted.classes_)), 2):
        own = coefficients[last - 1] * (labels == first) + coefficients[first] * (labels == last)
        total += function_objective(case, data, rows, own)
    return total


def time_program(bench: Bench, case: Case, data: Data) -> tuple[float, float]:
    options = case.kernel() | case.margin() | {"task": case.task, "memory": CACHE_MB}
    if case.task == "one-class" and case.nu:  # The peers' tolerance is absolute.
        options["tol"] = 1e-3 / (case.nu * len(data.y))
    flags = [f"--{key}={value}" for key, value in options.items()]
    train = [bench.program, "train", bench.file, *flags, "--json", "-o", bench.model]
    predict = [bench.program, "predict", bench.model, bench.file, "--json"]

    def reported(command: list[Any], key: str) -> float:
        return float(min(json.loads(run(*command))["seconds"][key] for _ in range(3)))

    return reported(train, "solve"), reported(predict, "predict")


def compare(bench: Bench, case: Case) -> float | None:
    data = load(case.data, bench.folder)
    if data is None:
        return None
    data = data.sample(case.rows) if case.rows else data
    data.write_sparse(bench.file)
    parameters = case.kernel() | case.margin() | {"cache_size": CACHE_MB}
    program, program_predicting = time_program(bench, case, data)
    ours = getattr(hullsvm, case.estimator())(**parameters)
    python = seconds(ours.fit, data.x, data.y)
    python_predicting = seconds(ours.predict, data.x)

    is_slow = bench.quick and len(data.y) > 5000 and case.task != "one-class"
    libsvm = ["svm-train", "-q", "-m", CACHE_MB, *case.libsvm_options(), bench.file, bench.model]
    times = [np.inf if is_slow else seconds(run, *libsvm)]
    predicting, objective = np.inf, 0.0
    for module, precision in PEERS:
        if not hasattr(module, case.estimator()) or (is_slow and module is sklearn.svm):
            times.append(np.inf)
            continue
        peer = getattr(module, case.estimator())(**parameters)
        x = np.ascontiguousarray(data.x, precision)
        times.append(seconds(peer.fit, x, data.y))
        if times[-1] == min(times[1:]):
            objective = dual_objective(case, data, peer)
        is_outrun = module is sklearn.svm and len(x) > 5000 and case.task != "one-class"
        if precision is np.float64 and not is_outrun:
            predicting = min(predicting, seconds(peer.predict, x))
    excess = (dual_objective(case, data, ours) - objective) / abs(objective)
    training = f"{min(times) / program:.1f} / {min(times) / python:.1f}"
    prediction = f"{predicting / program_predicting:.1f} / {predicting / python_predicting:.1f}"
    print_row(case.name(), program, python, *times, training, f"{excess:+.0e}", prediction)
    return min(times) / program


def compare_kernels(bench: Bench, cases: list[Case]) -> None:
    print_header(
        *("Problem", "Program, s", "Python", "LIBSVM", "scikit-learn", "oneDAL float32"),
        *("oneDAL float64", "Times faster", "Excess", "Prediction, times faster"),
    )
    ratios = [r for case in cases if bench.matching in case.name() and (r := compare(bench, case))]
    if ratios:
        print(f"\nGeometric mean: {np.exp(np.log(ratios).mean()):.1f} times faster.")
