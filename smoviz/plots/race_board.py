"""Several runs on one problem, side by side, with their curves underneath."""

from collections.abc import Sequence

import numpy as np

from ..core.curves import curves_of
from ..core.moment import Moment
from ..core.recording import Recording
from . import pen
from .board import HEIGHT, WIDTH
from .margin_panel import MarginPanel
from .panel import axes_in, blank_figure
from .run_curves import Curve, DualAxes, GapAxes, steps_to_show
from .theme import CLASS_COLOURS, INK

LINES = ((INK, "-"), (CLASS_COLOURS[4], (0, (4, 1.5))), (CLASS_COLOURS[2], (0, (1, 1))), (CLASS_COLOURS[3], "-."))
MAPS_HEIGHT, KEY_HEIGHT = 282, 24


class RaceBoard:
    def __init__(self, runs: Sequence[Recording], names: Sequence[str]) -> None:
        self.runs, self.names = runs, names
        self.figure = figure = blank_figure(WIDTH, HEIGHT)
        share = (WIDTH - 48) / len(runs)
        cells = [(48 + k * share, 0, share, MAPS_HEIGHT) for k in range(len(runs))]
        self.maps = [MarginPanel(axes_in(figure, cell, (2, 26, 10, 36)), key=False) for cell in cells]
        top, height = MAPS_HEIGHT + KEY_HEIGHT, HEIGHT - MAPS_HEIGHT - KEY_HEIGHT
        self.duals = DualAxes(axes_in(figure, (0, top, 390, height), (58, 6, 10, 36)))
        self.gaps = GapAxes(axes_in(figure, (390, top, 390, height), (58, 6, 10, 36)))
        self.dual_curves, self.gap_curves = (
            [Curve(axes.ax, colour, linestyle=dashes) for colour, dashes in LINES[: len(runs)]]
            for axes in (self.duals, self.gaps)
        )
        for axes, words in (self.duals, "dual W"), (self.gaps, "KKT gap"):
            pen.write(axes.ax.yaxis.label, words)
            axes.ax.yaxis.set_label_coords(0, 0.5, pen.nudged(axes.ax, axes.ax.transAxes, -40, 0))
        self.bind()
        first, problem = self.maps[0], runs[0].problem
        marks = [*first.class_entries(problem, 12), *first.mark_entries(problem)]
        pen.Key(first.ax, 38, left=-36, columns=len(marks)).list(marks)
        rules = [
            (pen.stroke(colour, 1.6, linestyle=dashes), pen.shortened(name, 22))
            for (colour, dashes), name in zip(LINES, names, strict=False)
        ]
        pen.Key(self.gaps.ax, 10 - height + 42, left=334, columns=1).list(rules)

    def bind(self) -> None:
        curves = [curves_of(run) for run in self.runs]
        last = max(map(steps_to_show, self.runs))
        self.duals.fit(last, 1.15 * max(each.dual[-1] for each in curves))
        self.gaps.fit(last, max(each.gap.max() for each in curves), self.runs[0].problem.tol)
        for k, (run, each) in enumerate(zip(self.runs, curves, strict=True)):
            self.maps[k].bind(run.problem, run, each)
            if k:  # the maps share the first one's scale
                self.maps[k].ax.yaxis.set_visible(False)
            self.dual_curves[k].set(each.dual)
            self.gap_curves[k].set(np.maximum(each.gap, self.gaps.floor))

    def show(self, k: int, moments: Sequence[Moment]) -> None:
        """A run that ended before step k shows its end."""
        for index, moment in enumerate(moments):
            state, ending = moment.state, moment.ending
            self.maps[index].show(moment)
            outcome = "" if ending is None else " ✓" if ending.status == "converged" else " ✗"
            pen.write_users(self.maps[index].title, pen.shortened(self.names[index], 22) + outcome)
            self.dual_curves[index].show(state.steps_taken, state.objective, moment.hidden)
            self.gap_curves[index].show(state.steps_taken, max(state.gap, self.gaps.floor), moment.hidden)
        self.duals.point_at(k)
        self.gaps.point_at(k)
