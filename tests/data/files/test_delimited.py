"""Text files as people save them give the same result as a clean one."""

import pytest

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
    "comments": "# made by a script, v2\n" + CLEAN.replace("0.5,", "# second day\n#9,9,cat\n0.5,", 1),
    "NumPy header": "# " + CLEAN.replace(",", " "),
    "units": f"{HEADER}\n(cm),(cm),\n{BODY}",
    "repeated header": CLEAN.replace("0.5,", f"{HEADER}\n0.5,", 1),
    "totals": CLEAN + "12.875,1210.75,Total\n",
    "totals and footnote": CLEAN + "Total,1210.75,\n\nSource: the vet\n",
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


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *[(encoding, ["Größe", "Länge", "Käfer"]) for encoding in ["utf-8", "utf-8-sig", "utf-16", "cp1252"]],
        *[(encoding, ["密度", "含糖率", "好瓜"]) for encoding in ["utf-8", "utf-16", "gbk"]],
    ],
)
def test_encodings_that_excel_writes(pick, encoding, names):
    selection = pick((",".join(names) + "\n" + BODY).encode(encoding))
    assert [*selection.X, selection.y.name] == names


def test_thousands_in_a_comma_separated_file(pick):
    assert list(pick('pay,age,label\n"19,000",20,0\n"150,000",30,1\n').X["pay"]) == [19_000, 150_000]


def test_signs_and_none_can_name_classes(pick):
    assert list(pick("1.5,2,+\n2.5,3,-\n3.5,1,None\n").y) == ["+", "-", "None"]


def test_skipped_lines_are_noted(pick):
    assert pick(FORMS["totals"]).notes == ["Lines that aren't points were skipped: '12.875 1210.75 Total'."]


def test_a_row_of_sums_needs_no_word(pick):
    rows = [f"{k + 0.5},{k * k},{k % 2}" for k in range(12)]
    assert len(pick("\n".join([*rows, "72,506,6"])).y) == 12


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no data"),
        ("a,b,label\n", "No rows of numbers"),
        ("label\n1\n0\n1\n", "no feature"),
        ('[{"a": 1, "b": 2}]', "JSON"),
        (CLEAN.replace("3.125", "3.1x"), "Row 3 has '3.1x' in column 'width'"),
        (BODY.replace("1.5", "1.5x"), "Row 1 has '1.5x'"),
        (CLEAN.replace("3.125", "inf"), "Row 3 has 'inf'"),
        (CLEAN.replace("3.125", "3,125"), "Line 3 has more values"),
        (CLEAN + BODY * 200 + "1,2,3,cat\n" + BODY * 200, "Line 806 has more values"),
        (CLEAN.replace(",", " ").replace("3.125 ", ""), "Line 3 has fewer values"),
        (CLEAN.replace("dog", '"dog', 1), "quotation mark"),
        ((CLEAN + BODY * 3)[:-2], "cut off: line 17"),
        ("a,b,label\n1,5,2,5,0\n3,5,4,5,1\n", "3 names and the rows have 5"),
        ("pay\tage\tlabel\n1,234\t20\t0\n5,678\t30\t1\n", "'1,234' in column 'pay' could have"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_text_is_refused_with_its_cause(pick, text, message):
    with pytest.raises(ValueError, match=message):
        pick(text)
