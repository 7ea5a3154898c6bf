"""From the arguments of `explore` to what the explorer opens with."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..core.arrays import frozen
from ..core.points import Points, as_points
from ..core.rulebook import look_up
from ..core.settings import Settings
from ..data.datasets import example
from ..many_classes import Multiclass, check_strategy
from ..plots.plane import Window
from ..trace import Trace
from .study import Data, Study

YOURS = "Your points"


def study_of_points(
    X: Any,
    y: Any,
    features: Sequence[int | str] | None,
    standardise: bool,
    strategy: str,
    window: Window | None,
    options: dict[str, Any],
) -> Study:
    name = YOURS
    if y is None and (X is None or isinstance(X, str)):
        name = X or "moons"
        (X, y), options = example(name).make(), example(name).settings(options)
    elif y is not None and np.size(y) == 0 and np.size(X) == 0:
        X = X if np.ndim(X) == 2 else np.empty((0, 2))
    points, settings = as_points(X, y), Settings.of(options)
    check_strategy(strategy)
    look_up(settings.rule)
    if len(points.classes) > 1:
        settings.weights_for(points)
    columns = {} if features is None else {"columns": _columns(points, features)}
    return Study(Data.of(name, points, standardise=standardise, window=_window(window), **columns), settings, strategy)


def study_of_solved(solved: Trace | Multiclass) -> Study:
    """The settings behind a run that exists already, so that the controls can start from them."""
    source = solved.problem if isinstance(solved, Trace) else solved
    points = source.points
    raw = replace(points, X=frozen(points.to_user_units(points.X)), scaling=None)
    data = Data.of(YOURS, raw, columns=tuple(range(raw.X.shape[1])), standardise=points.scaling is not None)
    return Study(data, source.settings, getattr(solved, "strategy", "ovo"))


def _columns(points: Points, features: Sequence[int | str]) -> tuple[int, ...]:
    names = points.feature_names
    known: dict[int | str, int] = {name: k for k, name in enumerate(names)} | {k: k for k in range(len(names))}
    columns = [known.get(each) for each in features] if not isinstance(features, str) else []
    if not columns or None in columns or len(set(columns)) < len(columns):
        raise ValueError(f"features must list some of {', '.join(names)}, by name or position; got {features!r}.")
    return tuple(known[each] for each in features)


def _window(window: Any) -> Window | None:
    if window is None:
        return None
    if np.shape(window) != (2, 2) or not (np.isfinite(window).all() and (np.diff(window) > 0).all()):
        raise ValueError(f"window must be ((left, right), (bottom, top)); got {window!r}.")
    (left, right), (bottom, top) = np.asarray(window, float).tolist()
    return (left, right), (bottom, top)
