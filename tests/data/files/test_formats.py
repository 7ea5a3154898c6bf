"""Excel, MATLAB, NumPy, ARFF and LIBSVM files, and the limits on their size."""

import contextlib
import datetime
import gzip
import io
import pickle
import zipfile

import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse
import xlwt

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


def saved(save, *arrays, **named):
    save(stream := io.BytesIO(), *arrays, **named)
    return stream.getvalue()


def assert_is_the_sample(selection):
    assert selection.X.to_numpy().tolist() == X.tolist()
    assert list(selection.y) == list(Y)


def test_a_worksheet_with_a_cover_title_margin_and_totals(pick):
    rows = [["Results"], [], *([None, *row] for row in ROWS), ["Total", 12.975, 4.5, 2]]
    rows[4] += [None, "check this"]
    selection = pick(workbook(cover=[["Lab 3"]], data=rows))
    assert_is_the_sample(selection)
    assert list(selection.X) == ["a", "b"]
    assert "line 8" in selection.cautions[0]


def test_an_old_workbook_with_dates_and_errors(pick):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for line, row in enumerate([*ROWS, [None, 3.5, 1]]):
        for position, value in enumerate(row):
            if value is None:
                sheet.row(line).set_cell_error(position, "#DIV/0!")
            else:
                sheet.write(line, position, value)
        day = datetime.date(2024, 1, line) if line else "day"
        sheet.write(line, 3, day, xlwt.easyxf(num_format_str="YYYY-MM-DD"))
    book.save(stream := io.BytesIO())
    selection = pick(stream.getvalue())
    assert_is_the_sample(selection)
    assert "line 6" in selection.cautions[0]


def test_a_worksheets_text_with_points_among_decimal_commas_is_not_guessed(pick):
    with pytest.raises(ValueError, match="'34.777'.*thousands"):
        pick(workbook(data=[["a", "b", "label"], ["1,5", "34.777", 0], ["2,5", "12.345", 1]]))


@pytest.mark.parametrize(
    "make",
    [
        lambda: saved(np.save, np.column_stack([X, Y])),
        lambda: saved(np.save, np.rec.fromarrays([*X.T, Y], names="a,b,kind")),
        lambda: saved(np.save, np.column_stack([X, Y]).astype(str)),
        lambda: saved(np.savez, X=X, y=Y),
        lambda: saved(np.savez, X, Y[:, None]),
        lambda: saved(np.savez_compressed, data=X, target=Y, feature_names=["a", "b"]),
    ],
)
def test_numpy_layouts(pick, make):
    assert_is_the_sample(pick(make()))


def test_unused_variables_get_a_caution(pick):
    selection = pick(saved(np.savez, X_train=X, y_train=Y, X_test=X[:3], y_test=Y[:3]))
    assert_is_the_sample(selection)
    assert "X_test" in selection.cautions[0]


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


@pytest.mark.parametrize("dtype", [object, str])
def test_matlab_class_names_in_a_cell_or_char_array(pick, dtype):
    species = np.array(["Föhre", "榆", "Föhre", "榆"], dtype=dtype)
    assert list(pick(mat({"meas": X, "species": species})).y) == list(species)


@pytest.mark.parametrize(
    "content",
    [
        mat({"X": X, "y": Y}),
        mat({"X": X, "y": Y}, format="4"),
        mat({"X": scipy.sparse.csc_matrix(X), "y": Y}),
        mat({"set": {"X": X, "y": Y.astype(str).astype(object)}}),
    ],
    ids=["plain", "version 4", "sparse", "struct and cells"],
)
def test_no_damaged_byte_in_a_mat_file_does_more_than_raise_a_value_error(pick, content):
    for position in range(len(content)):
        for bits in (0x01, 0x7F, 0xFF):
            damaged = bytearray(content)
            damaged[position] ^= bits
            with contextlib.suppress(ValueError):
                assert np.isfinite(pick(damaged, "data.mat").X.to_numpy()).all()


def test_keels_outputs_name_the_label(pick):
    selection = pick(
        "@relation r\n@attribute Late {0,1}\n@attribute Class real[0,9]\n@attribute Paid{0,1}\n"
        "@inputs Class, Paid\n@outputs Late\n@data\n0, 1, 1\n1, 2, 1\n1, 1, 0\n"
    )
    assert (list(selection.X), selection.y.name, list(selection.y)) == (["Class", "Paid"], "Late", [0, 1, 1])


def test_arff_with_quotes_comments_gaps_and_other_attributes(pick):
    selection = pick(
        "% Trees\n@RELATION 'some trees'\n@attribute 'leaf length' real\n@ATTRIBUTE \"größe\"\tNUMERIC\n"
        "@attribute remark string\n@attribute windy {TRUE, FALSE}\n@attribute kind{'red oak', 榆}\n@data\n"
        "1.5, 2, 'it\\'s, well', TRUE, 'red oak'\n% a comment\n?,3,x,FALSE,榆\n2.5,4,y,FALSE,榆 % another\n"
    )
    assert selection.X.to_dict("list") == {"leaf length": [1.5, 2.5], "größe": [2, 4]}
    assert list(selection.y) == ["red oak", "榆"]
    assert "line 11" in selection.cautions[0]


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
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(200), "damaged or cut off"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (lambda: saved(np.save, np.array([{}, {}])), "pickle"),
        (lambda: saved(np.savez, X=X, y=Y.astype(object)), "pickle"),
        (lambda: pickle.dumps(ROWS), "pickle"),
        (lambda: saved(np.save, np.zeros((3, 3, 3))), "no matrix"),
        (lambda: saved(np.save, np.random.default_rng(0).normal(size=(3, 20))), "point in each column"),
        (lambda: mat({"X": X, "y": X[:, 0] * 1000}), "continuous"),
        (lambda: "@relation r\n@attribute a real\n@attribute b {x,y}\n@data\n1,x\n2\n", "Line 6"),
        (lambda: gzip.compress(b"1,2,0"), "Unpack"),
        (lambda: "@relation r\n@attribute a real\n", "@data"),
        (lambda: "@relation r\n@attribute a real\n@data\n{0 1}\n", "Sparse ARFF"),
    ],
)
def test_refusals(pick, make, message):
    with pytest.raises(ValueError, match=message):
        pick(make())
