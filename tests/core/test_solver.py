import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.svm import SVC

import smoviz
from smoviz.core import kernels
from tests.reference import KERNELS, RULES, awkward, gram, sample, solve_quietly, truth


@pytest.mark.parametrize("shrinking", [False, True])
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("rule", RULES)
def test_every_step_is_feasible_gains_and_reports_true_numbers(rule, kernel, shrinking):
    X, y = sample(len(rule) + len(kernel), n=24)
    K, C = gram(X, kernel), np.where(y > 0, 3.0, 1.5)
    options = {"C": 1.5, "class_weight": {1: 2}, "kernel": kernel, **KERNELS[kernel]}
    trace = smoviz.solve(X, y, rule=rule, shrinking=shrinking, **options)
    for step in trace:
        i, j, old, new = step.i, step.j, step.before.alpha, step.after.alpha
        before, after = truth(old, K, y, C), truth(new, K, y, C)
        assert set(np.flatnonzero(old != new)) <= {i, j}
        assert (new >= 0).all() and (new <= C).all() and abs(new @ y) < 1e-11
        assert step.gain > 0
        eta = K[i, i] + K[j, j] - 2 * K[i, j]
        reported = step.Gmax, step.Gmax2, step.eta, step.gain, step.b, step.b1, step.b2, step.after.objective
        expected = before.Gmax, before.Gmax2, eta, after.dual - before.dual, after.b, after.v[i], after.v[j], after.dual
        assert_allclose(reported, expected, atol=1e-9)
        assert_allclose(step.obj_diff, -((before.v[i] - before.v[j]) ** 2) / (eta if eta > 0 else 1e-12), rtol=1e-6)
        assert_allclose(new[j], np.clip(step.unclipped, step.L, step.H), atol=1e-12)
        assert step.clipped == (not step.L - 1e-12 <= step.unclipped <= step.H + 1e-12)
        assert_allclose(step.after.margins, after.margins, atol=1e-9)
        assert kernel == "sigmoid" or step.after.primal >= step.after.objective - 1e-9
    assert trace.status == "converged" and truth(trace.final.alpha, K, y, C).gap < 1e-3


@pytest.mark.parametrize("weights", [None, "balanced", {"no": 0.3}])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_the_model_is_scikit_learns(kernel, weights):
    rng = np.random.default_rng(3)
    X = rng.normal(1, 1, (90, 5))
    y = np.where(X[:, 0] * X[:, 1] + rng.normal(size=90) > 1.5, "yes", "no")
    options = {"kernel": kernel, "C": 2, "class_weight": weights, "tol": 1e-6}
    trace, svc, new = smoviz.solve(X, y, **options), SVC(**options).fit(X, y), rng.normal(1, 1, (40, 5))
    assert_allclose(trace.decision_function(new), svc.decision_function(new), atol=1e-3)
    assert_array_equal(trace.predict(new), svc.predict(new))
    assert_array_equal(trace.final.support, np.sort(svc.support_))


def test_five_points_are_exact():
    X, y = smoviz.datasets.five_points()
    trace = smoviz.solve(X, y, kernel="linear")
    assert [(step.i, step.j, step.delta) for step in trace] == [
        (4, 0, 0.25),
        (3, 1, 1),
        (2, 4, 0.25),
        (2, 0, 0.75),
        (0, 3, 0.25),
    ]
    assert (trace.final.alpha.tolist(), trace.final.w.tolist(), trace.final.b) == (
        [0.75, 1, 1, 0.75, 0],
        [0.5, 1.5],
        -3.5,
    )
    assert (trace.to_frame().astype(float) * 64 % 1 == 0).all(axis=None)


def test_a_custom_kernel_gives_the_run_of_the_one_it_copies():
    X, y = sample(0)
    own, built_in = (
        smoviz.solve(X, y, kernel=lambda A, B: A @ B.T, tol=1e-8),
        smoviz.solve(X, y, kernel="linear", tol=1e-8),
    )
    assert_allclose(own.decision_function(X), built_in.decision_function(X), atol=1e-6)
    assert own.final.primal == pytest.approx(own.final.objective)


@pytest.mark.parametrize("origin", [2024.0, 5e6, 1.7e9])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_moving_the_points_far_away_changes_only_b(kernel, origin):
    X, y = sample(1)
    X = np.round(X * 64) / 64  # so that adding the origin loses nothing
    near, far = (smoviz.solve(points, y, kernel=kernel, tol=1e-8, **KERNELS[kernel]) for points in (X, X + origin))
    assert far.status == "converged"
    assert_allclose(far.decision_function(X + origin), near.decision_function(X), atol=1e-6)
    if kernel == "linear":
        assert far.final.b == pytest.approx(near.final.b - origin * near.final.w.sum(), rel=1e-6)
        assert_allclose(far.final.kernel_row(3), (X + origin) @ (X[3] + origin))
        assert_allclose(far.final.v, y - (X + origin) @ far.final.w, rtol=1e-9)


