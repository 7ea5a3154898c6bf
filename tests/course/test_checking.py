"""What the checks and predictions do with unfinished, broken and odd answers."""

import numpy as np
import pytest

from smoviz.course import bug_hunt, dual, margin
from smoviz.course.checking import Verdict


def test_a_function_that_raises_is_shown_its_line_and_its_input():
    def slack(f, y):
        return f[10]

    verdict = dual.check_slack(slack)
    assert verdict.status == "wrong"
    assert "IndexError" in verdict.words
    assert "`return f[10]`" in verdict.words
    assert "f = [-2, 0.5, 0.25, 1]" in verdict.words


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda w, b, X, y: None, "`return`"),
        (lambda w, b, X, y: w, "Return 2 values: `w`, `b`"),
        (lambda w, b, X, y: ("w", "b"), "yours gives 'w'"),
        (lambda w, b, X, y: ([1, [2]], {}), "For w yours gives [1, [2]]"),
        (lambda w, b, X, y: (w / 0, b), "[inf, inf]"),
        (lambda w, b, X, y: (w / ..., b), "still waiting to be filled in"),
        (lambda w: w, "It must take `w`, `b`, `X`, `y`"),
        (3.0, "the function itself"),
    ],
)
def test_an_odd_function_gets_words_and_no_exception(answer, words):
    verdict = margin.check_rescale(answer)
    assert verdict.status == "wrong"
    assert words in verdict.words


def test_a_function_that_spoils_its_arguments_spoils_no_later_check():
    def vandal(f, y):
        y[:] = 0
        return f

    assert not dual.check_slack(vandal)
    assert [np.abs(case.arguments["y"]).min() for case in dual.check_slack.cases()] == [1, 1]


def test_numbers_are_checked_as_far_as_they_are_filled_in():
    assert margin.check_two_points(4, [0.5, ...], ...) == Verdict("waiting", "Right so far. Still to do: `w`, `b`.")
    assert "`b` is not 7" in margin.check_two_points(..., ..., 7).words
    assert "quotation marks" in margin.check_two_points("4", ..., ...).words
    assert "`w` is not 0.5" in margin.check_two_points(4, 0.5, ...).words
    assert "in that order" in margin.check_two_points(4).words


def test_something_that_is_no_rule_is_refused_in_words():
    verdict = bug_hunt.check_rule((1, 2))
    assert verdict.status == "wrong"
    assert "rule(state) -> (i, j)" in verdict.words


def test_a_students_text_stays_text():
    html = Verdict("wrong", "<b>$1</b>\n`a < b`")._repr_html_()
    assert "&lt;b&gt;$1&lt;/b&gt;<br><code>a &lt; b</code>" in html


def test_a_prediction_gives_nothing_away_until_a_button_is_pressed():
    prediction = margin.predict_removal
    buttons, answer = prediction().children
    assert buttons.value is None
    assert "Waiting" in answer.value
    buttons.value = "It turns"
    assert "Not this one" in answer.value
    assert prediction.replies["It turns"] in answer.value
    buttons.value = prediction.right
    assert "Right." in answer.value
