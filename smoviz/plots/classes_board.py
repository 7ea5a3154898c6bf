"""Points of any number of classes: the regions that all the machines make together, and each machine's run."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Floats
from ..core.points import Points, class_name
from ..core.state import State
from ..explain.numbers import counted
from ..many_classes import STRATEGIES, Multiclass
from . import pen
from .board import HEIGHT, WIDTH
from .contours import Contours
from .map import MapPanel
from .marks import class_dots
from .panel import Cell, Panel, axes_in, blank_figure, check_drawable
from .plane import Field, grid_over
from .theme import CLASS_DEEP_TINTS, FAINT, INK, MUTED, PAIR, SMALL_SIZE, marker_size

MOST_LINES = 15  # machines in a column


class RegionsPanel(MapPanel):
    def __init__(self, ax: Axes | None = None) -> None:
        super().__init__(ax)
        self.regions = [
            pen.area(self.ax, tint, edgecolor=INK, linewidth=1.2, joinstyle="round") for tint in CLASS_DEEP_TINTS
        ]
        self.support = self.ax.add_line(pen.rings("o", INK, 12, 1, zorder=8))
        self.hint = pen.label(self.ax, MUTED, halo=True, ha="center", va="top", transform=self.ax.transAxes)
        self.key = pen.Key(self.ax, 37, left=-30)
        self.decisions: Floats | None = None  # of every machine, at every node of the grid

    def set_points(self, points: Points, model: Multiclass | None, styles: Sequence[int]) -> None:
        check_drawable(len(points))
        plane = self.lay_out(points)
        self.model, self.styles, self.fields = model, tuple(styles), []
        self.points.show(plane.places, points.class_index, styles=self.styles)
        self.support.set_markersize(2 * marker_size(len(points)))
        if model is not None and not plane.projected:
            # One node beyond the window on every side, so that the regions' outlines are cut off there.
            lines = grid_over(plane.window, model.traces[0].problem, coarsest=100)
            self.grid = [np.r_[2 * line[0] - line[1], line, 2 * line[-1] - line[-2]] for line in lines]
            self.fields = [Field(trace.problem, *self.grid) for trace in model.traces]
        most = 26 if len(points.classes) < 3 else 14
        names = [pen.shortened(class_name(label), most) for label in points.classes]
        entries = [(class_dots(style), name) for style, name in zip(styles, names, strict=True)]
        self.key.list(entries + [(pen.rings("o", INK, 10, 1), "support vector")] * (model is not None))

    def show_machines(self, states: Sequence[State], hint: str = "") -> None:
        model, self.decisions = self.model, None
        for region in self.regions:
            pen.fill(region)
        pen.write(self.hint, hint, 0.5, 0.97)
        pen.write(self.title, "Your points" if model is None else f"All classes: {STRATEGIES[model.strategy]}")
        if model is None:
            pen.put(self.support)
            return
        rows = np.concatenate([rows[state.support] for rows, state in zip(model.rows, states, strict=True)])
        pen.put(self.support, *self.plane.places[np.unique(rows)].T)
        if not self.fields:
            pen.write(self.hint, "A projection: no regions are drawn")
        elif not len(rows):
            pen.write(self.hint, "No step yet, so no regions")
        else:
            self._fill_regions(
                model, np.stack([field.at(state) for field, state in zip(self.fields, states, strict=True)], axis=-1)
            )

    def _fill_regions(self, model: Multiclass, decisions: Floats) -> None:
        winners = model.winners(decisions.reshape(-1, len(self.fields))).reshape(decisions.shape[:2])
        for index, style in enumerate(self.styles):
            # This falls to 0 where the class gives way to another, so its outline runs smoothly between the nodes.
            if model.strategy == "ovr":
                lead = np.abs(decisions[..., index] - np.delete(decisions, index, axis=-1).max(axis=-1))
            else:
                lead = np.abs(decisions[..., [index in pair for pair in model.pairs]]).min(axis=-1)
            mine = Contours(self.grid[0], self.grid[1], np.where(winners == index, 1, -1) * (lead + 1e-7))
            pen.fill(self.regions[style], mine.between(0, np.inf))
        self.decisions = decisions[1:-1, 1:-1]


class MachinesPanel(Panel):
    """A bar for each two-class machine, as long as its run and filled up to the current step."""

    padding = (24, 26, 8, 14)

    def __init__(self, ax: Axes | None = None) -> None:
        super().__init__(ax)
        self.ax.set_axis_off()
        self.whole, self.done = (self.ax.add_line(pen.stroke(c, 5, solid_capstyle="butt")) for c in (FAINT, PAIR))
        self.labels: list[tuple[pen.Text, pen.Text]] = []

    def show_machines(self, model: Multiclass | None, states: Sequence[State]) -> None:
        count = len(states)
        pen.write(self.title, f"Steps of {count} machines" if count else "")
        style: dict[str, Any] = {"fontsize": SMALL_SIZE, "va": "bottom"}
        while len(self.labels) < count:
            self.labels.append((pen.label(self.ax, INK, **style), pen.label(self.ax, MUTED, ha="right", **style)))
        for text in (text for pair in self.labels[count:] for text in pair):
            pen.write(text)
        columns = -(-count // MOST_LINES) or 1
        lines = -(-count // columns)
        pen.window(self.ax, (0, columns), (max(lines, 9) + 0.1, 0.2))
        whole, done = [], []
        roomy, letters = self.pixels[0] / columns > 450, int(self.pixels[0] / columns / 28)
        for k, state in enumerate(states if model else ()):
            assert model is not None
            trace, (left, line) = model.traces[k], divmod(k, lines)
            scale = 0.94 / max(1, *map(len, model.traces))
            whole += [(left, line + 1), (left + scale * len(trace), line + 1), (np.nan, np.nan)]
            done += [(left, line + 1), (left + scale * state.steps_taken, line + 1), (np.nan, np.nan)]
            facts = f"{state.steps_taken:,} of {len(trace):,}" if letters > 7 else f"{len(trace):,}"
            if roomy:
                facts += f" step{'s' * (len(trace) != 1)}, {counted(len(state.support), 'support vector')}"
            name, about = self.labels[k]
            sides = (pen.shortened(side, max(letters, 7)) for side in model.names[k].split(" vs "))
            pen.write_users(name, " vs ".join(sides))
            pen.write(name, name.get_text(), left, line + 0.85)
            pen.write(
                about, facts + ("" if trace.status in ("converged", "running") else " ✗"), left + 0.94, line + 0.85
            )
        pen.put(self.whole, *np.transpose(whole))
        pen.put(self.done, *np.transpose(done))


class ClassesBoard:
    def __init__(self, size: tuple[float, float] = (WIDTH, HEIGHT), map_cell: Cell = (0, 0, 400, HEIGHT)) -> None:
        """The map takes the margin panel's place, so the points stay put when one gives way to the other."""
        self.figure = blank_figure(*size)
        self.map = RegionsPanel(axes_in(self.figure, map_cell, RegionsPanel.padding))
        left = map_cell[0] + map_cell[2]
        self.machines = MachinesPanel(
            axes_in(self.figure, (left, 0, size[0] - left, map_cell[3]), MachinesPanel.padding)
        )
