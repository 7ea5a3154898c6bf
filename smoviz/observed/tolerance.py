"""How far someone else's numbers may be from ours before that is a mistake. Every doubt goes in their favour."""

import math
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from ..arrays import Mask
from ..core import State, Step
from .run import ObservedRun
from .tracks import TINY

PRECISION = 2e-7  # they may work in float32
NEGLIGIBLE = 1e-5  # a share of the largest α, below which code leaves a point out of f, or puts it on a wall
SNAP = 2e-8  # Platt puts an α within 1e-8 of a wall on it, however small all of them are
B_SLACK = 1e-3
LARGEST_GAP = 0.01  # that a solver with the usual tolerances leaves


def doubt_of_demand(run: ObservedRun, state: State, t: int) -> float:
    """How much their Eₜ may differ from ours, by round-off, printing, and a cache that has missed their drift."""
    size, row = np.abs(state.alpha), np.abs(state.kernel_row(t))
    doubts = run.log.rounding + PRECISION * math.sqrt(1 + state.steps_taken) * size
    doubts += np.where(size < NEGLIGIBLE * size.max(), size, 0)
    return float(doubts @ row + run.drift[state.steps_taken] * row.max())


def imbalance_of(step: Step) -> float:
    return float((step.after.alpha - step.before.alpha) @ step.before.y)


def is_drift(run: ObservedRun, step: Step) -> bool:
    """Is Σαy's change only round-off, a snap to a wall, or a change that was skipped as too small after αⱼ was set?"""
    rows = run.log.entries[step.index].rows
    imbalance, scale = abs(imbalance_of(step)), float(np.abs(step.after.alpha).max())
    imbalance -= 4 * run.log.rounding * len(rows)
    if len(rows) == 1:
        return imbalance <= 1.01e-5 or imbalance <= min(TINY * max(1, scale), 0.05 * scale)
    return imbalance <= 1e-3 * scale * len(rows) / 2 + SNAP


def move_slack(run: ObservedRun, step: Step) -> float:
    """How far from the right αⱼ theirs may land."""
    before = step.before
    doubt = doubt_of_demand(run, before, step.i) + doubt_of_demand(run, before, step.j)
    scale = max(abs(step.new_i), abs(step.new_j), abs(before.alpha[step.i]), abs(before.alpha[step.j]))
    slack = 1e-3 * step.delta + NEGLIGIBLE * scale + 4 * run.log.rounding
    if not {step.new_i, step.new_j}.isdisjoint({0, before.C[step.i], before.C[step.j]}):
        slack += 1e-3 * scale + SNAP  # it may have been put on the wall from nearby
    return float(slack + (doubt / step.eta if step.eta > 0 else 0))


def clearly_free(run: ObservedRun, state: State) -> Mask:
    """The points that any code would call free."""
    near = 2 * run.log.rounding + 1e-3 * np.abs(state.alpha).max()
    return (state.alpha > near) & (state.alpha < state.C - near)


def free_of_pair(run: ObservedRun, step: Step) -> list[int]:
    """Those of the pair that end up free, and so say what b must be."""
    if len(run.log.entries[step.index].rows) != 2:
        return []
    free = clearly_free(run, step.after)
    return [t for t in (step.i, step.j) if free[t]]


def b_slack(run: ObservedRun, state: State, t: int) -> float:
    return B_SLACK + run.log.b_rounding + 2 * doubt_of_demand(run, state, t)


class RightBs(NamedTuple):
    values: list[float]
    slack: float

    def include(self, b: float) -> bool:
        return any(abs(b - value) <= self.slack for value in self.values)


def platts_bs(run: ObservedRun, step: Step) -> RightBs:
    """Those that put a point of the pair on its margin. One within round-off of a wall may count as free to them."""
    after = step.after
    free = [t for t in (step.i, step.j) if after.alpha[t] not in (0, after.C[t]) or run.log.rounding > 0]
    return RightBs(after.v[free].tolist(), max(b_slack(run, after, t) for t in (step.i, step.j)))


def overall_bs(run: ObservedRun, state: State) -> RightBs:
    """Other right ways take b from all the points: the free ones' mean, median or first, or the middle of the gap."""
    ways = [(state.Gmax - state.Gmax2) / 2]
    for free in state.free, (state.alpha > 0) & (state.alpha < state.C), clearly_free(run, state):
        if demands := state.v[free].tolist():
            ways += [fmean(demands), median(demands), demands[0], demands[-1]]
    return RightBs(ways, b_slack(run, state, int(state.alpha.argmax())))


def b_range(state: State) -> tuple[float, float]:
    """From the lowest ceiling to the highest floor, or the other way round. Any right b is in it."""
    lowest, highest = sorted([state.Gmax, -state.Gmax2])
    return lowest, highest


def end_doubt(run: ObservedRun) -> float:
    state = run.final
    return LARGEST_GAP + sum(
        doubt_of_demand(run, state, int(t)) for t in (state.floors.argmax(), state.ceilings.argmin())
    )


def b_suits_result(run: ObservedRun, b: float) -> bool:
    (lowest, highest), slack = b_range(run.final), end_doubt(run) + run.log.b_rounding
    return lowest - slack <= b <= highest + slack
