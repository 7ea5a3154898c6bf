"""LIBSVM's shrinking, as a rule with memory: it shows another rule only the points that may still matter."""

from dataclasses import replace

import numpy as np

from .arrays import Rows, frozen
from .picks import Pick, Rule, ask
from .problem import Problem
from .state import State

PERIOD = 1000  # steps between two looks for points to set aside; the number of points, if that is smaller


class ActiveSet:
    """Ties depend on the order of the rows, so the order is kept as LIBSVM keeps it.

    `order` is the order to start from, and sign = −1 swaps the classes: both are how scikit-learn calls LIBSVM.
    """

    def __init__(self, rule: Rule, problem: Problem, order: Rows, sign: int = 1, shrinking: bool = True) -> None:
        self.rule, self.problem, self.order, self.sign, self.shrinking = rule, problem, order.copy(), sign, shrinking
        self.period = min(len(problem), PERIOD)
        self.countdown = self.period + 1
        self.looked_again = False
        self.activate(len(problem))

    def __call__(self, state: State) -> Pick:
        shrunk = returned = 0
        self.countdown -= 1
        if self.shrinking and self.countdown == 0:
            self.countdown = self.period
            shrunk, returned = self.shrink(state)
        seen = self.view(state)
        if seen.gap < state.tol:  # the active points agree, but the solver says that not everyone does
            shrunk, returned = 0, returned + self.restore() - shrunk
            self.countdown = 1
            seen = self.view(state)
        i, j, note = ask(self.rule, seen)
        active = self.active if len(self.active) < len(self.order) else None
        return int(self.active[i]), int(self.active[j]), replace(note, active=active, shrunk=shrunk, returned=returned)

    def activate(self, count: int) -> None:
        self.active = frozen(self.order[:count].copy())
        self.active_problem = self.problem.reordered(self.active, self.sign)

    def view(self, state: State) -> State:
        """The state as if the active points were all there is."""
        rows, sign = self.active, self.sign
        only_up, only_low = (state.only_up, state.only_low)[::sign]  # swapping the classes swaps up and low
        return State(
            self.active_problem,
            alpha=frozen(state.alpha[rows]),
            demand=frozen(sign * state.demand[rows]),
            threshold=sign * state.threshold,
            steps_taken=state.steps_taken,
            only_up=frozen(sign * only_up[rows]),
            only_low=frozen(sign * only_low[rows]),
        )

    def restore(self) -> int:
        returned = len(self.order) - len(self.active)
        self.activate(len(self.order))
        return returned

    def shrink(self, state: State) -> tuple[int, int]:
        """Set aside the points at a bound that conflict with no active point. Returns how many left and came back."""
        floor, ceiling = state.floors[self.active].max(), state.ceilings[self.active].min()
        returned = 0
        if floor - ceiling <= 10 * state.tol and not self.looked_again:  # once, near the end, judge everyone afresh
            self.looked_again, returned = True, self.restore()
        idle = ((~state.up & (state.demand > floor)) | (~state.low & (state.demand < ceiling)))[self.active]
        count = len(idle) - int(idle.sum())
        # Idle points near the front trade places with busy ones from the back.
        holes, fillers = np.flatnonzero(idle[:count]), count + np.flatnonzero(~idle[count:])[::-1]
        self.order[holes], self.order[fillers] = self.order[fillers], self.order[holes]
        self.activate(count)
        return len(idle) - count, returned
