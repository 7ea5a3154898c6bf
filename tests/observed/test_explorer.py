"""The explorer on someone else's run: where it opens, what it says, and what it offers."""

import csv
import gzip
import json
import re
from base64 import b64decode
from html import unescape

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

import smoviz
from smoviz.player.view import FrameKey
from smoviz.runs.curves import curves_of

from .wrong_runs import SLIPS, WRITES_ALPHA, WRITES_B, X, watched, y

WRONG = [kind for kind in SLIPS if kind != "none"]
K = X @ X.T


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    return {kind: watched(tmp_path_factory.mktemp(kind), kind) for kind in SLIPS}


def dual(alpha):
    return alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2


def words_at(explorer, k):
    return " ".join(explorer.player.view.draw(FrameKey(k)).sentences)


def marked(html, kind):
    return [int(number) for number in re.findall(rf'smoviz-{kind}"><i>(\d+)', html)]


def scene_of(page):
    packed = re.search(r'application/gzip">([^<]+)<', page.read_text("utf-8"))[1]
    return json.loads(gzip.decompress(b64decode(packed)))


# ---- What it shows


@pytest.mark.parametrize("kind", WRONG)
def test_it_opens_at_the_first_finding_and_tells_it(runs, kind):
    explorer, first = smoviz.explore(runs[kind]), runs[kind].findings[0]
    assert first.kind == kind and explorer.step == first.step
    words = words_at(explorer, explorer.step)
    assert all(sentence in words for sentence in [first.title, *first.sentences])
    assert set(explorer.player.view.landmarks) == {each.step for each in runs[kind].all_findings}


def test_right_code_opens_at_the_start_and_is_never_set_against_another_step(runs):
    run = runs["none"]
    explorer = smoviz.explore(run)
    assert explorer.step == 0 and not explorer.player.view.landmarks
    for k in range(len(run)):
        assert "right step" not in words_at(explorer, k)
        assert not explorer.player.view.dashboard.margin.draws("right")
    assert "No mistake was found" in words_at(explorer, len(run))


def test_a_step_is_told_with_its_own_numbers():
    first, lone, many = np.zeros((3, len(y)))
    first[:2] = lone[:2] = many[:2] = 0.25
    lone[2] = 0.5
    many[3:6] = 0.125
    explorer = smoviz.explore(smoviz.check(X, y, [first, lone, many], [0.5, 0.5, 2.0], kernel="linear"))
    explorer.run.findings = []  # which would tell these steps in their own words
    assert "α of 0 from 0 to 0.25, and α of 1 from 0 to 0.25" in words_at(explorer, 0)
    assert f"W falls by {-dual(first):.4g}" in words_at(explorer, 0)
    assert "α of 2 alone, from 0 to 0.5" in words_at(explorer, 1) and "b stays 0.5" in words_at(explorer, 1)
    assert "4 multipliers at once (2, 3, 4, 5)" in words_at(explorer, 2)
    assert explorer.player.view.position.pair == ()


def test_an_early_stop_rings_the_pair_that_could_gain(runs):
    run = runs["early"]
    rings = smoviz.plots.margin(run).pair.rings
    assert_allclose(rings.get_xydata(), X[list(run.findings[0].pair)])


def test_the_source_marks_the_lines_and_stays_text(runs):
    explorer = smoviz.explore(runs["box"])
    html = explorer.player.view.show(FrameKey(explorer.step)).source
    assert marked(html, "blamed") == WRITES_ALPHA and marked(html, "writes") == WRITES_B
    assert "<b>not bold" not in html and '<b>not bold</b> & "quoted"' in unescape(html)
    before = explorer.player.view.show(FrameKey(0)).source
    assert marked(before, "blamed") == [] and marked(before, "writes") == WRITES_ALPHA + WRITES_B


def test_a_run_without_its_source_has_no_source_pane(tmp_path):
    run = watched(tmp_path, "b")
    run.sources = {}
    explorer = smoviz.explore(run)
    assert not explorer.player.view.opens_source and "See lines 23 and 25" in words_at(explorer, explorer.step)
    assert "See line 25 of homework.py" in run._repr_html_()


@pytest.mark.parametrize("keywords", [{"C": 2}, {"slow_motion": True}, {"ask_first": True}, {"mode": "draw"}, {"y": y}])
def test_keywords_that_cannot_apply_are_refused_by_name(runs, keywords):
    with pytest.raises(ValueError, match=f"^{next(iter(keywords))} doesn't apply"):
        smoviz.explore(runs["box"], **keywords)


def test_keywords_of_the_view_are_taken(runs):
    explorer = smoviz.explore(runs["box"], step=-1, panels=["margin", "table"], window=((-9, 9), (-9, 9)))
    dashboard = explorer.player.view.dashboard
    assert explorer.step == len(runs["box"]) and dashboard.names == ("margin", "table")
    assert dashboard.margin.ax.get_xlim()[1] >= 9


