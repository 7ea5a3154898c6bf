"""Which known slips give the code's numbers. One step can match by chance, so the steps around it must match too."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from ..core import Step
from .run import ObservedRun
from .slips import RIGHT, SLIPS, Pair, Recipe, Slip
from .tolerance import b_slack, free_of_pair, move_slack

BEFORE, AFTER = 20, 40  # steps
AGREEMENT = 0.9  # the least share of them that a slip must give
MOST_PARTNERS = 300
MOST_NAMED = 3
STALE = SLIPS["stale errors"]
ALWAYS_ON_A_WALL = [SLIPS[key] for key in ("always L", "always H", "far end")]

Reading = tuple[int, int, Pair]  # i, j, and what the code may have read about them


class Evidence:
    """One step, and whether a recipe would have taken it."""

    def __init__(self, run: ObservedRun, step: Step) -> None:
        entry = run.log.entries[step.index]
        self.step, self.slack, self.b_slack = step, move_slack(run, step), b_slack(run, step.after, step.i)
        self.free, self.is_lone = free_of_pair(run, step), step.i == step.j
        self.has_b = not self.is_lone and not math.isnan(step.b_platt + step.before.b_platt)
        self.in_box = run.in_box(step.before, list(entry.rows))
        self.is_rounded = run.log.rounding > 0
        self.variables = np.array(entry.numbers)
        # We can't see which point the code called i. If only one moved, any other may have been its partner.
        partners = range(min(len(run.problem), MOST_PARTNERS)) if self.is_lone else [step.i]
        orders = [
            order for partner in partners if partner != step.j for order in ((partner, step.j), (step.j, partner))
        ]
        self.readings = [(i, j, _pair(step, i, j, b)) for (i, j), b in product(orders, _possible_bs(step))]

    def gives_move(self, recipes: Sequence[Recipe], readings: Sequence[Reading] = ()) -> bool:
        alpha = self.step.after.alpha
        for recipe, (i, j, pair) in product(recipes, readings or self.readings):
            if recipe.eta(pair) != 0 and not (self.is_lone and recipe.new_i is RIGHT.new_i):
                new_i, new_j = recipe.move(pair)
                if abs(new_i - alpha[i]) <= self.slack and abs(new_j - alpha[j]) <= self.slack:
                    return True
        return False

    def gives_b(self, recipes: Sequence[Recipe], readings: Sequence[Reading] = ()) -> bool:
        ways = product(recipes, readings or self.readings)
        return any(_gives_b(recipe, self.step, reading, self.step.b_platt, self.b_slack) for recipe, reading in ways)

    def values_held(self, recipes: Sequence[Recipe], readings: Sequence[Reading] = ()) -> int:
        """How many of a recipe's own values are in the code's variables. It tells apart slips that hit one wall."""
        if self.is_lone or len(self.variables) == 0:
            return 0
        counts = []
        for recipe, (_, _, pair) in product(recipes, readings or self.readings):
            (E_i, E_j), eta = recipe.errors(pair), recipe.eta(pair) or math.nan
            move = recipe.unclipped(pair._replace(E_i=E_i, E_j=E_j), eta) - pair.alpha_j
            values = np.abs([E_i, E_j, eta, move, pair.alpha_j + move, *recipe.limits(pair)])[:, None]
            counts.append(int((np.abs(values - np.abs(self.variables)) <= 1e-7 * values).any(axis=1).sum()))
        return max(counts)


class Score(NamedTuple):
    steps: int  # moves and values of b that it gives
    values_held: int


def slips_at(run: ObservedRun, k: int, about_b: bool) -> tuple[Slip, ...]:
    """Those that match best. There are several if these steps can't tell them apart."""
    steps = run.steps_between(max(0, k - BEFORE), k + AFTER)
    around = [Evidence(run, step) for step in steps if step.index == k or _is_a_move(run, step)]
    wrong = next(each for each in around if each.step.index == k)
    scores = {slip: _score(slip, wrong, around, about_b) for slip in SLIPS.values() if slip.recipes}
    best = max(filter(None, scores.values()), default=None)
    matching = [slip for slip, score in scores.items() if best is not None and score == best]
    # A slip that always ends on a wall says little, since a step with wrong errors often does so too.
    weak = ALWAYS_ON_A_WALL if wrong.has_b else [*ALWAYS_ON_A_WALL, SLIPS["sign(f)"]]
    is_settled = k == 0 or wrong.is_lone or any(slip not in weak for slip in matching)
    if not is_settled and _errors_are_stale(run, around[around.index(wrong) :], about_b, matching):
        return (STALE,)
    # Errors that stay at −y are also what sign(f) gives while f has one sign everywhere.
    if best and (never_renewed := scores[STALE]) and never_renewed.steps == best.steps and STALE not in matching:
        matching.insert(0, STALE)
    return tuple(matching[:MOST_NAMED])


