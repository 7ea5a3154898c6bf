import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import smoviz
from smoviz.core.solver import second_order
from smoviz.data.points import as_points
from smoviz.runs import Settings
from smoviz.runs import trace as trace_module
from smoviz.runs.curves import curves_of
from tests.reference import sample

DATA = sample(0, n=80)


def unstarted(**options):
    return smoviz.Trace.start(as_points(*DATA), Settings(C=10, **options))


def test_any_step_in_any_order_is_the_generators_to_the_bit():
    live, trace = list(smoviz.steps(*DATA, C=10, rule="platt")), smoviz.solve(*DATA, C=10, rule="platt")
    assert len(trace) == len(live) > 3 * trace_module.checkpoint_spacing(trace.problem)
    for k in np.random.default_rng(0).integers(-len(live), len(live), 150):
        assert (trace[k].i, trace[k].j, trace[k].delta) == (live[k].i, live[k].j, live[k].delta)
        assert (trace[k].b, trace[k].b_platt) == (live[k].b, live[k].b_platt)
        assert_array_equal(trace[k].after.G, live[k].after.G)
    assert [step.index for step in trace[5:0:-2]] == [5, 3, 1]
    with pytest.raises(IndexError, match=f"{len(trace)} steps"):
        trace[len(trace)]


def test_rewinding_takes_no_more_steps_than_lie_between_checkpoints(monkeypatch):
    trace, calls, take_step = smoviz.solve(*DATA, C=10, rule="platt"), [], trace_module.take_step
    monkeypatch.setattr(trace_module, "take_step", lambda *step: calls.append(1) or take_step(*step))
    assert trace[299].index == 299 and len(calls) == 100


@pytest.mark.parametrize("options", [{"rule": "random"}, {"shrinking": True}])
def test_slices_add_up_to_the_whole_run(options):
    sliced, whole = unstarted(**options), unstarted(**options).extend()
    assert len(sliced.extend(steps=7)) == 7 and sliced.status == "running"
    while sliced.status == "running":
        sliced.extend(seconds=0)
    assert [record[:2] for record in sliced.records] == [record[:2] for record in whole.records]
    assert sliced.rows_computed == whole.rows_computed


def test_an_interrupted_run_can_go_on():
    interrupts = [KeyboardInterrupt]

    def rule(state):
        if state.steps_taken == 20 and interrupts:
            raise interrupts.pop()
        return second_order(state)

    trace = unstarted(rule=rule)
    with pytest.raises(KeyboardInterrupt):
        trace.extend()
    assert (len(trace), trace.status) == (20, "running")
    assert_array_equal(trace.extend().final.alpha, unstarted().extend().final.alpha)


def test_a_branch_shares_the_past_and_leaves_its_parent_alone():
    parent = smoviz.solve(*DATA, C=10, rule="platt")
    late = parent[250].after.alpha
    branch = parent.branch(120, rule="second_order").extend()
    assert branch.records[:120] == parent.records[:120] and branch[120].note.rule.name == "second_order"
    assert branch.final.objective == pytest.approx(parent.final.objective, rel=1e-5)
    assert_array_equal(parent[250].after.alpha, late)


def test_curves_and_landmarks_are_the_states_own():
    trace = smoviz.solve(*DATA, C=10)
    curves, states = curves_of(trace), [trace.state(k) for k in range(len(trace) + 1)]
    assert_allclose(curves.dual, [state.objective for state in states], atol=1e-9)
    assert_array_equal(curves.gap, [state.gap for state in states])
    assert_array_equal(curves.primal, [states[k].primal for k in curves.primal_at])

    def where(words):
        return next(k for k, what in curves.landmarks.items() if words in what)

    crossings = [np.sum((step.before.margins > 0) != (step.after.margins > 0)) for step in trace]
    assert where("first clip") == [step.clipped for step in trace].index(True)
    assert where("leaves") == [bool(set(s.before.support) - set(s.after.support)) for s in trace].index(True)
    assert where("largest jump") == 1 + np.argmax(crossings[1:])
