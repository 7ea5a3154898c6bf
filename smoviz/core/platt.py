"""Choosing the pair as Platt's paper and the tutorials do: i is a point that violates KKT at the running threshold.

Errors are Eₜ = b − vₜ, so |Eᵢ − Eⱼ| is |vᵢ − vⱼ| whatever b is. Everything is judged with tol/2: while the gap
is at least tol, any b leaves some point at least that far off, so there is always an i.
"""

from collections.abc import Iterator

import numpy as np

from .arrays import Mask, Rows
from .picks import Pick, Rule, rule_factory
from .state import State
from .step import Note


def violating(state: State) -> Mask:
    return state.misses(state.threshold) >= state.tol / 2


def can_move_with(state: State, i: int) -> Mask:
    """The partners that make a violating pair with i."""
    return state.conflicts(i) >= state.tol / 2


def furthest_error(state: State, i: int, among: Mask) -> int | None:
    """The other point with the largest |Eᵢ − Eⱼ|: a cheap guess at the longest move."""
    distance = np.where(among, np.abs(state.demand - state.demand[i]), -1)
    distance[i] = -1
    return int(distance.argmax()) if distance.max() >= 0 else None


def onwards_from(start: int, among: Mask) -> Rows:
    """The chosen rows from `start` to the end, then round from the top."""
    rows = np.flatnonzero(among)
    return np.roll(rows, -int(np.searchsorted(rows, start)))


@rule_factory
def platt(rng: np.random.Generator) -> Rule:
    """One pass over all points, then passes over the free ones until they are content, and so on (Platt, 1998)."""
    loop, position, changed = "all", 0, False

    def outer_loop(state: State) -> Iterator[int]:
        """The violators, from where the last step left off."""
        nonlocal loop, position, changed
        violators = violating(state)
        for _ in range(4):  # the rest of this pass, and then surely a whole pass of each kind
            among = violators if loop == "all" else violators & state.free
            for i in position + np.flatnonzero(among[position:]):
                position = int(i) + 1
                yield int(i)
            loop = "free" if loop == "all" or changed else "all"
            position, changed = 0, False

    def partner(state: State, i: int) -> tuple[int, str] | None:
        movable, guess = can_move_with(state, i), furthest_error(state, i, state.free)
        if guess is not None and movable[guess]:
            return guess, ""
        for fallback, among in ("free", movable & state.free), ("any", movable):
            if among.any():
                return int(onwards_from(int(rng.integers(len(among))), among)[0]), fallback
        return None

    def rule(state: State) -> Pick:
        nonlocal changed
        for passed_over, i in enumerate(outer_loop(state)):
            if found := partner(state, i):
                changed = True
                return i, found[0], Note(recipe="platt", loop=loop, fallback=found[1], passed_over=passed_over)
        return None

    return rule


def first_violator_strict(state: State) -> Pick:
    """The tutorial recipe as usually written. It never asks whether its pair can move, so it soon stalls."""
    violators = violating(state)
    i = int(violators.argmax())
    j = furthest_error(state, i, violators)
    return None if j is None else (i, j, Note(recipe="first_violator_strict"))


def first_violator(state: State) -> Pick:
    """The same recipe, repaired: if its pair can't move, try other partners, and then the next violator."""
    violators = violating(state)
    for passed_over, i in enumerate(np.flatnonzero(violators).tolist()):
        movable = can_move_with(state, i)
        j, fallback = furthest_error(state, i, violators), ""
        if j is None or not movable[j]:
            j, fallback = furthest_error(state, i, movable), "movable"
        if j is not None:
            return i, j, Note(recipe="first_violator", fallback=fallback, passed_over=passed_over)
    return None


@rule_factory
def random(rng: np.random.Generator) -> Rule:
    """Sweep through the violators and give each a partner by chance (CS229's simplified SMO)."""
    position = 0

    def rule(state: State) -> Pick:
        nonlocal position
        for passed_over, i in enumerate(onwards_from(position, violating(state)).tolist()):
            if len(partners := np.flatnonzero(can_move_with(state, i))):
                position = i + 1
                return i, int(rng.choice(partners)), Note(recipe="random", passed_over=passed_over)
        return None

    return rule