def _is_a_move(run: ObservedRun, step: Step) -> bool:
    is_drift = step.i == step.j and run.drift[step.index + 1] > run.drift[step.index]
    return len(run.log.entries[step.index].rows) <= 2 and not is_drift


def _score(slip: Slip, wrong: Evidence, around: list[Evidence], about_b: bool) -> Score | None:
    recipes = slip.recipes
    if not (wrong.gives_b(recipes) if about_b else wrong.gives_move(recipes)):
        return None
    if about_b:
        must_match = [each.gives_b(recipes) for each in around if each.has_b and each.free]
    else:
        must_match = [each.gives_move(recipes) for each in around if each.in_box]
    is_habit = wrong.is_lone and all(each.is_lone for each in around) and len(around) > 2
    if np.mean(must_match or [True]) < AGREEMENT and not is_habit:
        return None
    # Outside the box L can be above H, and then the two ways of writing the clip differ.
    others = [replace(each, clip=lambda a, L, H: max(min(a, H), L)) for each in recipes if each.clip is RIGHT.clip]
    steps = sum(each.gives_move([*recipes, *others]) + (each.has_b and each.gives_b(recipes)) for each in around)
    return Score(steps, sum(each.values_held(recipes) for each in around[:: 1 + len(around) // 12]))


def _errors_are_stale(run: ObservedRun, later: list[Evidence], about_b: bool, rivals: list[Slip]) -> bool:
    """Old errors can send a pair to any wall, so this needs exact evidence: a free end, a b, or a variable."""
    first = max(0, later[0].step.index - 10 * AFTER)
    past = list(run.steps_between(first, later[-1].step.index + 1))
    fresh = [RIGHT, *(recipe for slip in rivals for recipe in slip.recipes)]
    # A cache that missed one update is off by that much ever after. A wrong formula for f would have shown at once.
    was_right_at_first = later[0].step.index > 5
    matches, proofs = [], 0
    for each in later[:20]:
        is_b_wrong = each.has_b and bool(each.free) and not each.gives_b([RIGHT])
        if each.is_lone or not each.in_box or (each.gives_move([RIGHT]) and not is_b_wrong):
            continue
        history = past[: each.step.index - first + 1]
        old = _fitting(each, _old_readings(each, history), about_b and is_b_wrong)
        if old and each.values_held([RIGHT], old) > each.values_held(fresh):
            proofs += 1
        elif not rivals:
            if was_right_at_first and len(each.free) == 2:
                old += _fitting(each, _readings_from_variables(each), about_b and is_b_wrong)
            proofs += any(_is_exact(each, one) for one in old)
        matches.append(bool(old))
    return bool(matches) and bool(np.mean(matches) >= 0.5) and proofs > len(matches) / 8


def _fitting(evidence: Evidence, readings: Iterator[Reading], with_b: bool) -> list[Reading]:
    fitting = [one for one in readings if evidence.gives_move([RIGHT], [one])]
    return [one for one in fitting if not with_b or evidence.gives_b([RIGHT], [one])]


def _old_readings(evidence: Evidence, past: list[Step]) -> Iterator[Reading]:
    """With the errors as they were lately, as they were when the point last moved, or as a cache starts."""
    errors, now = {}, evidence.step.before
    for t in evidence.step.i, evidence.step.j:
        last_move = [step for step in past[:-1] if t in (step.i, step.j)][-1:]
        states = [step.before for step in past[-8:] + last_move] + [step.after for step in last_move]
        errors[t] = {0.0, -now.y.item(t), now.b - now.y.item(t)}
        errors[t] |= {b - state.v.item(t) for state in states for b in (state.b, now.b)}  # b may be added afterwards
    for i, j, pair in evidence.readings[:: len(evidence.readings) // 2]:
        for E_i, E_j in product(errors[i], errors[j]):
            yield i, j, pair._replace(E_i=E_i, E_j=E_j)


def _readings_from_variables(evidence: Evidence) -> Iterator[Reading]:
    """With any two of the code's own numbers for the errors."""
    values = set(evidence.variables[np.isfinite(evidence.variables)].tolist()[:40])
    for (i, j, pair), E_i, E_j in product(evidence.readings[:1], values, values):
        yield i, j, pair._replace(E_i=E_i, E_j=E_j)


def _is_exact(evidence: Evidence, reading: Reading) -> bool:
    step, (_, j, pair) = evidence.step, reading
    close = 1e-9 + evidence.slack * evidence.is_rounded
    if len(evidence.free) == 2 and not evidence.gives_move([RIGHT]):
        return bool(abs(RIGHT.move(pair)[1] - step.after.alpha[j]) <= close)
    return evidence.has_b and not evidence.gives_b([RIGHT]) and _gives_b(RIGHT, step, reading, step.b_platt, 1e-7)


def explains_b(step: Step, old: float, new: float) -> bool:
    """Does the usual formula, or a known slip in it, lead from the old b to the new one?"""
    recipes = [RIGHT, *(recipe for slip in SLIPS.values() for recipe in slip.recipes if _changes_b(recipe))]
    readings = [(i, j, _pair(step, i, j, old)) for i, j in ((step.i, step.j), (step.j, step.i))]
    return any(_gives_b(recipe, step, reading, new, 1e-6) for recipe, reading in product(recipes, readings))


def _changes_b(recipe: Recipe) -> bool:
    return (recipe.errors, recipe.b1_and_b2, recipe.choose_b) != (RIGHT.errors, RIGHT.b1_and_b2, RIGHT.choose_b)


def _possible_bs(step: Step) -> list[float]:
    """If theirs wasn't seen: one for each way in which the signs of f can fall at the two points."""
    state = step.before
    if step.i == step.j or not math.isnan(state.b_platt):
        return [state.b]
    low, high = sorted(state.v.item(t) - state.y.item(t) for t in (step.i, step.j))  # the b that makes f = 0 there
    return [(low + high) / 2, low - 1, high + 1]


def _pair(step: Step, i: int, j: int, b: float) -> Pair:
    state, K = step.before, step.before.kernel_diagonal
    (alpha_i, y_i, v_i, _), (alpha_j, y_j, v_j, C) = state.point(i), state.point(j)
    K_ij = state.kernel_row(step.j).item(i if j == step.j else j)
    return Pair(alpha_i, alpha_j, y_i, y_j, b - v_i, b - v_j, K.item(i), K.item(j), K_ij, C, b)


def _gives_b(recipe: Recipe, step: Step, reading: Reading, b: float, slack: float) -> bool:
    """An α within round-off of a wall may or may not count as free."""
    i, j, pair = reading
    as_seen = step.after.alpha.item(i), step.after.alpha.item(j)
    on_walls = tuple(next((wall for wall in (0, pair.C) if abs(alpha - wall) < 1e-9), alpha) for alpha in as_seen)
    return any(abs(recipe.new_b(pair, *alphas) - b) <= slack + 1e-9 * abs(b) for alphas in {as_seen, on_walls})
