"""Several runs on one problem, side by side, with their curves underneath."""

from collections.abc import Sequence

import numpy as np

from ..explain.position import Position
from ..runs import Run, Trace
from ..runs.curves import curves_of
from . import artists
from .axes import LegendBox
from .curves import Curve, DualAxes, GapAxes, extent, steps_to_show
from .layout import HEIGHT, WIDTH
from .panel import axes_in, blank_figure
from .panels.margin import MarginPanel
from .theme import CLASS_COLOURS, INK

LINES = ((INK, "-"), (CLASS_COLOURS[4], (0, (4, 1.5))), (CLASS_COLOURS[2], (0, (1, 1))), (CLASS_COLOURS[3], "-."))
MARGINS_HEIGHT, LEGEND_HEIGHT = 282, 24


class RaceFigure:
    def __init__(self, runs: Sequence[Run], names: Sequence[str]) -> None:
        self.runs, self.names = runs, artists.all_shortened(names, 22)
        self.figure = figure = blank_figure(WIDTH, HEIGHT)
        share = (WIDTH - 48) / len(runs)
        cells = [(48 + k * share, 0, share, MARGINS_HEIGHT) for k in range(len(runs))]
        self.margins = [MarginPanel(axes_in(figure, cell, (2, 26, 10, 36)), legend=False) for cell in cells]
        for panel in self.margins:
            panel.shows_right_step = False
        top, height = MARGINS_HEIGHT + LEGEND_HEIGHT, HEIGHT - MARGINS_HEIGHT - LEGEND_HEIGHT
        self.duals = DualAxes(axes_in(figure, (0, top, 390, height), (58, 6, 10, 36)))
        self.gaps = GapAxes(axes_in(figure, (390, top, 390, height), (58, 6, 10, 36)))
        self.dual_curves, self.gap_curves = (
            [Curve(axes.ax, colour, linestyle=dashes) for colour, dashes in LINES[: len(runs)]]
            for axes in (self.duals, self.gaps)
        )
        for axes, words in (self.duals, "dual W"), (self.gaps, "KKT gap"):
            artists.write(axes.ax.yaxis.label, words)
            axes.ax.yaxis.set_label_coords(0, 0.5, artists.nudged(axes.ax, axes.ax.transAxes, -40, 0))
        self.bind()
        first = self.margins[0]
        marks = [*first.class_entries(12), *first.mark_entries().values()]
        self.legend = LegendBox(first.ax, 38, left=-36, columns=len(marks))
        self.legend.show(marks)
        rules = [
            (artists.stroke(colour, 1.6, linestyle=dashes), name)
            for (colour, dashes), name in zip(LINES, self.names, strict=False)
        ]
        LegendBox(self.gaps.ax, 10 - height + 42, left=334, columns=1).show(rules)

    def bind(self) -> None:
        curves = [curves_of(run) for run in self.runs]
        last = max(map(steps_to_show, self.runs))
        lowest, highest = extent(np.concatenate([each.dual for each in curves]))
        # Wrong code can take W anywhere, and that must not flatten the curves of the rules.
        best = max(each.dual[-1] for run, each in zip(self.runs, curves, strict=True) if isinstance(run, Trace))
        if best > 0:
            lowest, highest = max(lowest, -best), min(highest, 3 * best)
        self.duals.fit(last, 1.15 * highest, lowest)
        self.gaps.fit(last, max(extent(each.gap)[1] for each in curves), self.runs[0].problem.tol)
        for k, (run, each) in enumerate(zip(self.runs, curves, strict=True)):
            self.margins[k].bind(run.problem, run, each)
            if k:  # they share the first one's scale
                self.margins[k].ax.yaxis.set_visible(False)
            self.dual_curves[k].set(each.dual)
            self.gap_curves[k].set(np.maximum(each.gap, self.gaps.floor))

    def show(self, k: int, positions: Sequence[Position]) -> None:
        """A run that ended before step k shows its end."""
        for index, position in enumerate(positions):
            state, title = position.state, self.names[index]
            self.margins[index].show(position)
            if position.outcome is not None:
                title += " ✓" if position.outcome.status == "converged" else " ✗"
            artists.write_users(self.margins[index].title, title)
            self.dual_curves[index].show(state.steps_taken, state.objective, position.hidden)
            self.gap_curves[index].show(state.steps_taken, max(state.gap, self.gaps.floor), position.hidden)
        drawn = [any(panel.draws(mark) for panel in self.margins) for mark in self.margins[0].marks]
        self.legend.show_only([True, True, *drawn])  # the two classes come first
        self.duals.point_at(k)
        self.gaps.point_at(k)
