"""`hullsvm tune` beside GridSearchCV, on the same grid, folds and cores."""

import json

import numpy as np
from harness import Bench, print_header, print_row, run, seconds
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from workloads import load

SETS = [("svmguide1", None), ("dna.scale", None), ("satimage.scale", None), ("magic04.csv", 5000)]


def compare(bench: Bench, name: str, rows: int | None) -> None:
    data = load(name, bench.folder)
    if data is None:
        return
    data = data.sample(rows) if rows else data
    data.write_sparse(bench.file)
    command = [bench.program, "tune", bench.file, "--json"]
    found = json.loads(run(*command))
    ours = seconds(run, *command)
    grid = {
        f"svc__{key}": sorted({point[key] for point in found["grid"]}) for key in ("C", "gamma")
    }
    search = GridSearchCV(
        make_pipeline(StandardScaler(), SVC()),
        grid,
        cv=PredefinedSplit(np.array(found["fold_of_row"])),
        n_jobs=-1,
    )
    theirs = np.inf if bench.quick else seconds(search.fit, data.x, data.y)
    scores = [point["accuracy"] for point in found["grid"] if point["accuracy"] is not None]
    print_row(
        f"{name.split('.')[0]}, {len(data.y):,} rows",
        f"{len(scores)} of {len(found['grid'])}",
        ours,
        theirs,
        theirs / ours,
        f"{max(scores):.4f}",
        "" if bench.quick else f"{search.best_score_:.4f}",
    )


def compare_tuning(bench: Bench) -> None:
    print_header(
        *("Data", "Points finished", "hullsvm, s", "GridSearchCV, s", "Times faster"),
        *("Best accuracy", "GridSearchCV's"),
    )
    for name, rows in SETS:
        if bench.matching in name:
            compare(bench, name, rows)
