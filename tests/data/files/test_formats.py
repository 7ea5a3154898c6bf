"""Excel, MATLAB, ARFF and LIBSVM files, and the limits on their size."""

import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse

X = np.array([[0.1, 2.5], [1 / 8, 0], [5.5, -6], [7.25, 8]])
Y = np.array([1, 0, 1, 0])
ROWS = [["a", "b", "kind"], *([*point, label] for point, label in zip(X.tolist(), Y.tolist(), strict=True))]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def mat(variables, **options):
    scipy.io.savemat(stream := io.BytesIO(), variables, **options)
    return stream.getvalue()


def assert_is_the_sample(selection):
    assert selection.X.to_numpy().tolist() == X.tolist()
    assert list(selection.y) == list(Y)


def test_a_worksheet_with_a_cover_title_margin_and_totals(pick):
    rows = [["Results"], [], *([None, *row] for row in ROWS), ["Total", 12.975, 4.5, 2]]
    rows[4] += [None, "check this"]
    selection = pick(workbook(cover=[["Lab 3"]], data=rows))
    assert_is_the_sample(selection)
    assert (list(selection.X), selection.cautions) == (["a", "b"], [])


def test_of_several_sheets_the_largest_is_read_and_it_is_said(pick):
    selection = pick(workbook(test=ROWS[:3], train=ROWS))
    assert_is_the_sample(selection)
    assert "'train' was read, and not 'test'" in selection.cautions[0]


@pytest.mark.parametrize(
    "variables",
    [
        {"X": X, "y": Y.astype(np.uint8)[:, None]},
        {"Xval": X + 1, "yval": 1 - Y, "X": X, "y": Y},
        {"points": X.T, "groups": Y},
        {"data": np.column_stack([X, Y])},
        {"train": {"X": X, "y": Y}},
        {"X": scipy.sparse.csc_matrix(X), "y": Y},
        {"a": X[:, 0], "b": X[:, 1], "kind": Y},
    ],
)
def test_matlab_layouts(pick, variables):
    selection = pick(mat(variables, do_compression=True))
    assert_is_the_sample(selection)
    assert selection.y.dtype == np.int64  # 2 * y - 1 must not wrap around


def test_matlab_version_4(pick):
    assert_is_the_sample(pick(mat({"X": X, "y": Y}, format="4"), "old.mat"))


def test_matlab_class_names_in_a_cell_array(pick):
    species = np.array(["oak", "elm", "oak", "elm"], dtype=object)
    assert list(pick(mat({"meas": X, "species": species})).y) == list(species)


def test_arff_with_quotes_comments_gaps_and_other_attributes(pick):
    selection = pick(
        "% Trees\n@RELATION 'some trees'\n@attribute 'leaf length' real\n@ATTRIBUTE \"größe\"\tNUMERIC\n"
        "@attribute remark string\n@attribute windy {TRUE, FALSE}\n@attribute kind{'red oak', 榆}\n@data\n"
        "1.5, 2, 'it\\'s, well', TRUE, 'red oak'\n% a comment\n?,3,x,FALSE,榆\n2.5,4,y,FALSE,榆 % another\n"
    )
    assert selection.X.to_dict("list") == {"leaf length": [1.5, 2.5], "größe": [2, 4]}
    assert list(selection.y) == ["red oak", "榆"]
    assert selection.cautions == ["1 row was left out for a missing value in 'leaf length'."]


def test_libsvm_with_comments_and_omitted_zeros(pick):
    selection = pick("# header\n-1\n+1 1:1 3:0.5 # first\r\n\n-1 1:2 \n+1 1:3 3:2\n")
    assert selection.X.to_dict("list") == {"x1": [0, 1, 2, 3], "x2": [0] * 4, "x3": [0, 0.5, 0, 2]}
    assert list(selection.y) == [-1, 1, -1, 1]


def padded_workbook():
    with zipfile.ZipFile(stream := io.BytesIO(workbook(data=ROWS)), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/picture.bmp", bytes(51 * 2**20))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"1,2,0\n" * 9_000_000, "is more than the limit of 50 MB"),
        (padded_workbook, "unpacks to more than the limit of 50 MB"),
        (lambda: mat({"X": np.zeros((3_300_000, 2))}, do_compression=True), "unpacks to more"),
        (lambda: mat({"X": scipy.sparse.csc_matrix((10**6, 1000))}), "1,000,000 rows of 1,000 columns"),
        (lambda: "1 1:2 2000000000:1\n-1 1:3\n", "2,000,000,000 columns"),
        (lambda: "1 1:2 99999999999999:1\n", "small, ascending indices"),
        (lambda: "1 2:2 1:1\n", "ascending indices"),
        (lambda: workbook(data=ROWS)[:-99], "damaged or cut off"),
        (lambda: mat({"X": X, "y": Y})[:-20], "damaged or cut off"),
        (lambda: mat({"X": X, "y": Y[:3]}), "one class for each"),
        (lambda: mat({"note": "hello"}), "no matrix"),
        (lambda: b"MATLAB 7.3 MAT-file" + bytes(200), "-v7"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(200), "old .xls"),
        (lambda: gzip.compress(b"1,2,0"), "Unpack"),
        (lambda: "@relation r\n@attribute a real\n", "@data"),
        (lambda: "@relation r\n@attribute a real\n@data\n{0 1}\n", "Sparse ARFF"),
    ],
)
def test_refusals(pick, make, message):
    with pytest.raises(ValueError, match=message):
        pick(make())
