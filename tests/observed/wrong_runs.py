"""One piece of homework with one slip at a time, watched, for the tests of the explorer."""

import runpy

import numpy as np

import smoviz

_random = np.random.default_rng(2)
y = np.resize([1.0, -1.0], 24)
X = _random.normal(size=(24, 2)) + 0.9 * y[:, None]

HOMEWORK = """\
import numpy as np

def train(X, y, C, tol=1e-4):
    K, a, b = X @ X.T, np.zeros(len(y)), 0.0
    for sweep in range(40):
        for i in range(len(y)):
            for j in range(i):
                Ei = (a * y) @ K[i] + b - y[i]
                Ej = (a * y) @ K[j] + b - y[j]
                ai, aj = a[i], a[j]
                eta = K[i, i] + K[j, j] - 2 * K[i, j]
                if y[i] != y[j]:
                    L, H = max(0, aj - ai), min(C, C + aj - ai)
                else:
                    L, H = max(0, ai + aj - C), min(C, ai + aj)
                new = aj + y[j] * (Ei - Ej) / eta
                new = min(max(new, L), H)
                if abs(new - aj) < tol:
                    continue
                a[j] = new  # <b>not bold</b> & "quoted"
                a[i] = ai + y[i] * y[j] * (aj - new)
                di, dj = y[i] * (a[i] - ai), y[j] * (a[j] - aj)
                b1 = b - Ei - di * K[i, i] - dj * K[i, j]
                b2 = b - Ej - di * K[i, j] - dj * K[j, j]
                b = b1 if 1e-9 < a[i] < C - 1e-9 else b2 if 1e-9 < a[j] < C - 1e-9 else (b1 + b2) / 2
    return a, b
"""
WRITES_ALPHA, WRITES_B = [20, 21], [24, 25]
SLIPS = {  # by the kind of the first finding: the right text, and the wrong one
    "none": ("", ""),
    "start": ("np.zeros(len(y))", "np.full(len(y), 0.5) * (y > 0)"),
    "box": ("new = min(max(new, L), H)", "pass"),
    "balance": ("ai + y[i] * y[j] * (aj - new)", "min(max(ai + (aj - new), 0), C)"),
    "move": ("(Ei - Ej) / eta", "(Ei - Ej) / (eta + 1)"),
    "b": ("b - Ei - di * K[i, i]", "b - Ei - di * K[i, j]"),
    "early": ("range(40)", "range(1)"),
    "raised": ("return a, b", "return a, bias"),
}


def watched(folder, kind):
    source = HOMEWORK.replace(*SLIPS[kind])
    if kind not in ("none", "raised"):
        source = source.replace("range(40)", "range(2)")  # wrong code may never settle
    path = folder / "homework.py"
    path.write_text(source, "utf-8")
    train = runpy.run_path(str(path))["train"]
    with smoviz.watch(X, y, C=1, kernel="linear") as run:
        train(X, y, 1)
    return run
