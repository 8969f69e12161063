"""Times training and prediction beside LIBSVM, LIBLINEAR, scikit-learn and oneDAL."""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import sklearn.svm
import sklearnex.svm
from sklearn.datasets import load_svmlight_file
from sklearn.metrics.pairwise import pairwise_kernels
from workloads import Array, Data, load

CACHE_MB = 2000


@dataclass
class Case:
    data: str
    gamma: float
    c: float | None = None
    nu: float | None = None
    degree: int | None = None
    rows: int | None = None

    def name(self) -> str:
        parts = [self.data.split(".")[0]]
        parts += [f"{self.rows} rows"] if self.rows else []
        parts += [f"degree {self.degree}"] if self.degree else []
        return ", ".join(parts + [f"nu {self.nu}" if self.nu else f"C {self.c}"])

    def kernel(self) -> dict[str, Any]:
        if self.degree:
            return {"kernel": "poly", "gamma": self.gamma, "degree": self.degree, "coef0": 1}
        return {"kernel": "rbf", "gamma": self.gamma}

    def margin(self) -> dict[str, Any]:
        return {"nu": self.nu} if self.nu else {"C": self.c}


MAIN_CASES = [
    Case("a9a", 0.05, 1),
    Case("w8a", 0.05, 10),
    Case("cod-rna.zscore", 0.125, 10),
    Case("magic04.csv", 0.1, 10),
    Case("skin.csv", 1 / 3, 10),
    Case("checkerboard", 30, 10),
    Case("shirts", 0.015, 10),
]
OTHER_CASES = [
    Case("a9a", 0.05, 1, degree=3),
    Case("magic04.csv", 0.1, 1, degree=3),
    Case("a9a", 0.05, nu=0.4),
    Case("magic04.csv", 0.1, nu=0.35),
    Case("a9a", 0.05, 1, rows=500),
    Case("magic04.csv", 0.1, 10, rows=500),
    Case("checkerboard", 30, 10, rows=500),
    Case("shirts", 0.015, 10, rows=500),
]


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(*names: str) -> None:
    print_row(*names)
    print("|---" + "|--:" * (len(names) - 1) + "|")


def least_of(measure: Callable[[], float], budget: float = 4) -> float:
    """The least of up to seven timings, or of as many as fit the budget."""
    times = [measure()]
    while sum(times) < budget and len(times) < 7:
        times.append(measure())
    return min(times)


