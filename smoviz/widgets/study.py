"""Everything that the explorer's controls choose, as one value. No widgets here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..core.points import Points
from ..core.problem import pose
from ..core.rulebook import rule_name
from ..core.settings import Settings
from ..many_classes import Multiclass, pose_machines
from ..plots.panel import check_drawable
from ..plots.plane import Window
from ..trace import Trace


@dataclass(frozen=True, eq=False)
class Data:
    """A set of points, and how it is looked at."""

    name: str
    points: Points  # every feature, in the user's units
    columns: tuple[int, ...]  # the features to train on
    standardise: bool = False
    window: Window | None = None  # fixed once points are drawn, so that the view doesn't slide under the pointer
    gamma: float | None = None  # what "scale" meant when drawing began
    palette: tuple[Any, ...] = ()  # the labels in the order of their colours, while some have no points
    sheet: Any = None  # the uploaded file, from which other columns can be picked
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, points: Points, **more: Any) -> "Data":
        check_drawable(len(points))
        return cls(name, points, **{"columns": tuple(range(min(2, points.X.shape[1]))), **more})

    @cached_property
    def chosen(self) -> Points:
        return self.points.columns(list(self.columns))

    @cached_property
    def training(self) -> Points:
        return self.chosen.standardised() if self.standardise and len(self.points) else self.chosen

    @property
    def units(self) -> tuple[Any, ...]:
        """Two sets with the same units differ only in their points."""
        return self.name, self.chosen.feature_names, self.points.label_name, self.standardise

    @property
    def labels(self) -> tuple[Any, ...]:
        return self.palette or tuple(self.points.classes.tolist())

    @property
    def styles(self) -> tuple[int, ...]:
        return tuple(map(self.labels.index, self.points.classes.tolist()))


@dataclass(frozen=True, eq=False)
class Study:
    data: Data
    settings: Settings
    strategy: str = "ovo"

    @property
    def in_force(self) -> Settings:
        """The settings, with γ held still for drawn points.

        Left as "scale" it would follow every point, and dragging one that is no support vector would move the boundary.
        """
        held = self.data.gamma is not None and self.settings.gamma == "scale" and self.settings.sigma is None
        return replace(self.settings, gamma=self.data.gamma or 1) if held else self.settings

    def pose(self) -> Trace | Multiclass | None:
        """What there is to solve, not yet run; None with fewer than two classes."""
        points, settings = self.data.training, self.in_force
        if len(points.classes) < 2:
            return None
        if isinstance(settings.class_weight, Mapping):  # the points may have changed since it was given
            weights = {
                label: weight for label, weight in settings.class_weight.items() if label in points.classes.tolist()
            }
            settings = replace(settings, class_weight=weights)
        return (
            Trace(pose(points, settings))
            if len(points.classes) == 2
            else pose_machines(points, settings, self.strategy)
        )

    def code(self, **view: Any) -> str:
        """The call that opens an explorer on exactly this, given the keywords of the view."""
        data, points, lines = self.data, self.data.chosen, ["import smoviz"]
        X, y = repr(points.X.tolist()), repr(points.labels.tolist())
        if points.feature_names != tuple(f"x{k + 1}" for k in range(len(data.columns))):
            lines.insert(0, "import pandas as pd")
            X = f"pd.DataFrame({X}, columns={list(points.feature_names)!r})"
        keywords = self.in_force.keywords()
        keywords |= {"features": list(range(len(data.columns)))} if len(data.columns) > 2 else {}
        keywords |= {"standardise": True} if data.standardise else {}
        keywords |= {"strategy": self.strategy} if self.strategy != "ovo" else {}
        keywords |= {"window": data.window} if data.window else {}
        arguments = [X, y, *(f"{name}={_literal(value)}" for name, value in (keywords | view).items())]
        return "\n".join([*lines, "", "smoviz.explore(", *(f"    {argument}," for argument in arguments), ")"])


def _literal(value: Any) -> str:
    if callable(value) or hasattr(value, "make"):
        return name if (name := rule_name(value)).isidentifier() else "your_function"
    value = value.item() if hasattr(value, "item") else value
    return 'float("inf")' if value == float("inf") else repr(value)
