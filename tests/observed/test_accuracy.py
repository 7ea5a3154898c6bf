"""How often `watch` is right about homework in seven styles.

`python -m tests.observed.test_accuracy [STYLE...]` prints the figures and each miss. To look into one, give the Case
that it prints to `watched`; the Case's `.source` is the code.
"""

import sys
import time
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest

import smoviz
from smoviz.observed.slips import SLIPS

from .homework import STYLES
from .planted import Case, faults_of, shortest_wrong_run

RIGHT_SEEDS = range(30)
RUNS_OF_EACH_SLIP = 2
KEYS = {slip.name: key for key, slip in SLIPS.items()}


def watched(case):
    return case.run(lambda: smoviz.watch(*case.data, **case.settings, seconds=20, quiet=True))


def complaints_about_right_code(style):
    for seed in RIGHT_SEEDS:
        case = Case(style, seed)
        run, (alpha, b) = watched(case)
        end = run.state(len(run))
        if run.findings:
            yield f"{case}: accused of {run.findings}"
        elif not np.allclose(end.alpha, alpha, rtol=0, atol=1e-12):
            yield f"{case}: the recorded α isn't the returned one; took {run.taken_for}"
        elif not abs(end.b - b) < 1e-12:
            yield f"{case}: recorded b = {end.b}, but it returned {b}; took {run.taken_for}"


@cache
def wrong_runs(style):
    """Each slip gets seeds of its own, with both kernels. Those on which it has no effect are left out."""
    runs = []
    for number, label in enumerate(STYLES[style].PLANTED):
        tried = (shortest_wrong_run(Case(style, 100 + 3 * number + k, label)) for k in range(RUNS_OF_EACH_SLIP))
        runs += [(case, faults) for case, faults in tried if faults]
    return runs


class Outcome(NamedTuple):
    case: Case
    located: bool
    named: bool
    story: str


def is_at(finding, fault, run):
    if fault.kind == "start":
        return finding.kind == "start"
    if fault.kind == "final b":
        return finding.kind == "b" and finding.step >= len(run) - 1
    if (fault.kind == "early") != (finding.kind in ("early", "endless")) or finding.kind in ("start", "raised"):
        return False
    return np.allclose(run.state(finding.step).alpha, fault.before, rtol=0, atol=1e-9)


def outcome(case, faults):
    run, _ = watched(case)
    clear = faults[-1]
    steps = [k for k in range(len(run) + 1) if np.allclose(run.state(k).alpha, clear.before, rtol=0, atol=1e-9)]
    truth = f"{clear.kind} at step {steps[0] if steps else '(not recorded)'}"
    truth += " (α never moves)" if clear.kind == "early" and not clear.before.any() else f" by {clear.size:.2g}"
    if not run.findings:
        return Outcome(case, False, False, f"{case}: {truth}, but no finding")
    first = run.findings[0]
    keys = [KEYS[slip.name] for slip in first.slips]
    located = any(is_at(first, fault, run) for fault in faults)
    named = bool(case.keys & set(keys)) if case.keys else not keys
    return Outcome(case, located, named, f"{case}: {truth}; found {first.kind} at step {first.step}, named {keys}")


def scores(outcomes):
    """The shares that are located, and that are named, of those that have a name."""
    return np.mean([o.located for o in outcomes]), np.mean([o.named for o in outcomes if o.case.keys])


def misses(outcomes):
    return [f"{'NAME' if o.located else 'STEP'} {o.story}" for o in outcomes if not (o.located and o.named)]


@pytest.mark.parametrize("style", STYLES)
def test_the_right_homework_is_right(style):
    """Each step by the oracle, and the end by scikit-learn."""
    assert [seed for seed in RIGHT_SEEDS if faults_of(Case(style, seed))[0]] == []


@pytest.mark.parametrize("style", STYLES)
def test_at_least_15_slips_take_effect(style):
    cases = [case for case, _ in wrong_runs(style)]
    assert len({case.label for case in cases if case.keys}) >= 15
    assert set().union(*(case.keys for case in cases)) <= set(SLIPS)


@pytest.mark.parametrize("style", STYLES)
def test_right_code_is_recorded_and_never_accused(style):
    assert list(complaints_about_right_code(style)) == []


@pytest.mark.parametrize("style", STYLES)
def test_planted_slips_are_located_and_named(style):
    outcomes = [outcome(*run) for run in wrong_runs(style)]
    located, named = scores(outcomes)
    assert located >= 0.95 and named >= 0.8, "\n".join(misses(outcomes))


def main(styles):
    for style in styles:
        began = time.perf_counter()
        complaints = list(complaints_about_right_code(style))
        outcomes = [outcome(*run) for run in wrong_runs(style)]
        located, named = scores(outcomes)
        print(
            f"{style}: {len(complaints)} complaints in {len(RIGHT_SEEDS)} right runs; of {len(outcomes)} wrong runs, "
            f"{located:.0%} located and {named:.0%} named ({time.perf_counter() - began:.1f} s)"
        )
        for line in complaints + misses(outcomes):
            print("   ", line)


if __name__ == "__main__":
    main(sys.argv[1:] or STYLES)
