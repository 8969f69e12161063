"""scikit-learn's own checks and tools."""

import numpy as np
import pytest
from sklearn import svm
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import hullsvm


def causes(error):
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def nu_is_infeasible(error):
    return isinstance(error, hullsvm.Error) and "nu 0.5 is too large" in str(error)


def classes_overlap(error):
    return isinstance(error, hullsvm.OverlapError)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize(
    ("estimator", "is_waived"),
    [
        (hullsvm.SVC(), None),
        (hullsvm.SVC(kernel="linear"), None),
        (hullsvm.SVR(), None),
        (hullsvm.NuSVR(), None),
        (hullsvm.OneClassSVM(), None),
        (hullsvm.NuSVC(), nu_is_infeasible),
        (hullsvm.HardMarginSVC(), classes_overlap),
    ],
    ids=str,
)
def test_check_estimator_passes(estimator, is_waived):
    results = check_estimator(estimator, on_fail=None)
    failures = {
        result["check_name"]: result["exception"]
        for result in results
        if result["status"] == "failed"
        and not (is_waived and any(map(is_waived, causes(result["exception"]))))
    }
    assert not failures
    assert sum(result["status"] == "passed" for result in results) > 20


@pytest.mark.parametrize("name", ["SVC", "NuSVC", "SVR", "NuSVR", "OneClassSVM"])
def test_parameters_and_defaults_are_scikit_learns(name):
    theirs = getattr(svm, name)().get_params()
    if "probability" in theirs:
        theirs["probability"] = False
    assert getattr(hullsvm, name)().get_params() == theirs


def test_a_search_over_a_pipeline_has_scikit_learns_scores(iris):
    def scores(module):
        pipeline = make_pipeline(StandardScaler(), module.SVC(tol=1e-6))
        grid = {"svc__C": [0.1, 10], "svc__kernel": ["rbf", "linear"]}
        return GridSearchCV(pipeline, grid).fit(*iris).cv_results_["mean_test_score"]

    np.testing.assert_allclose(scores(hullsvm), scores(svm))


def test_calibration_gives_scikit_learns_probabilities(iris):
    ours, theirs = (
        CalibratedClassifierCV(module.SVC(tol=1e-8)).fit(*iris).predict_proba(iris[0])
        for module in (hullsvm, svm)
    )
    np.testing.assert_allclose(ours, theirs, atol=1e-3)


def test_a_precomputed_kernel_is_split_both_ways(iris):
    X, y = iris[0].to_numpy(), iris[1]
    np.testing.assert_allclose(
        cross_val_score(hullsvm.SVC(kernel="precomputed"), X @ X.T, y),
        cross_val_score(hullsvm.SVC(kernel="linear"), X, y),
    )
