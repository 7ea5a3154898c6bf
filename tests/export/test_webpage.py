import base64
import gzip
import json
import re

import numpy as np
import pytest

import smoviz
from smoviz.export import webpage
from smoviz.export.selection import thinned
from smoviz.player.page import coarsened


def scene_of(path):
    return json.loads(gzip.decompress(base64.b64decode(re.search(r'gzip">([^<]*)', path.read_text("utf-8"))[1])))


def test_a_page_of_100_points_is_within_its_size(tmp_path):
    trace = smoviz.solve(*smoviz.datasets.moons(100), C=3)
    path = trace.save(tmp_path / "run.html")
    assert scene_of(path)["positions"] == list(range(len(trace) + 1))
    assert scene_of(path)["glides"] > 0
    assert path.stat().st_size <= 200_000 + 25_000 * len(trace)


def test_gliding_gives_way_to_size(five, tmp_path, monkeypatch):
    monkeypatch.setattr(webpage, "BYTES", 0)
    monkeypatch.setattr(webpage, "BYTES_A_STEP", 1000)
    scene = scene_of(five.save(tmp_path / "run.html"))
    assert scene["glides"] == 0
    assert {key.split(",")[2] for key in scene["frames"]} == {"0"}


def test_a_thinned_page_says_so_and_keeps_its_opening_step(moons, tmp_path, capsys):
    path = moons.save(tmp_path / "run.html", frames=6, step=-2)
    scene, note = scene_of(path), f"{len(moons)} steps, thinned to 6 frames"
    assert len(scene["positions"]) == 6
    assert {0, len(moons) - 1, len(moons)} | {step for step, _ in scene["landmarks"]} <= set(scene["positions"])
    assert note in path.read_text("utf-8")
    assert note in capsys.readouterr().err


@pytest.mark.parametrize("last", [0, 1, 2, 9, 10, 11, 57, 100_000])
@pytest.mark.parametrize("most", [2, 3, 10, 300])
def test_thinning_keeps_the_ends_and_the_stated_number(last, most):
    keep = [last // 2, last // 3]
    steps = thinned(last, most, keep)
    assert steps == sorted(set(steps))
    assert (steps[0], steps[-1], len(steps)) == (0, last, min(most, last + 1))
    assert most < 4 or set(keep) <= set(steps)


def test_coarsened_numbers_read_the_same():
    rng = np.random.default_rng(0)
    values = rng.normal(size=2000) * 10.0 ** rng.integers(-6, 7, 2000)
    for decimals, style in (None, ".4g"), (4, ".4f"), (7, ".7f"):
        assert [float(format(x, style)) for x in coarsened(values, decimals)] == [
            float(format(x, style)) for x in values
        ]
