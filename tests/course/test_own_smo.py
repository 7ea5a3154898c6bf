"""Lesson 9: its checks, and what its prose says about the three wrong programs."""

import re

import numpy as np
import pytest

import smoviz

from .lessons import cell_with, exercises, lesson, run

WRITTEN, FIRST, SECOND, THIRD = exercises(lesson(9)).values()


def names_after(source):
    return run(source, dict(cell_with(9, "def violates_kkt").names)).names


def verdict_on(exercise, right, instead):
    assert right in exercise.solution
    return run(exercise.check, names_after(exercise.solution.replace(right, instead))).value


def watched(exercise):
    """The run of the program as it is handed out, on the notebook's points."""
    names = names_after(exercise.blank)
    X, y, smo = names["X"], names["y"], names[re.match(r"def (\w+)", exercise.blank)[1]]
    with smoviz.watch(X, y, C=1, kernel="linear", quiet=True) as observed:
        smo(X, y, 1)
    return observed


@pytest.mark.parametrize(
    ("right", "instead", "words"),
    [
        ("K[i] + b - y[i]", "K[i] + b", "α never moved"),
        ("K[j] + b - y[j]", "K[j] - y[j]", "b is not what a free point needs"),
        ("y[i] * E_i < -tol", "y[i] * E_i > tol", "stops short"),
        ("max(0, alpha[j] - alpha[i])", "0", "outside the box"),
        ("min(C, C + alpha[j] - alpha[i])", "C", "outside the box"),
        ("max(0, alpha[i] + alpha[j] - C)", "0", "outside the box"),
        ("min(C, alpha[i] + alpha[j])", "C", "outside the box"),
        ("- 2 * K[i, j]", "- K[i, j]", "taken off only once"),
        ("y[j] * (E_i - E_j)", "(E_i - E_j)", "misses the best place"),
        ("min(max(unclipped, L), H)", "unclipped", "outside the box"),
        ("y[i] * y[j] * (old_j - new_j)", "old_j - new_j", "factor yᵢyⱼ"),
        ("d_i * K[i, i]", "d_i * K[i, j]", "b is not what a free point needs"),
        ("d_j * K[j, j]", "d_j * K[i, j]", "b is not what a free point needs"),
        ("b = b1\n", "b = b2\n", "b is not what a free point needs"),
        ("b = b2\n", "b = b1\n", "b is not what a free point needs"),
        ("K[j, j] - 2", "K[j, k] - 2", "NameError"),
        ("    quiet_sweeps = 0\n    while", "    quiet_sweeps, C = 0, 1\n    while", "The numbers fit C = 1"),
        ("return alpha, b", "return alpha", "must end with `return alpha, b`"),
        ("return alpha, b", "return alpha / 2, b", "in what it returns"),
    ],
)
def test_a_slip_in_the_skeleton_is_rejected_with_its_finding(right, instead, words):
    verdict = verdict_on(WRITTEN, right, instead)
    assert verdict.status == "wrong"
    assert words in verdict.words


@pytest.mark.parametrize(
    ("right", "instead"),
    [
        ("min(max(unclipped, L), H)", "np.clip(unclipped, L, H)"),
        ("(alpha * y) @ K[i]", "sum(alpha[s] * y[s] * K[s, i] for s in range(n))"),
        *[("default_rng(0)", f"default_rng({seed})") for seed in range(1, 6)],
    ],
)
def test_another_way_to_be_right_is_accepted(right, instead):
    verdict = verdict_on(WRITTEN, right, instead)
    assert verdict, verdict


def test_one_blank_left_is_still_waiting():
    assert verdict_on(WRITTEN, "(b1 + b2) / 2", "...").status == "waiting"


def test_the_first_breaks_the_balance_at_once_and_scores_as_well_as_the_optimum():
    first = watched(FIRST).findings[0]
    assert (first.kind, first.step) == ("balance", 0)
    scores = cell_with(9, "On the right side")
    wrong = run(scores.source, names_after(FIRST.blank))
    assert re.findall(r"\d+", wrong.printed) == re.findall(r"\d+", scores.printed) == ["27", "27"]


def test_the_second_takes_a_few_right_steps_and_then_goes_by_stale_errors():
    first = watched(SECOND).findings[0]
    assert (first.kind, first.slip.name) == ("move", "a stale cache of errors")
    assert 2 < first.step < 10


def test_the_third_takes_only_right_steps_and_stops_with_a_floor_above_a_ceiling():
    observed = watched(THIRD)
    assert [finding.kind for finding in observed.findings] == ["early"]
    end = observed.final
    assert np.max(end.v[end.up]) > np.min(end.v[end.low]) + 0.1
