"""A saved CSV can't run as a formula, and loads back the same."""

import csv
import io

import numpy as np
import pytest

from smoviz.data.files import points_csv, spreadsheet_safe

ODD_TEXT = [
    *["=1+1", "+cmd|' /C calc'!A0", "-x", "@SUM(A1)", "\t=x", "\r=x", "'=x", "''=x", "'tis", "'", "NA", "nan", "?"],
    *["id", "User ID", "class", "label", "y", "x", "Total", "mean", "True", "007", "1", "-1", "1.0", "1,5", "inf"],
    *["好瓜", "$x$", "<script>", 'say "hi"', "a,b", "a;b", "a\nb", "a\n# b", " padded ", "# x", "sep=;", "a (label)"],
    *["1 1:2", "[{", "@relation r", "%", "two words", "Größe"],
]


def test_ordinary_points_make_an_ordinary_file():
    text = points_csv(np.array([[0.1, 2], [-3, 4.5]]), np.array([-1, 1]), ["密度", "b"], "kind")
    assert text == "\ufeff密度,b,kind\n0.1,2.0,-1\n-3.0,4.5,1\n"


@pytest.mark.parametrize("text", ["-1", "+1", "-2.5e-07", "plain", "NA", "a=b", "'tis", ""])
def test_harmless_text_is_left_alone(text):
    assert spreadsheet_safe(text) == text


@pytest.mark.parametrize("text", ["=1", "+A1", "-1+2", "@x", "\t=x", "\r=x", " =x", "'=x"])
def test_formulas_get_an_apostrophe(text):
    assert spreadsheet_safe(text) == "'" + text


@pytest.mark.parametrize("seed", range(150))
def test_round_trip(pick, seed):
    rng = np.random.default_rng(seed)
    n, d = rng.choice([1, 2, 3, 5, 30]), rng.integers(1, 5)
    coordinates = [
        lambda: rng.normal(size=n) * 10.0 ** rng.integers(-300, 300),
        lambda: rng.normal(size=n),
        lambda: np.arange(n) + 1.0,
        lambda: rng.integers(0, 2, n) * -1.0,
    ]
    X = np.column_stack([coordinates[k]() for k in rng.integers(4, size=d)])
    *names, label_name = rng.choice(ODD_TEXT, d + 1, replace=False).tolist()
    classes = [rng.choice(ODD_TEXT, 3), rng.choice(ODD_TEXT, 2), [-1, 1], [0.5, 1.5], [True, False], range(10)]
    y = rng.choice(classes[seed % 6], n)

    text = points_csv(X, y, names, label_name)
    selection = pick(text)
    assert selection.X.to_numpy().tobytes() == X.tobytes()
    assert (list(selection.X), selection.y.name, list(selection.y)) == (names, label_name, y.tolist())
    header, *rows = csv.reader(io.StringIO(text[1:], newline=""))
    words = header + [row[-1] for row in rows if y.dtype.kind == "U"]
    assert not any(word.startswith(tuple("=+-@\t\r")) for word in words)


@pytest.mark.parametrize(
    ("text", "X", "y"),
    [
        ("a,b,kind\n1.0,0.0,'average\n2.0,1.0,'=b\n", {"a": [1, 2], "b": [0, 1]}, ["average", "=b"]),
        ("a,b,kind\n0.5,1.5,oak\n", {"a": [0.5], "b": [1.5]}, ["oak"]),
        (
            "a,b,price\n0.5,1.5,100\n2.5,0.25,250\n3.5,4.5,990\n",
            {"a": [0.5, 2.5, 3.5], "b": [1.5, 0.25, 4.5]},
            [100, 250, 990],
        ),
        ("id (feature),kind (label)\n1.0,0.5\n2.0,1.5\n3.0,2.5\n", {"id": [1, 2, 3]}, [0.5, 1.5, 2.5]),
    ],
)
def test_files_that_release_0_1_0_wrote(pick, text, X, y):
    selection = pick("\ufeff" + text)
    assert (selection.X.to_dict("list"), list(selection.y), selection.cautions) == (X, y, [])


def test_symbols_do_not_outweigh_the_byte_order_mark(pick):
    X = np.column_stack([np.arange(30.0), np.resize([-1, -0.0], 30)])
    selection = pick(points_csv(X, np.resize([0.5, 1.5], 30), ["é", "$^|~"], "$x$"))
    assert list(selection.X) == ["é", "$^|~"]


def test_shapes_must_agree():
    with pytest.raises(ValueError, match=r"shape \(2, 2\)"):
        points_csv(np.zeros((2, 2)), np.zeros(3), ["a", "b"], "label")
