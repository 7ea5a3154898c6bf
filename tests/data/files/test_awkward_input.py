"""Whatever the input, the outcome is a right result or a message that says what to do."""

import io
import re

import numpy as np
import pandas as pd
import pytest
import scipy.io
from sklearn.datasets import dump_svmlight_file

FORMATS = ["csv", "semicolons", "spaces", "xlsx", "mat", "npz", "arff", "libsvm"]
CAUSE_AND_WAY_OUT = re.compile(r"[.)] [A-Z].*\.$", re.DOTALL)


def awkward_points(rng):
    """Scales from 1e-6 to 1e6, duplicates, and a constant feature."""
    n = rng.integers(12, 60)
    X = rng.normal(size=(n, 3)) * 10.0 ** rng.integers(-6, 7, size=3)
    X[:, rng.integers(3)] = rng.choice([1, -2.5])
    X[-4:] = X[:4]
    return X, rng.permutation(np.resize([-1, 1], n))


def write(X, y, form):
    frame, stream = pd.DataFrame(X, columns=list("abc")).assign(kind=y), io.BytesIO()
    match form:
        case "csv":
            frame.to_csv(stream)
        case "semicolons":
            frame.to_csv(stream, sep=";", decimal=",", index=False, encoding="utf-16")
        case "spaces":
            np.savetxt(stream, frame)
        case "xlsx":
            frame.to_excel(stream)
        case "mat":
            scipy.io.savemat(stream, {"X": X, "y": y}, do_compression=True)
        case "npz":
            np.savez(stream, X=X, y=y)
        case "arff":
            attributes = "".join(f"@attribute {name} real\n" for name in "abc")
            stream.write(f"@relation r\n{attributes}@attribute kind {{-1,1}}\n@data\n".encode())
            frame.to_csv(stream, header=False, index=False)
        case "libsvm":
            dump_svmlight_file(X, y, stream, zero_based=False)
    return stream.getvalue()


def outcome(pick, content):
    """The selection; or None, once the refusal has been found clear."""
    try:
        return pick(content)
    except ValueError as error:
        assert CAUSE_AND_WAY_OUT.search(str(error)), error
        return None


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("form", FORMATS)
def test_awkward_points_are_read(pick, form, seed):
    X, y = awkward_points(np.random.default_rng(seed))
    selection = pick(write(X, y, form))
    np.testing.assert_allclose(selection.X, X, rtol=1e-14)
    assert list(selection.y) == list(y)


@pytest.mark.parametrize("form", FORMATS)
def test_a_cut_off_file_gives_its_whole_rows(pick, form):
    rng = np.random.default_rng(1)
    X, y = awkward_points(rng)
    content = write(X, y, form)
    for length in rng.integers(len(content) // 3, len(content), size=25):
        if selection := outcome(pick, content[:length]):
            n = len(selection.y) - 1  # a number cut short is still a number
            np.testing.assert_allclose(selection.X[:n], X[:n], rtol=1e-14)
            assert list(selection.y[:n]) == list(y[:n])


@pytest.mark.parametrize("form", FORMATS)
def test_damaged_files_never_crash(pick, form):
    rng = np.random.default_rng(2)
    content = np.frombuffer(write(*awkward_points(rng), form), dtype=np.uint8)
    for _ in range(25):
        damaged = content.copy()
        damaged[rng.integers(len(content), size=3)] = rng.choice(list(b"\0\n\r\t ,;:\"'#%-e\xff"), size=3)
        if selection := outcome(pick, damaged.tobytes()):
            assert np.isfinite(selection.X.to_numpy()).all() and len(selection.X) == len(selection.y) > 0


@pytest.mark.parametrize("seed", range(20))
def test_random_bytes_are_refused(pick, seed):
    rng = np.random.default_rng(seed)
    assert outcome(pick, rng.bytes(rng.integers(1, 3000))) is None
