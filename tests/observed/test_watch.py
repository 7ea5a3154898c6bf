"""It is safe to wrap around anything, and it says what it took for α and b."""

import bdb
import pickle
import runpy
import sys
import tracemalloc

import coverage
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import smoviz
from smoviz.observed import recorder
from smoviz.observed.slips import SLIPS
from tests.reference import sample

X, Y = sample(2, 20)
SOURCE = """\
import numpy as np

def train(X, y, C, kernel=np.dot, after_step=None):
    K = np.array([[kernel(x, z) for z in X] for x in X])
    p, q, moved = np.zeros(len(y)), 0.0, True
    while moved:
        moved = False
        for i in range(len(y)):
            for j in range(i):
                Ei, Ej = (p * y) @ K[i] + q - y[i], (p * y) @ K[j] + q - y[j]
                pi, pj, eta = p[i], p[j], K[i, i] + K[j, j] - 2 * K[i, j]
                if y[i] != y[j]:
                    L, H = max(0, pj - pi), min(C, C + pj - pi)
                else:
                    L, H = max(0, pi + pj - C), min(C, pi + pj)
                new = min(max(pj + y[j] * (Ei - Ej) / eta, L), H)
                if abs(new - pj) < 1e-4:
                    continue
                p[j] = new
                p[i] = pi + y[i] * y[j] * (pj - new)
                di, dj = y[i] * (p[i] - pi), y[j] * (p[j] - pj)
                q1, q2 = q - Ei - di * K[i, i] - dj * K[i, j], q - Ej - di * K[i, j] - dj * K[j, j]
                q = q1 if 0 < p[i] < C else q2 if 0 < p[j] < C else (q1 + q2) / 2
                moved = True
                if after_step:
                    after_step(p, q)
    return p, q
"""


@pytest.fixture
def homework(tmp_path):
    def write(*edits):
        source = SOURCE
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        (tmp_path / "homework.py").write_text(source)
        return runpy.run_path(str(tmp_path / "homework.py"))["train"]

    return write


def watch(**options):
    return smoviz.watch(X, Y, **{"kernel": "linear", "quiet": True} | options)


def kinds(run):
    return [finding.kind for finding in run.findings]


def after(steps, action):
    seen = []
    return lambda *_: seen.append(1) or len(seen) < steps or action()


def test_it_changes_no_result_and_leaves_no_hook(homework):
    train, before = homework(), sys.gettrace()
    with watch() as run:
        alpha, b = train(X, Y, 1)
    assert (sys.gettrace(), sys._getframe().f_trace is None) == (before, before is None)
    assert_array_equal(alpha, train(X, Y, 1)[0])
    assert_array_equal(run.final.alpha, alpha)
    assert (run.final.b, run.findings, run.status) == (b, [], "converged")
    assert run.taken_for == "Took `p` for α, and `q` for b."


def test_the_report_has_the_numbers_the_slip_and_the_line(homework, capsys):
    with watch(quiet=False) as run:
        edit = "min(max(pj + y[j] * (Ei - Ej) / eta, L), H)", "max(pj + y[j] * (Ei - Ej) / eta, L)"
        homework(edit, ("while moved:", "for _ in range(1):"))(X, Y, 1)
    (finding,), report = run.findings, " ".join(capsys.readouterr().out.split())
    step = run[finding.step]
    assert (finding.kind, finding.slip, finding.lines) == ("box", SLIPS["no H"], [19, 20])
    assert all(run.state(k).alpha.max() <= 1 for k in range(finding.step + 1)) and step.after.alpha.max() > 1
    for words in f"is {step.after.alpha.max():.4g}", "above C = 1", "a clip that ignores H", "line 19: p[j] = new":
        assert words in report
    assert pickle.loads(pickle.dumps(run)).report == run.report


def test_two_slips_are_two_findings_and_what_follows_is_folded(homework):
    edits = ("q - Ei - di * K[i, i]", "q - Ei - di * K[i, j]"), ("/ eta, L), H)", "/ eta, 0), C)")
    with watch(seconds=2) as run:
        homework(*edits, ("while moved:", "for _ in range(3):"))(X, Y, 1)
    assert [finding.slip for finding in run.findings] == [SLIPS["box"], SLIPS["K_ij for K_ii"]]
    with watch() as run:
        homework(("/ eta,", "/ (9 * eta),"), ("while moved:", "for _ in range(1):"))(X, Y, 1)
    assert kinds(run) == ["move"] and [each.kind for each in run.findings[0].consequences] == ["early"]


