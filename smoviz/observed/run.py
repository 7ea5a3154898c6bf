"""A run of someone else's code. It keeps the α and b that were seen, right or wrong."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Floats, Mask
from ..core import Problem, State, Step
from ..core.solver import obj_diff, solve_pair, take_step
from ..core.state import lazy
from ..core.step import Move, Note
from ..data.points import Points
from ..runs import Run, Settings, Trace
from ..runs.classification import make_problem
from ..runs.rulebook import Rule
from ..runs.run import Record
from .findings import Finding
from .log import Entry, Log

YOUR_CODE = Rule("your code")
NOTE = Note(rule=YOUR_CODE)
NEAR_WALL = 1e-7  # of the largest α. Closer than this, other people's code means the wall itself


class ObservedState(State):
    """α may be outside the box. `b_platt` is the code's own b in our sign, or NaN if that wasn't seen."""

    rounding: float  # how far printing may have moved each α

    @classmethod
    def seen(cls, problem: Problem, alpha: Floats, v: Floats, b: float, k: int, rounding: float) -> "ObservedState":
        tidy = State.at(problem, on_walls(alpha, problem.C, rounding), v, b, k)
        state = cls(problem, alpha, v, b, k, tidy.only_up, tidy.only_low)
        state.__dict__["rounding"] = rounding
        return state

    @lazy
    def outside(self) -> Mask:
        return outside_box(self.alpha, self.C, self.rounding)

    @lazy
    def violating(self) -> Mask:
        return (self.violation > self.tol) | self.outside

    @property
    def has_own_b(self) -> bool:
        return not math.isnan(self.b_platt)

    @lazy
    def b(self) -> float:
        if self.has_own_b:
            return self.b_platt
        usual: float = State.b(self)  # type: ignore[operator]
        return usual if math.isfinite(usual) else 0.0


def outside_box(alpha: Floats, C: Floats, rounding: float) -> Mask:
    """The points whose α is outside the box by more than round-off."""
    slack = rounding + 1e-5 * np.fmin(np.abs(alpha).max(), C)
    inside: Mask = (alpha >= -slack) & (alpha <= C + slack)
    return ~inside


def on_walls(alpha: Floats, C: Floats, rounding: float = 0) -> Floats:
    """Each α that is outside the box, or within round-off of a wall, put on that wall."""
    near = rounding + NEAR_WALL * np.abs(alpha).max()
    return np.where(alpha <= near, 0.0, np.where(alpha >= C - near, C, alpha))


class ObservedRun(Run):
    """In `run[k]`, η, L, H and the unclipped value are the right ones, and the rest is what the code did."""

    def __init__(self, problem: Problem, settings: Settings) -> None:
        super().__init__(problem, settings)
        self.findings: list[Finding] = []
        self.remarks: list[str] = []  # what is no mistake, and what couldn't be judged
        self.taken_for = ""  # a sentence on which variables were taken for α and b
        self.sources: dict[str, list[str]] = {}  # the lines of each file that a step or a finding names
        self.traceback = ""
        self.is_found = True  # false if no α was
        self.shortfall = math.nan  # the share of the optimal W that is missing at the end
        self.rows_computed = 0
        self.load(Log(np.zeros(len(problem))))

    @staticmethod
    def of(points: Points, settings: Settings) -> "ObservedRun":
        """With no steps yet. Their code doesn't centre the points, so neither does this."""
        return ObservedRun(make_problem(points, settings, may_centre=False), settings)

    def with_log(self, log: Log) -> "ObservedRun":
        run = ObservedRun(self.problem, self.settings)
        run.load(log)
        return run

    def take_problem_of(self, other: "ObservedRun") -> None:
        if other is not self:
            self.problem, self.settings = other.problem, other.settings
            self.remarks += other.remarks

    def __repr__(self) -> str:
        return f"ObservedRun({len(self)} steps, findings: {', '.join(each.kind for each in self.findings) or 'none'})"

    @property
    def rule(self) -> Rule:
        return YOUR_CODE

    @property
    def report(self) -> str:
        from .report import report_of

        return report_of(self)

    def load(self, log: Log) -> None:
        """Take these steps for its own."""
        self.log, self.records, self._spacing = log, [], max(100, len(self.problem) // 10)
        self.drift = [0.0] * (len(log.entries) + 1)  # of Σαy, in all, before each step; judge.py adds it up
        start = State.start(self.problem, log.start)
        self._recent = self._seen(start.alpha, start.v, log.start_b, 0)
        self._checkpoints = [self._recent]
        state: State = self._recent
        for entry in log.entries:
            step = self._step(state, entry)
            state, gain = step.after, step.after.objective - step.before.objective
            self.records.append(Record.of(step)._replace(gain=gain))
            if state.steps_taken % self._spacing == 0:
                self._checkpoints.append(self._seen(state.alpha, state.v, state.b_platt, state.steps_taken))

    def state(self, k: int) -> ObservedState:
        if not 0 <= k <= len(self):
            raise IndexError(f"This run has states 0 to {len(self)}, not {k}.")
        state = self._recent
        if not k - k % self._spacing <= state.steps_taken <= k:
            state = self._checkpoints[k // self._spacing]
        for entry in self.log.entries[state.steps_taken : k]:
            state = self._after(state, entry)
        self._recent = state
        return state

    def steps_between(self, start: int, stop: int) -> Iterator[Step]:
        state: State = self.state(min(start, len(self)))
        for entry in self.log.entries[start:stop]:
            step = self._step(state, entry)
            yield step
            state = step.after

    def right_step(self, k: int) -> Step | None:
        """What step k should have done with its pair. None if it isn't a pair's step, or starts outside the box."""
        rows, before = list(self.log.entries[k].rows), self.state(k)
        if len(rows) != 2 or not self.in_box(before, rows):
            return None
        alpha = before.alpha.copy()
        alpha[rows] = np.clip(alpha[rows], 0, before.C[rows])
        tidy = State(self.problem, alpha, before.v, before.b, k, before.only_up, before.only_low)
        if not math.isfinite(solve_pair(tidy, *rows).delta):
            return None
        return take_step(tidy, rows[0], rows[1], NOTE)

    def in_box(self, state: State, rows: Any = slice(None)) -> bool:
        return not outside_box(state.alpha, state.C, self.log.rounding)[rows].any()

    def is_feasible(self, k: int) -> bool:
        """Could a right solver go on from the state after k steps?"""
        broken = [each.step + (each.kind != "start") for each in self.all_findings if each.kind in ("start", "balance")]
        state = self.state(k)
        balanced = k < min(broken, default=math.inf) and not (broken and self.log.is_result)
        return self.in_box(state) and (balanced or abs(state.alpha @ state.y) <= 1e-9 * state.alpha.sum())

    def branch(self, k: int, rule: Any = None) -> Trace:
        """A run of our own solver that starts from the α after k steps."""
        if not self.is_feasible(k):
            raise ValueError(f"After {k} steps α breaks a constraint, so no solver can go on. Take an earlier step.")
        settings = self.settings if rule is None else replace(self.settings, rule=rule)
        state = self.state(k)
        return Trace(self.problem, settings, on_walls(state.alpha, state.C)).extend(steps=0)

    @property
    def all_findings(self) -> list[Finding]:
        return [each for finding in self.findings for each in (finding, *finding.consequences)]

    def _seen(self, alpha: Floats, v: Floats, b: float, k: int) -> ObservedState:
        if k == len(self.log.entries) and not math.isnan(self.log.final_b):
            b = self.log.final_b
        return ObservedState.seen(self.problem, alpha, v, b, k, self.log.rounding)

    def _after(self, state: State, entry: Entry) -> ObservedState:
        alpha, v = state.alpha.copy(), state.v.copy()
        for t, value in zip(entry.rows, entry.values, strict=True):
            v -= state.y[t] * (value - alpha[t]) * state.kernel_row(t)
            alpha[t] = value
        return self._seen(alpha, v, entry.b, state.steps_taken + 1)

    def _step(self, state: State, entry: Entry) -> Step:
        """If one multiplier changed alone, it is both i and j. Of more than two, they are the first and the last."""
        after, i, j = self._after(state, entry), entry.rows[0], entry.rows[-1]
        right = solve_pair(state, i, j)
        new_i, new_j = after.alpha.item(i), after.alpha.item(j)
        move = Move(*right[:5], new_i, new_j, abs(new_j - state.alpha.item(j)), right.clipped)
        return Step(state, after, i, j, NOTE, obj_diff(move.conflict, move.eta), *move)
