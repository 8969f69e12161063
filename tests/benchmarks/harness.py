"""Timing, and tables in Markdown."""

import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Bench:
    program: Path
    folder: Path | None
    scratch: Path
    quick: bool
    matching: str

    @property
    def file(self) -> Path:
        return self.scratch / "data"

    @property
    def model(self) -> Path:
        return self.scratch / "model"


def print_row(*cells: str | float) -> None:
    shown = (cell if isinstance(cell, str) else f"{cell:.3g}" for cell in cells)
    print("|", " | ".join("" if cell == "inf" else cell for cell in shown), "|", flush=True)


def print_header(*names: str) -> None:
    print_row(*names)
    print("|---" + "|--:" * (len(names) - 1) + "|")


def least_of(measure: Callable[[], float], budget: float = 2) -> float:
    """The least of as many timings as fit the budget: up to seven, or more if they are short."""
    times = [measure()]
    while sum(times) < budget and (len(times) < 7 or sum(times) < 0.1):
        times.append(measure())
    return min(times)


def seconds(call: Callable[..., object], *arguments: object) -> float:
    def once() -> float:
        start = time.perf_counter()
        call(*arguments)
        return time.perf_counter() - start

    return least_of(once)


def run(*command: object) -> str:
    return subprocess.run(
        [str(part) for part in command], check=True, capture_output=True, text=True
    ).stdout
