"""`smoviz export` and the files that it reads."""

from pathlib import Path

import pandas as pd
import pytest

import smoviz
from smoviz.cli import main

POINTS = "μήκος,ύψος\n0.5,1.5\n1.5,0.25\n3.5,2.5\n2.5,4.5\n".encode("cp1253")
LABELS = b"no\nno\nyes\nyes\n"
EXPORT = ["export", "~/x.csv", "--labels-from", "~/y.csv", "--encoding", "cp1253"]


@pytest.fixture(autouse=True)
def files_at_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    Path("x.csv").write_bytes(POINTS)
    Path("y.csv").write_bytes(LABELS)


def test_an_encoding_and_a_file_of_labels():
    assert main([*EXPORT, "--features", "μήκος", "ύψος", "-o", "run.csv"]) == 0
    expected = smoviz.solve([[0.5, 1.5], [1.5, 0.25], [3.5, 2.5], [2.5, 4.5]], ["no", "no", "yes", "yes"])
    assert list(pd.read_csv("run.csv")["i"]) == [step.i for step in expected]


@pytest.mark.parametrize("output", ["x.csv", "~/x.csv", "~/y.csv", "absent/../x.csv", "soft.csv", "hard.csv"])
def test_an_input_is_never_overwritten(output):
    Path("soft.csv").symlink_to("y.csv")
    Path("hard.csv").hardlink_to("x.csv")
    assert main([*EXPORT, f"--output={output}"]) == 1
    assert (Path("x.csv").read_bytes(), Path("y.csv").read_bytes()) == (POINTS, LABELS)


@pytest.mark.parametrize("option", ["--labels-from", "--encoding"])
def test_a_built_in_set_takes_no_file_options(option, capsys):
    assert main(["export", "moons", option, "y.csv", "-o", "run.csv"]) == 1
    assert option in capsys.readouterr().err
