"""Several rules on one problem, under one scrubber."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..core.moment import Moment
from ..core.recording import Recording
from ..explain.caption import paragraph
from ..explain.many import race_table, setbacks
from ..explain.pointing import as_text
from ..player.film import Cue, Pointing, Shot
from ..plots.race_board import RaceBoard
from .growing import RunsFilm


class RaceFilm(RunsFilm):
    description = "Each rule's boundary at this step, and its dual and gap so far. The table below has the numbers."
    can_hide = True

    def __init__(self, runs: Sequence[Recording], names: Sequence[str]) -> None:
        super().__init__(runs)
        self.names, self.board = names, RaceBoard(runs, names)
        self.figure = self.board.figure
        self.extra_lines = len(runs) - 2 + 2 * max(0, len(setbacks(names, runs)) - 1)

    def bind(self) -> None:
        self.board.bind()

    def show(self, cue: Cue) -> Shot:
        self.moments = [replace(Moment.at(run, min(cue.step, len(run))), hidden=cue.hidden) for run in self.runs]
        self.board.show(cue.step, self.moments)
        trouble = [] if cue.hidden else setbacks(self.names, self.runs)
        return Shot(race_table(self.names, self.runs, self.moments) + (paragraph(trouble) if trouble else ""))

    def pointing(self) -> Pointing:
        lines = [f"{as_text(name)}: α = {{{2 * k}}}, y·f(x) = {{{2 * k + 1}}}" for k, name in enumerate(self.names)]
        templates = ["<br>".join([f"<b>Point {{row}}</b> (y = {y})", *lines]) for y in ("−1", "+1")]
        columns = [column for moment in self.moments for column in (moment.state.alpha, moment.state.margins)]
        places = [(panel.ax, panel.plane.places) for panel in self.board.maps]
        return Pointing(places, templates, np.asarray(self.runs[0].problem.y > 0), columns, [None, 4] * len(lines))
