"""The primal and the dual meeting, and the KKT gap falling to tol."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator

from ..core.arrays import Floats
from ..core.curves import Curves
from ..core.moment import Moment
from ..core.problem import Problem
from ..core.recording import Recording
from ..explain.numbers import gap_of, number
from . import axes, pen
from .panel import Panel
from .theme import BAD, INK, MUTED, PAIR, SMALL_SIZE

MOST_VERTICES = 240
ROOM_TO_GROW = 1.25  # an unfinished run is drawn again when it is this much longer
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Curve:
    """A series over the steps: bold up to now, and faint from here on."""

    def __init__(self, ax: Axes, colour: str, **style: Any) -> None:
        self.future = ax.add_line(pen.stroke(colour, 1.2, alpha=0.4, **style))
        self.past = ax.add_line(pen.stroke(colour, 1.6, **style))

    def set(self, values: Floats, steps: np.ndarray | None = None) -> None:
        self.steps, self.values = np.arange(len(values)) if steps is None else steps, values
        if len(values) > MOST_VERTICES and steps is None:
            # Keep each stretch's highest and lowest, so that thinning hides no swing.
            length = -(-2 * len(values) // MOST_VERTICES)
            stretches = np.pad(values, (0, -len(values) % length), "edge").reshape(-1, length)
            starts = np.arange(0, len(values), length)
            keep = np.r_[0, starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1), len(values) - 1]
            self.steps = np.unique(keep)
            self.values = values[self.steps]
        pen.put(self.future, self.steps, self.values)

    def show(self, k: int, value: float, hidden: bool = False) -> None:
        earlier = self.steps.searchsorted(k)
        pen.put(self.past, np.append(self.steps[:earlier], k), np.append(self.values[:earlier], value))
        self.future.set_visible(not hidden)


class StepAxes:
    """Axes with the steps along the bottom, and a cursor."""

    def __init__(self, ax: Axes, xlabel: str = "step") -> None:
        self.ax = axes.style(ax, xlabel)
        ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10], integer=True) if xlabel else NullLocator())
        self.cursor = ax.add_line(pen.stroke(PAIR, 1, alpha=0.6, transform=ax.get_xaxis_transform()))

    def frame(self, last: float, down: tuple[float, float]) -> None:
        last = max(last, 1)
        pen.window(self.ax, (-0.03 * last, 1.03 * last), down)

    def point_at(self, k: int) -> None:
        pen.put(self.cursor, [k, k], [0, 1])


class DualAxes(StepAxes):
    def __init__(self, ax: Axes, xlabel: str = "step") -> None:
        super().__init__(ax, xlabel)
        self.ticks = axes.NamedTicks(ax.yaxis)

    def fit(self, last: float, highest: float) -> None:
        highest = highest if highest > 0 else 1.0
        self.frame(last, (0, highest))
        tick = axes.round_up(highest / 2.6)
        self.ticks.name({0: "0", tick: number(tick) if 1e-3 < tick < 1e5 else f"{tick:.0e}".replace("e+0", "e")})


class GapAxes(StepAxes):
    def __init__(self, ax: Axes) -> None:
        ax.set_yscale("log")
        super().__init__(ax)
        self.ticks = axes.NamedTicks(ax.yaxis)
        self.tol = ax.add_line(pen.stroke(MUTED, 1, linestyle=(0, (4, 3)), transform=ax.get_yaxis_transform()))
        above_line = pen.nudged(ax, ax.get_yaxis_transform(), 12, 3)
        self.tol_label = pen.label(ax, MUTED, halo=True, fontsize=SMALL_SIZE, transform=above_line)

    def fit(self, last: float, widest: float, tol: float) -> None:
        self.floor = tol / 5  # a gap of 0 or less has no logarithm, and is drawn here
        widest = max(widest, 10 * tol)
        self.frame(last, (tol / 7, widest * (widest / tol) ** 0.22))
        lowest, highest = int(np.ceil(np.log10(tol))), int(np.log10(widest) // 1)
        powers = range(lowest, highest + 1, max(1, -(-(highest - lowest) // 2) + (highest - lowest == 3)))
        self.ticks.name({10.0**power: "10" + str(power).translate(_RAISED) if power else "1" for power in powers})
        pen.put(self.tol, [0, 1], [tol, tol])
        pen.write(self.tol_label, "tol", 0, tol)


def steps_to_show(run: Recording) -> float:
    return len(run) if run.ending else len(run) * ROOM_TO_GROW + 1


class ProgressPanel(Panel):
    def __init__(self, ax: Axes | None = None) -> None:
        super().__init__(ax)
        self.ax.set_axis_off()
        pen.write(self.title, "Progress")
        self.objectives = DualAxes(self.ax.inset_axes((0, 0.53, 1, 0.47)), xlabel="")
        self.gaps = GapAxes(self.ax.inset_axes((0, 0, 1, 0.47)))
        upper, lower = self.objectives.ax, self.gaps.ax
        self.primal, self.dual, self.gap = Curve(upper, MUTED), Curve(upper, INK), Curve(lower, BAD)
        style: dict[str, Any] = {"halo": True, "fontsize": SMALL_SIZE, "ha": "right"}
        self.primal_label = pen.label(upper, MUTED, va="top", transform=upper.transAxes, **style)
        self.dual_label = pen.label(upper, INK, va="bottom", transform=upper.transAxes, **style)
        self.gap_label = pen.label(lower, BAD, va="top", transform=lower.transAxes, **style)

    def bind(self, problem: Problem, run: Recording | None, curves: Curves | None) -> None:
        if run is None or curves is None:
            raise ValueError("The progress panel draws a whole run: pass a Trace, such as smoviz.solve(X, y).")
        super().bind(problem, run, curves)
        self.objectives.fit(steps_to_show(run), 2.3 * curves.dual[-1])
        self.gaps.fit(steps_to_show(run), curves.gap.max(), problem.tol)
        self.dual.set(curves.dual)
        self.primal.set(curves.primal, curves.primal_at)
        self.gap.set(np.maximum(curves.gap, self.gaps.floor))

    def show(self, moment: Moment) -> None:
        state, k = moment.state, moment.state.steps_taken
        primal, dual = state.primal, state.objective
        self.primal.show(k, primal, moment.hidden)
        self.dual.show(k, dual, moment.hidden)
        self.gap.show(k, max(state.gap, self.gaps.floor), moment.hidden)
        self.objectives.point_at(k)
        self.gaps.point_at(k)
        missing = "no primal yet" if state.problem.has_primal else "this kernel has no primal"
        pen.write(self.primal_label, missing if np.isnan(primal) else f"primal {number(primal)}", 0.94, 1)
        pen.write(self.dual_label, f"dual {number(dual)}", 0.94, 0.04)
        pen.write(self.gap_label, f"KKT gap {gap_of(state)}", 0.94, 1)
