import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

import smoviz

X, Y = smoviz.datasets.blobs(130, classes=4)
NEW = np.random.default_rng(0).normal(0, 1.5, (300, 2))


@pytest.mark.parametrize("weights", [None, "balanced", {2: 5}])
def test_one_against_one_is_scikit_learns(weights):
    model = smoviz.multiclass(X, Y, tol=1e-7, class_weight=weights)
    svc = SVC(tol=1e-7, class_weight=weights, decision_function_shape="ovo").fit(X, Y)
    assert_allclose(model.decisions(NEW), -svc.decision_function(NEW), atol=1e-4)
    assert_array_equal(model.predict(NEW), svc.predict(NEW))


def test_one_against_the_rest_is_scikit_learns():
    model, theirs = smoviz.multiclass(X, Y, "ovr", tol=1e-7), OneVsRestClassifier(SVC(tol=1e-7)).fit(X, Y)
    assert_array_equal(model.predict(NEW), theirs.predict(NEW))


def test_the_dag_drops_the_loser_of_first_against_last():
    model = smoviz.multiclass(X, Y, "dag")
    for x, predicted in zip(NEW[:60], model.predict(NEW), strict=False):
        left = [0, 1, 2, 3]
        while len(left) > 1:
            winner = model.traces[model.names.index(f"{left[0]} vs {left[-1]}")].predict([x])[0]
            left.pop(0 if winner == left[-1] else -1)
        assert left == [predicted]


@pytest.mark.parametrize(
    ("y", "options", "cause"),
    [
        (X[:, 0], {}, "continuous"),
        (np.arange(130) % 11, {}, "10 classes"),
        (Y * 0, {}, "two"),
        (Y, {"strategy": "x"}, "ovo"),
    ],
)
def test_refusals(y, options, cause):
    with pytest.raises(ValueError, match=cause):
        smoviz.multiclass(X, y, **options)


def test_balanced_one_against_the_rest_balances_each_machine():
    X, y = load_wine(return_X_y=True)
    theirs = OneVsRestClassifier(SVC(class_weight="balanced", tol=1e-7)).fit(X, y)
    assert_array_equal(smoviz.multiclass(X, y, "ovr", class_weight="balanced", tol=1e-7).predict(X), theirs.predict(X))
