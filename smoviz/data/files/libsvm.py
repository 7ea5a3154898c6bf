"""LIBSVM's sparse format: a label, then index:value for each feature that isn't zero."""

import io
import re

import numpy as np

from ..limits import check_shape
from .table import Column, Table

_PAIR = r"(?:\d+|qid):[^\s:,;]+"


def is_libsvm(text: str) -> bool:
    lines = [line.partition("#")[0].strip() for line in text[:20_000].splitlines()[:50]]
    rows = [line for line in lines if line and not re.fullmatch(r"[-+.\d]+", line)]  # a point at 0 has only its label
    return any(re.match(rf"[\w+.,-]+\s+{_PAIR}(\s+{_PAIR}|$)", row) for row in rows[:2])


def read_libsvm(text: str) -> Table:
    from sklearn.datasets import load_svmlight_file  # slow to import, and `is_libsvm` sees every text file

    try:
        X, y = load_svmlight_file(io.BytesIO(text.encode()))
    except (ValueError, OverflowError) as error:
        raise ValueError(
            f"This looks like LIBSVM's format but breaks it ({str(error)[:100]}). Each line needs one number as its "
            "label, then index:value pairs with small, ascending indices, as in '+1 1:0.5 3:2'."
        ) from error
    check_shape(*X.shape)
    features = [Column("", values, "feature") for values in X.T.toarray(order="C")]
    return Table([Column("", y, "label"), *features], np.arange(len(y)) + 1)
