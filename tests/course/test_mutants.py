"""Every exercise's check, tried on every program that is one slip away from the folded solution.

Whether a mutant is really wrong, and whether it really makes the mistake that its hint names, is decided by what it
does on the random arguments of inputs.py.
"""

import ast
import copy
import re
from dataclasses import replace
from importlib import import_module
from types import FunctionType

import numpy as np
import pytest

import smoviz
from smoviz.course import bug_hunt
from smoviz.course.checking import FunctionExercise, NumberExercise

from .inputs import inputs_for
from .lessons import LESSONS, exercises, read, run
from .mutants import mutants

# In a notebook a warning doesn't stop a function, so here it mustn't be what gets a mutant rejected.
pytestmark = pytest.mark.filterwarnings("ignore")

# Words with which a hint vouches for some of the values returned, and the positions of those values.
VOUCHES = {"L and H are right": [0, 1], "α is right": [0], "α and b are right": [0, 1]}


def exercises_checked_by(kind):
    found = []
    for name in LESSONS:
        (module,) = re.findall(r"import (\w+) as lesson", read(name).cells[1].source)
        for exercise in exercises(name).values():
            check_name = re.match(r"lesson\.(\w+)", exercise.check)[1]
            check = getattr(import_module(f"smoviz.course.{module}"), check_name)
            if isinstance(check, kind):
                found.append(pytest.param(exercise, check, id=f"{name[:2]}-{check_name}"))
    return found


def function_from(source):
    """A `while` raises after 100 turns, since a mutant may loop for ever."""
    limited = r"    turns = iter(range(1, 100))\n    while next(turns) and (\1):"
    names = {"np": np}
    exec(re.sub(r"    while (.+):", limited, source), names)
    return names[ast.parse(source).body[0].name]


def alike(first, second, check, name, parts=None):
    """Do the two functions return the same on the random arguments? `parts` picks some of the values returned."""
    for arguments in inputs_for(name):
        try:
            results = [function(*copy.deepcopy(arguments)) for function in (first, second)]
            pairs = [results] if len(check.returns) == 1 else list(zip(*results, strict=True))
            for part in parts or range(len(pairs)):
                ours, theirs = (check.judged_by(np.asarray(value, float)) for value in pairs[part])
                if ours.shape != theirs.shape or not np.isclose(ours, theirs, equal_nan=True).all():
                    return False
        except Exception:
            return False
    return True


def faults(exercise, check):
    """What the check gets wrong about each mutant."""
    cases = list(check.cases())
    check = replace(check, cases=lambda: cases)
    solution = function_from(exercise.solution)
    name = solution.__name__
    sources = set(mutants(exercise.solution))
    if check.planted:  # in a bug hunt, a student starts from the faulty function
        sources |= set(mutants(exercise.blank))
    assert len(sources) > 20

    for source in sorted(sources):
        mutant = function_from(source)
        verdict = check(mutant)
        if bool(verdict) != alike(mutant, solution, check, name):
            yield "accepted" if verdict else "rejected", source
        for hint, mistake in {**check.mistakes, "The slip is still there": check.planted}.items():
            if verdict.words.startswith(hint) and not alike(mutant, mistake, check, name):
                yield hint, source
        for words, parts in VOUCHES.items():
            if words in verdict.words and not alike(mutant, solution, check, name, parts):
                yield words, source


@pytest.mark.parametrize(("exercise", "check"), exercises_checked_by(FunctionExercise))
def test_a_function_passes_only_if_it_is_right_and_its_hint_is_true(exercise, check):
    assert list(faults(exercise, check)) == []


@pytest.mark.parametrize(("exercise", "check"), exercises_checked_by(NumberExercise))
def test_numbers_pass_only_if_they_are_the_solutions(exercise, check):
    right = run(exercise.solution, {}).names
    for source in mutants(exercise.solution):
        names = run(source, dict.fromkeys(check.blanks, ...)).names
        verdict = check(*(names[blank] for blank in check.blanks))
        wrong = [blank for blank in check.blanks if names[blank] != right[blank]]
        assert bool(verdict) == (not wrong), source
        if verdict.status == "wrong":
            assert verdict.words.startswith(f"`{wrong[0]}` is not"), source


@pytest.mark.parametrize(("exercise", "check"), exercises_checked_by(FunctionType))
def test_a_rule_passes_only_if_it_solves_other_problems_and_its_hint_is_true(exercise, check):
    X, y = smoviz.datasets.xor(30)
    states = [step.before for step in smoviz.solve(X, y, C=2)]
    for source in mutants(exercise.solution):
        rule = function_from(source)
        verdict = check(rule)
        if verdict:
            assert smoviz.solve(X, y, C=2, rule=rule).status == "converged", source
        for hint, mistake in bug_hunt.RULE_MISTAKES.items():
            if verdict.words.startswith(hint):
                assert all(set(rule(state)) == set(mistake(state)) for state in states), source
