"""Times hullsvm beside LIBSVM, LIBLINEAR, scikit-learn and oneDAL."""

import argparse
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from cases import CASES
from harness import Bench
from kernels import compare_kernels
from linear import compare_linear
from sweep import sweep_commands, sweep_estimators
from tuning import compare_tuning

PARTS: dict[str, Callable[[Bench], None]] = {
    **{name: partial(compare_kernels, cases=cases) for name, cases in CASES.items()},
    "linear": compare_linear,
    "tune": compare_tuning,
    "shapes": sweep_estimators,
    "commands": sweep_commands,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder of public data sets")
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--matching", default="", help="run the problems with this in their names")
    parser.add_argument("--quick", action="store_true", help="leave out the slow peers")
    given = parser.parse_args()
    if given.data is None:
        print("No data folder was given, so the public data sets are left out.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(given.program, given.data, Path(scratch), given.quick, given.matching)
        for name, part in PARTS.items():
            if given.only in (None, name):
                print(f"\n## {name}\n")
                part(bench)


if __name__ == "__main__":
    main()
