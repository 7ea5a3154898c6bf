"""Sequential minimal optimisation (Platt, 1998), with the choice of pair of Fan, Chen and Lin (2005).

The problem: given labels y = ±1 and kernel values Kₛₜ = K(xₛ, xₜ), find the multipliers α that maximise

    W = Σ αₜ − ½ ΣΣ αₛαₜ yₛyₜ Kₛₜ,    keeping 0 ≤ αₜ ≤ C and Σ αₜyₜ = 0.

The classifier is f(x) = Σ αₜyₜK(xₜ, x) + b. The *demand* vₜ of point t is the b that would put it exactly on its
margin, so its error is Eₜ = f(xₜ) − yₜ = b − vₜ. The KKT conditions make each demand a limit on b:

    up:   y = +1 and α < C, or y = −1 and α > 0.  These points need b ≥ v, so v is a *floor*.
    low:  y = +1 and α > 0, or y = −1 and α < C.  These points need b ≤ v, so v is a *ceiling*.

α is optimal when no floor is above a ceiling, for then one b suits every point. A `state` holds α and v.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import last_argmax, last_argmin
from .numerics import tau_unless_positive, tidy_move, zero_if_noise
from .step import NO_NOTE, Move, Note, Pick, Step

if TYPE_CHECKING:
    from .state import State

EVERY_POINT = slice(None)


def smo(state: State, rule: Callable[[State], Pick]) -> Iterator[Step]:
    """Improve two multipliers at a time, until no pair can be improved."""
    while not satisfied(state):
        pair = rule(state)
        if pair is None:  # the rule gives up
            return
        step = take_step(state, *pair)
        yield step
        state = step.after


def satisfied(state: State) -> bool:
    """Check KKT. The gap is the highest floor minus the lowest ceiling."""
    return state.gap < state.tol


def highest_floor(state: State) -> int:
    """The point of up that demands the largest b. Its demand is called Gmax."""
    return last_argmax(state.floors)


def second_order(state: State) -> Pick:
    """The default rule: the highest floor, and the partner with which it would gain most if there were no box."""
    i = highest_floor(state)
    conflict = np.maximum(state.floors[i] - state.ceilings, 0.0)  # how far each ceiling is below that floor
    j = last_argmin(obj_diff(conflict, curvature(state, i, EVERY_POINT)))
    return i, j


def obj_diff(conflict: Any, eta: Any) -> Any:
    """LIBSVM's score for a pair: minus twice what it would gain if there were no box."""
    return -(conflict**2) / tau_unless_positive(eta)


def curvature(state: State, i: int, j: int | slice) -> Any:
    """η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ. As the pair moves, W follows a parabola that bends down by this much."""
    K = state.problem.K
    return K.diagonal[i] + K.diagonal[j] - 2.0 * K.row(i)[j]


def take_step(state: State, i: int, j: int, note: Note = NO_NOTE) -> Step:
    move = solve_pair(state, i, j)
    after = update(state, i, j, move.new_i, move.new_j)
    return Step(state, after, i, j, note, obj_diff(move.conflict, move.eta), *move)


def solve_pair(state: State, i: int, j: int) -> Move:
    """The best αᵢ and αⱼ, while every other multiplier stays as it is."""
    alpha_i, y_i, v_i, C_i = state.point(i)
    alpha_j, y_j, v_j, C_j = state.point(j)

    eta = zero_if_noise(curvature(state, i, j), state, i)
    if eta > 0:
        unclipped = alpha_j + y_j * (v_j - v_i) / eta  # the top of the parabola
    else:
        unclipped = y_j * (v_j - v_i) * math.inf  # there is no top: W rises for ever

    # αⱼ drags αᵢ along. Both stay in the box while L ≤ αⱼ ≤ H.
    if y_i != y_j:
        L, H = max(0.0, alpha_j - alpha_i), min(C_j, alpha_j - alpha_i + C_i)
    else:
        L, H = max(0.0, alpha_i + alpha_j - C_i), min(C_j, alpha_i + alpha_j)
    new_j = min(max(unclipped, L), H)  # the clip
    new_i = alpha_i + y_i * y_j * alpha_j - y_i * y_j * new_j  # which keeps Σαy = 0

    return tidy_move(state, i, j, eta, unclipped, L, H, new_i, new_j)  # the same numbers, less their round-off


def update(state: State, i: int, j: int, new_i: float, new_j: float) -> State:
    """Two multipliers moved, so f changed at every point, and every demand with it."""
    alpha_i, y_i, _, C_i = state.point(i)
    alpha_j, y_j, _, C_j = state.point(j)
    change_of_f = y_i * (new_i - alpha_i) * state.problem.K.row(i)
    change_of_f += y_j * (new_j - alpha_j) * state.problem.K.row(j)
    v = state.v - change_of_f

    # Platt's running b. A free point, with 0 < α < C, must be exactly on its margin.
    b1, b2 = v[i], v[j]
    if 0 < new_i < C_i:
        b_platt = b1
    elif 0 < new_j < C_j:
        b_platt = b2
    else:
        b_platt = (b1 + b2) / 2
    return state.moved({i: new_i, j: new_j}, v, b_platt)
