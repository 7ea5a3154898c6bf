"""One right step, in the many forms that Python allows. None may be accused, and a wrong clip is found in each."""

import textwrap

import numpy as np
import pytest

import smoviz
from tests.reference import sample

X, Y = sample(1, 24)
PRELUDE = """
import dataclasses, numpy as np, pandas as pd
K, n, C = X @ X.T, len(y), 2.0
rng = np.random.default_rng(0)

def pairs():
    for _ in range(40):
        for i in rng.permutation(n):
            yield int(i), int((i + rng.integers(1, n)) % n)
    for _ in range(25):
        yield from ((i, j) for i in range(n) for j in range(i))

def step(values, bias, i, j):
    a = np.array(values, float).ravel()
    Ei, Ej = K[[i, j]] @ (a * y) + bias - y[[i, j]]
    apart, total = a[j] - a[i], a[i] + a[j]
    L, H = (max(0, apart), min(C, C + apart)) if y[i] != y[j] else (max(0, total - C), min(C, total))
    aj = CLIP(a[j] + y[j] * (Ei - Ej) / (K[i, i] + K[j, j] - 2 * K[i, j]), L, H)
    if abs(aj - a[j]) < 1e-4:
        return None
    ai = a[i] + y[i] * y[j] * (a[j] - aj)
    di, dj = y[i] * (ai - a[i]), y[j] * (aj - a[j])
    one, two = bias - Ei - di * K[i, i] - dj * K[i, j], bias - Ej - di * K[i, j] - dj * K[j, j]
    return ai, aj, one if 1e-6 < ai < C - 1e-6 else two if 1e-6 < aj < C - 1e-6 else (one + two) / 2
"""
# Each leaves α and b in `result`, with None for a b that smoviz can't know.
FORMS = {
    "a setter": """
        def put(vector, k, value):
            vector[k] = value
        def fit():
            u, c = np.zeros(n), 0
            for i, j in pairs():
                if new := step(u, c, i, j):
                    put(u, i, new[0])
                    put(u, j, new[1])
                    c = new[2]
            return u, c
        result = fit()""",
    "a loop over the pair": """
        def fit():
            u, c = [0] * n, 0
            for i, j in pairs():
                if new := step(u, c, i, j):
                    for k, value in zip((i, j), new):
                        u[k] = value
                    c = new[2]
            return u, c
        result = fit()""",
    "slots and properties": """
        @dataclasses.dataclass(slots=True)
        class Model:
            _u: np.ndarray
            c: float = 0.0
            @property
            def u(self):
                return self._u
        def fit(m):
            for i, j in pairs():
                if new := step(m.u, m.c, i, j):
                    m.u[i], m.u[j], m.c = new
            return m.u, m.c
        result = fit(Model(np.zeros((n, 1))))""",
    "closures": """
        def fit():
            u, c = np.zeros(n), 0.0
            def move(i, j):
                nonlocal c
                if new := step(u, c, i, j):
                    u[[i, j]] = new[:2]
                    c = new[2]
            for pair in pairs():
                move(*pair)
            return u, c
        result = fit()""",
    "globals": """
        u, c = np.zeros(n), 0
        def move(i, j):
            global c
            if new := step(u, c, i, j):
                c = new[2]
                u[i] = new[0]
                u[j] = new[1]
        for pair in pairs():
            move(*pair)
        result = u, c""",
    "a generator": """
        def steps():
            u, c = np.zeros(n), 0
            for i, j in pairs():
                if new := step(u, c, i, j):
                    u[i], u[j], c = new
                    yield u.copy(), c
        result = list(steps())[-1]""",
    "b returned to the caller": """
        def move(u, c, i, j):
            new = step(u, c, i, j)
            if new is None:
                return c
            u[i], u[j] = new[:2]
            return new[2]
        def fit():
            weights, shift = np.zeros(n), 0
            for i, j in pairs():
                shift = move(weights, shift, i, j)
            return weights, shift
        result = fit()""",
    "a dict, with b in an array": """
        def fit(s):
            for i, j in pairs():
                if new := step(s["u"], s["c"][0], i, j):
                    s["u"][i] = new[0]
                    s["u"][j] = new[1]
                    s["c"][0] = new[2]
            return s["u"], s["c"][0]
        result = fit({"u": np.zeros(n), "c": np.zeros(1)})""",
    "old and new copies": """
        def fit():
            u, c = np.zeros(n), 0
            for i, j in pairs():
                before, after = u.copy(), u.copy()
                if new := step(before, c, i, j):
                    after[i], after[j], c = new
                    u = after
            return u, c
        result = fit()""",
    "a change that is added": """
        def fit():
            u, c = np.zeros(n), 0
            for i, j in pairs():
                if new := step(u, c, i, j):
                    change = np.zeros(n)
                    change[i], change[j] = new[0] - u[i], new[1] - u[j]
                    u = u + change
                    c = new[2]
            return u, c
        result = fit()""",
    "float32": """
        def fit():
            u, c = np.zeros(n, np.float32), 0
            for i, j in pairs():
                if new := step(u, c, i, j):
                    u[i], u[j], c = new
            return u, c
        result = fit()""",
    "a Series": """
        def fit():
            u, c = pd.Series(np.zeros(n)), 0
            for i, j in pairs():
                if new := step(u, c, i, j):
                    u.iloc[i] = new[0]
                    u.iloc[j] = new[1]
                    c = new[2]
            return u, c
        result = fit()""",
    "α·y": """
        def fit():
            beta, c = np.zeros(n), 0
            for i, j in pairs():
                if new := step(beta * y, c, i, j):
                    beta[i], beta[j], c = y[i] * new[0], y[j] * new[1], new[2]
            return beta * y, c
        result = fit()""",
    "counters, a shuffle, and tidying at the end": """
        def fit():
            u, c, visits, order = np.ones(n), 0, np.zeros(n), list(range(n))
            for k in range(n):
                u[k] = 0
            for i, j in pairs():
                order[i], order[j] = order[j], order[i]
                if new := step(u, c, i, j):
                    visits[i] += 1
                    visits[j] += 1
                    u[i], u[j], c = new
            kept = u.copy()
            u *= y
            return kept, c
        result = fit()""",
    "b from the free points, now and then": """
        def fit():
            u, b = np.zeros(n), 0
            for count, (i, j) in enumerate(pairs()):
                if new := step(u, b, i, j):
                    u[i], u[j] = new[:2]
                free = (u > 1e-6) & (u < C - 1e-6)
                if count % 50 == 0 and free.any():
                    b = np.mean((y - K @ (u * y))[free])
            return u, None
        result = fit()""",
    "a and b as LIBSVM's paper uses them": """
        def fit():
            A = np.zeros(n)
            for i, j in pairs():
                a = K[i, i] + K[j, j] - 2 * K[i, j]
                b = (K[j] - K[i]) @ (A * y) + y[i] - y[j]
                if new := step(A, 0, i, j):
                    A[i], A[j] = new[:2]
            return A, None
        result = fit()""",
}


def watched(form, clip):
    names = {"X": X, "y": Y}
    exec(PRELUDE.replace("CLIP", clip), names)
    with smoviz.watch(X, Y, C=2, kernel="linear", quiet=True) as run:
        exec(textwrap.dedent(FORMS[form]), names)
    return run, *names["result"]


@pytest.mark.parametrize("form", FORMS)
def test_right_code_is_recorded_step_by_step_and_not_accused(form):
    run, alpha, b = watched(form, "(lambda a, L, H: min(max(a, L), H))")
    assert run.findings == [] and run.status == "converged", run.report
    assert run.final.alpha == pytest.approx(np.ravel(alpha), abs=1e-12)
    assert {len(entry.rows) for entry in run.log.entries} == {2} and len(run) > 30
    assert b is None or run.final.b_platt == b, run.taken_for


@pytest.mark.parametrize("form", FORMS)
def test_a_wrong_clip_is_found_at_its_first_step(form):
    run, _, _ = watched(form, "(lambda a, L, H: min(max(a, 0), C))")
    first = run.findings[0]
    outside = [k for k, step in enumerate(run) if not run.in_box(step.after)]
    assert (first.kind, first.step) == ("box", outside[0]) and "clip" in " ".join(first.sentences), run.report