def timed(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def run(*command: object) -> str:
    return subprocess.run(
        [str(part) for part in command], check=True, capture_output=True, text=True
    ).stdout


def dual_objective(case: Case, rows: Array, coefficients: Array) -> float:
    """In double. For nu, minus half the squared distance of the hulls; higher is better."""
    kernel = case.kernel()
    metric = kernel.pop("kernel")
    squared = sum(
        coefficients[i : i + 2000]
        @ pairwise_kernels(rows[i : i + 2000], rows, metric, **kernel)
        @ coefficients
        for i in range(0, len(rows), 2000)
    )
    mass = np.abs(coefficients).sum()
    return float(-2 * squared / mass**2 if case.nu else mass - squared / 2)


class Bench:
    def __init__(self, program: Path, folder: Path | None, scratch: Path, quick: bool) -> None:
        self.program, self.folder, self.scratch, self.quick = program, folder, scratch, quick
        self.file = scratch / "data"
        self.model = scratch / "model"

    def train(self, case: Case, data: Data) -> tuple[float, float]:
        options = [f"--{key}={value}" for key, value in (case.kernel() | case.margin()).items()]
        command = [self.program, "train", self.file, *options, "--memory", CACHE_MB, "--json"]
        seconds = least_of(lambda: json.loads(run(*command))["seconds"]["solve"])
        support = json.loads(run(*command, "-o", self.model))["support"]
        rows = np.array([entry["row"] - 1 for entry in support])
        coefficients = np.array([entry["alpha"] for entry in support]) * data.y[rows]
        return seconds, dual_objective(case, data.x[rows], coefficients)

    def train_libsvm(self, case: Case) -> float:
        kernel = ["-t", 1, "-d", case.degree, "-r", 1] if case.degree else ["-t", 2]
        margin = ["-s", 1, "-n", case.nu] if case.nu else ["-c", case.c]
        command = ["svm-train", "-q", "-m", CACHE_MB, "-g", case.gamma, *kernel, *margin]
        return least_of(lambda: timed(lambda: run(*command, self.file, self.scratch / "peer")))

    def compare_kernel(self, case: Case) -> float | None:
        data = load(case.data, self.folder)
        if data is None:
            return None
        data = data.sample(case.rows) if case.rows else data
        data.write_sparse(self.file)
        ours, objective = self.train(case, data)
        peers = [
            (sklearn.svm, np.float64),
            (sklearnex.svm, np.float32),
            (sklearnex.svm, np.float64),
        ]
        skips_slow_peers = self.quick and not case.rows
        times = [np.inf if skips_slow_peers else self.train_libsvm(case)]
        best = -np.inf
        for module, precision in peers:
            if skips_slow_peers and module is sklearn.svm:
                times.append(np.inf)
                continue
            peer = (module.NuSVC if case.nu else module.SVC)(
                cache_size=CACHE_MB, **case.kernel(), **case.margin()
            )
            x = np.ascontiguousarray(data.x, precision)
            times.append(least_of(partial(timed, partial(peer.fit, x, data.y))))
            if times[-1] == min(times[1:]):
                best = dual_objective(case, data.x[peer.support_], peer.dual_coef_[0].astype(float))
        predicting = "" if case.rows else self.compare_prediction(peer, x)
        shown = " | ".join("" if np.isinf(t) else f"{t:.3g}" for t in times)
        excess = (objective - best) / abs(best)
        print_row(
            case.name(),
            f"{ours:.3g}",
            shown,
            f"{min(times) / ours:.1f}",
            f"{excess:+.0e}",
            predicting,
        )
        return min(times) / ours

    def compare_prediction(self, onedal: Any, x: Array) -> str:
        command = [self.program, "predict", self.model, self.file, "--json"]
        ours = least_of(lambda: json.loads(run(*command))["seconds"]["predict"], 1)
        return f"{least_of(lambda: timed(lambda: onedal.decision_function(x)), 1) / ours:.1f}"

    def kernels(self, cases: list[Case]) -> None:
        print_header(
            "Problem",
            "hullsvm, s",
            "LIBSVM",
            "scikit-learn",
            "oneDAL float32",
            "oneDAL float64",
            "Times faster",
            "Dual objective, excess",
            "Prediction, times faster",
        )
        ratios = [ratio for ratio in map(self.compare_kernel, cases) if ratio]
        if ratios:
            print(f"\nGeometric mean: {np.exp(np.log(ratios).mean()):.1f} times faster.")

    def compare_linear(self, name: str, file: Path) -> None:
        x, y = load_svmlight_file(file)
        peer = self.scratch / "peer"
        ours = least_of(
            lambda: timed(lambda: run(self.program, "train", file, "--C", 1, "-o", self.model))
        )
        theirs = least_of(
            lambda: timed(lambda: run("liblinear-train", "-s", 3, "-B", 1, file, peer))
        )

        def primal(w: Array, b: float) -> float:
            return float(w @ w / 2 + np.maximum(0, 1 - y * (x @ w + b)).sum())

        own = json.loads(self.model.read_text())["functions"][0]
        lines = peer.read_text().splitlines()
        weights = np.array(lines[6:], float) * float(lines[2].split()[1])
        objectives = (
            f"{primal(np.array(own['w']), own['b']):.8g} | {primal(weights[:-1], weights[-1]):.8g}"
        )
        print_row(name, f"{ours:.3g}", f"{theirs:.3g}", f"{theirs / ours:.1f}", objectives)

    def linear(self) -> None:
        if self.folder is None:
            return
        print_header("Data", "hullsvm, s", "LIBLINEAR, s", "Times faster", "Primal", "LIBLINEAR's")
        for name in ("a9a", "w8a", "cod-rna.zscore"):
            self.compare_linear(name, self.folder / name)
        rows = (line.partition(" ") for line in (self.folder / "news20").read_text().splitlines())
        self.file.write_text(
            "".join(f"{1 if int(label) > 10 else -1} {rest}\n" for label, _, rest in rows)
        )
        self.compare_linear("news20, two halves", self.file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder of public data sets")
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--only", help="one part: kernels, other or linear")
    parser.add_argument("--quick", action="store_true", help="leave out the slow peers")
    arguments = parser.parse_args()
    if arguments.data is None:
        print("No data folder was given, so the public data sets are left out.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.program, arguments.data, Path(scratch), arguments.quick)
        parts: dict[str, Callable[[], None]] = {
            "kernels": partial(bench.kernels, MAIN_CASES),
            "other": partial(bench.kernels, OTHER_CASES),
            "linear": bench.linear,
        }
        for name, part in parts.items():
            if arguments.only in (None, name):
                print(f"\n## {name}\n")
                part()


if __name__ == "__main__":
    main()
