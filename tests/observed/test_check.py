"""Results and logs from any language, as they are really printed."""

import numpy as np
import pytest
from sklearn.svm import SVC

import smoviz
from smoviz.observed.slips import SLIPS
from tests.reference import KERNELS, RULES, sample

X, Y = sample(1, 40)
PRINTED = [repr, "{:.4f}".format, "{:.3f}".format, "{:.5g}".format, "{:.6g}".format, np.float32]


def printed(numbers, write):
    return np.vectorize(lambda value: float(write(float(value))))(numbers)


def result(X=X, y=Y, **options):
    svc, alpha = SVC(**options).fit(X, y), np.zeros(len(y))
    alpha[svc.support_] = np.abs(svc.dual_coef_[0])
    return alpha, svc.intercept_[0]


def log_of(trace, running=True):
    states = [trace.state(k) for k in range(len(trace) + 1)]
    return np.array([state.alpha for state in states]), np.array([s.b_platt if running else s.b for s in states])


def kinds(*numbers, **options):
    return [finding.kind for finding in smoviz.check(X, Y, *numbers, **options).findings]


@pytest.mark.parametrize("write", PRINTED)
@pytest.mark.parametrize("C", [0.01, 1, 100])
@pytest.mark.parametrize("kernel", KERNELS)
def test_scikit_learns_result_is_never_accused(kernel, C, write):
    options = {"kernel": kernel, "C": C, **KERNELS[kernel]}
    alpha, b = (printed(each, write) for each in result(**options))
    for numbers in (alpha, b), (alpha[:, None], -b), (alpha * Y, b), (alpha.tolist(),):
        run = smoviz.check(X, Y, *numbers, **options)
        assert run.findings == [] and run.settings.keywords() == smoviz.solve(X, Y, **options).settings.keywords()


@pytest.mark.parametrize("write", PRINTED)
@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_right_log_is_never_accused(kernel, rule, write):
    options = {"kernel": kernel, "C": 3, **KERNELS[kernel]}
    alphas, bs = (printed(each, write) for each in log_of(smoviz.solve(X, Y, rule=rule, **options), rule in RULES[2:]))
    for numbers in (alphas, bs), (alphas[1:], -bs[1:]), (alphas, bs[-1]):
        assert kinds(*numbers, **options) == []


def test_a_log_with_a_row_for_each_pass_says_what_it_cannot_judge():
    alphas, _ = log_of(smoviz.solve(X, Y))
    run = smoviz.check(X, Y, [*alphas[::5], alphas[-1]])
    assert run.findings == [] and "aren't judged" in run.report


def test_a_printed_log_still_shows_a_wrong_step_and_a_wrong_b():
    alphas, bs = log_of(smoviz.solve(X, Y, C=10))
    k = next(k for k in range(8, 38) if np.abs(alphas[k + 1] - alphas[k]).max() > 0.3)
    wrong = np.vstack([alphas[: k + 1], (alphas[k] + alphas[k + 1]) / 2])
    first = smoviz.check(X, Y, wrong.round(4), C=10).findings[0]
    assert (first.kind, first.step) == ("move", k)
    assert kinds(alphas.round(4), (bs + 0.1).round(4), C=10) == ["b"]


def test_each_fault_of_a_result_has_its_kind():
    alpha, b = result()
    one_more, nan = alpha.copy(), alpha.copy()
    one_more[alpha.argmin()], nan[3] = 0.5, np.nan
    assert kinds(one_more, b) == ["balance"] and kinds(nan, b) == kinds(-alpha, b) == ["box"]
    assert kinds(alpha, b + 0.2) == ["b"] and kinds(0 * alpha, 0) == ["early"]


def test_an_early_result_says_how_much_is_missing_and_which_pair_could_gain():
    trace = smoviz.solve(X, Y, tol=1e-6)
    run = smoviz.check(X, Y, trace.state(6).alpha)
    assert run.shortfall == pytest.approx(1 - trace.state(6).objective / trace.final.objective, rel=1e-4)
    assert run.findings[0].pair == (trace[6].i, trace[6].j) and f"{trace[6].gain:.4g}" in run.findings[0].should


def test_b_averaged_over_every_support_vector_is_named():
    state = smoviz.solve(X, Y, C=0.3).final
    (finding,) = smoviz.check(X, Y, state.alpha, state.v[state.support].mean(), C=0.3).findings
    assert finding.slip is SLIPS["mean of all"]


@pytest.mark.parametrize("write", PRINTED[:2])
@pytest.mark.parametrize(
    ("true", "words"), [({"C": 10}, "C = 10"), ({"C": 0.2}, "C = 0.2"), ({"gamma": 2.5}, "γ = 2.5")]
)
def test_a_result_or_a_log_for_other_settings_is_not_blamed(true, words, write):
    stated = {"C": 1, "gamma": 0.5}
    for numbers in result(**stated | true), log_of(smoviz.solve(X, Y, **stated | true)):
        run = smoviz.check(X, Y, *(printed(each, write) for each in numbers), **stated)
        assert run.findings == [] and words in run.remarks[0]


@pytest.mark.parametrize(
    ("numbers", "cause"),
    [
        ([np.ones(7)], "each of the 40 points"),
        ([["a"] * 40], "only numbers"),
        ([np.ones((3, 40)), [1, 2]], "b must be"),
    ],
)
def test_bad_input_is_refused_with_its_cause(numbers, cause):
    with pytest.raises(ValueError, match=cause):
        smoviz.check(X, Y, *numbers)
