import numpy as np
import pytest
import scipy.sparse
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer, load_iris, load_wine, make_classification
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC, LinearSVC, NuSVC

import smoviz
from tests.reference import KERNELS, sample


def ordinary_sets():
    X, y = load_iris(return_X_y=True)
    yield X[50:], np.array(["versicolor", "virginica"])[y[50:] - 1]
    X, y = load_wine(return_X_y=True)
    yield scale(X), y == 1
    X, y = load_breast_cancer(return_X_y=True)
    yield scale(X), y
    for seed in range(4):
        yield make_classification(120, 6, flip_y=0.1, random_state=seed)
        yield sample(seed, n=150)


@pytest.mark.parametrize("options", [{}, {"shrinking": False}, {"C": 10, "class_weight": "balanced"}])
def test_nine_runs_in_ten_match_and_the_replay_knows_which(options):
    matched = []
    for X, y in ordinary_sets():
        for kernel in KERNELS:
            svc = SVC(kernel=kernel, **options).fit(X, y)
            trace, alpha = smoviz.replay(svc, X, y), np.zeros(len(y))
            alpha[svc.support_] = np.abs(svc.dual_coef_[0])
            same = len(trace) == svc.n_iter_[0] and np.abs(trace.final.alpha - alpha).max() <= 1e-6 * alpha.max()
            assert trace.matched == same == trace.verdict.startswith("Matched")
            assert_allclose(trace.decision_function(X), svc.decision_function(X), atol=0.05)
            matched.append(same)
    assert np.mean(matched) >= 0.9


def test_sparse_points_and_a_function_for_a_kernel():
    X, y = sample(0)
    for svc, points in (SVC(), scipy.sparse.csr_matrix(X)), (SVC(kernel=lambda A, B: (A @ B.T + 1) ** 2), X):
        assert smoviz.replay(svc.fit(points, y), points, y).matched


def test_the_report_explains_the_attributes_and_keeps_labels_as_text():
    X, y = sample(0)
    labels = np.where(y > 0, "<b>z", "$a$")
    svc = SVC().fit(X, labels)
    trace = smoviz.replay(svc, X, labels)
    assert all(word in trace.report for word in ("dual_coef_", "rho", "Class <b>z sorts last, so it is +1"))
    assert f"intercept_ = {svc.intercept_[0]:.6g}" in trace.report and "&lt;b&gt;z" in trace._repr_html_()


def test_sample_weights_are_named_as_a_cause_of_a_mismatch():
    X, y = sample(1)
    svc = SVC().fit(X, y, sample_weight=np.linspace(1, 1.01, len(y)))
    with pytest.warns(UserWarning, match="Did not match.*sample_weight"):
        assert not smoviz.replay(svc, X, y).matched


def test_libsvms_wrong_model_far_from_the_origin_is_not_called_converged():
    X, y = [[1, 99999], [2, 99999]], [0, 1]
    with pytest.warns(smoviz.ConvergenceWarning, match="Round-off"):
        assert smoviz.replay(SVC(kernel="linear", C=10).fit(X, y), X, y).status == "stalled"


def test_what_cannot_be_replayed_says_what_to_pass():
    X, y = sample(0)
    pipe = make_pipeline(StandardScaler(), SVC()).fit(X, y)
    for svc, points, labels, advice in [
        (SVC(), X, y, "not fitted"),
        (NuSVC().fit(X, y), X, y, "NuSVC.*sklearn.svm.SVC"),
        (LinearSVC().fit(X, y), X, y, "LinearSVC"),
        (pipe, X, y, r"pipe\[:-1\].transform"),
        (pipe[-1], X, y, r"pipe\[:-1\].transform"),
        (SVC().fit(X, y), X[:9], y[:9], r"\(50, 2\)"),
        (SVC().fit(X, y), X, -y, "other labels"),
        (SVC().fit(X, np.arange(50) % 3), X, np.arange(50) % 3, "multiclass"),
        (SVC(kernel="precomputed").fit(X @ X.T, y), X @ X.T, y, "precomputed"),
    ]:
        with pytest.raises(ValueError, match=advice):
            smoviz.replay(svc, points, labels)


def test_a_branch_of_a_replay_makes_no_claim_about_scikit_learn():
    X, y = sample(0)
    branch = smoviz.replay(SVC().fit(X, y), X, y).branch(3, rule="max_violating")
    assert not hasattr(branch, "same_optimum") and "scikit-learn" not in branch._repr_html_()


def test_a_sample_weight_of_zero_is_named_as_the_cause():
    X, y = sample(0)
    with pytest.raises(ValueError, match="sample_weight"):
        smoviz.replay(SVC().fit(X, y, sample_weight=np.arange(len(y)) > 0), X, y)
