import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

import smoviz
from tests.reference import gram, sample, truth

X, Y = sample(0)
K = gram(X, "rbf")


def steps_with_truth(rule, C=2):
    for step in smoviz.solve(X, Y, C=C, gamma=0.8, rule=rule):
        yield step, truth(step.before.alpha, K, Y, C)


def platt_violators(step, true):
    yE = Y * (step.before.b_platt - true.v)
    return ((yE < -5e-4) & (step.before.alpha < 2)) | ((yE > 5e-4) & (step.before.alpha > 0))


def partners(true, i):
    return (true.up[i] & true.low & (true.v[i] - true.v >= 5e-4)) | (
        true.low[i] & true.up & (true.v - true.v[i] >= 5e-4)
    )


def test_second_order_takes_gmax_and_the_lowest_obj_diff():
    for step, true in steps_with_truth("second_order"):
        others = true.low & (true.v < true.Gmax - 1e-12)
        scores = -((true.Gmax - true.v[others]) ** 2) / (2 - 2 * K[step.i, others])
        assert_allclose([true.v[step.i], step.obj_diff], [true.Gmax, scores.min()], atol=1e-10)


def test_max_violating_takes_both_extremes_and_ties_go_to_the_last_row():
    for step, true in steps_with_truth("max_violating"):
        assert_allclose(true.v[[step.i, step.j]], [true.Gmax, -true.Gmax2], atol=1e-12)
    first = next(smoviz.steps(X, Y, rule="max_violating"))
    assert (first.i, first.j) == (np.flatnonzero(Y > 0)[-1], np.flatnonzero(Y < 0)[-1])


def test_platt_alternates_its_loops_and_falls_back_in_order():
    seen = []
    for step, true in steps_with_truth("platt"):
        free, movable, note = true.up & true.low, partners(true, step.i), step.note
        assert platt_violators(step, true)[step.i] and movable[step.j]
        assert note.found_i == "all" or free[step.i]
        if note.found_j == "":
            assert_allclose(abs(true.v[step.j] - true.v[step.i]), np.abs(true.v[free] - true.v[step.i]).max())
        assert free[step.j] == (note.found_j != "any") == (movable & free).any()
        seen.append((note.found_i, step.i))
    passes = [(loop, [i for _, i in group]) for loop, group in itertools.groupby(seen, key=lambda each: each[0])]
    assert [loop for loop, _ in passes[:3]] == ["all", "free", "all"]
    assert passes[0][1] == sorted(passes[0][1])


def test_first_violator_takes_the_first_that_has_a_partner():
    for step, true in steps_with_truth("first_violator"):
        violators = np.flatnonzero(platt_violators(step, true))
        assert step.i == next(i for i in violators if partners(true, i).any()) == violators[step.note.passed_over]


def test_chance_follows_the_seed():
    first, again, other = ([s.j for s in smoviz.steps(X, Y, rule="random", random_state=seed)] for seed in (1, 1, 2))
    assert first == again != other


def test_platts_threshold_is_wrong_at_keerthis_optimum():
    trace = smoviz.solve([[-1, 0], [0, 1], [0, 2]], [-1, 1, 1], kernel="linear", C=0.25, rule=lambda _: (0, 1))
    final = trace.final
    assert (len(trace), final.b_platt, final.Gmax, -final.Gmax2, final.b) == (1, 0, 0.5, 0.75, 0.625)


def test_a_factory_makes_a_fresh_rule_for_each_run_and_its_notes_are_kept():
    @smoviz.rule_factory
    def counting(rng):
        calls = itertools.count()
        return lambda state: (state.floors.argmax(), state.ceilings.argmin(), f"call {next(calls)}")

    for _ in range(2):
        trace = smoviz.solve(X, Y, rule=counting)
        assert [trace[k].note.text for k in (7, 0, 7)] == ["call 7", "call 0", "call 7"]


@pytest.mark.parametrize(
    ("pick", "reason"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError.*line \\d+ of rule"),
        (lambda: None, "found no pair"),
        (lambda: 7, "returned 7"),
        (lambda: "ab", "returned 'ab'"),
        (lambda: (1.0, 2.0), "whole numbers"),
        (lambda: (True, False), "whole numbers"),
        (lambda: (-1, 2), "from 0 to 49"),
        (lambda: (0, 50), "from 0 to 49"),
        (lambda: (0, 1, 2), "note"),
        (lambda: (4, 4), "i = 4, j = 4 can't move: it is one point twice"),
        (lambda: np.flatnonzero(Y > 0)[[0, 0]], "can't move"),
    ],
)
def test_a_faulty_rule_ends_the_run_with_the_step_and_the_reason(pick, reason):
    def rule(state):
        return pick() if state.steps_taken == 3 else (state.floors.argmax(), state.ceilings.argmin())

    with pytest.warns(smoviz.ConvergenceWarning, match=f"At step 3.*{reason}"):
        trace = smoviz.solve(X, Y, rule=rule)
    assert (len(trace), trace.status) == (3, "stalled")


def test_a_pair_that_cannot_move_is_explained():
    X, y = smoviz.datasets.five_points()
    pairs = iter([(4, 0), (3, 1), (1, 3)])
    with pytest.warns(smoviz.ConvergenceWarning, match="1 needs b ≥ −4 and 3 needs b ≤ −3.5.*α of 3.*rise above C"):
        smoviz.solve(X, y, kernel="linear", rule=lambda _: next(pairs))


def test_shrinking_hides_only_points_at_a_bound_and_accounts_for_each():
    trace, active = smoviz.solve(*sample(1, n=60), kernel="linear", C=100, shrinking=True), 60
    for step in trace:
        note = step.note
        active += note.returned - note.shrunk
        assert active == (60 if note.active is None else len(note.active))
        if note.active is not None:
            assert {step.i, step.j, *np.flatnonzero(step.before.free)} <= set(note.active)
    assert any(record.note.shrunk for record in trace.records) and any(record.note.returned for record in trace.records)
