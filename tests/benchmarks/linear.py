"""Whole runs with the linear kernel, beside LIBLINEAR."""

import json
from pathlib import Path

import numpy as np
from harness import Bench, print_header, print_row, run, seconds
from sklearn.datasets import load_svmlight_file
from workloads import Array


def compare(bench: Bench, name: str, file: Path) -> None:
    x, y = load_svmlight_file(file)
    peer = bench.scratch / "peer"
    ours = seconds(run, bench.program, "train", file, "--C", 1, "-o", bench.model)
    theirs = seconds(run, "liblinear-train", "-s", 3, "-B", 1, file, peer)

    def primal(w: Array, b: float) -> str:
        return f"{w @ w / 2 + np.maximum(0, 1 - y * (x @ w + b)).sum():.8g}"

    objectives = ["", ""]  # With many classes, LIBLINEAR sets each against the rest.
    if len(np.unique(y)) == 2:
        own = json.loads(bench.model.read_text())["functions"][0]
        lines = peer.read_text().splitlines()
        weights = np.array(lines[6:], float) * float(lines[2].split()[1])
        objectives = [primal(np.array(own["w"]), own["b"]), primal(weights[:-1], weights[-1])]
    print_row(name, ours, theirs, f"{theirs / ours:.1f}", *objectives)


def compare_linear(bench: Bench) -> None:
    if bench.folder is None:
        return
    print_header("Data", "hullsvm, s", "LIBLINEAR, s", "Times faster", "Primal", "LIBLINEAR's")
    for name in ("a9a", "w8a", "cod-rna.zscore", "news20"):
        compare(bench, name, bench.folder / name)
    rows = (line.partition(" ") for line in (bench.folder / "news20").read_text().splitlines())
    bench.file.write_text(
        "".join(f"{1 if int(label) > 10 else -1} {rest}\n" for label, _, rest in rows)
    )
    compare(bench, "news20, two halves", bench.file)
