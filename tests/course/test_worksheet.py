import re
from fractions import Fraction

import pytest

from smoviz.course.worksheet import worksheet
from smoviz.course.worksheet_page import move_cells, point_cells, result_cells


def by_hand(sheet):
    """The tables of a student who follows the method on the sheet, in fractions. Also which steps were clipped."""
    X, y, C = [tuple(map(int, x)) for x in sheet.X], sheet.y.tolist(), Fraction(sheet.C)
    points, alpha, tables, clips = range(len(y)), [Fraction(0)] * len(y), [], []

    def weights():
        return [sum(alpha[t] * y[t] * X[t][d] for t in points) for d in (0, 1)]

    while True:
        w = weights()
        v = [y[t] - w[0] * X[t][0] - w[1] * X[t][1] for t in points]
        up = [t for t in points if (alpha[t] < C if y[t] > 0 else alpha[t] > 0)]
        low = [t for t in points if (alpha[t] > 0 if y[t] > 0 else alpha[t] < C)]
        gap = max(v[t] for t in up) - min(v[t] for t in low)
        rows = [list(alpha), v, ["low" if t not in up else "both" if t in low else "up" for t in points]]
        if gap <= 0:
            (b,) = {v[t] for t in points if 0 < alpha[t] < C}
            rows.append([y[t] * (w[0] * X[t][0] + w[1] * X[t][1] + b) for t in points])
            dual, support = sum(alpha) - (w[0] ** 2 + w[1] ** 2) / 2, ", ".join(str(t) for t in points if alpha[t])
            tables += [*rows, [gap, b, dual, support]]
            return [[str(cell).replace("-", "−") for cell in row] for row in tables], clips
        i = max(up, key=lambda t: (v[t], t))
        eta = {t: (X[i][0] - X[t][0]) ** 2 + (X[i][1] - X[t][1]) ** 2 for t in low if v[t] < v[i]}
        obj_diff = {t: -((v[i] - v[t]) ** 2) / eta[t] for t in eta}
        j = min(eta, key=lambda t: (obj_diff[t], -t))
        if y[i] != y[j]:
            L, H = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
        else:
            L, H = max(0, alpha[i] + alpha[j] - C), min(C, alpha[i] + alpha[j])
        unclipped = alpha[j] + y[j] * (v[j] - v[i]) / eta[j]
        new = min(max(unclipped, L), H)
        alpha[i], alpha[j] = alpha[i] + y[i] * y[j] * (alpha[j] - new), new
        rows += [[column.get(t, "–") for t in points] for column in (eta, obj_diff)]
        tables += [*rows, [gap, i, j, L, H, unclipped, alpha[j], alpha[i], "({}, {})".format(*weights())]]
        clips.append(new != unclipped)
        assert all((8 * number).denominator == 1 for number in [*alpha, *v])


def cells_of(html):
    return re.findall(r"<td>(.*?)</td>", html)


def test_every_seed_has_its_own_problem_whose_answer_is_exact():
    sheets = list(map(worksheet, range(100)))
    assert len({(sheet.X.tobytes(), sheet.y.tobytes()) for sheet in sheets}) == len(sheets)
    for sheet in sheets:
        (tables, clips), run, solver = by_hand(sheet), sheet.trace, []
        for step in run:
            solver += [*point_cells(step.before, step).values(), list(move_cells(step).values())]
        assert [*solver, *point_cells(run.final).values(), list(result_cells(run.final).values())] == tables
        assert len(clips) == 3
        assert set(clips) == {True, False}


def test_the_question_has_the_answers_tables_but_only_the_points_filled_in():
    sheet = worksheet("Ada")
    question, answer = cells_of(sheet._repr_html_()), cells_of(sheet.answer._repr_html_())
    assert answer[10:] == [cell for row in by_hand(sheet)[0] for cell in row]
    assert question == answer[:10] + [""] * len(answer[10:])


def test_a_seed_always_gives_the_same_problem():
    assert repr(worksheet(7)) == repr(worksheet("7"))
    # Sheets that were handed out must match answers printed later.
    assert worksheet(7).X.tolist() == [[-2, 3], [0, 2], [0, 1], [1, 3], [0, 5]]


def test_a_saved_sheet_needs_nothing_else_and_keeps_the_seed_as_text(tmp_path):
    html = worksheet("<script>李</script>").save(tmp_path / "sheet.html").read_text("utf-8")
    assert "&lt;script&gt;李&lt;/script&gt;" in html
    assert "<script" not in html
    assert re.findall(r'(?:src|href)="(\w+):', html) == ["data"]


def test_refusals(tmp_path):
    with pytest.raises(ValueError, match="whole number or a name"):
        worksheet(1.5)
    with pytest.raises(ValueError, match="print that in a browser"):
        worksheet(1).save(tmp_path / "sheet.pdf")
