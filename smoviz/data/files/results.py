"""What someone's SMO saved: α and perhaps b, at the end or after each step.

A misread file would accuse code that is right. So no number is left out on a guess, and what is unclear is refused.
"""

import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from .octave import is_octave_text, octave_variables
from .reading import FilePath, content_of, decode, is_workbook, named_arrays, refuse_unreadable
from .result_text import ALPHA_NAME, B_NAME, Numbers, read_numbers
from .table import listing

# The likeliest first, since a saved workspace holds alpha_old as well as alpha.
_ALPHA_VARIABLES = ("alphas?", "alphas?_?(log|hist|history|trace|final|opt|star)", ALPHA_NAME)
_B_VARIABLE = rf"{B_NAME}|bs|b_?(log|hist|history|trace|final|opt|star)"
_COUNTER_NAME = r"steps?|it|iters?|iterations?|pass|passes|epoch"
_NAME_THEM = "Add a header that names the columns, such as alpha,b or step,alpha1,alpha2,…,b."


class Result(NamedTuple):
    alpha: Floats  # a value for each point, or a row of them for each step
    b: float | Floats | None = None  # a number, or one for each row


def read_result(path: FilePath, y: Floats) -> Result:
    """Read text, or a MATLAB, Octave or NumPy file. `y` has −1 or +1 for each point of the data."""
    content = content_of(path)
    if is_octave_text(content):
        return _from_variables(octave_variables(decode(content)[0]), y)
    refuse_unreadable(content, to_save="'result.mat', 'alpha', 'b'")
    if is_workbook(content):
        raise ValueError("A result can't be read from a workbook. Save it as CSV.")
    variables = named_arrays(content, Path(path).name)
    if variables is not None:
        return _from_variables(variables, y)
    return _from_text(read_numbers(decode(content)[0]), y)


def _from_variables(variables: dict[str, Any], y: Floats) -> Result:
    arrays = {}
    for name, value in variables.items():
        if isinstance(value, np.ndarray) and value.dtype.kind in "iuf" and value.size and name:
            arrays[name] = value.astype(float).squeeze()
    name = _alpha_variable(arrays)
    alpha, n = arrays[name], len(y)
    if alpha.ndim > 2:
        raise ValueError(f"{name} has {alpha.ndim} dimensions. Save a vector, or a matrix with a row for each step.")
    if alpha.ndim == 2 and len(alpha) == n != alpha.shape[1] and name.lower().startswith("alpha"):
        alpha = alpha.T  # a column for each step
    b_names = _matching(_B_VARIABLE, list(arrays))
    if not b_names:
        return _without_names(np.atleast_2d(alpha), y)

    # A log's own b, one for each row, says more than the last b alone.
    fitting = [each for each in b_names if arrays[each].shape == alpha.shape[:-1]]
    fitting = fitting or [each for each in b_names if arrays[each].size == 1]
    if not fitting:
        raise ValueError(f"{b_names[0]} has {arrays[b_names[0]].size} values. Save one b, or one for each step of α.")
    fitting = _matching("b", fitting) or fitting
    if len(fitting) > 1:
        raise ValueError(f"Any of {listing(fitting)} could be b. Save only one of them.")
    b = arrays[fitting[0]]
    return _checked(alpha, b if b.ndim else b.item(), n)


def _alpha_variable(arrays: dict[str, Floats]) -> str:
    names = [name for name in arrays if arrays[name].size > 1]
    for pattern in _ALPHA_VARIABLES:
        found = _matching(pattern, names)
        if len(found) > 1:
            raise ValueError(f"Any of {listing(found)} could be α. Save only one of them.")
        if found:
            return found[0]
    if len(names) == 1:
        return names[0]
    raise ValueError(f"No variable is called alpha. The arrays of numbers are: {listing(names) or 'none'}.")