def test_a_run_that_never_moves_is_shown_a_pair_that_could(homework):
    with watch() as run:
        homework(("if abs(new - pj) < 1e-4:", "if eta >= 0:"))(X, Y, 1)
    (finding,) = run.findings
    assert (finding.kind, finding.step, run.shortfall) == ("early", 0, 1)
    assert Y[finding.pair[0]] != Y[finding.pair[1]] and "never moved" in finding.happened


def test_an_error_is_shown_with_its_traceback_and_the_steps_are_kept(homework):
    with watch() as run:
        homework()(X, Y, 1, after_step=after(5, lambda: 1 / 0))
    assert (kinds(run), len(run)) == (["raised"], 5)
    assert "ZeroDivisionError" in run.findings[0].happened and "after_step(p, q)" in run.report


def test_an_interrupt_keeps_the_steps_and_blames_nothing(homework):
    def interrupt():
        raise KeyboardInterrupt

    with watch() as run:
        homework()(X, Y, 1, after_step=after(5, interrupt))
    assert (kinds(run), len(run)) == ([], 5) and "interrupted" in run.report and run.status != "converged"
    with pytest.raises(SystemExit), watch():
        sys.exit()


@pytest.mark.parametrize(
    "loop",
    [
        "while True:\n    pass",
        "while True: pass",
        "while True:\n    try:\n        x = sum(range(999))\n    except:\n        pass",
        "def spin():\n    while True:\n        abs(1)\nspin()",
        "import itertools\nfor _ in itertools.count():\n    pass",
    ],
)
def test_any_endless_loop_is_stopped(loop):
    before = sys.gettrace()
    with watch(seconds=0.2) as run:
        exec(loop, {})
    assert kinds(run) == ["endless"] and sys.gettrace() is before


def test_a_nan_ends_the_run_with_a_finding(homework):
    with watch() as run:
        homework(("p[j] = new", "p[j] = new if i < 9 else np.nan"), ("while moved:", "for _ in [0]:"))(X, Y, 1)
    assert kinds(run) == ["box"] and "NaN" in run.findings[0].happened and np.isfinite(run.final.alpha).all()


def test_with_no_alpha_it_says_what_it_looked_at():
    with watch() as run:
        scores = np.zeros(len(Y))
        scores += X[:, 0]
    assert run.findings == [] and run.status != "converged"
    assert "`scores`" in run.report and 'alpha="' in run.report
    with watch(alpha="lam") as run:
        scores += X[:, 0]
    assert "none is called `lam`" in " ".join(run.report.split())


def test_alpha_changed_only_by_calls_is_not_said_never_to_move(homework):
    edits = (
        ("p[j] = new", "np.put(p, j, new)"),
        ("p[i] = pi + y[i] * y[j] * (pj - new)", "np.put(p, i, pi + y[i] * y[j] * (pj - new))"),
    )
    with watch(alpha="p") as run:
        homework(*edits)(X, Y, 1)
    assert run.findings == [] and "changed by a call" in " ".join(run.report.split())


def test_the_variables_can_be_named_or_noted(homework):
    with watch() as found:
        homework()(X, Y, 1)
    with watch(alpha="p", b="q") as named:
        homework()(X, Y, 1)
    with watch() as noted:
        homework()(X, Y, 1, after_step=noted.note)
    for run in named, noted:
        assert run.findings == [] and [step.b for step in run] == [step.b for step in found]


def test_of_several_trainings_one_is_taken_whole(homework):
    with watch() as run:
        for _ in range(3):
            alpha, _ = homework()(X, Y, 1)
    assert run.findings == []
    assert_array_equal(run.final.alpha, alpha)


def test_of_one_against_the_rest_the_stated_problem_is_judged(homework):
    train = homework()
    with watch() as run:
        alpha, _ = train(X, Y, 1)
        train(X, np.roll(Y, 1), 1)
    assert run.findings == [] and "own X" not in run.report
    assert_array_equal(run.final.alpha, alpha)


