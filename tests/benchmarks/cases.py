"""The kernel problems that are timed."""

from dataclasses import dataclass
from typing import Any


@dataclass
class Case:
    data: str
    gamma: float
    c: float | None = None
    nu: float | None = None
    degree: int | None = None
    rows: int | None = None
    task: str = "classify"

    def name(self) -> str:
        parts = [self.data.split(".")[0]]
        parts += [f"{self.rows:,} rows"] if self.rows else []
        parts += [self.task.replace("-", " ")] if self.task != "classify" else []
        parts += [f"degree {self.degree}"] if self.degree else []
        return ", ".join(parts + [f"{key} {value}" for key, value in self.margin().items()])

    def kernel(self) -> dict[str, Any]:
        if self.degree:
            return {"kernel": "poly", "gamma": self.gamma, "degree": self.degree, "coef0": 1}
        return {"kernel": "rbf", "gamma": self.gamma}

    def margin(self) -> dict[str, Any]:
        return {key: value for key, value in (("C", self.c), ("nu", self.nu)) if value}

    def estimator(self) -> str:
        if self.task == "one-class":
            return "OneClassSVM"
        return ("Nu" if self.nu else "") + ("SVR" if self.task == "regress" else "SVC")

    def libsvm_options(self) -> list[object]:
        kind = ["SVC", "NuSVC", "OneClassSVM", "SVR", "NuSVR"].index(self.estimator())
        kernel = ["-t", 1, "-d", self.degree, "-r", 1] if self.degree else ["-t", 2]
        return ["-s", kind, *kernel, "-g", self.gamma, "-c", self.c or 1, "-n", self.nu or 0.5]


CASES = {
    "kernels": [
        Case("a9a", 0.05, 1),
        Case("w8a", 0.05, 10),
        Case("cod-rna.zscore", 0.125, 10),
        Case("magic04.csv", 0.1, 10),
        Case("skin.csv", 1 / 3, 10),
        Case("checkerboard", 30, 10),
        Case("shirts", 0.015, 10),
    ],
    "tasks": [
        Case("satimage.scale", 1, 16),
        Case("dna.scale", 1 / 64, 8),
        Case("fashion", 0.015, 10, rows=15_000),
        Case("cadata", 0.125, 10, task="regress"),
        Case("cadata", 0.125, 1, nu=0.3, task="regress"),
        Case("magic04.csv", 0.1, nu=0.1, task="one-class"),
        Case("a9a", 0.05, nu=0.1, task="one-class"),
    ],
    "other": [
        Case("magic04.csv", 0.1, 1, degree=3),
        Case("magic04.csv", 0.1, nu=0.35),
        Case("a9a", 0.05, 1, rows=500),
        Case("magic04.csv", 0.1, 10, rows=500),
        Case("shirts", 0.015, 10, rows=500),
        Case("magic04.csv", 0.1, 10, rows=100),
        Case("satimage.scale", 1, 16, rows=100),
        Case("cadata", 0.125, 10, rows=100, task="regress"),
        Case("magic04.csv", 0.1, nu=0.1, rows=100, task="one-class"),
    ],
}
