import json
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import hullsvm

X = [[0, 0], [4, 0], [0, 3], [4, 3], [6, 3], [5, 6]]
y = [-1, -1, -1, 1, 1, 1]


def test_the_textbook_example_in_fractions_and_in_floats():
    pair = hullsvm.nearest_pair(X, y, exact=True, check=True)
    assert pair.distance_squared == Fraction(144, 25)
    assert list(pair.w) == [Fraction(1, 2), Fraction(2, 3)]
    assert list(pair.negative_point) == [Fraction(64, 25), Fraction(27, 25)]
    assert list(pair.support) == [1, 2, 3]
    assert "144/25" in str(pair)
    assert hullsvm.nearest_pair(X, y).b == pytest.approx(-3)


@pytest.mark.parametrize("gap", [Fraction(1, 10**30), Fraction(1, 3**9000)])
def test_fractions_are_not_rounded(gap):
    pair = hullsvm.nearest_pair([[Fraction(1, 3)], [Fraction(1, 3) + gap]], ["a", "b"])
    assert pair.distance_squared == gap**2


@pytest.mark.parametrize("form", [list, np.array, pd.DataFrame])
def test_long_integers_are_not_rounded(form):
    pair = hullsvm.nearest_pair(form([[2**60], [2**60 + 1]]), [0, 1], exact=True)
    assert pair.distance_squared == 1
    assert list(pair.model.predict(form([[2**60], [2**60 + 1]]))) == [0, 1]


def test_touching_hulls_raise_their_exact_common_point():
    with pytest.raises(hullsvm.OverlapError) as caught:
        hullsvm.nearest_pair([["0", "0.3"], ["0.3", "0"], ["0.1", "0.2"], [1, 1]], [0, 0, 1, 1])
    assert list(caught.value.point) == [Fraction(1, 10), Fraction(1, 5)]


def test_a_traces_bounds_enclose_the_distance():
    found = hullsvm.trace(X, y, algorithm="wolfe", arithmetic=["exact", "double"])
    for step in found.steps:
        assert step.lower_squared <= Fraction(144, 25) <= step.upper_squared
    assert found.steps[-1].weights == {1: Fraction(16, 25), 2: Fraction(9, 25), 3: 1}
    assert isinstance(found.runs[1].steps[-1].upper_squared, float)


def test_the_path_passes_through_each_exact_answer(root, program):
    table = root / "demos/lesson/data/outlier.csv"
    rows = pd.read_csv(table, dtype=str)
    points, labels = rows[["x", "y"]], rows["class"]
    found = hullsvm.path(points, labels)
    assert found.first_contact == found.breakpoints[-1].mu
    assert len(found.breakpoints) == len(
        json.loads(program("path", table, "--json"))["breakpoints"]
    )
    for point in found.breakpoints[:-1]:
        pair = hullsvm.nearest_pair(points, labels, mu=point.mu)
        assert list(pair.positive_point - pair.negative_point) == list(point.z)


@pytest.mark.parametrize("function", [hullsvm.nearest_pair, hullsvm.trace, hullsvm.path])
def test_results_draw_themselves(function, tmp_path):
    result = function(pd.DataFrame(X, columns=["<a>", "b & c"]), y)
    assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")
    result.draw().save(tmp_path / "figure.tex")
    assert "tikzpicture" in (tmp_path / "figure.tex").read_text()


def test_a_misspelt_option_is_refused():
    with pytest.raises(TypeError, match="gama"):
        hullsvm.nearest_pair(X, y, kernel="rbf", gama=1)