# ---- Carrying on, and racing


def test_it_carries_on_from_their_alpha_and_goes_back(runs):
    run, k = runs["move"], 5
    explorer = smoviz.explore(run, step=k)
    explorer._controls.carry_on.click()
    ours = explorer.trace
    assert_allclose(ours.state(0).alpha, run.state(k).alpha, atol=1e-12)
    assert ours.final.objective == pytest.approx(smoviz.solve(X, y, kernel="linear").final.objective, rel=1e-4)
    assert_allclose(curves_of(ours).dual, [dual(ours.state(t).alpha) for t in range(len(ours) + 1)])
    explorer.step = 2
    explorer._controls.rule.value = "max_violating"
    assert explorer.trace.rule.name == "max_violating"
    assert_allclose(explorer.trace.state(0).alpha, ours.state(0).alpha)
    explorer._controls.back.click()
    assert explorer.trace is run and explorer.step == k


def test_it_will_not_carry_on_from_outside_the_box(runs):
    explorer = smoviz.explore(runs["box"])
    explorer.step += 1
    explorer._controls.carry_on.click()
    assert explorer.trace is runs["box"] and "breaks a constraint" in explorer._message.value


def test_a_branch_plays_in_the_ordinary_explorer(runs):
    explorer = smoviz.explore(runs["early"].branch(len(runs["early"])))
    assert explorer.trace.status == "converged"
    assert_allclose(explorer.trace.state(0).alpha, runs["early"].final.alpha, atol=1e-12)


def test_their_run_is_one_of_the_racers_and_wrong_code_does_not_win(runs):
    run = runs["start"]
    race = smoviz.compare(run, rules=["random"])
    assert race.names == ["your code", "random"] and race.traces[0] is run
    assert len(run) < len(race.traces[1]) and "random wins" in words_at(race, 0)
    assert race.to_frame()["status"].tolist() == ["1 mistake", "converged"]


def test_a_race_needs_steps_and_takes_no_settings(runs):
    with pytest.raises(ValueError, match="no steps"):
        smoviz.compare(smoviz.check(X, y, runs["none"].final.alpha, kernel="linear"))
    with pytest.raises(ValueError, match="its own labels and settings"):
        smoviz.compare(runs["none"], C=3)


# ---- Handing it in


def test_a_thinned_page_opens_at_the_finding_and_keeps_its_consequences(runs, tmp_path):
    run = runs["balance"]
    scene = scene_of(run.save(tmp_path / "page.html", frames=6))
    assert len(scene["positions"]) == 6 and {each.step for each in run.all_findings} <= set(scene["positions"])
    assert scene["opensSource"] and any("homework.py" in part for part in scene["shared"] if isinstance(part, str))
    assert scene_of(runs["early"].save(tmp_path / "early.html", frames=3))["opening"] == len(runs["early"])


def test_pictures_show_the_first_finding(runs, tmp_path):
    run = runs["box"]
    unasked, asked = run.save(tmp_path / "a.png", scale=1), run.save(tmp_path / "b.png", scale=1, step=1)
    assert run.findings[0].step == 1 and unasked.read_bytes() == asked.read_bytes()
    assert run.save(tmp_path / "run.pdf").read_bytes().startswith(b"%PDF")
    with Image.open(run.save(tmp_path / "run.gif", frames=4)) as gif:
        gif.seek(1)
        assert gif.info["duration"] == 3000  # time to read it
    with pytest.raises(ValueError, match="slow_motion"):
        run.save(tmp_path / "slow.html", slow_motion=True)


@pytest.mark.parametrize("kind", ["box", "balance", "move"])
def test_the_table_has_their_numbers(runs, kind, tmp_path):
    run = runs[kind]
    frame = run.to_frame()
    duals = [dual(run.state(k).alpha) for k in range(len(run) + 1)]
    assert_allclose(frame["gain"], np.diff(duals), atol=1e-6)
    assert_allclose(frame["b_platt"], [entry.b for entry in run.log.entries])
    assert frame["eta"].isna().tolist() == [len(entry.rows) != 2 for entry in run.log.entries]
    assert not frame["clipped"][run.findings[0].step] or kind != "box"
    with run.save(tmp_path / "run.csv").open(encoding="utf-8-sig") as file:
        assert_allclose([float(row["gain"]) for row in csv.DictReader(file)], frame["gain"])


def test_the_report_has_the_evidence_with_consequences_folded(runs):
    run = runs["move"]
    html, first = run._repr_html_(), run.findings[0]
    assert first.happened in unescape(html) and "<code>a</code>" in html
    assert "<b>not bold" not in html and "a[j] = new" in html
    assert first.consequences[0].title in unescape(html.split("<details")[1])
    assert "Traceback (most recent call last)" in runs["raised"]._repr_html_()
