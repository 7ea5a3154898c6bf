"""Points far from the origin, under the linear kernel.

There x·z swamps the differences that matter, so the solver is given the points less a centre. That changes neither w
nor any α, and raises b and every demand by the same amount, w·centre. Here that amount is taken off again.
"""

import numpy as np

from ..arrays import Floats, frozen
from .state import State
from .step import Step


def round_centre(X: Floats) -> Floats:
    """A round-numbered place near the points, and the origin itself unless they are far from it."""
    spread = np.ptp(X, axis=0).max()
    grain = 2.0 ** np.ceil(np.log2(64 * spread)) if spread > 0 else 1.0
    return np.round(X.mean(axis=0) / grain) * grain


class UncentredState(State):
    """A state in the user's coordinates. Only `floors` and `ceilings` stay `shift` too high, to keep their digits."""

    _centred: State

    def __init__(self, centred: State) -> None:
        shift = float(centred.w @ centred.problem.centre)
        self.__dict__.update(centred.__dict__, _centred=centred, shift=shift, v=frozen(centred.v - shift))
        self.__dict__.update(b=centred.b - shift, b_platt=centred.b_platt - shift)
        self.__dict__.update(Gmax=centred.Gmax - shift, Gmax2=centred.Gmax2 + shift, G=frozen(-self.y * self.v))
        for name in "floors", "ceilings", "violation", "violating", "margins":  # the shift would spoil these
            self.__dict__[name] = getattr(centred, name)
        self.__dict__.update(w_squared=centred.w_squared, objective=centred.objective, primal=centred.primal)

    @property
    def centred(self) -> State:
        return self._centred

    def kernel_row(self, t: int) -> Floats:
        X = self.problem.points.X
        return frozen(X @ X[t])

    @property
    def kernel_diagonal(self) -> Floats:
        return frozen(self.problem.kernel.diagonal(self.problem.points.X.T))


def uncentred(state: State) -> State:
    return UncentredState(state) if state.problem.is_centred else state


def uncentred_step(step: Step) -> Step:
    if not step.before.problem.is_centred:
        return step
    return step._replace(before=UncentredState(step.before), after=UncentredState(step.after))