@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_no_multiplier_is_too_small_or_too_large_to_be_true(scale):
    trace = smoviz.solve(np.array([[0, 0], [2, 0], [5, 1]]) * scale, [0, 1, 1], kernel="linear", C=np.inf)
    assert_allclose(trace.final.alpha, np.array([0.5, 0.5, 0]) / scale**2, rtol=1e-9)


@pytest.mark.parametrize("rule", RULES)
def test_round_off_makes_no_support_vector_on_a_lattice(rule):
    rng = np.random.default_rng(0)
    for _ in range(40):
        X, y = rng.integers(0, 5, (8, 2)) / 2, np.r_[-1, 1, rng.choice([-1, 1], 6)]
        for step in smoviz.steps(X, y, kernel="linear", C=rng.choice([0.1, 1, 3]), rule=rule):
            alpha, C = step.after.alpha, step.after.C
            assert not ((alpha > 0) & (alpha < 1e-13) | (alpha < C) & (alpha > C - 1e-13)).any()


def exact_gap(trace):
    """In fractions for the two kernels that allow it, and otherwise in long doubles."""
    X, state, kernel = trace.problem.points.X, trace.final, trace.problem.kernel
    if kernel.name in ("linear", "poly"):
        exact = np.vectorize(Fraction, otypes=[object])
        # Far from the origin, the 1e-16 that is left of Σαy would be multiplied by the distance squared.
        # Any linear problem is the same about any origin, so this one is judged about its first point.
        moved = exact(X) - exact(X[0]) if kernel.name == "linear" else exact(X)
        K = moved @ moved.T
        K = K if kernel.name == "linear" else (Fraction(kernel.gamma) * K) ** 3
        return truth(exact(state.alpha), K, state.y.astype(int), state.C).gap
    X = X.astype(np.longdouble)
    K = (
        np.exp(-kernel.gamma * ((X[:, None] - X) ** 2).sum(2))
        if kernel.name == "rbf"
        else np.tanh(kernel.gamma * X @ X.T)
    )
    return truth(state.alpha, K, state.y, state.C).gap


@pytest.mark.parametrize("seed", range(300))
def test_awkward_input_gives_a_true_optimum_or_says_why_not(seed):
    X, y, options = awkward(seed)
    try:
        trace = solve_quietly(X, y, **options)
    except ValueError as error:
        assert "overflows" in str(error)
        return
    alpha = trace.final.alpha
    assert (alpha >= 0).all() and (alpha <= trace.final.C).all() and np.isfinite(trace.final.G).all()
    assert abs(alpha @ y) <= 1e-9 * alpha.sum()
    if trace.status != "converged":
        assert any(word in trace.reason for word in ("max_iter", "separable", "ound-off", "the optimum"))
    else:
        assert exact_gap(trace) < 1.2e-3


def test_round_off_is_never_reported_as_convergence():
    X, y = sample(0, n=12)
    with pytest.warns(smoviz.ConvergenceWarning, match="(?i)round-off.*scale"):
        trace = smoviz.solve(X + 3e7, y, kernel=lambda A, B: A @ B.T, max_iter=20_000)
    assert trace.status == "stalled"


@pytest.mark.parametrize(
    ("data", "options", "status", "cause"),
    [
        (smoviz.datasets.xor(), {"kernel": "linear", "C": np.inf}, "max_iter", "may not be separable"),
        ((sample(1)[0] * [1, 1e4], sample(1)[1]), {"kernel": "linear"}, "max_iter", "x2 spans"),
        ((sample(1)[0] * 1e3, sample(1)[1]), {"kernel": "linear"}, "max_iter", "unscaled"),
        (([[1, 2], [0, 0], [1, 2]], [0, 0, 1]), {"C": np.inf}, "unbounded", "points 2 and 0: they share one place"),
        (sample(0), {"rule": "first_violator_strict"}, "stalled", "can't move.*still violate"),
    ],
)
def test_a_run_that_fails_keeps_its_steps_and_says_why(data, options, status, cause):
    with pytest.warns(smoviz.ConvergenceWarning, match=cause):
        trace = smoviz.solve(*data, max_iter=300, **options)
    with pytest.warns(smoviz.ConvergenceWarning, match=cause):
        assert len(list(smoviz.steps(*data, max_iter=300, **options))) == len(trace)
    assert trace.status == status


def test_every_kind_of_table_gives_the_same_run():
    X, y = sample(0)
    frame = pd.DataFrame(X, columns=["wide", "tall"], index=np.arange(len(y))[::-1])
    labels = pd.Series(np.where(y > 0, "b", "a"), dtype="category")
    expected = smoviz.solve(X, y).final.alpha
    for data in (X.tolist(), y.tolist()), (scipy.sparse.csr_matrix(X), y > 0), (frame, labels), (X, y[:, None]):
        assert_array_equal(smoviz.solve(*data).final.alpha, expected)
    named = smoviz.solve(frame, labels)
    assert_array_equal(named.predict(frame[["tall", "wide"]]), named.predict(X))


def test_the_callers_arrays_are_neither_changed_nor_kept():
    X, y = sample(0)
    generator, expected = smoviz.steps(X, y), smoviz.solve(X, y)
    X[:], y[:] = 0, 1
    assert [step.b for step in generator] == [step.b for step in expected]


