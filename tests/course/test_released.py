"""`smoviz lab` never overwrites a student's notebooks, so the copies from an earlier release must go on working."""

from pathlib import Path

import pytest

from .lessons import run

TEXT = (Path(__file__).parent / "release_0.1.0.txt").read_text(encoding="utf-8")
RELEASED = dict(notebook.split("\n", 1) for notebook in TEXT.split("\n#### ")[1:])


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_notebook_runs_and_its_solutions_pass(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in f"\n{RELEASED[name]}".split("\n## ")[1:]:
        kind, source = cell.split("\n", 1)
        ran = run(source, names)
        if kind != "cell":
            assert ran.value.status == kind, ran.value
        if hasattr(ran.value, "_repr_png_"):
            assert ran.value._repr_png_()
        assert "Run this cell again" not in ran.printed
    assert "smoviz" in names