def _from_text(numbers: Numbers, y: Floats) -> Result:
    names, table, n = numbers.names, numbers.table, len(y)
    b_names = _matching(B_NAME, names)
    if len(b_names) > 1:
        raise ValueError(f"Any of the columns {listing(b_names)} could be b. Keep only one of them.")
    b: Any = numbers.column(names.index(b_names[0])) if b_names else numbers.b

    # Where no heading says alpha, it is what is left: R calls its columns x, or V1, V2, …
    alpha_names = _matching(rf"({ALPHA_NAME})[\W_]*\d*\W*", names)
    if alpha_names:
        columns = [k for k, name in enumerate(names) if name in alpha_names]
        columns.sort(key=lambda k: _number_in(names[k]))  # sorted as text, alpha10 would come before alpha2
    else:
        known = b_names + _matching(_COUNTER_NAME, names)
        columns = [k for k, name in enumerate(names) if name not in known]
    numbers.check_filled(columns)
    alpha = table[:, columns]

    if alpha.shape[1] == 1:
        alpha = alpha.T
    elif alpha.shape[1] == 2 and n > 2 and len(alpha) in (n, n + 1) and not alpha_names and _counts(alpha[:, 0]):
        alpha = alpha[:, 1:].T  # the points' numbers, and α
    if b is None:
        return _without_names(alpha, y)
    if len(alpha) == 1:
        return _checked(alpha[0], _one_b(b), n)
    if alpha.shape[1] == n + 1 and _counts(alpha[:, 0]):
        alpha = alpha[:, 1:]
    return _checked(alpha, b, n)


def _without_names(table: Floats, y: Floats) -> Result:
    """Rows of α. Each may have b after it, and those of a log may have the step's number before."""
    n = len(y)
    n_rows, width = table.shape
    if width == 2 and n_rows == n > 2 and np.ptp(table[:, 1]) == 0:
        return Result(table[:, 0], table.item(0, 1))  # α beside a b that is repeated
    # In a short log, the α of the first point can look like a count.
    has_room = width == n + 2 or (width == n + 1 and not _is_balanced(table[:, :n], y))
    if n_rows > 1 and has_room and _counts(table[:, 0]):
        table, width = table[:, 1:], width - 1
    if width == n + 1:
        if _is_balanced(table[:, 1:], y) and not _is_balanced(table[:, :n], y):
            raise ValueError(
                f"Of {n + 1} numbers for {n} points the last is taken for b, but Σαy = 0 holds only if the first is "
                f"left out instead. Is the first a heading, a count or b? {_NAME_THEM}"
            )
        if n_rows == 1:
            return Result(table[0, :n], table.item(0, n))
        return Result(table[:, :n], table[:, n])
    return _checked(table[0] if n_rows == 1 else table, None, n)


def _checked(alpha: Floats, b: float | Floats | None, n: int) -> Result:
    if alpha.shape[-1] == n:
        return Result(alpha, b)
    if alpha.ndim == 1:
        advice = "Save α for every point, zeros included." if len(alpha) < n else "Is it for other data?"
        raise ValueError(f"There are {len(alpha):,} values of α, and the data has {n:,} points. {advice}")
    raise ValueError(
        f"There are {len(alpha):,} rows of {alpha.shape[1]:,} numbers, and the data has {n:,} points. "
        f"A log has a row for each step, with an α for each point. {_NAME_THEM}"
    )


def _one_b(b: float | Floats) -> float:
    """Beside a column of α, b is written once or in every row."""
    values = np.unique(b)
    values = values[~np.isnan(values)]
    if len(values) > 1:
        raise ValueError(f"There is one set of α, but the column of b has {len(values)} different values. Give one.")
    return values.item() if len(values) else np.nan


def _counts(column: Floats) -> bool:
    """Whole numbers that rise, as those of the steps do even if some steps aren't logged."""
    return bool(np.isfinite(column).all() and (column == np.round(column)).all() and (np.diff(column) > 0).all())


def _is_balanced(rows: Floats, y: Floats) -> bool:
    """Is Σαy = 0 in every row, as nearly as a few printed digits can show?"""
    return bool(np.isfinite(rows).all() and (np.abs(rows @ y) <= 1e-3 * np.abs(rows).sum(axis=1)).all())


def _number_in(name: str) -> int:
    digits = re.search(r"\d+", name)
    return int(digits[0]) if digits else 0


def _matching(pattern: str, names: list[str]) -> list[str]:
    return [name for name in names if re.fullmatch(pattern, name, re.IGNORECASE)]
