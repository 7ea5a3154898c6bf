import copy
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.svm import SVC

import smoviz
from smoviz.core.solver import second_order
from smoviz.data.points import as_points
from smoviz.runs import Settings
from smoviz.runs import trace as trace_module
from smoviz.runs.curves import curves_of
from tests.reference import sample, solve_quietly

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


@pytest.mark.parametrize("again", [copy.deepcopy, lambda subject: pickle.loads(pickle.dumps(subject))])
def test_a_run_a_replay_and_a_model_can_be_copied(again):
    for trace in smoviz.solve(*DATA, rule="platt", shrinking=True), smoviz.replay(SVC().fit(*DATA), *DATA):
        assert_array_equal(again(trace)[7].after.alpha, trace[7].after.alpha)
        assert repr(again(trace)) == repr(trace)
    X, y = smoviz.datasets.blobs()
    model = smoviz.multiclass(X, y)
    assert_array_equal(again(model).decisions(X), model.decisions(X))


@pytest.mark.parametrize("rule", ["second_order", "platt", "random"])
def test_a_copy_of_an_unfinished_run_ends_as_the_run_does(rule):
    trace = smoviz.solve(*DATA, rule=rule).branch(10)
    twin = pickle.loads(pickle.dumps(trace))
    assert_array_equal(twin.extend().final.alpha, trace.extend().final.alpha)


def test_with_shrinking_a_rule_sees_the_whole_problems_w_and_dual():
    seen = []

    def rule(state):
        seen.append((state.steps_taken, len(state.rows), *state.w, state.objective))
        return state.floors.argmax(), state.ceilings.argmin()

    trace = smoviz.solve(*sample(1, n=60), kernel="linear", C=100, rule=rule, shrinking=True)
    assert min(count for _, count, *_ in seen) < 60
    for k, _, *values in seen[::25]:
        assert_allclose(values, [*trace.state(k).w, trace.state(k).objective], atol=1e-8)


@pytest.mark.parametrize(("kernel", "name"), [("rbf", "degree"), ("rbf", "coef0"), ("linear", "gamma")])
def test_a_keyword_that_the_kernel_ignores_is_pointed_out(kernel, name):
    with pytest.warns(UserWarning, match=f"{name} has no effect with the {kernel} kernel"):
        smoviz.solve(*DATA, kernel=kernel, **{name: 2})


@pytest.mark.parametrize("seed", range(4))
def test_with_huge_features_a_converged_runs_margins_are_its_decision_functions(seed):
    X, y = smoviz.datasets.separable(30, random_state=seed)
    for points in X * 1e8, X + 1e8:
        trace = solve_quietly(points, y, kernel="linear", max_iter=2000)
        assert trace.status == "converged"
        assert_allclose(y * trace.decision_function(points), trace.final.margins, atol=1e-3)
