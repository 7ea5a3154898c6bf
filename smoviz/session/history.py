"""What the explorer remembers: the user's own sets and settings, and the way back."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..data.datasets import EXAMPLES
from ..data.points import as_points
from ..runs import Settings
from .inputs import Dataset, Inputs

MOST_UNDOS = 100
DEFAULT_WIDTH = {"gamma": "scale", "sigma": None}


class History:
    def __init__(self, inputs: Inputs, own_settings: dict[str, Any]) -> None:
        self.own_settings = own_settings  # those that the user chose, which go with them from set to set
        self.own_sets: dict[str, Inputs] = {}  # each as it was last seen
        self.earlier: deque[Inputs] = deque(maxlen=MOST_UNDOS)
        self.keep(inputs)

    def keep(self, inputs: Inputs) -> None:
        if inputs.data.name not in EXAMPLES:
            self.own_sets[inputs.data.name] = inputs

    def with_set(self, inputs: Inputs, name: str) -> Inputs:
        if name in self.own_sets:
            return self.own_sets[name]
        return self.with_data(inputs, Dataset.of(name, as_points(*EXAMPLES[name].make())))

    def with_data(self, inputs: Inputs, data: Dataset) -> Inputs:
        """Other points, with the settings that still make sense for them."""
        old, settings = inputs.data, inputs.settings
        # Weights belong to one set's labels. A width belongs to its units, which only the built-in sets share.
        own = {name: value for name, value in self.own_settings.items() if not isinstance(value, Mapping)}
        if data.name == old.name:  # the same set, in other columns or units
            keywords = settings.keywords() | DEFAULT_WIDTH
        elif data.name in EXAMPLES:
            if old.name not in EXAMPLES:
                self.own_settings = own = {name: value for name, value in own.items() if name not in DEFAULT_WIDTH}
            example = EXAMPLES[data.name]
            keywords = own | DEFAULT_WIDTH | example.options if example.needs_options else example.settings(own)
        else:
            keywords = {"kernel": settings.kernel, "C": settings.C} | own | DEFAULT_WIDTH
        return replace(inputs, data=data, settings=Settings.of(keywords))

    def undone(self, inputs: Inputs) -> Inputs:
        """The inputs before the last change. Undoing an edit of the points leaves the sliders where they are."""
        earlier = self.earlier[-1]
        return replace(inputs, data=earlier.data) if earlier.data.units == inputs.data.units else earlier