@pytest.mark.parametrize("seed", range(40))
def test_on_whole_numbers_no_other_variable_is_blamed_as_b(homework, seed):
    rng = np.random.default_rng(seed)
    points = rng.permutation([(a, b) for a in range(4) for b in range(4)])[: 4 + seed % 8].astype(float)
    labels = np.resize([1.0, -1.0], len(points))
    train = homework(
        ("q = q1 if 0 < p[i] < C else q2 if 0 < p[j] < C else (q1 + q2) / 2", "pass"), (", 0.0,", ", 0.5,")
    )
    with smoviz.watch(points, labels, kernel="linear", quiet=True) as run:
        alpha = train(points, labels, 1)[0]
        alpha[:] = np.round(alpha, 3)
    assert run.findings == [], run.report


def rbf(gamma):
    return lambda x, z: np.exp(-gamma * np.sum((x - z) ** 2))


@pytest.mark.parametrize(
    ("stated", "C", "kernel", "words"),
    [
        ({}, 10, np.dot, "C = 10, not 1"),
        ({}, 0.05, np.dot, "C = 0.05, not 1"),
        ({"kernel": "rbf"}, 1, np.dot, "the linear kernel, not the rbf"),
        ({"kernel": "rbf", "gamma": 1}, 1, rbf(0.3), "γ = 0.3 "),
        ({}, 5, rbf(1 / (2 * 0.7**2)), "σ = 0.7"),
        ({}, 1, lambda x, z: (x @ z + 1) ** 2, "degree = 2"),
    ],
)
def test_right_code_with_other_settings_is_not_blamed(homework, stated, C, kernel, words):
    with watch(**stated) as run:
        homework()(X, Y, C, kernel)
    assert run.findings == [] and words in run.remarks[0]


def test_code_that_shuffles_or_scales_its_points_is_not_blamed(homework):
    order = np.random.default_rng(0).permutation(len(Y))
    for points, labels in (X[order], Y[order]), (3 * X + 1, Y):
        with watch() as run:
            homework()(points, labels, 1)
        assert run.findings == [] and "own X and y" in run.remarks[0]


def test_labels_the_other_way_round_only_change_the_sign_of_b(homework):
    with watch() as run:
        _, b = homework()(X, -Y, 1)
    assert run.findings == [] and run.final.b == -b


@pytest.mark.parametrize("inside", [True, False])
def test_coverage_goes_on_counting_inside_and_after(homework, tmp_path, inside):
    train, counter = homework(), coverage.Coverage(data_file=None, include=[str(tmp_path / "*")], config_file=False)
    with counter.collect():
        with watch() as run:
            train(X, Y, 1, after_step=print if inside else None)
        if not inside:
            train(X, Y, 1, after_step=print)
    assert run.findings == [] and len(run) > 10
    assert 26 in counter.get_data().lines(str(tmp_path / "homework.py"))  # the call of after_step


def test_a_debuggers_breakpoint_is_still_hit(homework, tmp_path):
    class Debugger(bdb.Bdb):
        hits = 0

        def user_line(self, frame):
            self.hits += frame.f_lineno == 19 and frame.f_code.co_name == "train"
            self.set_continue()

    def watched():
        with watch() as run:
            train(X, Y, 1)
        return run

    train, debugger = homework(), Debugger()
    debugger.set_break(str(tmp_path / "homework.py"), 19)
    try:
        run = debugger.runcall(watched)
    finally:
        debugger.clear_all_breaks()
    assert debugger.hits == len(run) > 10 and run.findings == []


def test_a_debugger_that_takes_over_is_reported(homework):
    with watch() as run:
        homework()(X, Y, 1, after_step=after(5, lambda: sys.settrace(None)))
    assert run.findings == [] and "debugger" in run.report


def test_memory_stays_bounded(homework, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_WRITES", 200)
    peaks = []
    for passes in 10, 40:
        train = homework(("while moved:", f"for _ in range({passes}):"), ("/ eta,", "/ (99 * eta),"), ("1e-4", "0"))
        tracemalloc.start()
        with watch() as run:
            train(X, Y, 1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert len(run) <= 100 and "too long to keep" in " ".join(run.report.split())
    assert peaks[1] < 1.2 * peaks[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"seconds": 0}, "seconds"), ({"alpha": np.zeros(20)}, "smoviz.check"), ({"c": 1}, "keyword")],
)
def test_bad_arguments_are_refused_at_the_call(options, cause):
    with pytest.raises(ValueError, match=cause):
        smoviz.watch(X, Y, **options)
