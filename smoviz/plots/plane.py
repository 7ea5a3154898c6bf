"""Where points sit on the page, and the decision function over that page."""

from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats
from ..core.kernels import Gaussian
from ..core.points import Points
from ..core.problem import Problem
from ..core.state import State

Span = tuple[float, float]
Window = tuple[Span, Span]

MOST_STRETCH = 8  # beyond this ratio of spans, equal aspect would flatten the points into a line


@dataclass(frozen=True, eq=False)
class Plane:
    places: Floats  # in the user's units
    names: tuple[str, str]
    window: Window
    equal_aspect: bool
    projected: bool


def plane_of(points: Points, pixels: tuple[float, float], window: Window | None = None) -> Plane:
    X, names = points.to_user_units(points.X), points.feature_names
    if X.shape[1] == 1:
        X, names = np.column_stack([X, np.zeros(len(X))]), (*names, "")
    elif X.shape[1] > 2:
        X, names = _principal_components(X), ("principal component 1", "principal component 2")
    window = window or _window_around(X, pixels, may_be_equal=points.scaling is None)
    per_pixel = np.ptp(window, axis=1) / pixels
    equal = bool(np.isclose(per_pixel[0], per_pixel[1], rtol=1e-6, atol=0))
    return Plane(X, (names[0], names[1]), window, equal, projected=points.X.shape[1] > 2)


def _principal_components(X: Floats) -> Floats:
    centred = X - X.mean(axis=0)
    directions = np.linalg.svd(centred[:: 1 + len(X) // 1000], full_matrices=False).Vh[:2]
    return centred @ directions.T


def _window_around(places: Floats, pixels: tuple[float, float], may_be_equal: bool) -> Window:
    low, high = (places.min(axis=0), places.max(axis=0)) if len(places) else (np.full(2, -2.0), np.full(2, 2.0))
    spans = np.where(high > low, high - low, (high - low).max() or 2.0) * (1.5 if len(places) < 12 else 1.2)
    if may_be_equal and spans.max() <= MOST_STRETCH * spans.min():
        spans = (spans / pixels).max() * np.array(pixels)
    (left, bottom), (right, top) = ((low + high - spans) / 2).tolist(), ((low + high + spans) / 2).tolist()
    return (left, right), (bottom, top)


def grid_over(window: Window, problem: Problem, coarsest: int = 72) -> tuple[Floats, Floats]:
    """Lines across and down the window, close enough to follow the narrowest bump that the kernel can make."""
    counts = np.full(2, coarsest)
    if isinstance(problem.kernel, Gaussian):
        scaling = problem.points.scaling
        widths = np.ptp(window, axis=1) / (1 if scaling is None else scaling[1]) * np.sqrt(2 * problem.kernel.gamma)
        counts = np.clip(4 * widths, coarsest, 360).astype(int)
    return np.linspace(*window[0], counts[0]), np.linspace(*window[1], counts[1])


class Field:
    """f(x) on a grid. From one step to the next only the terms of the two points that moved are worked out."""

    def __init__(self, problem: Problem, across: Floats, down: Floats) -> None:
        self.problem, self.across, self.down = problem, across, down
        mean, spread = problem.points.scaling or (np.zeros(2), np.ones(2))
        lines = zip((across, down), mean, spread, problem.centre, strict=False)
        self.kernel_lines = [(line - m) / s - centre for line, m, s, centre in lines]
        self.weights = np.zeros(len(problem))
        self.total = np.zeros((len(down), len(across)))
        self.largest = 0.0

    def at(self, state: State) -> Floats:
        weights = state.alpha * state.y
        changed, largest = np.flatnonzero(weights != self.weights), float(state.alpha.max())
        # Start afresh if that is less work, or if far larger terms would leave their round-off behind.
        if len(changed) >= len(state.support) or self.largest > 1e3 * largest:
            total, self.largest = self._expand(weights, state.support), largest
        else:
            total = self.total + self._expand(weights - self.weights, changed)
        self.total, self.weights, self.largest = total, weights, max(self.largest, largest)
        return total + state.bias

    def _expand(self, weights: Floats, rows: np.ndarray) -> Floats:
        kernel, X = self.problem.kernel, self.problem.columns.T[rows]
        if len(self.kernel_lines) == 1:
            return np.tile(kernel.expand(weights[rows], X, self.kernel_lines[0][None]), (len(self.down), 1))
        return kernel.expand_on_grid(weights[rows], X, *self.kernel_lines)
