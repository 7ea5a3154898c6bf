"""Results, as MATLAB, Octave, R, C++ and Python write them."""

import io

import numpy as np
import pandas as pd
import pytest
import scipy.io

from smoviz.data.files import read_result

Y = np.array([1.0, -1, 1, -1, 1])
ALPHA, B = [0, 1.125, 0.25, 0.5, 1.375], -0.75
LOG, BS = [[0, 0.5, 0.5, 0, 0], [0, 0.5, 0.25, 0, 0.25], ALPHA], [0.5, 0.25, B]
NAMES = [f"alpha_{t}" for t in range(1, 6)]


def lines(template, header="", rows=ALPHA):
    """In the template, k counts from 1 and a is the value, or the values of a row."""
    cells = [",".join(map(str, row)) if isinstance(row, list) else row for row in rows]
    return header + "".join(template.format(k=k, a=a) + "\n" for k, a in enumerate(cells, start=1))


def european(text):
    return text.replace(",", ";").replace(".", ",")


def mat(**variables):
    file = io.BytesIO()
    scipy.io.savemat(file, variables, oned_as="column")
    return file.getvalue()


def saved(save, *arrays, **options):
    file = io.BytesIO()
    save(file, *arrays, **options)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "result"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        alpha, b = read_result(path, Y)
        return alpha.tolist(), np.asarray(b).tolist()

    return read


ROW = ",".join(map(str, ALPHA))
WITH_B = [[*row, b] for row, b in zip(LOG, BS, strict=True)]
OCTAVE = (
    "# Created by Octave 8.4.0\n# name: model\n# type: scalar struct\n# ndims: 2\n 1 1\n# length: 2\n"
    f"# name: alphas\n# type: matrix\n# rows: 5\n# columns: 1\n{lines(' {a}')}\n\n# name: b\n# type: scalar\n-0.75\n\n"
)


@pytest.mark.parametrize(
    "content",
    [
        lines("{a}"),
        lines("{a}", "alpha\n"),
        lines("{a}", "α\n").encode("utf-16"),
        lines("{a}\r", "\ufeffResult for C = 2\r\n\r\n"),
        lines("   {a:.7e}"),
        lines('"{k}",{a}', '"","x"\n'),
        lines('"{k}" {a}', '"x"\n'),
        european(lines('"{k}",{a}', '"","x"\n')),
        european(lines("{a}")),
        european(lines("{a}", "alpha\n")),
        european(lines('"{a}"')),
        lines("{k},{a}"),
        lines("{k}\t{a}", "i\tvalue\n"),
        lines("alpha[{k}] = {a}"),
        lines("{k},3.5,{a}", "id,x1,Alpha\n"),
        ROW,
        f"{ROW},\n",
        f"[{ROW}]",
        european(ROW),
        european(ROW).replace(";", " "),
        pd.Series(ALPHA).to_csv(),
        pd.DataFrame([ALPHA]).to_csv(index=False),
        saved(np.savetxt, ALPHA, header="alpha"),
        saved(np.save, ALPHA),
        mat(result=ALPHA),
    ],
)
def test_alpha_alone(read, content):
    assert read(content) == (ALPHA, None)


@pytest.mark.parametrize(
    "content",
    [
        lines("{a}", rows=[*ALPHA, B]),
        european(lines("{a}", rows=[*ALPHA, B])),
        lines('"{k}",{a}', '"","x"\n', [*ALPHA, B]),
        lines('"",{a}', '"","x"\n') + '"b",-0.75\n',
        lines("{a},-0.75"),
        lines("{a},-0.75", "alpha,b\n"),
        lines("-0.75,{a}", "b,alpha\n"),
        lines('"{a}","-0.75"', '"alpha","b"\n'),
        "a5,a1,a2,a3,b,a4\n1.375,0,1.125,0.25,-0.75,0.5\n",
        european(lines('"{k}",{a},-0.75', '"","alpha","b"\n')),
        lines("{a},", "alpha,b\n0,-0.75\n", ALPHA[1:]),
        lines("{a},NaN", "alpha,b\n0,-0.75\n", ALPHA[1:]),
        lines("    {a}", "alpha =\n\n") + "\nb =\n\n   -0.7500\n",
        f"{ROW},-0.75",
        f"{ROW}\n-0.75\n",
        f"b: -0.75\nalpha: {ROW.replace(',', ' ')} \n",
        f"{','.join(NAMES)},b\n{ROW},-0.75\n",
        OCTAVE,
        mat(alphas=ALPHA, b=B, X=np.ones((5, 2)), y=Y, alpha_old=LOG[0], a=[1, 2]),
        mat(model={"alpha": ALPHA, "bias": B, "kernel": "linear"}),
        saved(np.savez, alpha=ALPHA, b=B),
    ],
)
def test_alpha_and_b(read, content):
    assert read(content) == (ALPHA, B)


