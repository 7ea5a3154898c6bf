"""Sequential minimal optimisation (Platt, 1998), in the form of Fan, Chen and Lin (2005).

Each point t has a demand vₜ: the b that would put it exactly on its margin. Points in the set *up* need b ≥ vₜ,
and points in *low* need b ≤ vₜ. The KKT conditions hold when one b suits them all. Until it does, SMO takes two
points whose demands conflict and moves their two multipliers as far as helps.
"""

import math
from collections.abc import Generator

import numpy as np

from . import diagnosis
from .arrays import Floats
from .ending import Ending
from .picks import NO_NOTE, Rule, ask
from .points import LARGEST
from .state import State
from .step import Note, Step

ROUND_OFF = 1e-13  # relative; no absolute threshold works, because α scales as 1/distance²
CANCELLATION = 1e-15  # η is a difference of kernel values, and below this share of them it is noise


def run(state: State, rule: Rule, max_iter: int) -> Generator[Step, None, Ending]:
    """Yield one step after another, then return why there are no more."""
    try:
        while not satisfied(state):
            if state.steps_taken >= max_iter:
                return diagnosis.out_of_steps(state)
            i, j, note = ask(rule, state)
            step = take_step(state, i, j, note)
            yield step
            state = step.after
        return diagnosis.confirm_optimum(state)
    except Ending as ending:
        return ending


def satisfied(state: State) -> bool:
    """Check KKT: is there a b, to within tol, above every floor and below every ceiling?"""
    return state.gap < state.tol


def take_step(state: State, i: int, j: int, note: Note = NO_NOTE) -> Step:
    """Optimise αᵢ and αⱼ, and leave every other multiplier as it is."""
    up, low = orient(state, i, j)
    slope, eta, best = solve_pair(state, i, j, up, low)
    delta, clipped, new_alpha = clip(state, up, low, best)
    demand = update_demands(state, new_alpha)
    after = state.moved(new_alpha, demand, platts_threshold(state, i, j, new_alpha, demand))
    return Step(state, after, i, j, note, up, low, eta, slope, best, delta, clipped)


def orient(state: State, i: int, j: int) -> tuple[int, int]:
    """Only a violating pair gains: a point of up that demands more than a point of low allows."""
    up, low = (i, j) if state.demand.item(i) > state.demand.item(j) else (j, i)
    floor = state.demand.item(up) + state.only_up.item(up)  # −∞ if it isn't in up
    ceiling = state.demand.item(low) + state.only_low.item(low)  # +∞ if it isn't in low
    if not floor > ceiling:
        raise diagnosis.cannot_move(state, i, j)
    return up, low


def solve_pair(state: State, i: int, j: int, up: int, low: int) -> tuple[float, float, float]:
    """Move α[up] by +y·δ and α[low] by −y·δ, which keeps Σαy = 0. Then W rises by slope·δ − ½ηδ²."""
    problem = state.problem
    K_ii, K_jj, K_ij = problem.diagonal.item(i), problem.diagonal.item(j), problem.row(i).item(j)
    slope = state.demand.item(up) - state.demand.item(low)
    eta = K_ii + K_jj - 2 * K_ij
    if abs(eta) < CANCELLATION * abs(K_ij):
        eta = 0.0
    best = slope / eta if eta > 0 else math.inf  # without curvature there is no top
    return slope, eta, best


def clip(state: State, up: int, low: int, best: float) -> tuple[float, bool, dict[int, float]]:
    """Go as far as `best`, or until a multiplier meets a wall of the box 0 ≤ α ≤ C."""
    y_up, y_low = state.y.item(up), state.y.item(low)
    old_up, old_low = state.alpha.item(up), state.alpha.item(low)
    wall_up = state.C.item(up) if y_up > 0 else 0.0
    wall_low = 0.0 if y_low > 0 else state.C.item(low)
    room_up, room_low = abs(wall_up - old_up), abs(wall_low - old_low)
    delta = min(best, room_up, room_low)
    if not delta * max(1, state.problem.kernel_scale) < LARGEST:
        raise diagnosis.no_wall(state, up, low)

    # A multiplier that reaches its wall is put exactly on it, so round-off never makes a support vector.
    noise = 0 if state.problem.like_libsvm else ROUND_OFF * max(old_up, old_low, delta)
    stops_up, stops_low = room_up - delta <= noise, room_low - delta <= noise
    conserved = y_up * old_up + y_low * old_low
    if stops_up and stops_low:
        new_up, new_low = wall_up, wall_low
    elif stops_up:
        new_up, new_low = wall_up, inside_box(state, low, y_low * (conserved - y_up * wall_up))
    elif stops_low:
        new_up, new_low = inside_box(state, up, y_up * (conserved - y_low * wall_low)), wall_low
    else:
        new_up, new_low = old_up + y_up * delta, old_low - y_low * delta
    if new_up == old_up and new_low == old_low:
        raise diagnosis.too_small_to_add(state, up, low)
    return delta, best > delta + noise, {up: new_up, low: new_low}


def inside_box(state: State, t: int, alpha: float) -> float:
    return min(max(0.0, alpha), state.C.item(t))


def update_demands(state: State, new_alpha: dict[int, float]) -> Floats:
    """Two multipliers moved, so f changed everywhere, and every demand with it."""
    (s, new_s), (t, new_t) = new_alpha.items()
    rise_of_f = state.y.item(s) * (new_s - state.alpha.item(s)) * state.problem.row(s)
    rise_of_f += state.y.item(t) * (new_t - state.alpha.item(t)) * state.problem.row(t)
    return np.subtract(state.demand, rise_of_f, out=rise_of_f)


def platts_threshold(state: State, i: int, j: int, new_alpha: dict[int, float], demand: Floats) -> float:
    """Platt's running b: what i demands if it is free (b₁), else what j does (b₂), else their mean."""
    b1, b2 = demand.item(i), demand.item(j)
    if 0 < new_alpha[i] < state.C.item(i):
        return b1
    if 0 < new_alpha[j] < state.C.item(j):
        return b2
    return (b1 + b2) / 2
