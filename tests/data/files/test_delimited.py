"""Text files as people save them give the same result as a clean one."""

import pytest

from smoviz.data.files import ENCODINGS, load, read_sheet

CLEAN = "width,height,kind\n1.5,-2.25,cat\n3.125,4,dog\n0.5,1200.5,cat\n7.75,8.5,dog\n"
POINTS = [[1.5, -2.25], [3.125, 4], [0.5, 1200.5], [7.75, 8.5]]
HEADER, BODY = CLEAN.split("\n", 1)
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")

FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": "  " + CLEAN.replace(",", "    ").replace("\n", " \n  "),
    "spaces around commas": CLEAN.replace(",", " , "),
    "uneven tabs": CLEAN.replace(",", "\t").replace("4\t", "4\t\t"),
    "decimal commas": SEMICOLONS,
    "decimal commas and spaces": SEMICOLONS.replace(";", " "),
    "decimal commas and tabs": SEMICOLONS.replace(";", "\t"),
    "sep line": "sep=;\r\n" + SEMICOLONS,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.rstrip(),
    "all quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "empty rows": "\n,,\n" + CLEAN.replace("dog\n", "dog\n\n,,\n  \n"),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "title": "Pets, measured in 2024\nSamples,4\n\n" + CLEAN,
    "title in spaces": "Pets measured in the year 2024\n" + CLEAN.replace(",", " "),
    "comments": "# made by a script, v2\n" + CLEAN.replace("0.5,", "# second day\n0.5,", 1),
    "NumPy header": "# " + CLEAN.replace(",", " "),
    "units": f"{HEADER}\n(cm),(cm),\n{BODY}",
    "repeated header": CLEAN.replace("0.5,", f"{HEADER}\n0.5,", 1),
    "dashes for units": f"{HEADER}\n-,-,\n{BODY}",
    "Orange": f"{HEADER}\nc,c,d\n,,class\n{BODY}".replace(",", "\t"),
    "groups above the header": "size,,\n" + CLEAN,
    "remarks": "".join(f"{line},remark {k}\n" for k, line in zip("abcde", CLEAN.splitlines(), strict=True)),
    "jottings": CLEAN.replace("\n", ",,\n").replace("4,dog,,", "4,dog,,check this"),
    "DOS": CLEAN + "\x1a",
    "thousands": CLEAN.replace("1200.5", '"1,200.5"'),
    "European thousands": SEMICOLONS.replace("1200", "1.200"),
    "thousands by spaces": SEMICOLONS.replace("1200", "1\u202f200"),
    "currency and a true minus": "\ufeff" + CLEAN.replace("1.5", "$1.50").replace("-", "−"),
    "pandas index": "".join(f"{k},{line}\n" for k, line in zip(["", 7, 0, 3, 12], CLEAN.splitlines(), strict=True)),
    "R write.table": "".join(
        f"{k}{line.replace(',', ' ')}\n"
        for k, line in zip(["", '"1" ', '"2" ', '"4" ', '"9" '], CLEAN.splitlines(), strict=True)
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_one_table(pick, form):
    selection = pick(FORMS[form])
    assert selection.X.to_numpy().tolist() == POINTS
    assert list(selection.X) == ["width", "height"]
    assert (selection.y.name, list(selection.y)) == ("kind", ["cat", "dog", "cat", "dog"])
    assert selection.cautions == []


@pytest.mark.parametrize("title", ["", "Pets\n\n", "# 4 pets\n"])
def test_without_a_header_the_first_row_is_a_point(pick, title):
    selection = pick(title + BODY)
    assert selection.X.to_numpy().tolist() == POINTS
    assert [*selection.X, selection.y.name] == ["x1", "x2", "label"]


@pytest.mark.parametrize("header", ["0,1,2", "0,1,label", "2019,2020,kind"])
def test_a_header_of_numbers_is_not_a_point(pick, header):
    selection = pick(f"{header}\n1.5,2.5,0\n3.5,4.0,1\n0.5,1.5,1\n")
    assert [*selection.X, selection.y.name] == header.split(",")


@pytest.mark.parametrize("repeats", [1, 100])
@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        *[(encoding, "Größe,Länge,Käfer") for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]],
        *[(encoding, "密度,含糖率,好瓜") for encoding in ["utf-8", "utf-16", "gbk"]],
        ("utf-8", "Δt,✓,kind"),
        ("cp1252", "Höhe,b,kind"),
        ("cp1252", "T (°C),d (µm),kind"),
        ("cp932", "長さ,重さ,種類"),
        ("cp949", "길이,무게,종류"),
        ("big5", "長度,重量,類別"),
        ("cp1251", "длина,масса,класс"),
    ],
)
def test_names_come_back_as_written(encoding, header, repeats):
    body = "1.5,2,p\n3.25,4,q\n2.5,7,p\n4.5,9,q\n" * repeats
    sheet = read_sheet(f"{header}\n{body}".encode(encoding), "data.csv")
    selection = sheet.pick()
    assert [*selection.X, selection.y.name] == header.split(",")
    assert sheet.encoding in ENCODINGS


def test_an_encoding_can_be_given(tmp_path):
    (path := tmp_path / "data.csv").write_bytes(("μήκος,ύψος,είδος\n" + BODY).encode("cp1253"))
    assert list(load(path, encoding="cp1253")[0]) == ["μήκος", "ύψος"]
    for wrong in ["utf-8", "no such thing", "hex"]:
        with pytest.raises(ValueError, match=wrong):
            load(path, encoding=wrong)


