"""LIBSVM's shrinking: a rule is shown only the points that may still matter. The solver stays as it is."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Floats, Rows, frozen
from .problem import Problem
from .state import State, lazy

PERIOD = 1000  # steps between two looks for points to set aside; the number of points, if that is smaller


class ActiveState(State):
    """The active points of a state. Those that are set aside still count towards the classifier and the dual."""

    whole: State

    @lazy
    def w(self) -> Floats:
        return self.whole.w

    @lazy
    def w_squared(self) -> float:
        return self.whole.w_squared

    @lazy
    def objective(self) -> float:
        return self.whole.objective

    @lazy
    def primal(self) -> float:
        return self.whole.primal

    @lazy
    def b(self) -> float:
        return self.whole.b

    def f_at(self, columns: Floats) -> Floats:
        return self.whole.f_at(columns)


class ActiveSet:
    """The points that a rule may pick from. A replay needs them in LIBSVM's order, because ties depend on it."""

    def __init__(self, problem: Problem, shrinking: bool, in_libsvms_order: bool) -> None:
        self.problem, self.shrinking, self.in_libsvms_order = problem, shrinking, in_libsvms_order
        if in_libsvms_order:  # scikit-learn puts the class that sorts first in front, and calls it +1
            self.order, self.sign = np.argsort(problem.y, kind="stable"), -1
        else:
            self.order, self.sign = np.arange(len(problem)), 1
        self.period = min(len(problem), PERIOD)
        self.countdown = self.period + 1
        self.looked_again = False
        self.shrunk = self.returned = 0  # how many points left and came back, just before the latest pick
        self._keep_first(len(problem))

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields)
        self._keep_first(len(self.rows))  # so that the active points share the copy's kernel cache

    def state_for_rule(self, state: State) -> State:
        """Call it once for each pick. Row t of the result is row `self.rows[t]` of the problem."""
        self.shrunk = self.returned = 0
        self.countdown -= 1
        if self.shrinking and self.countdown == 0:
            self.countdown = self.period
            self._shrink(state)
        active = self._active_part(state)
        if active.gap < state.tol:  # the active points agree, but the solver says that not everyone does
            self._bring_all_back()
            self.shrunk, self.returned = 0, self.returned - self.shrunk
            self.countdown = 1
            active = self._active_part(state)
        return active

    def _shrink(self, state: State) -> None:
        """Set aside the points at a bound that conflict with no active point."""
        floor, ceiling = state.floors[self.rows].max(), state.ceilings[self.rows].min()
        if floor - ceiling <= 10 * state.tol and not self.looked_again:  # once, near the end, judge everyone afresh
            self.looked_again = True
            self._bring_all_back()
        idle = ((~state.up & (state.v > floor)) | (~state.low & (state.v < ceiling)))[self.order[: len(self.rows)]]
        self.shrunk = int(idle.sum())
        count = len(idle) - self.shrunk
        # Idle points near the front trade places with busy ones from the back.
        holes, fillers = np.flatnonzero(idle[:count]), count + np.flatnonzero(~idle[count:])[::-1]
        self.order[holes], self.order[fillers] = self.order[fillers], self.order[holes]
        self._keep_first(count)

    def _bring_all_back(self) -> None:
        self.returned += len(self.order) - len(self.rows)
        self._keep_first(len(self.order))

    def _keep_first(self, count: int) -> None:
        first = self.order[:count].copy()
        self.rows: Rows = frozen(first if self.in_libsvms_order else np.sort(first))
        problem, rows = self.problem, self.rows
        self._active_problem = replace(
            problem,
            K=problem.K.part(rows),
            y=frozen(self.sign * problem.y[rows]),
            C=frozen(problem.C[rows]),
            p=problem.p[rows],
            points=problem.points.take(rows),
        )

    def _active_part(self, state: State) -> State:
        rows, sign = self.rows, self.sign
        only_up, only_low = state.only_up[rows], state.only_low[rows]
        if sign < 0:  # swapping the classes swaps up and low
            only_up, only_low = -only_low, -only_up
        alpha, v, b_platt = state.alpha[rows], sign * state.v[rows], sign * state.b_platt
        active = ActiveState(self._active_problem, alpha, v, b_platt, state.steps_taken, only_up, only_low)
        active.__dict__.update(whole=state, rows=rows)
        return active
