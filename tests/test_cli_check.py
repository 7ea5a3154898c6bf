"""`smoviz check`, on one result and on a class's folder."""

import csv
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from pytest import approx

import smoviz
from smoviz.cli import main

RNG = np.random.default_rng(0)
X = RNG.normal(size=(24, 3))
Y = np.where(X[:, 2] + 0.7 * RNG.normal(size=24) > 0, 1, -1)  # the third feature is the one that matters
RUN = smoviz.solve(X, Y, kernel="linear", C=2, tol=1e-8)
END = RUN.final
CLIPPED = next(step for step in RUN if step.clipped)


@pytest.fixture(autouse=True)
def a_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savetxt("points.csv", np.column_stack([X, Y]), delimiter=",", header="p,q,r,class", comments="")
    Path("class/dee").mkdir(parents=True)
    np.savetxt("class/ada.csv", [*END.alpha, END.b], fmt="%.4f")
    scipy.io.savemat("class/bob.mat", {"alpha": RUN.state(3).alpha})
    log = np.array([step.after.alpha for step in RUN][: CLIPPED.index + 1])
    pair, y = [CLIPPED.i, CLIPPED.j], CLIPPED.before.y
    change = CLIPPED.unclipped - CLIPPED.new_j
    log[-1, pair] += -y[pair].prod() * change, change  # as if there were no clip
    np.savetxt("class/dee/log.txt", log)


def check(words):
    return main(["check", "points.csv", *words.split(), "--kernel", "linear", "-C", "2"])


def marks(path="marks.csv"):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return {Path(row["file"]).name: row for row in csv.DictReader(file)}


def test_one_result_prints_its_report(capsys):
    assert check("class/bob.mat") == 3
    assert capsys.readouterr().out == smoviz.check(X, Y, RUN.state(3).alpha, kernel="linear", C=2).report + "\n"


def test_all_the_features_are_used_unless_some_are_chosen():
    assert check("class/ada.csv") == 0
    assert check("class/ada.csv --features p q") == 3


def test_standardised_points():
    np.savetxt("alpha.csv", smoviz.solve((X - X.mean(0)) / X.std(0), Y, kernel="linear", C=2).final.alpha)
    assert check("alpha.csv --standardise") == 0
    assert check("alpha.csv") == 3


def test_a_built_in_set_brings_its_settings():
    np.savetxt("alpha.csv", smoviz.solve(*smoviz.datasets.five_points(), kernel="linear").final.alpha)
    assert main(["check", "five_points", "alpha.csv"]) == 0


def test_a_folder_is_marked_into_one_table(capsys):
    assert check("class -o marks.csv") == 3
    ada, bob, dee = marks().values()
    assert (ada["verdict"], float(ada["W"])) == ("no finding", approx(END.objective, rel=1e-4))
    assert (bob["verdict"], bob["first finding"], bob["step"]) == ("wrong", "it stops short of the optimum", "")
    assert float(bob["missing (%)"]) == approx(100 * (1 - RUN.state(3).objective / END.objective), abs=0.01)
    assert (dee["first finding"], dee["step"]) == ("α is outside the box", str(CLIPPED.index))
    assert "clip" in dee["slip"]
    assert "No finding: 1, wrong: 2." in capsys.readouterr().out


def test_a_result_for_another_C_is_told_apart():
    np.savetxt("class/cy.csv", smoviz.solve(X, Y, kernel="linear", C=0.5, tol=1e-8).final.alpha)
    assert check("class/ada.csv class/cy.csv -o marks.csv") == 0
    assert [row["verdict"] for row in marks().values()] == ["no finding", "other settings"]
    assert "C = 0.5" in marks()["cy.csv"]["details"]


def test_an_unreadable_file_is_a_row_and_the_rest_go_on(capsys):
    Path("class/abe.csv").write_text("1\n2\n")
    Path("class/smo.m").write_text("% the program")
    assert check("class absent.csv -o marks.csv") == 1
    assert [row["verdict"] for row in marks().values()] == ["unreadable", "no finding", "wrong", "wrong", "unreadable"]
    printed = capsys.readouterr()
    assert "2 values of α, and the data has 24 points" in printed.out
    assert "not taken for results: .m" in printed.err


def test_a_files_name_stays_text_in_a_spreadsheet():
    Path("class/ada.csv").rename("=1+1.csv")
    assert check("=1+1.csv -o marks.csv") == 0
    assert list(marks()) == ["'=1+1.csv"]


def test_marking_again_leaves_out_the_data_the_table_and_hidden_files():
    Path("class/._ada.csv").write_bytes(b"\0\5")
    for _ in range(2):
        assert check(". -o marks.csv") == 3
        assert list(marks()) == ["ada.csv", "bob.mat", "log.txt"]


@pytest.mark.parametrize("output", ["points.csv", "class/ada.csv", "class/dee/../ada.csv"])
def test_an_input_is_never_overwritten(output):
    before = Path(output).read_bytes()
    assert check(f"class -o {output}") == 1
    assert Path(output).read_bytes() == before


def test_the_page_of_one_result():
    assert check("class/dee/log.txt -o run.html") == 3
    assert "smoviz-player" in Path("run.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("points.csv class -o run.html", "A page shows one result"),
        ("points.csv class -o marks.xlsx", "-o takes a .csv"),
        ("points.csv absent.csv", "absent.csv: No such file"),
        ("moons class/ada.csv", "ada.csv: There are 25 values"),
        ("blobs class", "two classes, and blobs has 3"),
    ],
)
def test_an_error_is_one_line_with_its_cause(words, cause, capsys):
    assert main(["check", *words.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_the_command_line_starts_without_pandas():
    code = "import sys, smoviz.cli; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(smoviz.__file__).parents[1]).returncode == 0
