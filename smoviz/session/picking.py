"""Be the solver: a run whose pairs a student chooses."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..core import Step
from ..explain.by_hand import score, steps_by_hand
from ..explain.fields import say
from ..runs import Trace
from ..views.base import take_first_steps
from ..views.run import step_by_hand


@dataclass(frozen=True)
class Picks:
    """No run is ever changed. Each action gives new Picks with a branch, and Take back returns to the earlier ones."""

    run: Trace
    rules_own: Trace  # the run of the rule alone, to compare with
    step: int  # on show
    waiting: bool = False  # for the student's next pair
    chosen: tuple[int, ...] = ()  # as much of that pair as there is
    earlier: Picks | None = None

    def _then(self, run: Trace, waiting: bool = True) -> Picks:
        return Picks(run, self.rules_own, len(run), waiting, earlier=replace(self, chosen=()))

    @property
    def next_step(self) -> Step | None:
        return step_by_hand(self.run.final, self.chosen) if self.waiting else None

    @property
    def has_steps_by_hand(self) -> bool:
        """In this run, or in one that Take back can return to."""
        picks: Picks | None = self
        while picks is not None and steps_by_hand(picks.run) == 0:
            picks = picks.earlier
        return picks is not None

    @property
    def can_take_back(self) -> bool:
        """Not as far as the rule's own run, which would give its answer away."""
        return self.earlier is not None and (self.earlier.earlier is not None or not self.waiting)

    def begin(self) -> Picks:
        return self._then(self.run.branch(self.step))

    def choose(self, chosen: tuple[int, ...]) -> Picks:
        """Choosing at an earlier step branches the run there."""
        at_end = self.step == len(self.run)
        if at_end and self.run.status == "converged":
            raise ValueError("This is the optimum, so no pair can gain. Step back to try another way.")
        return replace(self if self.waiting and at_end else self.begin(), chosen=chosen)

    def click(self, row: int) -> Picks:
        """The first click chooses i and the second j. Clicking i again lets it go."""
        first = self.chosen if len(self.chosen) == 1 and self.step == len(self.run) else ()
        return self.choose(() if row in first else (*first, row))

    def take_step(self) -> Picks:
        step = self.next_step
        if step is None:
            raise ValueError("First choose two points that can move.")
        return self._then(self.run.followed_by(step))

    def take_back(self) -> Picks:
        return self.earlier if self.earlier and self.can_take_back else self

    def hand_back(self) -> Picks:
        run = self.run.branch(len(self.run))
        take_first_steps([run])
        return self._then(run, waiting=False)

    def with_rule(self, rules_own: Trace) -> Picks:
        """Keep the steps so far, to hand them to the rule of this other run."""
        return replace(self._then(self.run.branch(self.step, rules_own.settings.rule)), rules_own=rules_own)

    def leave(self) -> Picks:
        """Go back to the run that the student came from if they added nothing to it; else let the rule finish."""
        picks = self
        while picks.waiting and picks.earlier and picks._is_start_of(picks.earlier.run):
            picks = picks.earlier
        return picks.hand_back() if picks.waiting else picks

    def _is_start_of(self, other: Trace) -> bool:
        same_rule = other.settings.rule == self.run.settings.rule
        return same_rule and self.run.records == other.records[: len(self.run)]

    def last_words(self) -> list[str]:
        if self.run.status != "converged":
            return []
        if steps_by_hand(self.run) == 0:
            return [say("go back to pick")] if self.waiting else []
        take_first_steps([self.rules_own])
        return [score(self.run, self.rules_own)]
