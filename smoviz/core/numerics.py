"""What floating-point arithmetic adds to the mathematics. In exact arithmetic, only τ would change anything."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from .step import Move

if TYPE_CHECKING:
    from .state import State

TAU = 1e-12  # LIBSVM divides by this where η ≤ 0
ROUND_OFF = 1e-13  # relative; no absolute threshold works, because α scales as 1/distance²
CANCELLATION = 1e-15  # η is a difference of kernel values, and below this share of them it is noise


def tau_unless_positive(eta: Any) -> Any:
    """For one η, or an array of them, which is changed in place."""
    if isinstance(eta, float):
        return eta if eta > 0 else TAU
    np.putmask(eta, eta <= 0.0, TAU)
    return eta


def floats_for(state: State) -> type:
    """float64 where that is enough for a sum over the points; else the widest floats there are, which are slow."""
    error = np.finfo(float).eps * state.problem.K.scale * state.alpha.sum()
    return float if error < 1e-3 * state.tol else np.longdouble


def zero_if_noise(eta: float, state: State, i: int) -> float:
    """Two points in one place have η = 0, even if their kernel values differ in the last bit."""
    if abs(eta) < CANCELLATION * abs(state.problem.K.diagonal.item(i)):
        return 0.0
    return float(eta)


def tidy_move(
    state: State, i: int, j: int, eta: float, unclipped: float, L: float, H: float, new_i: float, new_j: float
) -> Move:
    """Put a multiplier that reaches a wall exactly on it, so that round-off never makes a support vector."""
    alpha_i, y_i, v_i, C_i = state.point(i)
    alpha_j, y_j, v_j, C_j = state.point(j)
    conflict = abs(v_i - v_j)
    i_rises, j_rises = y_i * (v_i - v_j) > 0, y_j * (v_j - v_i) > 0

    if new_j == unclipped and eta > 0:
        # Taken from αⱼ's change, a small move would lose most of its digits.
        delta = conflict / eta
        new_i = alpha_i + delta if i_rises else alpha_i - delta
    elif 0 < new_j < C_j:  # so it was αᵢ's wall that stopped the move
        new_i = C_i if i_rises else 0.0
        delta = abs(new_i - alpha_i)
    else:
        delta = abs(new_j - alpha_j)

    noise = 0 if state.problem.like_libsvm else ROUND_OFF * max(alpha_i, alpha_j, delta)
    clipped = abs(unclipped - new_j) > noise
    new_i, new_j = _snap(new_i, C_i, i_rises, noise), _snap(new_j, C_j, j_rises, noise)
    return Move(conflict, eta, unclipped, L, H, new_i, new_j, delta, clipped)


def _snap(alpha: float, C: float, rises: bool, noise: float) -> float:
    """Only to the wall ahead: just off the wall behind is a true value."""
    if alpha >= C or (rises and C - alpha <= noise):
        return C
    if alpha <= 0 or (not rises and alpha <= noise):
        return 0.0
    return alpha
