"""A run that can be rewound: its picks, and a checkpoint now and then from which any step is taken again."""

import copy
import math
import operator
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Self, overload

from .arrays import Floats, Labels
from .ending import Ending, Status
from .problem import Problem
from .rulebook import make_rule
from .solver import run, satisfied, take_step
from .state import State
from .step import Note, Step

Watcher = Callable[[Step], None]


class Move(NamedTuple):
    """What is kept of every step: enough to take it again, and to draw the run's curves."""

    i: int
    j: int
    note: Note
    gap: float  # after the move
    gain: float
    clipped: bool
    drops_support: bool  # did a multiplier return to 0?


class Recording(Sequence[Step]):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.rule = problem.settings.rule
        self.moves: list[Move] = []
        self.ending: Ending | None = None
        self.rows_computed = 0
        self.spacing = max(100, len(problem) // 160)  # keeps 100,000 steps of any problem under 300 MB
        self._pick = make_rule(problem, self.rule)
        self._checkpoints: dict[int, tuple[Floats, Floats, float]] = {}
        self._growing = threading.Lock()  # Jupyter serves widgets and cells on different threads
        self._final = self._recent = State.start(problem)
        self._keep_checkpoint(self._final)

    @property
    def status(self) -> Status:
        return "running" if self.ending is None else self.ending.status

    @property
    def reason(self) -> str:
        """Why the run stopped."""
        return "" if self.ending is None else self.ending.reason

    @property
    def final(self) -> State:
        """The state after the last step so far."""
        if self._final.steps_taken != len(self):  # a branch, or an interrupt in mid-record
            self._final = self.state(len(self))
        return self._final

    def decision_function(self, X: Any) -> Floats:
        return self.final.decision_function(X)

    def predict(self, X: Any) -> Labels:
        # f = 0 goes to the second class, as in scikit-learn.
        return self.problem.points.classes[(self.decision_function(X) >= 0).astype(int)]

    # ---- Growing

    def extend(self, steps: float = math.inf, seconds: float = math.inf, watch: Watcher | None = None) -> Self:
        """Go on until the run ends, or for this many more steps, or for this long. `watch` sees each new step."""
        with self._growing:
            if self.ending is None:
                self._grow(steps, seconds, watch)
        return self

    def _grow(self, steps: float, seconds: float, watch: Watcher | None) -> None:
        goal, deadline, rows = len(self) + steps, time.perf_counter() + seconds, self.problem.rows_computed
        solver = run(self.final, self._pick, self.problem.settings.max_iter)
        try:
            while len(self.moves) < goal or satisfied(self.final):
                self._record(step := next(solver))
                if watch is not None:
                    watch(step)
                if time.perf_counter() > deadline:
                    goal = 0
        except StopIteration as stop:
            self.ending = stop.value
        finally:
            self.rows_computed += self.problem.rows_computed - rows

    def take(self, i: int, j: int, note: Note) -> Self:
        """Add a step on a pair of the caller's choosing. Raises Ending if that pair can't move."""
        self._record(take_step(self.final, i, j, note))
        self.ending = None
        return self.extend(steps=0)

    def branch(self, k: int, rule: Any = None) -> Self:
        """A new run that shares the first k steps and goes on from there, by this rule if one is given."""
        branch = copy.copy(self)
        branch.rule = self.rule if rule is None else rule
        branch.moves, branch.ending = self.moves[:k], None
        branch._pick = make_rule(self.problem, branch.rule)
        branch._checkpoints = {at: arrays for at, arrays in self._checkpoints.items() if at <= k}
        branch._final = branch._recent = self.state(k)
        return branch.extend(steps=0)

    def _record(self, step: Step) -> None:
        after = step.after
        self._keep_checkpoint(after)
        drops = after.alpha.item(step.i) == 0 or after.alpha.item(step.j) == 0
        self.moves.append(Move(step.i, step.j, step.note, after.gap, step.gain, step.clipped, drops))
        self._final = after

    def _keep_checkpoint(self, state: State) -> None:
        if state.steps_taken % self.spacing == 0:
            self._checkpoints[state.steps_taken] = state.alpha, state.demand, state.threshold

    # ---- Rewinding

    def state(self, k: int) -> State:
        """The state after k steps."""
        if not 0 <= k <= len(self):
            raise IndexError(f"This run has states 0 to {len(self)}, not {k}.")
        start = k - k % self.spacing
        state = self._final if self._final.steps_taken == k else self._recent
        if not start <= state.steps_taken <= k:
            state = State.at(self.problem, *self._checkpoints[start], start)
        for move in self.moves[state.steps_taken : k]:
            state = take_step(state, move.i, move.j).after
        self._recent = state
        return state

    def __len__(self) -> int:
        return len(self.moves)

    @overload
    def __getitem__(self, k: int) -> Step: ...
    @overload
    def __getitem__(self, k: slice) -> list[Step]: ...
    def __getitem__(self, k: int | slice) -> Step | list[Step]:
        if isinstance(k, slice):
            return [self[each] for each in range(len(self))[k]]
        if not -len(self) <= operator.index(k) < len(self):
            raise IndexError(f"This run has {len(self)} steps, so there is no step {k}.")
        i, j, note, *_ = self.moves[k]
        return take_step(self.state(k % len(self)), i, j, note)

    def __iter__(self) -> Iterator[Step]:
        return self.steps_between(0, len(self))

    def steps_between(self, start: int, stop: int) -> Iterator[Step]:
        state = None
        for i, j, note, *_ in self.moves[start:stop]:
            step = take_step(state or self.state(start), i, j, note)
            yield step
            state = step.after
