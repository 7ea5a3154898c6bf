"""Draw: adding, moving and removing points. Each function gives a new set, and leaves the old one as it is."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Floats, frozen
from ..plots.plane import Window
from ..runs import Settings
from .inputs import Dataset

DRAWN = "Drawn points"
ERASER = -1  # in place of a class, as the brush


def palette(data: Dataset) -> tuple[Any, ...]:
    """The labels that one can draw with."""
    labels = data.labels or (-1, 1)
    return labels if len(labels) > 1 else (*labels, _new_label(labels))


def drawable(data: Dataset, window: Window) -> Dataset:
    """The same points as a drawing, whose window and γ hold still."""
    gamma = data.gamma or float(f"{Settings().gamma_for(data.training.X):.4g}")
    return Dataset(DRAWN, data.in_columns, (0, 1), data.standardise, data.window or window, gamma, palette(data))


def with_point(data: Dataset, place: Floats, label: Any) -> Dataset:
    return _with_points(data, np.vstack([data.points.X, place]), [*data.points.labels.tolist(), label])


def with_point_moved(data: Dataset, row: int, place: Floats) -> Dataset:
    X = data.points.X.copy()
    X[row] = place
    return _with_points(data, X, data.points.labels)


def without_point(data: Dataset, row: int) -> Dataset:
    return _with_points(data, np.delete(data.points.X, row, axis=0), np.delete(data.points.labels, row))


def cleared(data: Dataset) -> Dataset:
    return _with_points(data, np.empty((0, 2)), [])


def with_new_class(data: Dataset) -> Dataset:
    return replace(data, palette=(*data.palette, _new_label(data.palette)))


def _with_points(data: Dataset, X: Floats, labels: Any) -> Dataset:
    return replace(data, points=replace(data.points, X=frozen(X), labels=frozen(np.array(labels))))


def _new_label(labels: tuple[Any, ...]) -> Any:
    if not isinstance(labels[0], str):
        return max(labels) + 1
    number = len(labels) + 1
    while f"class {number}" in labels:
        number += 1
    return f"class {number}"
