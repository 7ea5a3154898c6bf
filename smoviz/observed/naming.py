"""Which known slip gives the code's numbers. One step can match by chance, so the steps around it must match too."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from ..arrays import Floats
from ..core import Step
from .run import ObservedRun
from .slips import SLIPS, Pair, Recipe, Slip
from .tolerance import b_slack, free_of_pair, is_platts_b, move_slack

BEFORE, AFTER = 20, 60  # steps
AGREEMENT = 0.9  # the least share of them that a slip must give
MOST_PARTNERS = 300

Matches = Callable[[Recipe, Step], bool]


def slip_of_move(run: ObservedRun, k: int) -> Slip | None:
    def matches(recipe: Recipe, step: Step) -> bool:
        slack = move_slack(run, step)
        for i, j in _orders(run, step, recipe):
            new_i, new_j = _attempt(recipe.move, _pair(step, i, j, step.before.b)) or (math.nan, math.nan)
            if abs(new_i - step.after.alpha[i]) <= slack and abs(new_j - step.after.alpha[j]) <= slack:
                return True
        return False

    steps = [step for step in _around(run, k) if step.index == k or _can_tell_move(run, step)]
    return _best(steps, k, matches) or _stale_errors(run, k)


def slip_of_b(run: ObservedRun, k: int) -> Slip | None:
    def matches(recipe: Recipe, step: Step) -> bool:
        return _gives_b(recipe, step, step.before.b, step.after.b, b_slack(run, step.after, step.i))

    steps = [step for step in _around(run, k) if free_of_pair(run, step) and not math.isnan(step.b_platt)]
    return _best(steps, k, matches) or _stale_errors(run, k)


def explains_b(step: Step, old: float, new: float) -> bool:
    """Does any known slip lead from the old b to the new one?"""
    return any(_gives_b(recipe, step, old, new, 1e-6) for slip in SLIPS.values() for recipe in slip.recipes)


def _around(run: ObservedRun, k: int) -> list[Step]:
    return list(run.steps_between(max(0, k - BEFORE), k + AFTER))


def _best(steps: list[Step], k: int, matches: Matches) -> Slip | None:
    wrong = next(step for step in steps if step.index == k)
    best, most = None, AGREEMENT * len(steps) - 1e-9
    for slip in SLIPS.values():
        for recipe in slip.recipes:
            if matches(recipe, wrong) and (count := sum(matches(recipe, step) for step in steps)) > most:
                best, most = slip, count
    return best


def _can_tell_move(run: ObservedRun, step: Step) -> bool:
    """Outside the box L can be above H, and then each way of writing the clip gives another value."""
    rows = run.log.entries[step.index].rows
    is_drift = len(rows) == 1 and run.drift[step.index + 1] > run.drift[step.index]
    return len(rows) <= 2 and not is_drift and run.in_box(step.before, list(rows))


def _orders(run: ObservedRun, step: Step, recipe: Recipe) -> Iterator[tuple[int, int]]:
    """We can't see which point the code called i. If only one moved, any other may have been its partner."""
    if step.i != step.j:
        yield from [(step.i, step.j), (step.j, step.i)]
    elif recipe.new_i is not Recipe().new_i:
        for partner in range(min(len(run.problem), MOST_PARTNERS)):
            yield from [(partner, step.j), (step.j, partner)]


def _pair(step: Step, i: int, j: int, b: float) -> Pair:
    state = step.before
    (alpha_i, y_i, v_i, _), (alpha_j, y_j, v_j, C) = state.point(i), state.point(j)
    K_ij = state.kernel_row(step.j).item(i if j == step.j else j)
    K = state.kernel_diagonal
    return Pair(alpha_i, alpha_j, y_i, y_j, b - v_i, b - v_j, K.item(i), K.item(j), K_ij, C, b)


def _gives_b(recipe: Recipe, step: Step, old: float, new: float, slack: float) -> bool:
    for i, j in (step.i, step.j), (step.j, step.i):
        b = recipe.new_b(_pair(step, i, j, old), step.after.alpha.item(i), step.after.alpha.item(j))
        if abs(b - new) <= slack + 1e-9 * abs(new):
            return True
    return False


def _attempt(move: Callable[[Pair], tuple[float, float]], pair: Pair) -> tuple[float, float] | None:
    try:
        return move(pair)
    except ZeroDivisionError:
        return None


def _stale_errors(run: ObservedRun, k: int) -> Slip | None:
    """Work back from each step to the errors that it used, and look for them among those of earlier steps."""
    first = max(0, k - 5 * BEFORE)
    past = [np.zeros(len(run.problem)), -run.problem.y]  # a cache may start as either
    found = []
    for step in run.steps_between(first, k + AFTER):
        past.append(step.before.b - step.before.v)
        if step.index >= k and step.i != step.j:
            of_i, of_j = (np.array([errors[t] for errors in past]) for t in (step.i, step.j))
            found += _old_errors_fit(run, step, of_i, of_j)
    return SLIPS["stale errors"] if found and np.mean(found) >= 0.6 else None


def _old_errors_fit(run: ObservedRun, step: Step, of_i: Floats, of_j: Floats) -> list[bool]:
    """An answer for the move and one for b, where each is wrong and can tell. The last errors are the fresh ones."""
    answers, after, close = [], step.after, 1e-7 + 20 * run.log.rounding
    free = free_of_pair(run, step)
    if len(free) == 2:  # so it wasn't clipped
        used = step.before.y[step.j] * step.eta * (step.new_j - step.before.alpha[step.j])
        if abs(used - (of_i[-1] - of_j[-1])) > 10 * close:
            answers.append(bool((np.abs(of_i[:, None] - of_j - used) <= close).any()))
    if free and not math.isnan(step.b_platt) and not is_platts_b(run, step, step.b_platt):
        olds = {step.i: of_i, step.j: of_j}
        answers.append(any((np.abs(olds[t] - (olds[t][-1] + after.v[t] - after.b)) <= close).any() for t in free))
    return answers
