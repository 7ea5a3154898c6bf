"""Choosing the pair by the demands alone, as LIBSVM does. These rules never need b."""

import numpy as np

from .arrays import Floats, last_argmax
from .picks import Pick
from .state import State
from .step import Note

SECOND_ORDER, MAX_VIOLATING = Note(recipe="second_order"), Note(recipe="max_violating")


def highest_floor(state: State) -> int:
    """The point of up that demands the largest b. Its demand is Gmax."""
    return last_argmax(state.floors)


def lowest_ceiling(state: State) -> int:
    """The point of low that allows the smallest b. Its demand is −Gmax2."""
    return last_argmax(-state.ceilings)


def promise(state: State, i: int) -> Floats:
    """−obj_diff for each partner of i: (vᵢ − vₜ)²/η where t is in low and conflicts with i, else 0."""
    conflict = state.demand.item(i) - state.ceilings
    np.maximum(conflict, 0.0, out=conflict)
    conflict *= conflict
    conflict /= state.eta(i)
    return conflict


def second_order(state: State) -> Pick:
    """The partner that would gain most if there were no box (Fan, Chen and Lin, 2005; WSS 3)."""
    i = highest_floor(state)
    return i, last_argmax(promise(state, i)), SECOND_ORDER


def max_violating(state: State) -> Pick:
    """The two demands that conflict most (Keerthi, Shevade, Bhattacharyya and Murthy, 1999)."""
    return highest_floor(state), lowest_ceiling(state), MAX_VIOLATING