def test_a_state_cannot_be_changed():
    state = smoviz.solve(*sample(0))[5].after
    for name in "alpha", "G", "v", "y", "C", "up", "low", "support", "violators", "kernel_diagonal", "margins":
        assert not getattr(state, name).flags.writeable, name
    assert not state.kernel_row(0).flags.writeable
    with pytest.raises(AttributeError):
        state.alpha = None


TWO = [[0, 0], [1, 1]]


@pytest.mark.parametrize(
    ("X", "y", "options", "cause"),
    [
        (TWO, None, {}, "y is missing"),
        ([], [], {}, "no points"),
        ([[0, np.inf], [1, 1]], [0, 1], {}, "infinite.*row 0, column 1"),
        ([[0, None], [1, 1]], [0, 1], {}, "missing"),
        (np.ma.masked_equal(TWO, 1), [0, 1], {}, "missing"),
        (pd.DataFrame({"a": [1, 2], "town": ["x", "y"]}), [0, 1], {}, "text.*'town'"),
        ([[0, 0], [1]], [0, 1], {}, "differ in length"),
        (np.array(TWO) * 1j, [0, 1], {}, "real numbers"),
        (TWO, ["a", np.nan], {}, "missing label in row 1"),
        (TWO, pd.Series([1, None], dtype="Int64"), {}, "missing label in row 1"),
        (TWO, np.array([1, "a"], object), {}, "mixes"),
        (np.ones((40, 2)), np.linspace(0, 1, 40), {}, "continuous"),
        (np.ones((100_001, 1)), np.arange(100_001) % 2, {}, "100,000"),
        (TWO, [0, 1], {"C": np.nan}, "C must"),
        (TWO, [0, 1], {"C": "1"}, "C must"),
        (TWO, [0, 1], {"c": 1}, "no keyword 'c'"),
        (TWO, [0, 1], {"gamma": -1}, "gamma"),
        (TWO, [0, 1], {"gamma": 1, "sigma": 1}, "sigma"),
        (TWO, [0, 1], {"degree": 2.5}, "degree"),
        (TWO, [0, 1], {"tol": 0}, "tol"),
        (TWO, [0, 1], {"rule": "plat"}, "platt"),
        (TWO, [0, 1], {"class_weight": {2: 1}}, "labels are 0, 1"),
        (TWO, [0, 1], {"kernel": lambda a, b: [1.0, 1.0]}, r"one number.*shape \(3, 4\)"),
        (TWO, [0, 1], {"kernel": lambda A, B: A @ B.T * np.nan}, "NaN"),
        (TWO, [0, 1], {"kernel": lambda A, B: A @ B.T + A[:, :1]}, "symmetric"),
    ],
)
def test_bad_input_is_refused_at_the_call(X, y, options, cause):
    with pytest.raises(ValueError, match=cause):
        smoviz.steps(X, y, **options)


def test_the_kernel_cache_is_bounded(monkeypatch):
    X, y = sample(0, n=200)
    roomy = smoviz.solve(X, y, C=100)
    monkeypatch.setattr(kernels, "CACHE_BYTES", 5 * 200 * 8)
    tight = smoviz.solve(X, y, C=100)
    computed = tight.problem.K.rows_computed
    for t in [*range(6), *range(6)]:  # one more row than fits, so none is found again
        tight.final.kernel_row(t)
    assert tight.problem.K.rows_computed - computed >= 11
    assert tight.rows_computed > roomy.rows_computed == len({t for step in roomy for t in (step.i, step.j)})
    assert_array_equal(tight.final.alpha, roomy.final.alpha)


def test_solving_imports_nothing_heavy():
    code = "import sys, smoviz; smoviz.solve(*smoviz.datasets.moons()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "numpy" in loaded and not {"matplotlib", "ipywidgets", "pandas", "scipy", "sklearn"} & set(loaded)


def test_the_step_is_the_textbooks_from_the_solvers_own_variables():
    X, y = sample(1)
    for step in smoviz.solve(X, y, C=2, kernel="linear"):
        old, new, i, j = step.before.alpha, step.after.alpha, step.i, step.j
        assert new[j] == pytest.approx(min(max(step.unclipped, step.L), step.H), abs=1e-13)
        assert new[i] == pytest.approx(old[i] + y[i] * y[j] * (old[j] - new[j]), abs=1e-13)
        assert step.delta == pytest.approx(abs(new[j] - old[j]), abs=1e-13)


def test_far_from_the_origin_a_rule_sees_the_users_coordinates():
    X, y = sample(1)
    seen = []

    def rule(state):
        seen.append(state)
        return state.floors.argmax(), state.ceilings.argmin()

    smoviz.solve(X + 5000, y, kernel="linear", rule=rule)
    for state in seen:
        assert_allclose(state.v, y - (X + 5000) @ state.w, rtol=1e-9)
        assert_allclose((state.floors - state.shift)[state.up], state.v[state.up], rtol=1e-9)