def test_two_spellings_of_an_accent_are_one_class(pick):
    assert list(pick("1.5,2,\xe9\n2.5,3,e\u0301\n3.5,5,a\n").y) == ["é", "é", "a"]


@pytest.mark.parametrize(
    ("cells", "values"), [(['"19,000"', '"150,000"'], [19_000, 150_000]), (["45%", "(2.5)"], [0.45, -2.5])]
)
def test_numbers_as_a_spreadsheet_formats_them(pick, cells, values):
    assert list(pick("pay,age,label\n{},20,0\n{},30,1\n".format(*cells)).X["pay"]) == values


def test_signs_and_none_can_name_classes(pick):
    assert list(pick("1.5,2.5,+\n2.5,3,-\n3.5,1,None\n" * 2).y) == ["+", "-", "None"] * 2


@pytest.mark.parametrize("position", [1, 3, 5])
@pytest.mark.parametrize("row", ["<0.1,<0.1,cat", "n.d.,n.d.,cat", "low,low,hen", "#9,9,cat", "NA,NA,dog", "1.5,,dog"])
def test_a_row_that_is_left_out_is_named(pick, row, position):
    lines = CLEAN.splitlines()
    lines.insert(position, row)
    selection = pick("\n".join(lines))
    assert selection.X.to_numpy().tolist() == POINTS
    assert f"line {position + 1}" in selection.cautions[0]


@pytest.mark.parametrize("row", ["<0.1,<0.1,cat", "n.d.,n.d.,cat", "1.5x,2,cat", "1.5,,"])
def test_an_odd_first_row_with_no_header_is_named(pick, row):
    assert "line 1" in pick(f"{row}\n{BODY}").cautions[0].lower()


@pytest.mark.parametrize("end", ["12.875,1210.75,Total", "3.2,302.7,average", "Total,1210.75,\n\nSource: the vet"])
def test_totals_are_left_out_with_a_caution(pick, end):
    selection = pick(CLEAN + end)
    assert selection.X.to_numpy().tolist() == POINTS
    assert "line 6" in selection.cautions[0]


def test_a_class_may_be_called_average(pick):
    assert list(pick(CLEAN.replace("dog", "average")).y) == ["cat", "average"] * 2


def test_a_class_that_is_cut_off_gets_a_caution(pick):
    assert "line 17" in pick((CLEAN + BODY * 3)[:-2]).cautions[0]


@pytest.mark.parametrize("cells", [["<0.1", "<0.1", "<0.1", "0.4"], ["1 kg", "2 kg", "5 kg", "7 kg"]])
def test_a_column_of_near_numbers_is_left_out_with_a_caution(pick, cells):
    rows = [f"{line},{cell}" for line, cell in zip(CLEAN.splitlines(), ["lead", *cells], strict=True)]
    assert "lead" in pick("\n".join(rows), label="kind").cautions[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no data"),
        ("a,b,label\n", "No rows of numbers"),
        ("-1,%,label\nTotal,Total,\n<1,# x,-\n", "No rows of numbers"),
        ("label\n1\n0\n1\n", "no feature"),
        ('[{"a": 1, "b": 2}]', "JSON"),
        (CLEAN.replace("3.125", "3.1x"), "Line 3 .*'3.1x'.*'width'"),
        (CLEAN.replace("1.5", "<0.1"), "Line 2 .*'<0.1'"),
        (CLEAN.replace("3.125", "inf"), "Line 3 .*'inf'"),
        (CLEAN.replace("3.125", "3,125"), "Line 3 "),
        (CLEAN + BODY * 200 + "1,2,3,cat\n" + BODY * 200, "Line 806 "),
        (CLEAN.replace(",", " ").replace("3.125 ", ""), "Line 3 "),
        (CLEAN.replace("dog", '"dog', 1), "quotation mark"),
        (CLEAN.replace("dog", '"dog', 1).rstrip(), "quotation mark"),
        (CLEAN.replace("dog", '"dog'), "quotation mark"),
        ("a,b,label\n1,5,2,5,0\n3,5,4,5,1\n", "3 names and the rows have 5"),
        ("pay\tage\tlabel\n1,234\t20\t0\n5,678\t30\t1\n", "'1,234' in column 'pay'.*thousands"),
        ("# Created by Octave 9.2.0\n# name: X\n# type: matrix\n# rows: 2\n# columns: 2\n 1 2\n 3 4\n", "Octave"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_text_is_refused_with_its_cause(pick, text, message):
    with pytest.raises(ValueError, match=message):
        pick(text)


@pytest.mark.parametrize("classes", ["0,1,0,1,1,0,1,0", "a,b,a,b,b,a,b,a"])
@pytest.mark.parametrize("names", [["", "", ""], ["u,", "v,", "class,"]])
@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0, 1]])
@pytest.mark.parametrize("values", ["1.5,2.5,0.5,4.5,3.1,7.7,8.1,9.3", "1,2,0,4,3,1,8,9"])
def test_a_point_in_each_column_is_named_as_the_cause(pick, classes, names, order, values):
    rows = [values, values[::-1], classes]
    with pytest.raises(ValueError, match="point in each column"):
        pick("".join(f"{names[k]}{rows[k]}\n" for k in order))
