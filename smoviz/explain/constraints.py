"""Where α stands against its constraints. Our own solver keeps them, but someone else's code may not."""

import numpy as np

from ..arrays import Rows
from ..core import State
from ..observed.run import ObservedState

AT_ZERO, FREE, AT_C, OUTSIDE = range(4)
LARGEST_DRAWN = 1e60  # so that a product of a few such numbers is still finite


def box_cases(state: State) -> Rows:
    """For each point: AT_ZERO, FREE, AT_C or OUTSIDE."""
    if not isinstance(state, ObservedState):
        cases: Rows = (state.alpha > 0).astype(np.intp) + (state.alpha == state.C)
        return cases
    can_rise = np.where(state.y > 0, state.up, state.low)  # up and low have forgiven its round-off already
    return np.select([state.outside, state.free, can_rise], [OUTSIDE, FREE, AT_ZERO], AT_C)


def imbalance(state: State) -> float:
    """Σαy, which is 0 if it is only round-off."""
    if not isinstance(state, ObservedState):
        return 0.0
    total = float(state.alpha @ state.y)
    return 0.0 if abs(total) < 1e-10 * np.abs(state.alpha).sum() else total


def is_plainly_infeasible(state: State) -> bool:
    """Then W is no lower bound on the primal. A tiny drift of Σαy doesn't count."""
    if not isinstance(state, ObservedState):
        return False
    drift = 1e-3 * np.abs(state.alpha).sum() + state.rounding * len(state.support)
    return bool(state.outside.any() or abs(imbalance(state)) > drift)


def can_be_drawn(state: State) -> bool:
    """False once α or b has blown up, or is NaN."""
    if not isinstance(state, ObservedState):
        return True
    return all(np.abs(values).max() < LARGEST_DRAWN for values in (state.alpha, state.v, np.array([state.b])))
