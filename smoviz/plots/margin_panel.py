"""The points, the boundary and its margins, the support vectors and the violators."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..core.arrays import Floats
from ..core.curves import Curves
from ..core.moment import Moment
from ..core.points import class_name
from ..core.problem import Problem
from ..core.recording import Recording
from ..core.state import State
from ..explain.numbers import counted, number
from . import pen
from .contours import Contours
from .map import MapPanel
from .marks import NO_ROWS, Halos, PairMarks, class_dots
from .plane import Field, grid_over
from .theme import (
    BAD,
    CLASS_DEEP_TINTS,
    CLASS_TINTS,
    CROWD,
    FAINT,
    INK,
    MUTED,
    PAIR,
    PAPER,
    SMALL_SIZE,
    marker_size,
    opacity,
)

MOST_NUMBERED = 20  # points that get their row number beside them


def _strokes() -> dict[str, Line2D]:
    return {
        "boundary": pen.stroke(INK, 2, zorder=7),
        "margins, f = ±1": pen.stroke(INK, 1, linestyle=(0, (6, 4)), zorder=6),
        "next boundary": pen.stroke(PAIR, 1.7, linestyle=(0, (1.1, 2.1)), zorder=7),
        "slack": pen.stroke(BAD, 1.2, zorder=4),
    }


def _noise(state: State) -> float:
    """About how much of f is round-off."""
    return 1e-14 * (1 + state.problem.kernel_scale * float(state.alpha.sum()))


class MarginPanel(MapPanel):
    glides = True

    def __init__(self, ax: Axes | None = None, slack: bool = False, key: bool = True) -> None:
        super().__init__(ax)
        ax = self.ax
        self.slack, self.has_key = slack, key
        self.class_names: tuple[str, ...] = ()  # in place of the labels
        self.regions = [pen.area(ax, CLASS_TINTS[0], zorder) for zorder in (0, 0, 0.5, 0.5)]
        self.boundary, self.margins, self.next_boundary, self.slacks = map(ax.add_line, _strokes().values())
        self.casing = ax.add_line(pen.stroke(PAPER, 5, zorder=6.5))  # keeps the boundary clear of a crowd
        self.halos, self.pair = Halos(ax), PairMarks(ax, 20)
        self.free, self.bound = (ax.add_line(pen.rings(shape, INK, 12, zorder=5.5)) for shape in "os")
        self.ruler = ax.add_line(pen.stroke(MUTED, 1.2, zorder=9))
        self.ruler_label = pen.label(ax, MUTED, halo=True, ha="center", va="center", clip_on=True)
        self.remark = pen.label(ax, INK, halo=True, fontsize=SMALL_SIZE, transform=pen.nudged(ax, ax.transAxes, 6, 7))
        self.beside_point = pen.nudged(ax, ax.transData, 0, -21)
        self.row_numbers: list[pen.Text] = []
        self.explained: object = None
        self.class_key, self.key = pen.Key(ax, 37, left=-30), pen.Key(ax, 53, left=-30)

    def bind(self, problem: Problem, run: Recording | None, curves: Curves | None) -> None:
        super().bind(problem, run, curves)
        plane = self.lay_out(problem.points)
        self.field = None if plane.projected else Field(problem, *grid_over(plane.window, problem))
        self.shrunk_shown: np.ndarray | None = None
        for region, tints, style in zip(
            self.regions, [CLASS_TINTS] * 2 + [CLASS_DEEP_TINTS] * 2, self.styles * 2, strict=True
        ):
            region.set_facecolor(tints[style])
        size = marker_size(len(problem))
        self.free.set(markersize=size * 2.1, markeredgewidth=min(1.2, size / 4.5))
        self.bound.set(markersize=size * 1.9, markeredgewidth=min(1.2, size / 5.5), alpha=opacity(len(problem)))
        self._number_points()
        if self.has_key:
            self._explain_marks(problem)

    def show(self, moment: Moment) -> None:
        state, places = moment.state, self.plane.places
        if self.shrunk_shown is None or not np.array_equal(moment.shrunk, self.shrunk_shown):
            self.points.show(places, state.problem.points.class_index, moment.shrunk, self.styles)
            self.shrunk_shown = moment.shrunk
        self.halos.show(places, state)
        pen.put(self.free, *places[state.free].T)
        pen.put(self.bound, *places[state.alpha == state.C].T)
        self.pair.show(places, moment.pair)
        shrunk = f", {len(moment.shrunk):,} shrunk" if len(moment.shrunk) else ""
        pen.write(self.title, f"Margin: {counted(len(state.support), 'support vector')}{shrunk}")
        if self.field is None:
            for region in self.regions:
                pen.fill(region)
            for line in self.boundary, self.casing, self.margins, self.next_boundary, self.slacks, self.ruler:
                pen.put(line)
            pen.write(self.ruler_label)
            pen.write(self.remark, f"A projection of {state.problem.points.X.shape[1]} features: no boundary is drawn")
        else:
            self._show_field(self.field, moment)

    def _show_field(self, field: Field, moment: Moment) -> None:
        state, move = moment.state, None if moment.done else moment.move
        f = field.at(state)
        if move is None:
            pen.put(self.next_boundary)
        else:
            f_next = field.at(move.after)
            pen.put(self.next_boundary, *Contours(field.across, field.down, f_next, _noise(move.after)).line(0).T)
            f = f + moment.glide * (f_next - f)
        contours, tiny = Contours(field.across, field.down, f, _noise(state)), np.finfo(float).tiny
        bands = (-np.inf, -tiny), (0, np.inf), (-np.inf, -1), (1, np.inf)
        for region, band in zip(self.regions, bands, strict=True):
            pen.fill(region, contours.between(*band))
        margins = contours.line(-1), contours.line(1)
        pen.put(self.boundary, *(boundary := contours.line(0).T))
        pen.put(self.casing, *(boundary if len(state.y) > CROWD else ()))
        pen.put(self.margins, *np.vstack(margins).T)
        still = not contours.flat and not moment.glide
        linear = state.problem.kernel.name == "linear"
        pen.put(self.slacks, *(self._slack_segments(state, margins).T if self.slack and still else ()))
        self._show_ruler(state if linear and still else None)
        if contours.flat:
            pen.write(self.remark, f"f(x) = {number(f.item(0), 1)} everywhere in view: no boundary")
        elif linear and state.w.any():
            units = "" if state.problem.points.scaling is None else " (standardised)"
            w, width = ", ".join(number(x, np.abs(state.w).max()) for x in state.w), 2 / np.linalg.norm(state.w)
            pen.write(self.remark, f"w = ({w}),  width 2/‖w‖ = {number(width)}{units}")
        else:
            pen.write(self.remark)

    def _show_ruler(self, state: State | None) -> None:
        """An arrow across the street, in the direction of w, off to one side of the points."""
        pen.put(self.ruler)
        pen.write(self.ruler_label)
        if state is None or not self.plane.equal_aspect or len(state.w) != 2 or state.problem.points.scaling:
            return
        middle, span = np.mean(self.plane.window, axis=1), np.ptp(self.plane.window, axis=1).min()
        half = state.w / (state.w @ state.w)  # from the boundary to the +1 margin
        forward = half / np.linalg.norm(half) * span
        along = forward[::-1] * [1, -1] * (1 if forward[0] <= 0 else -1)
        foot = middle - ((middle - state.problem.centre) @ state.w + state.bias) * half + 0.36 * along
        if 0.02 * span < np.linalg.norm(half) < 0.5 * span:
            tip, barb = foot + half, foot + half - 0.02 * forward
            pen.put(self.ruler, *np.array([foot - half, tip, barb + 0.011 * along, tip, barb - 0.011 * along]).T)
            spot = tip + 0.045 * forward
            if (np.abs(spot - middle) < 0.44 * np.ptp(self.plane.window, axis=1)).all():
                pen.write(self.ruler_label, "2/‖w‖", *spot)

    def _slack_segments(self, state: State, margins: tuple[Floats, Floats]) -> Floats:
        """From each point that falls short of its margin to the nearest place on that margin."""
        rows, points = np.flatnonzero(state.margins < 1 - state.tol), state.problem.points
        rows = rows[:: 1 + len(rows) // 500]
        starts, ends = self.plane.places[rows], self.plane.places[rows].copy()
        if state.problem.kernel.name == "linear":
            shortfall = state.y[rows] * (1 - state.margins[rows])
            feet = points.X[rows] + np.outer(shortfall, state.w / (state.w @ state.w))
            ends[:, : feet.shape[1]] = points.to_user_units(feet)
        else:
            per_pixel = np.ptp(self.plane.window, axis=1) / self.pixels
            for side, line in enumerate(margins):
                mine = points.class_index[rows] == side
                if len(line) and mine.any():
                    distance = (((starts[mine, None] - line) / per_pixel) ** 2).sum(axis=2)
                    ends[mine] = line[np.nanargmin(distance, axis=1)]
        return np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1).reshape(-1, 2)

    def _number_points(self) -> None:
        places = self.plane.places
        rows = range(len(places)) if len(places) <= MOST_NUMBERED else NO_ROWS
        while len(self.row_numbers) < len(rows):
            style = {"ha": "center", "fontsize": SMALL_SIZE, "transform": self.beside_point}
            self.row_numbers.append(pen.label(self.ax, MUTED, halo=True, **style))
        for text in self.row_numbers:
            pen.write(text)
        for row in rows:
            together = np.flatnonzero((places == places[row]).all(axis=1))
            if row == together[0]:
                pen.write(self.row_numbers[row], ", ".join(map(str, together)), *places[row])

    def _explain_marks(self, problem: Problem) -> None:
        about = self._names(problem), self.styles, self.field is None, problem.hard_margin, problem.settings.shrinking
        if about != self.explained:  # a drag binds many times a second, and the key stays the same
            self.explained = about
            self.class_key.list([])  # its shapes may have changed, though its words have not
            self.class_key.list(self.class_entries(problem))
            self.key.list(self.mark_entries(problem))

    def _names(self, problem: Problem) -> tuple[str, ...]:
        return self.class_names or tuple(map(class_name, problem.points.classes))

    def class_entries(self, problem: Problem, most: int = 26) -> list[tuple[Line2D, str]]:
        names = self._names(problem)
        most = max(min(most, 19), min(most, 38 - min(map(len, names))))  # the two share one line
        told = (
            ["", ""]
            if names == ("-1", "1")
            else [f": {'class ' * name.isdigit()}{pen.shortened(name, most)}" for name in names]
        )
        return [(class_dots(self.styles[1]), f"y = +1{told[1]}"), (class_dots(self.styles[0]), f"y = −1{told[0]}")]

    def mark_entries(self, problem: Problem) -> list[tuple[Line2D, str]]:
        entries = [
            (pen.rings("o", INK, 10), "free: 0 < α < C"),
            *[(pen.rings("s", INK, 9), "bound: α = C")] * (not problem.hard_margin),
            (Halos.sample(), "violates KKT"),
        ]
        if self.field is not None:
            entries += [(line, words) for words, line in _strokes().items() if self.slack or words != "slack"]
        entries.append((pen.rings("o", PAIR, 11, 2), "the pair"))
        if problem.settings.shrinking:
            entries.append((pen.dots("o", FAINT, 6.5, markeredgecolor=MUTED, markeredgewidth=0.4), "shrunk"))
        return entries
