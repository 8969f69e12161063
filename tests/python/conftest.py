import os
import subprocess
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def iris():
    table = pd.read_csv(ROOT / "demos/data/iris.csv")
    return table.drop(columns="species"), table["species"]


@pytest.fixture
def program(tmp_path):
    """Runs the command line in a scratch folder, and returns what it printed."""

    def run(*arguments):
        command = [os.environ.get("HULLSVM_PROGRAM", ROOT / "build/hullsvm"), *arguments]
        return subprocess.run(
            command, cwd=tmp_path, check=True, capture_output=True, text=True
        ).stdout

    return run
