"""A whole run at a glance: its curves, and the steps worth stopping at."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from .arrays import Floats, Rows
from .recording import Recording
from .state import State
from .step import Step

MOST_SAMPLES = 300


class Survey:
    """What the moves alone don't tell. It takes a state to find out, so only early steps are taken again."""

    def __init__(self, run: Recording) -> None:
        self.reach = min(1000, 1_000_000 // len(run.problem))
        self.primal: dict[int, float] = {}
        self.crossings: list[int] = []  # how many points each step moved to the other side of the boundary

    def see(self, step: Step) -> None:
        """Watch a step as it is taken, which saves taking it again."""
        k, before, after = step.index, step.before, step.after
        if k == len(self.crossings) < self.reach:
            self.crossings.append(int(np.count_nonzero((before.margins > 0) != (after.margins > 0))))
            if k % (1 + k // 25) == 0:  # the primal is wild at first, and later hardly changes
                self.primal[k] = before.primal

    def catch_up(self, run: Recording) -> None:
        for step in run.steps_between(len(self.crossings), self.reach):
            self.see(step)
        stride = run.spacing * 2 ** (len(run) // (run.spacing * MOST_SAMPLES)).bit_length()
        for k in range(0, len(run), stride):
            if k not in self.primal:
                self.primal[k] = run.state(k).primal
        self.primal[len(run)] = run.final.primal


_surveys: WeakKeyDictionary[Recording, Survey] = WeakKeyDictionary()


def survey_of(run: Recording) -> Survey:
    return _surveys.setdefault(run, Survey(run))


@dataclass(frozen=True)
class Curves:
    gap: Floats  # at every position
    dual: Floats
    widest_gap_ahead: Floats
    primal_at: Rows  # the primal is sampled on long runs
    primal: Floats
    landmarks: dict[int, str]


def curves_of(run: Recording) -> Curves:
    survey = survey_of(run)
    survey.catch_up(run)
    gap = np.array([State.start(run.problem).gap, *(move.gap for move in run.moves)])
    dual = np.cumsum([0.0, *(move.gain for move in run.moves)])
    primal_at = np.array(sorted(survey.primal))
    primal = np.array([survey.primal[k] for k in primal_at.tolist()])
    ahead = np.maximum.accumulate(gap[::-1])[::-1]
    return Curves(gap, dual, ahead, primal_at, primal, _landmarks(run, survey))


def _landmarks(run: Recording, survey: Survey) -> dict[int, str]:
    found = [
        (next((k for k, move in enumerate(run.moves) if move.clipped), None), "the first clip"),
        (next((k for k, move in enumerate(run.moves) if move.drops_support), None), "a support vector leaves"),
    ]
    if any(jumps := survey.crossings[1:]):  # there is no boundary before step 0
        among = f" in the first {survey.reach:,} steps" if len(run) > survey.reach else ""
        found.append((1 + jumps.index(max(jumps)), f"the boundary's largest jump{among} (points passed: {max(jumps)})"))
    landmarks: dict[int, str] = {}
    for k, what in found:
        if k is not None:
            landmarks[k] = f"{landmarks[k]}; {what}" if k in landmarks else what
    return landmarks
