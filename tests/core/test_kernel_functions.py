"""A kernel function may take two points or two arrays of points, and must never be taken for the other kind."""

import math
import pickle

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics.pairwise import cosine_similarity, linear_kernel, rbf_kernel

import smoviz
from smoviz.core.kernels import Custom, KernelError, custom_kernel


def gaussian(A, B):
    return rbf_kernel(A, B, gamma=0.5)


def gaussian_of_two(x, z):
    return np.exp(-(np.linalg.norm(x - z) ** 2) / 2)


def points(n, features):
    return np.random.default_rng(n).normal(size=(n, features))


OF_TWO_POINTS = {
    "dot": (np.dot, linear_kernel),
    "matmul": (lambda x, z: x @ z, linear_kernel),
    "zip": (lambda x, z: sum(a * b for a, b in zip(x, z, strict=False)), linear_kernel),
    "indices": (lambda x, z: sum(x[k] * z[k] for k in range(len(x))), linear_kernel),
    "1 by 1": (lambda x, z: x.reshape(1, -1) @ z.reshape(-1, 1), linear_kernel),
    "norm": (gaussian_of_two, gaussian),
    "math": (lambda x, z: math.exp(-(math.dist(x, z) ** 2) / 2), gaussian),
    "last axis": (lambda x, z: np.exp(-np.sum((x - z) ** 2, axis=-1) / 2), gaussian),
    # On arrays these two give the right shape, and wrong values.
    "cosine": (lambda x, z: x @ z.T / (np.linalg.norm(x) * np.linalg.norm(z)), cosine_similarity),
    "multiplied out": (lambda x, z: np.exp(np.inner(x, z) - np.sum(x**2) / 2 - np.sum(z**2) / 2), gaussian),
}


@pytest.mark.parametrize("name", OF_TWO_POINTS)
def test_a_function_of_two_points_gives_its_matrix_whatever_the_shape_of_the_data(name):
    function, reference = OF_TWO_POINTS[name]
    for n in 2, 3, 4, 20:
        for features in range(1, 8):
            X = points(n, features)
            assert custom_kernel(function, X).matrix(X, X) == approx(reference(X, X)), (n, features)


@pytest.mark.parametrize(
    "function",
    [
        gaussian,
        np.inner,
        lambda A, B: (A @ B.T + 1) ** 2,
        lambda A, B: np.atleast_2d(A).astype(np.float32) @ np.atleast_2d(B).astype(np.float32).T,
        lambda A, B: [[gaussian_of_two(x, z) for z in B] for x in A],
    ],
)
def test_a_function_of_arrays_is_still_given_arrays(function):
    for features in range(1, 8):
        assert custom_kernel(function, points(20, features)) == Custom(function)


def test_a_run_with_a_function_of_two_points_is_that_of_the_kernel_it_copies():
    X, y = smoviz.datasets.moons(30)
    ours, built_in = (smoviz.solve(X, y, tol=1e-8, **how) for how in ({"kernel": gaussian_of_two}, {"gamma": 0.5}))
    assert ours.final.alpha == approx(built_in.final.alpha, abs=1e-5)
    copy = pickle.loads(pickle.dumps(ours.final))
    assert copy.decision_function(X + 0.1) == approx(built_in.final.decision_function(X + 0.1), abs=1e-5)


def test_a_picture_asks_for_each_value_once():
    calls = []

    def counted(x, z):
        calls.append(1)
        return gaussian_of_two(x, z)

    X, across, down = points(3, 2), np.linspace(-1, 1, 4), np.linspace(0, 2, 5)
    kernel = custom_kernel(counted, X)
    calls.clear()
    for weights, lines in ([1, 2, 3], (across, down)), ([-1, 0.5, 2], (across, down)), ([1, 2, 3], (down, across)):
        expected = Custom(gaussian).expand_on_grid(weights, X, *lines)
        assert kernel.expand_on_grid(weights, X, *lines) == approx(expected)
    assert len(calls) == 2 * 3 * 20


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda x, z: x * z, r"one number, not shape \(2,\)"),
        (lambda x, z: None, "one number, not None"),
        (lambda x, z, sigma: 1, "missing 1 required positional argument: 'sigma'"),
        (lambda A, B: gaussian(A, B).T, r"must return shape \(3, 4\), not \(4, 3\)"),
        (lambda x, z: math.nan, "NaN or infinity"),
        (lambda x, z: x[0] * z[1], "isn't symmetric"),
    ],
)
def test_a_faulty_function_is_refused_with_its_fault(function, words):
    with pytest.raises(KernelError, match=words):
        smoviz.solve(*smoviz.datasets.moons(20), kernel=function)
