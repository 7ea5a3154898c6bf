import base64
import json

import numpy as np
import pytest
from matplotlib.patches import Rectangle
from numpy.testing import assert_allclose

import smoviz
from smoviz.player.display_list import DisplayList
from smoviz.player.frames import FrameEncoder
from smoviz.player.view import FrameKey
from smoviz.plots.layout import Dashboard
from smoviz.plots.panel import blank_figure, png
from smoviz.plots.panels import PANELS
from smoviz.views.run import RunView
from tests.reference import awkward, sample, solve_quietly


def strict_json(text):
    return json.loads(text, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))


def unpacked(text, dtype):
    return np.frombuffer(base64.b64decode(text), dtype)


def unordered(text):
    frame = strict_json(text)
    return frame | {"draw": sorted(map(json.dumps, frame["draw"]))}


def test_a_frame_is_the_same_whatever_was_drawn_before():
    trace = smoviz.solve(*sample(0), kernel="linear", C=10, shrinking=True)
    used = FrameEncoder(
        RunView(
            solve_quietly(*sample(1, n=9), rule="platt", C=np.inf, max_iter=50), Dashboard(list(PANELS)[:7], slack=True)
        )
    )
    used.frame(FrameKey(3, 2))
    used = FrameEncoder(RunView(trace, used.view.dashboard), used.display_list)
    for key in (
        FrameKey(9),
        FrameKey(9, glide=0.5),
        FrameKey(len(trace)),
        FrameKey(0),
        FrameKey(60, 2),
        FrameKey(60, 4),
        FrameKey(5, hidden=True),
        FrameKey(5),
    ):
        frame = unordered(used.frame(key))
        assert frame == unordered(FrameEncoder(RunView(trace, Dashboard(list(PANELS)[:7], slack=True))).frame(key)), key
        if key.hidden:
            png(used.view.figure)  # another renderer's draw must not hide a change from the display list


def test_tips_find_each_point_where_it_is_drawn():
    X, y = sample(0)
    trace, board = smoviz.solve(X, y), Dashboard()
    tips = strict_json(FrameEncoder(RunView(trace, board)).frame(FrameKey(7)))["tips"]
    pixels = unpacked(tips["places"][0], "<i2").reshape(-1, 2) / 8 * [1, -1] + [0, board.size[1]]
    assert_allclose(pixels, board.panels["margin"].ax.transData.transform(X), atol=1 / 8)
    assert len(tips["places"]) == 3
    state = trace[7].before
    assert_allclose(
        [unpacked(column, "<f8") for column in tips["columns"][:3]], [state.alpha, state.margins, -y * state.G]
    )
    for t, index in enumerate(unpacked(tips["templateOf"], "u1")):
        words = tips["templates"][index]
        assert ("violates" in words, "A free" in words, "y = +1" in words) == (
            t in state.violators,
            state.free[t],
            y[t] > 0,
        )


@pytest.fixture(scope="module")
def board():
    return Dashboard(list(PANELS)[:7], slack=True)


@pytest.mark.parametrize("seed", range(120))
def test_awkward_runs_are_drawn_and_told(seed, board):
    X, y, options = awkward(seed)
    try:
        trace = solve_quietly(X, y, **options)
    except ValueError as error:
        assert "overflows" in str(error)
        return
    encoder, last = FrameEncoder(RunView(trace, board)), len(trace)
    steps = {0, last // 2, max(0, last - 1)} - {last}
    for key in [FrameKey(last), *(FrameKey(k) for k in steps), *(FrameKey(k, 2 + seed % 3) for k in steps)]:
        frame = strict_json(encoder.frame(key))
        words = [op["text"] for piece in frame["draw"] for op in piece if op["op"] == "text"]
        assert "Gmax = " in frame["caption"] and not {"nan", "none", "inf"} & set(
            " ".join([*words, frame["caption"]]).split()
        )
        inside = board.panels["margin"].ax.transLimits.transform(board.panels["margin"].places)
        assert (inside > 0).all() and (inside < 1).all()


def test_what_the_canvas_cannot_paint_is_an_error_and_not_a_gap():
    figure = blank_figure(100, 100)
    figure.add_artist(Rectangle((0, 0), 9, 9, hatch="/"))
    with pytest.raises(NotImplementedError, match="hatching"):
        DisplayList(figure).pieces()
