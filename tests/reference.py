"""The mathematics again from α alone, slowly and with none of smoviz's code."""

import warnings
from typing import NamedTuple

import numpy as np
from sklearn.metrics.pairwise import pairwise_kernels

import smoviz

KERNELS = {
    "linear": {},
    "rbf": {"gamma": 0.8},
    "poly": {"gamma": 0.6, "coef0": 1.0, "degree": 3},
    "sigmoid": {"gamma": 0.5, "coef0": 0.5},
}
RULES = ["second_order", "max_violating", "platt", "first_violator", "random"]


class Truth(NamedTuple):
    v: np.ndarray
    up: np.ndarray
    low: np.ndarray
    Gmax: float
    Gmax2: float
    gap: float
    b: float
    margins: np.ndarray
    dual: float


def gram(X, kernel, Z=None):
    return pairwise_kernels(X, Z, metric=kernel, **KERNELS[kernel])


def truth(alpha, K, y, C):
    pull = K @ (alpha * y)
    v = y - pull
    up, low = ((y > 0) & (alpha < C)) | ((y < 0) & (alpha > 0)), ((y < 0) & (alpha < C)) | ((y > 0) & (alpha > 0))
    Gmax, Gmax2 = v[up].max(), -v[low].min()
    b = v[up & low].mean() if (up & low).any() else (Gmax - Gmax2) / 2
    return Truth(v, up, low, Gmax, Gmax2, Gmax + Gmax2, b, y * (pull + b), alpha.sum() - pull @ (alpha * y) / 2)


def reads_as(written, value):
    """Is this the value, to the digits that are written?"""
    mantissa, _, exponent = written.partition("e")
    last_digit = 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    return float(written) == value or abs(float(written) - value) <= min(0.501 * last_digit, 6e-4 * abs(value)) + 1e-9


def sample(seed, n=50):
    make = smoviz.datasets.overlapping if seed % 2 else smoviz.datasets.moons
    return make(n, random_state=seed)


def solve_quietly(*data, **options):
    with warnings.catch_warnings(action="ignore", category=smoviz.ConvergenceWarning):
        return smoviz.solve(*data, **options)


def awkward(seed):
    """Duplicates, collinear points, a constant feature, far origins and scales from 1e-6 to 1e6, with settings."""
    rng = np.random.default_rng(seed)
    n, features = rng.integers(2, 30), rng.choice([1, 2, 2, 2, 4])
    X = rng.integers(0, 4, (n, features)).astype(float) if rng.random() < 0.5 else rng.normal(size=(n, features))
    if rng.random() < 0.2:
        X[:, -1] = 2 * X[:, 0]
    if rng.random() < 0.2:
        X[:, 0] = 3
    if rng.random() < 0.3:
        X[-1] = X[0]
    if rng.random() < 0.3:
        X += 10.0 ** rng.integers(2, 7)
    X *= 10.0 ** (rng.integers(-6, 7, rng.choice([1, features])) if rng.random() < 0.6 else 0)
    y = np.r_[-1, rng.choice([-1, 1], n - 2), 1]
    options = {
        "kernel": str(rng.choice(list(KERNELS))),
        "C": float(rng.choice([1e-3, 0.1, 1, 1, 100, 1e6, np.inf])),
        "rule": str(rng.choice([*RULES, "second_order", "first_violator_strict"])),
        "shrinking": bool(rng.random() < 0.25),
        "class_weight": [None, None, "balanced", {1: 3.0}][rng.integers(4)],
        "max_iter": 400,
    }
    return X, y, options
