import csv

import pandas as pd
import pytest

import smoviz
from smoviz.export import progress, save
from tests.reference import sample


def test_it_holds_the_numbers_of_the_data_frame(moons, tmp_path):
    path = moons.save(tmp_path / "run.CSV")
    assert path.read_bytes().startswith(b"\xef\xbb\xbfstep,i,j,")
    read = pd.read_csv(path, index_col="step")
    pd.testing.assert_frame_equal(read, moons.to_frame(), rtol=1e-14, atol=0)


def test_an_unfinished_run_is_finished_first(moons, tmp_path):
    assert len(pd.read_csv(moons.branch(3).save(tmp_path / "run.csv"))) == len(moons)
    with pytest.warns(smoviz.ConvergenceWarning):
        moons.branch(0, rule="first_violator_strict").save(tmp_path / "stalled.csv")


def test_neither_names_nor_infinities_can_run_as_formulas(race, tmp_path):
    assert list(pd.read_csv(race.save(tmp_path / "race.csv"))["rule"].unique()) == ["'=$a$ </script>", "普拉特"]
    # Twins have η = 0, so the top of their parabola is infinitely far away.
    twins = smoviz.solve([[0.0], [0.0]], [1, -1], kernel="linear")
    with twins.save(tmp_path / "twins.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["alpha_j_unclipped"] == "inf"
    X, y = sample(0)
    bent = smoviz.solve(X, y, kernel="sigmoid", gamma=2, coef0=1, rule="random")
    with bent.save(tmp_path / "bent.csv").open(encoding="utf-8-sig") as file:
        cells = [row["alpha_j_unclipped"] for row in csv.DictReader(file)]
    assert cells.count("'-inf") == sum(step.unclipped == float("-inf") for step in bent) > 0


def test_machines_use_the_rows_of_the_whole_set(model, tmp_path):
    table = pd.read_csv(save(model, tmp_path / "model.csv"))
    assert list(table["machine"].unique()) == model.names
    for row in table.itertuples():
        assert {str(model.points.labels[t]) for t in (row.i, row.j)} <= set(row.machine.split(" vs "))


def test_only_long_work_shows_a_bar(five, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 3600)
    five.save(tmp_path / "run.csv")
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "PATIENCE", 0)
    five.save(tmp_path / "run.csv")
    assert "0/5" in capsys.readouterr().err
