"""The two-variable problem: the box with the line through it, and the parabola along that line."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Floats
from ..core.moment import Moment
from ..core.step import Step
from ..explain.numbers import change, number
from . import axes, pen
from .panel import Panel
from .theme import BAD, FAINT, INK, MUTED, PAIR, PAPER, SMALL_SIZE, WASH

DASHED = (0, (3, 2.5))
FAR = 5  # a top more than this many moves away is left out of view, and pointed at


class PairPanel(Panel):
    size = (520, 270)
    padding = (40, 26, 12, 38)
    share = 1.55
    glides = True

    def __init__(self, ax: Axes | None = None) -> None:
        super().__init__(ax)
        self.ax.set_axis_off()
        width, height = self.pixels
        side = min(height, 0.5 * width)
        box_ax = self.ax.inset_axes((0, (1 - side / height) / 2, side / width, side / height))
        start = (side + 22) / width
        self.box = _Box(box_ax)
        self.parabola = _Parabola(self.ax.inset_axes((start, (1 - side / height) / 2, 1 - start, side / height)))
        self.waiting = pen.label(self.ax, MUTED, ha="center", va="center", transform=self.ax.transAxes)

    def show(self, moment: Moment) -> None:
        step = moment.move
        self.box.ax.set_visible(step is not None)
        self.parabola.ax.set_visible(step is not None)
        if step is None:
            pen.write(self.title, "Two variables, one line")
            pen.write(self.waiting, _why_empty(moment), 0.45, 0.5)
            return
        outcome = "η ≤ 0, so no top" if step.eta <= 0 else "clipped" if step.clipped else "the top is reached"
        pen.write(self.title, f"Two variables: {outcome}")
        pen.write(self.waiting)
        self.box.show(step, moment.glide)
        self.parabola.show(step, moment.glide)


def _why_empty(moment: Moment) -> str:
    if len(moment.chosen) == 2:
        return f"Points {moment.chosen[0]} and {moment.chosen[1]} make no step."
    if moment.ending is not None:
        return "No pair is left to move." if moment.ending.status == "converged" else "The run has stopped."
    return "The pair is not chosen yet." if len(moment.pair) < 2 else "The pair is not solved yet."


def _reach(step: Step) -> float:
    """How far along the line a picture should go: to the top, if that is near."""
    return step.best if step.best <= FAR * step.delta else step.delta


class _Track:
    """The marks that both pictures share: the line, the move along it, and the top."""

    def __init__(self, ax: Axes, beside: float) -> None:
        self.ax = axes.style(ax, beside=beside)
        self.across, self.down = axes.NamedTicks(ax.xaxis), axes.NamedTicks(ax.yaxis)
        self.whole = ax.add_line(pen.stroke(MUTED, 1, linestyle=DASHED, zorder=2))
        self.allowed = ax.add_line(pen.stroke(INK, 1.2, zorder=3))
        self.move = ax.add_line(pen.stroke(PAIR, 3, zorder=4, solid_capstyle="round"))
        self.start = ax.add_line(pen.dots("o", PAPER, 7, markeredgecolor=PAIR, markeredgewidth=1.8, zorder=6))
        self.end = ax.add_line(pen.dots("o", PAIR, 7.5, zorder=7))
        self.top = ax.add_line(pen.rings("x", BAD, 9, 1.8, zorder=5))
        for axis in ax.xaxis, ax.yaxis:
            axis.label.set_fontsize(SMALL_SIZE)

    def place(self, step: Step, deltas: Floats) -> tuple[Floats, Floats]:
        """Where moves of these lengths lead, in this picture."""
        raise NotImplementedError

    def trace_out(self, step: Step, glide: float, first: float, last: float, samples: int) -> None:
        alpha_j, way = step.before.alpha[step.j], step.direction(step.j)
        back, forth = sorted((bound - alpha_j) * way for bound in step.bounds)
        spans = (first, last), (max(first, back), min(last, forth)), (0, step.delta)
        for line, span in zip((self.whole, self.allowed, self.move), spans, strict=True):
            pen.put(line, *self.place(step, np.linspace(*span, samples)))
        pen.put(self.start, *self.place(step, np.array([glide * step.delta])))
        pen.put(self.end, *self.place(step, np.array([step.delta])))
        pen.put(self.top, *(self.place(step, np.array([step.best])) if step.best <= last else ()))


class _Box(_Track):
    def __init__(self, ax: Axes) -> None:
        super().__init__(ax, beside=20)
        self.inside = pen.area(ax, WASH, edgecolor=MUTED, linewidth=1)
        self.ends = [pen.label(ax, INK, halo=True, fontsize=SMALL_SIZE, ha="center", va="center") for _ in "LH"]
        self.zoom = pen.label(ax, MUTED, halo=True, fontsize=SMALL_SIZE, va="top", transform=ax.transAxes)

    def place(self, step: Step, deltas: Floats) -> tuple[Floats, Floats]:
        alpha = step.before.alpha
        return alpha[step.i] + step.direction(step.i) * deltas, alpha[step.j] + step.direction(step.j) * deltas

    def show(self, step: Step, glide: float) -> None:
        rows, reach = [step.i, step.j], _reach(step)
        old, new, walls = step.before.alpha[rows], step.after.alpha[rows], step.before.C[rows]
        whole_box = step.delta > walls.max() / 10
        if whole_box:
            centre, side = walls / 2, 1.6 * walls.max()
        else:
            centre, side = np.ravel(self.place(step, np.array([reach / 2]))), 2.4 * reach
        side = max(side, 1e-12 * centre.max())  # any closer, and float64 can't tell the edges apart
        low, high = centre - side / 2, centre + side / 2
        pen.window(self.ax, (low[0], high[0]), (low[1], high[1]))
        corners = np.clip([[0, 0], walls], low - side, high + side)
        pen.fill(self.inside, pen.rectangle(*corners[:, 0], *corners[:, 1]))
        self.trace_out(step, glide, -side, side, 2)
        self.across.name({0: "0", walls[0]: "C"} if np.isfinite(walls[0]) else {0: "0"})
        self.down.name({0: "0", walls[1]: "C"} if np.isfinite(walls[1]) else {0: "0"})
        pen.write(self.ax.xaxis.label, f"αᵢ: {change(old[0], new[0])}")
        pen.write(self.ax.yaxis.label, f"αⱼ: {change(old[1], new[1])}")

        rising = step.direction(step.i) == step.direction(step.j)
        aside = 0.075 * side * np.array([-1 if rising else 1, 1])  # at right angles to the line
        for text, name, bound in zip(self.ends, "LH", step.bounds, strict=True):
            spot = np.ravel(self.place(step, np.array([(bound - old[1]) * step.direction(step.j)]))) + aside
            pen.write(text, name if (np.abs(spot - centre) < 0.47 * side).all() else "", *spot)
        closer = "C = ∞" if np.isinf(walls.max()) else f"zoom ×{number(float(f'{1.6 * walls.max() / side:.2g}'))}"
        self.zoom.set_horizontalalignment("left" if rising else "right")
        pen.write(self.zoom, "" if whole_box else closer, 0.03 if rising else 0.99, 0.98)


class _Parabola(_Track):
    def __init__(self, ax: Axes) -> None:
        super().__init__(ax, beside=4)
        pen.write(ax.yaxis.label, "dual W")
        self.inside = pen.area(ax, WASH)
        self.level = ax.add_line(pen.stroke(FAINT, 1, zorder=1))
        style: dict[str, Any] = {"halo": True, "fontsize": SMALL_SIZE, "ha": "center", "transform": ax.transAxes}
        self.top_label, self.gain = pen.label(ax, BAD, va="top", **style), pen.label(ax, PAIR, va="bottom", **style)

    def place(self, step: Step, deltas: Floats) -> tuple[Floats, Floats]:
        return step.before.alpha[step.j] + step.direction(step.j) * deltas, step.gain_at(deltas)

    def show(self, step: Step, glide: float) -> None:
        reach, alpha_j = _reach(step), step.before.alpha[step.j]
        top_in_view = reach == step.best
        reach = max(reach, 1e-12 * alpha_j)
        first, last = -0.4 * reach, (2.2 if top_in_view else 1.6) * reach
        left, right = sorted(self.place(step, np.array([first, last]))[0].tolist())
        peak = step.gain_at(step.best if top_in_view else last) or 1e-300
        pen.window(self.ax, (left, right), (-0.5 * peak, 1.4 * peak))
        pen.fill(self.inside, pen.rectangle(max(step.L, left), min(step.H, right), -peak, 2 * peak))
        pen.put(self.level, [left, right], [0, 0])
        self.trace_out(step, glide, first, last, 24)
        self.across.name({bound: name for name, bound in zip("LH", step.bounds, strict=True) if np.isfinite(bound)})
        pen.write(self.ax.xaxis.label, f"αⱼ in [{number(step.L)}, {number(step.H)}]")
        top = f"top at {number(step.unclipped, step.delta)}" if step.eta > 0 else "no top"
        pointer = f"{top} →" if step.direction(step.j) > 0 else f"← {top}"
        pen.write(self.top_label, f"× {top}" if top_in_view else pointer, 0.5, 0.99)
        pen.write(self.gain, f"gain {number(step.gain)}", 0.5, 0.03)