@pytest.mark.parametrize(
    ("content", "b"),
    [
        (lines("{a}", rows=LOG), None),
        (lines("{k},{a}", rows=LOG), None),
        (lines("{k}0,{a}", rows=LOG), None),
        (lines('"{k}",{a}', '"","V1","V2","V3","V4","V5"\n', LOG), None),
        (lines("{a}", rows=WITH_B), BS),
        (lines("{k},{a},", rows=WITH_B), BS),
        (european(lines("{k},{a}", rows=WITH_B)), BS),
        (lines("{k},{a}", "iter,p,q,r,s,t,b\n", WITH_B), BS),
        (lines("{k},1,2,{a}", f"step,i,j,{','.join(NAMES)},b\n", WITH_B), BS),
        (lines("{a}", rows=LOG) + "b = -0.75\n", B),
        (pd.DataFrame(WITH_B).to_csv(), BS),
        (mat(alpha=LOG, b=BS), BS),
        (mat(alpha_hist=np.transpose(LOG), b_hist=BS, b=B), BS),
        (saved(np.save, WITH_B), BS),
    ],
)
def test_a_log(read, content, b):
    assert read(content) == (LOG, b)


def test_an_alpha_that_rises_by_whole_numbers_is_no_step_counter(read):
    assert read("0,0,0,0,0,0\n1,1,0,0,0,0.5\n") == ([[0, 0, 0, 0, 0], [1, 1, 0, 0, 0]], [0, 0.5])


def test_whole_alphas_beside_their_numbers_are_not_decimals(read):
    assert read("1,0\n2,1\n3,1\n4,0\n5,0\n") == ([0, 1, 1, 0, 0], None)


@pytest.mark.parametrize("word", ["NaN", "-nan", "-nan(ind)"])
def test_nan_is_kept_for_the_check_to_find(read, word):
    alpha, b = read(lines("{a}", rows=[word, *ALPHA[1:], B]))
    assert np.isnan(alpha[0]) and (alpha[1:], b) == (ALPHA[1:], B)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no numbers"),
        (lines("{a}", rows=ALPHA[1:]), "4 values of α, and the data has 5 points.*zeros included"),
        (lines("{a}", rows=[B, *ALPHA]), "Is the first a heading, a count or b"),
        (pd.Series(ALPHA).to_csv(index=False), "Is the first a heading"),
        (lines("{a}", rows=["0.5x", *ALPHA[1:], B]), "Line 1 has '0.5x'"),
        (lines("{a}", rows=["#DIV/0!", *ALPHA[1:], B]), "Line 1 has '#DIV/0!'"),
        (lines("{a}", rows=[0, 1, "NA", 0, 1]), "Line 3 has 'NA'"),
        (lines("{a}", rows=LOG) + "0,1\n", "Line 4 has a gap"),
        (lines("{a},{k}", "alpha,b\n"), "5 different values"),
        (lines("{a},{a},{a}"), "5 rows of 3 numbers"),
        (f"{ROW}\nb = 1\n{ROW}\nb = 2\n", "Several lines give b"),
        (mat(alpha=ALPHA, alphas=ALPHA), "'alpha', 'alphas' could be α"),
        (mat(p=ALPHA, q=ALPHA), "No variable is called alpha.*'p', 'q'"),
        (mat(alpha=LOG, b=[1, 2]), "b has 2 values"),
        (mat(alpha=ALPHA)[:-9], "damaged"),
        (b"MATLAB 7.3 MAT-file", r"save\('result.mat', 'alpha', 'b', '-v7'\)"),
    ],
)
def test_what_is_unclear_is_refused_with_the_reason(read, content, words):
    with pytest.raises(ValueError, match=words):
        read(content)
