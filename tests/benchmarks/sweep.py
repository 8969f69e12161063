"""Every entry point on awkward data of three sizes, which the engines were not tuned to."""

import subprocess
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import sklearn.svm
from harness import Bench, print_header, print_row, seconds
from workloads import Data

import hullsvm

SIZES = (100, 2000, 20_000)


def curved(rows: int, columns: int = 12) -> Data:
    """Correlated columns, and a noisy score that bends with the first three."""
    random = np.random.default_rng(rows)
    x = random.normal(size=(rows, columns)) + random.normal(size=(rows, 1)) / 2
    return Data(x, x[:, 0] + np.sin(2 * x[:, 1]) + x[:, 2] ** 2 / 2 + random.normal(size=rows) / 3)


def split(data: Data, *shares: float) -> Data:
    return Data(data.x, np.searchsorted(np.quantile(data.y, shares), data.y))


def in_order(data: Data) -> Data:
    order = np.argsort(data.y)
    return Data(data.x[order], data.y[order])


def repeated(data: Data) -> Data:
    return Data(np.sign(data.x) * (np.arange(data.x.shape[1]) < 6), data.y)


def halves(rows: int) -> Data:
    return split(curved(rows), 0.5)


SHAPES: dict[str, tuple[str, Callable[[int], Data], dict[str, Any]]] = {
    "plain": ("SVC", halves, {}),
    "sorted by class": ("SVC", lambda n: split(in_order(curved(n)), 0.5), {}),
    "repeated rows": ("SVC", lambda n: repeated(halves(n)), {}),
    "1:1000": ("SVC", lambda n: split(curved(n), 0.999), {}),
    "a tenth of the rows, 4,000 columns": ("SVC", lambda n: split(curved(n // 10, 4000), 0.5), {}),
    "gamma 1e-6": ("SVC", halves, {"gamma": 1e-6}),
    "gamma 100": ("SVC", halves, {"gamma": 100}),
    "C 1e-4": ("SVC", halves, {"C": 1e-4}),
    "C 1e4": ("SVC", halves, {"C": 1e4}),
    "linear": ("SVC", halves, {"kernel": "linear"}),
    "polynomial": ("SVC", halves, {"kernel": "poly"}),
    "sigmoid": ("SVC", halves, {"kernel": "sigmoid"}),
    "30 classes": ("SVC", lambda n: split(curved(n), *np.arange(1, 30) / 30), {}),
    "nu": ("NuSVC", halves, {}),
    "regression": ("SVR", curved, {}),
    "regression, repeated rows": ("SVR", lambda n: repeated(curved(n)), {}),
    "regression, linear": ("SVR", curved, {"kernel": "linear"}),
    "regression, nu": ("NuSVR", curved, {}),
    "one class": ("OneClassSVM", curved, {}),
}


def sweep_estimators(bench: Bench) -> None:
    print_header("Problem", *(f"{rows:,} rows: s, fit, predict" for rows in SIZES))
    for name, (estimator, make, parameters) in SHAPES.items():
        if bench.matching not in name:
            continue
        cells = []
        for rows in SIZES:
            data = make(rows)
            times = []
            for module in [hullsvm] if bench.quick and rows > 2000 else [hullsvm, sklearn.svm]:
                own = getattr(module, estimator)(**parameters)
                times.append(
                    [seconds(own.fit, data.x, data.y), seconds(own.predict, data.x[:2000])]
                )
            fit, predict = np.divide(times[-1], times[0])
            cells.append(f"{times[0][0]:.2g}, {fit:.1f}x, {predict:.1f}x")
        print_row(name, *cells)


COMMANDS = [
    "train soft.csv --kernel rbf --C 1 -o model --certificate proof",
    "predict model soft.csv",
    "verify proof soft.csv",
    "convert model converted --to libsvm",
    "predict converted soft.csv",
    "train soft.csv --kernel rbf --C 1 --plot figure.svg",
    "train soft.csv --kernel rbf --C 1 --features 1,2 --plot figure.svg",
    "train soft.csv --kernel rbf --C 1 --cv 5 --probabilities",
    "train many.csv --kernel rbf --C 1 --features 1,2 --plot figure.tex",
    "train curve.csv --task regress --kernel rbf --features 1 --plot figure.svg",
    "train curve.csv --task regress --exact --certificate proof",
    "verify proof curve.csv",
    "train soft.csv --C 1 --check",
    "train soft.csv --exact --json",
    "train hard.csv --exact --plot figure.svg",
    "train soft.csv --features 1,2,3 --nu 0.9 --plot figure.svg",
    "tune soft.csv --kernel linear",
    "hull soft.csv --features 1,2,3",
    "trace hard.csv --algorithm mdm --plot figure.svg",
    "mercer soft.csv --kernel sigmoid",
    "generate moons --rows {rows}",
]


def sweep_commands(bench: Bench) -> None:
    print_header("Command", *(f"{rows:,} rows, s" for rows in SIZES))
    times: dict[str, list[float]] = {command: [] for command in COMMANDS}
    for rows in SIZES:
        curve = curved(rows)
        hard = split(Data(curve.x, curve.x[:, 0] + curve.x[:, 1]), 0.5)
        tables = {"curve": curve, "soft": split(curve, 0.5), "hard": hard}
        for name, data in (tables | {"many": split(curve, 0.2, 0.4, 0.6, 0.8)}).items():
            np.savetxt(bench.scratch / f"{name}.csv", np.c_[data.x, data.y], "%.6g", ",")
        for command in COMMANDS:
            start = time.perf_counter()
            words = [str(bench.program.resolve()), *command.format(rows=rows).split()]
            done = subprocess.run(words, cwd=bench.scratch, capture_output=True, text=True)
            times[command].append(time.perf_counter() - start)
            if done.returncode not in (0, 3):
                raise RuntimeError(f"{command}: {done.returncode} {done.stderr}")
    for command, own in times.items():
        print_row(f"`{command}`", *own)
