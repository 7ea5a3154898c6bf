"""The dual problem: maximise W(α) = Σ αₜ − ½ αᵀQα, with 0 ≤ αₜ ≤ Cₜ and Σ αₜyₜ = 0."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from .arrays import Floats, Rows, frozen
from .kernels import Kernel, Linear
from .points import LARGEST, Points, class_name
from .settings import Settings

CACHE_BYTES = 32 * 2**20


@dataclass(frozen=True, eq=False)
class Problem:
    points: Points
    settings: Settings
    kernel: Kernel
    y: Floats  # −1 or +1
    box: Floats  # Cₜ, the upper bound of each α
    linear_term: Floats  # p in G = Qα + p; −1 for classification
    centre: Floats  # taken off every point before the kernel sees it; nearly always 0
    columns: Floats  # the centred points, a column each
    diagonal: Floats  # K(xₜ, xₜ)
    row: Callable[[int], Floats]  # K(xₜ, ·), cached
    like_libsvm: bool  # repeat LIBSVM's round-off instead of guarding against it

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def tol(self) -> float:
        return float(self.settings.tol)

    @cached_property
    def hard_margin(self) -> bool:
        return math.isinf(self.settings.C)

    @cached_property
    def off_centre(self) -> bool:
        return bool(self.centre.any())

    @cached_property
    def kernel_scale(self) -> float:
        return float(np.abs(self.diagonal).max())

    @cached_property
    def has_primal(self) -> bool:
        return self.kernel.positive_semidefinite(self.columns)

    @property
    def rows_computed(self) -> int:
        cache: Any = self.row
        return int(cache.cache_info().misses)

    def reordered(self, rows: Rows, sign: int = 1) -> "Problem":
        """Only these rows, in this order. With sign = −1 the two classes trade places."""
        points = replace(self.points, X=frozen(self.points.X[rows]), labels=frozen(self.points.labels[rows]))
        return replace(
            self,
            points=points,
            y=frozen(sign * self.y[rows]),
            box=frozen(self.box[rows]),
            linear_term=self.linear_term[rows],
            columns=self.columns[:, rows],
            diagonal=frozen(self.diagonal[rows]),
            row=lambda t: frozen(self.row(int(rows[t]))[rows]),
        )


def pose(points: Points, settings: Settings, like_libsvm: bool = False) -> Problem:
    """Set the problem up. The label that sorts last becomes +1."""
    _require_two_classes(points)
    kernel = settings.kernel_for(points.X)
    centred = isinstance(kernel, Linear) and not like_libsvm
    centre = _round_centre(points.X) if centred else np.zeros(points.X.shape[1])
    columns = frozen(np.ascontiguousarray((points.X - centre).T))
    with np.errstate(over="ignore", invalid="ignore"):
        diagonal = frozen(kernel.diagonal(columns))
    if not np.abs(diagonal).max() < LARGEST:
        way_out = "lower the degree or gamma, or scale" if kernel.name == "poly" else "scale"
        raise ValueError(f"The {kernel.name} kernel overflows on these points: {way_out} the features.")

    @lru_cache(maxsize=max(2, CACHE_BYTES // diagonal.nbytes))
    def row(t: int) -> Floats:
        values = kernel.row(columns[:, t], columns)
        return frozen(values.astype(np.float32).astype(float) if like_libsvm else values)

    y = frozen(2.0 * points.class_index - 1)
    box = frozen(float(settings.C) * settings.weights_for(points)[points.class_index])
    return Problem(points, settings, kernel, y, box, -np.ones(len(y)), centre, columns, diagonal, row, like_libsvm)


def _round_centre(X: Floats) -> Floats:
    """A round-numbered place near the points, and the origin itself unless they are far from it.

    Moving the points changes neither w nor any α, and it keeps x·z from swamping the differences that matter.
    """
    grain = 2.0 ** np.ceil(np.log2(64 * np.ptp(X, axis=0).max() or 1))
    return np.round(X.mean(axis=0) / grain) * grain


def _require_two_classes(points: Points) -> None:
    count, names = len(points.classes), ", ".join(map(class_name, points.classes))
    if count == 0:
        raise ValueError("There are no points: an SVM needs at least one of each of two classes.")
    if count == 1:
        raise ValueError(f"Every point is of class {names}: an SVM needs points of two classes.")
    if count > 2:
        raise ValueError(f"y has {count} classes ({names}) and SMO separates two: use smoviz.multiclass.")
