"""The decision function over a window of the plane, and its level lines."""

from typing import Any

import contourpy
import numpy as np
from matplotlib.path import Path

from ..arrays import Floats
from ..core import Problem, State
from ..core.kernels import Gaussian
from .artists import NOWHERE
from .plane import Window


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
        if self.problem.kernel.name == "linear":  # f needs only w, which has all its digits
            return self._expand(np.ones(1), state.w[None]) + state.centred.b
        weights, X = state.alpha * state.y, self.problem.K.columns.T
        changed, largest = np.flatnonzero(weights != self.weights), float(np.abs(state.alpha).max())
        # Start afresh if that is less work, or if far larger terms would leave their round-off behind.
        if len(changed) >= len(state.support) or self.largest > 1e3 * largest:
            total, self.largest = self._expand(weights[state.support], X[state.support]), largest
        else:
            total = self.total + self._expand((weights - self.weights)[changed], X[changed])
        self.total, self.weights, self.largest = total, weights, max(self.largest, largest)
        return total + state.b

    def _expand(self, weights: Floats, X: Floats) -> Floats:
        kernel = self.problem.kernel
        if len(self.kernel_lines) == 1:
            return np.tile(kernel.expand(weights, X, self.kernel_lines[0][None]), (len(self.down), 1))
        return kernel.expand_on_grid(weights, X, *self.kernel_lines)


class Contours:
    def __init__(self, across: Floats, down: Floats, values: Floats, noise: float = 0) -> None:
        # A constant has no level lines, and round-off on a constant must not draw any.
        self.flat = float(np.ptp(values)) <= noise
        values = np.full_like(values, round(values.item(0), 8)) if self.flat else values
        x, y = np.broadcast_arrays(across, down[:, None])
        self.tracer: Any = contourpy.SerialContourGenerator(
            x,
            y,
            values,
            None,  # type: ignore[arg-type]
            corner_mask=False,
            line_type=contourpy.LineType.ChunkCombinedNan,
            fill_type=contourpy.FillType.ChunkCombinedCode,
            quad_as_tri=False,
            z_interp=contourpy.ZInterp.Linear,
        )

    def line(self, level: float) -> Floats:
        """Points along f = level, each piece followed by a row of NaN."""
        points = None if self.flat else self.tracer.lines(level)[0][0]
        return np.empty((0, 2)) if points is None else np.vstack([points, [np.nan, np.nan]])

    def between(self, lower: float, upper: float) -> Path:
        (points,), (codes,) = self.tracer.filled(lower, upper)
        return NOWHERE if points is None else Path(points, codes)
