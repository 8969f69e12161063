"""The data sets that the training benchmarks use."""

import gzip
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_svmlight_file

Array = NDArray[Any]
FASHION = Path("/usr/share/datasets/fashion-mnist")


@dataclass
class Data:
    x: Array
    y: Array

    def sample(self, rows: int) -> "Data":
        chosen = np.random.default_rng(1).permutation(len(self.y))[:rows]
        return Data(self.x[chosen], self.y[chosen])

    def write_sparse(self, path: Path) -> None:
        with path.open("w") as file:
            for label, row in zip(self.y.tolist(), self.x, strict=True):
                columns = np.flatnonzero(row)
                cells = zip((columns + 1).tolist(), row[columns].tolist(), strict=True)
                print(label, *(f"{column}:{value}" for column, value in cells), file=file)


def standardised(x: Array) -> Array:
    return np.asarray((x - x.mean(axis=0)) / x.std(axis=0))


def checkerboard() -> Data:
    """50,000 points on 4 x 4 squares, with one label in twenty flipped."""
    random = np.random.default_rng(1)
    x = random.random((50_000, 2))
    y = np.where(np.floor(4 * x).sum(axis=1) % 2 == 0, 1, -1)
    return Data(x, np.where(random.random(len(y)) < 0.05, -y, y))


def fashion() -> Data:
    def unpack(name: str, header: int) -> Array:
        return np.frombuffer(
            gzip.decompress((FASHION / name).read_bytes()), np.uint8, offset=header
        )

    images = unpack("train-images-idx3-ubyte.gz", 16).reshape(-1, 784)
    return Data(images / 255, unpack("train-labels-idx1-ubyte.gz", 8).astype(int))


def shirts() -> Data:
    """Fashion-MNIST's two most alike classes: T-shirts and shirts."""
    data = fashion()
    kept = np.isin(data.y, (0, 6))
    return Data(data.x[kept], np.where(data.y[kept] == 6, 1, -1))


def load(name: str, folder: Path | None) -> Data | None:
    """None for a public set that is not in the folder."""
    if name == "checkerboard":
        return checkerboard()
    if name == "shirts":
        return shirts()
    if name == "fashion":
        return fashion()
    if folder is None or not (folder / name).exists():
        return None
    if name.endswith(".csv"):
        cells = np.loadtxt(
            folder / name, delimiter=",", dtype=str, skiprows=int(name == "skin.csv")
        )
        labels = cells[:, -1]
        return Data(
            standardised(cells[:, :-1].astype(float)), np.where(labels == max(labels), 1, -1)
        )
    x, y = load_svmlight_file(folder / name)
    if name == "cadata":
        return Data(standardised(x.toarray()), standardised(y))
    return Data(x.toarray(), y)
