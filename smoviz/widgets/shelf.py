"""What the explorer remembers: the user's own sets and settings, and the way back."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..core.points import as_points
from ..core.settings import Settings
from ..data.datasets import EXAMPLES
from .study import Data, Study

MOST_UNDOS = 100


class Shelf:
    def __init__(self, study: Study, chosen: dict[str, Any]) -> None:
        self.chosen = chosen  # settings of the user's own, which go with them from set to set
        self.own: dict[str, Study] = {}  # each of the user's sets, as it was last seen
        self.history: deque[Study] = deque(maxlen=MOST_UNDOS)
        self.note(study)

    def note(self, study: Study) -> None:
        if study.data.name not in EXAMPLES:
            self.own[study.data.name] = study

    def named(self, study: Study, name: str) -> Study:
        if name in self.own:
            return self.own[name]
        return self.with_data(study, Data.of(name, as_points(*EXAMPLES[name].make())))

    def with_data(self, study: Study, data: Data) -> Study:
        """Other points, with the settings that still make sense for them."""
        old, settings = study.data, study.settings
        # Weights belong to one set's labels. A width belongs to its units, which only the built-in sets share.
        chosen = {name: value for name, value in self.chosen.items() if not isinstance(value, Mapping)}
        any_width = {"gamma": "scale", "sigma": None}
        if data.name == old.name:  # the same set, in other columns or units
            keywords = settings.keywords() | any_width
        elif data.name in EXAMPLES:
            if old.name not in EXAMPLES:
                self.chosen = chosen = {name: value for name, value in chosen.items() if name not in any_width}
            example = EXAMPLES[data.name]
            keywords = chosen | any_width | example.options if example.insists else example.settings(chosen)
        else:
            keywords = {"kernel": settings.kernel, "C": settings.C} | chosen | any_width
        return replace(study, data=data, settings=Settings.of(keywords))

    def earlier(self, study: Study) -> Study:
        """The last study in the history. Undoing an edit of the points leaves the sliders where they are."""
        earlier = self.history[-1]
        return replace(study, data=earlier.data) if earlier.data.units == study.data.units else earlier
