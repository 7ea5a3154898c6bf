"""Finding five points on which SMO takes three steps that can all be done by hand."""

import random
from collections.abc import Sequence
from typing import TypeVar

from ..core.state import State
from ..trace import Trace, problem_of

Item = TypeVar("Item")

POINTS, STEPS = 5, 3
GRID = range(5)
CORNERS = range(-4, 2)
CS = (0.5, 1.0, 2.0)
FINEST = 8  # every α and every demand is a whole number of eighths, which floats hold exactly
LARGEST_DEMAND = 12


def friendly_run(seed: str) -> Trace:
    chance = random.Random(seed)

    def pick(items: Sequence[Item]) -> Item:
        return items[int(chance.random() * len(items))]  # only random() is the same in every version of Python

    while True:
        left, bottom = pick(CORNERS), pick(CORNERS)
        X = [(left + pick(GRID), bottom + pick(GRID)) for _ in range(POINTS)]
        y = [pick((-1, 1)) for _ in range(POINTS)]
        if len(set(X)) == POINTS and abs(sum(y)) == 1:
            run = Trace(problem_of(X, y, {"kernel": "linear", "C": pick(CS)}))
            if _is_friendly(run):
                return run


def _is_friendly(run: Trace) -> bool:
    if not all(len(run.extend(steps=1)) == k + 1 and _is_round(run.final) for k in range(STEPS)):
        return False
    one_answer = run.status == "converged" and run.final.free.any() and run.final.w.any()
    return bool(one_answer) and {move.clipped for move in run.moves} == {True, False}


def _is_round(state: State) -> bool:
    numbers = [*state.alpha.tolist(), *state.v.tolist()]
    return all((number * FINEST).is_integer() and abs(number) <= LARGEST_DEMAND for number in numbers)
