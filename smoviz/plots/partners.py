"""Every possible partner of i: how much it conflicts, and how much it promises."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import last_argmax
from ..core.moment import Moment
from ..core.state import TAU
from ..explain.numbers import counted
from . import axes, pen
from .marks import NO_ROWS, ClassMarks
from .panel import Panel
from .theme import BAD, MUTED, PAIR, SMALL_SIZE


class CandidatesPanel(Panel):
    padding = (62, 26, 16, 38)
    share = 1.55

    def __init__(self, ax: Axes | None = None) -> None:
        super().__init__(ax)
        ax = axes.style(self.ax, "conflict with i, |vᵢ − vₜ|", "obj_diff", beside=47)
        ax.locator_params(nbins=4)
        self.points = ClassMarks(ax, 0.9)
        self.chosen = ax.add_line(pen.rings("o", PAIR, 14, 2, zorder=10))
        self.worst = ax.add_line(pen.rings("s", BAD, 11, 1.4, zorder=9))
        style: dict[str, Any] = {"halo": True, "fontsize": SMALL_SIZE, "va": "top", "transform": ax.transAxes}
        self.chosen_label, self.worst_label = pen.label(ax, PAIR, **style), pen.label(ax, BAD, **style)
        self.off_scale = pen.label(ax, MUTED, **style)

    def show(self, moment: Moment) -> None:
        for line in self.chosen, self.worst:
            pen.put(line)
        for text in self.chosen_label, self.worst_label, self.off_scale:
            pen.write(text)
        state, self.places = moment.before, np.full((len(moment.before.y), 2), np.nan)
        rows = moment.candidates.rows if moment.pair else NO_ROWS
        pen.write(self.title, f"{counted(len(rows), 'candidate')} for j" if moment.pair else "Candidates for j")
        if len(rows):
            self._place(moment)
        self.points.show(self.places[rows], state.problem.points.class_index[rows], styles=self.styles)

    def _place(self, moment: Moment) -> None:
        rows, conflict, eta, obj_diff = moment.candidates
        assert self.places is not None
        curved = eta > TAU  # the rest have τ for η, and scores of about −1e12
        lowest = float(obj_diff[curved].min() if curved.any() else obj_diff.min()) or -1.0
        # Downwards is more negative everywhere else, but here the best candidate belongs at the top.
        pen.window(self.ax, (0, 1.1 * float(conflict.max())), (-0.06 * lowest, 1.42 * lowest))
        self.places[rows] = np.column_stack([conflict, np.maximum(obj_diff, 1.1 * lowest)])
        worst = rows[last_argmax(conflict)]
        if len(moment.pair) == 2 and moment.pair[1] in rows:
            j = moment.pair[1]
            worst = j if conflict[rows.searchsorted(j)] == conflict.max() else worst
            pen.put(self.chosen, *self.places[j])
            pen.write(self.chosen_label, f"○ j = {j}", 0.03, 0.99)
        pen.put(self.worst, *self.places[worst])
        pen.write(self.worst_label, f"□ most violating: {worst}", 0.36, 0.99)
        pen.write(self.off_scale, "η ≤ 0: off the scale" if obj_diff.min() < lowest else "", 0.03, 0.8)
