"""One position in a run, and how much of its step has been told so far."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .arrays import Floats, Rows
from .ending import Ending
from .recording import Recording
from .rulebook import rule_name
from .state import State
from .step import PLATTS_FAMILY, Step


class Phase(IntEnum):
    CHECK = 0
    PICK_I = 1
    PICK_J = 2
    SOLVE = 3
    UPDATE = 4


class Candidates(NamedTuple):
    """The points that make a violating pair with i."""

    rows: Rows
    conflict: Floats
    eta: Floats
    obj_diff: Floats


@dataclass(frozen=True, eq=False)
class Moment:
    before: State
    step: Step | None = None  # about to be taken
    run: Recording | None = None
    phase: Phase | None = None  # None tells the whole step at once
    hidden: bool = False  # keep the pair and the future back, so that a class can guess
    glide: float = 0  # how far the boundary has moved towards the next step, from 0 to 1
    chosen: tuple[int, ...] = ()  # points picked that make no step: half a pair, or a stuck one

    @classmethod
    def at(cls, run: Recording, k: int) -> "Moment":
        """Position k is step k about to be taken. The last position is the final state."""
        if not isinstance(k, int | np.integer) or not -len(run) - 1 <= k <= len(run):
            raise ValueError(f"step must be a whole number from 0 to {len(run)}; got {k!r}.")
        k %= len(run) + 1
        if k < len(run):
            step = run[k]
            return cls(step.before, step, run)
        return cls(run.final, None, run, chosen=(run.ending and run.ending.pair) or ())

    @classmethod
    def of(cls, source: Any, k: int | None = None) -> "Moment":
        """From a Trace (at its end, unless k is given), a Step or a State."""
        if isinstance(source, Recording):
            return cls.at(source, len(source) if k is None else k)
        if isinstance(source, Step) and k is None:
            return cls(source.before, source)
        if isinstance(source, State) and k is None:
            return cls(source)
        raise ValueError(f"Expected a Trace and a step number, or a Step or State alone; got {type(source).__name__}.")

    def told(self, phase: Phase) -> bool:
        return self.step is not None and not self.hidden and (self.phase is None or self.phase >= phase)

    @property
    def done(self) -> bool:
        """Has the step been taken already? Only in the last phase of slow motion."""
        return self.phase == Phase.UPDATE and self.told(Phase.UPDATE)

    @property
    def state(self) -> State:
        """The state to draw."""
        return self.step.after if self.step is not None and self.done else self.before

    @property
    def move(self) -> Step | None:
        """The step, once its move may be shown."""
        return self.step if self.told(Phase.SOLVE) else None

    @property
    def pair(self) -> tuple[int, ...]:
        """As much of (i, j) as may be shown."""
        if self.step is None:
            return self.chosen
        return (self.step.i, self.step.j)[: self.told(Phase.PICK_I) + self.told(Phase.PICK_J)]

    @property
    def ending(self) -> Ending | None:
        at_end = self.run is not None and self.step is None and self.before.steps_taken == len(self.run)
        return self.run.ending if self.run is not None and at_end else None

    @property
    def by_platt(self) -> bool:
        if self.step is not None:
            return self.step.by_platt
        return self.run is not None and rule_name(self.run.rule) in PLATTS_FAMILY

    @cached_property
    def shrunk(self) -> Rows:
        """The points that shrinking keeps out of this pick."""
        if self.step is None or self.step.note.active is None:
            return np.empty(0, np.intp)
        return np.delete(np.arange(len(self.before.y)), self.step.note.active)

    @cached_property
    def candidates(self) -> Candidates:
        """Needs an i."""
        i = self.pair[0]
        conflict = self.before.conflicts(i)
        conflict[self.shrunk] = 0
        rows = np.flatnonzero(conflict > 0)
        eta = self.before.eta(i)[rows]
        return Candidates(rows, conflict[rows], eta, -(conflict[rows] ** 2) / eta)
