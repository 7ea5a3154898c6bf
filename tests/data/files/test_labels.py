"""Labels in a file of their own."""

import numpy as np
import pytest

from smoviz.data.files import load

POINTS = "1.5 0\n2.5 1\n3.5 1\n4.5 0\n"


@pytest.fixture
def load_both(tmp_path):
    def load_both(points, labels, **options):
        (tmp_path / "x.txt").write_text(points)
        (tmp_path / "y.txt").write_text(labels)
        return load(tmp_path / "x.txt", labels_from=tmp_path / "y.txt", **options)

    return load_both


@pytest.mark.parametrize(
    ("labels", "name", "classes"),
    [
        ("-1\n1\n-1\n1\n", "label", [-1, 1]),
        ("  -1.0000000e+00\n   1.0000000e+00\n" * 2, "label", [-1, 1]),
        ("-1 1 -1 1\n", "label", [-1, 1]),
        ("a,b,a,b\n", "label", ["a", "b"]),
        ("kind\n0\n1\n0\n1\n", "kind", [0, 1]),
        ("grade\n2\n5\n2\n5\n", "grade", [2, 5]),
        ("red oak\nelm\nred oak\nelm\n", "label", ["red oak", "elm"]),
        ("tree\noak\nelm\noak\nelm\n", "tree", ["oak", "elm"]),
        ("id,tree\n1,oak\n2,elm\n3,oak\n4,elm\n", "tree", ["oak", "elm"]),
        (",label\n0,oak\n1,elm\n2,oak\n3,elm\n", "label", ["oak", "elm"]),
    ],
)
def test_forms_of_a_file_of_labels(load_both, labels, name, classes):
    X, y = load_both(POINTS, labels)
    assert X.to_dict("list") == {"x1": [1.5, 2.5, 3.5, 4.5], "x2": [0, 1, 1, 0]}
    assert (y.name, list(y)) == (name, classes * 2)


def test_numpy_files(tmp_path):
    np.save(tmp_path / "x.npy", points := np.arange(8).reshape(4, 2) / 4)
    np.save(tmp_path / "y.npy", ["a", "b", "b", "a"])
    X, y = load(tmp_path / "x.npy", labels_from=tmp_path / "y.npy")
    assert X.to_numpy().tolist() == points.tolist() and list(y) == ["a", "b", "b", "a"]


def test_a_missing_value_takes_its_own_label_with_it(load_both):
    with pytest.warns(UserWarning, match="2 rows"):
        X, y = load_both(POINTS.replace("2.5 1", "NA NA"), "0\n1\n2\nNA\n")
    assert (list(X["x1"]), list(y)) == ([1.5, 3.5], [0, 2])


@pytest.mark.parametrize(
    ("points", "labels", "message"),
    [
        (POINTS, "0\n1\n0\n", "3 labels for 4 rows"),
        (POINTS, "a\nb\na\nb\na\n", "5 labels for 4 rows"),
        (POINTS, "label\na\nb\na\n", "3 labels for 4 rows"),
        (POINTS, "0.5,1.5\n2.5,3.5\n" * 2, "one column"),
        ("1.5 2.5 3.5\n0.5 4.5 6.5\n", "0\n1\n0\n", "point in each column"),
        ("id,a\n1,0.5\n2,1.5\n3,2.5\n", "id,kind\n3,p\n2,q\n1,q\n", "'id' differs"),
    ],
)
def test_labels_that_do_not_fit_are_refused(load_both, points, labels, message):
    with pytest.raises(ValueError, match=message):
        load_both(points, labels)


def test_labels_cannot_come_from_two_places(load_both):
    with pytest.raises(ValueError, match="only one"):
        load_both(POINTS, "0\n1\n0\n1\n", label=1)
