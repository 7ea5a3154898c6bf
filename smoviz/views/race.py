"""Several rules on one problem, under one scrubber."""

from dataclasses import replace

import numpy as np

from ..explain.caption import Caption
from ..explain.constraints import can_be_drawn
from ..explain.position import Position
from ..explain.several import failures, race_caption
from ..explain.tips import race_tips
from ..player.view import FrameKey, Tips
from ..plots.race import RaceFigure
from ..runs import Race
from .base import RunsView


class RaceView(RunsView):
    description = "Each rule's boundary at this step, and its dual and gap so far. The table below has the numbers."
    can_hide = True

    def __init__(self, race: Race) -> None:
        super().__init__(race.traces)
        self.race, self.plots = race, RaceFigure(race.traces, race.names)
        self.figure = self.plots.figure
        self.extra_lines = len(race.traces) - 2 + max(0, 2 * len(failures(race)) - 1)

    def bind(self) -> None:
        self.plots.bind()

    @np.errstate(over="ignore", invalid="ignore")  # someone else's code may have blown up
    def draw(self, key: FrameKey) -> Caption:
        self.positions = [replace(Position.at(run, min(key.step, len(run))), hidden=key.hidden) for run in self.runs]
        self.plots.show(key.step, self.positions)
        return race_caption(self.race, self.positions)

    def tips(self) -> Tips | None:
        if not all(can_be_drawn(position.state) for position in self.positions):
            return None
        places = [(panel.ax, panel.plane.places) for panel in self.plots.margins]
        return Tips(places, *race_tips(self.race.names, [position.state for position in self.positions]))
