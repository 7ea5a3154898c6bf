"""Where a table starts in a grid of cells, below any title, and which row names its columns."""

import re

import numpy as np

from .numerals import is_number
from .table import SAMPLE_ROWS
from .words import LABEL_NAME, MISSING_NUMBER


def find_start(grid: np.ndarray, *, spaced: bool) -> tuple[int | None, int]:
    """The header's row, if there is one, and the first row of the body.

    `spaced` says that spaces separate the cells, so that the words of a title fill cells too.
    """
    top = grid[: max(10, min(SAMPLE_ROWS, 100_000 // grid.shape[1]))]
    filled = np.vectorize(lambda cell: bool(cell.strip()))(top)
    number = np.vectorize(is_number)(top)
    text = ~number & np.vectorize(lambda cell: cell.strip().lower() not in MISSING_NUMBER)(top)

    has_number = number.any(axis=1)
    starts_as_number = np.vectorize(lambda cell: re.match(r"[-+.]?\d", cell) is not None)(top)
    text[has_number] &= ~starts_as_number[has_number]  # 1.5x among numbers is a slip to report, not a heading
    if not has_number.any():
        raise ValueError(
            "No rows of numbers were found. Give a table with a row for each point: its features and class."
        )
    lower_half = np.flatnonzero(has_number)[has_number.sum() // 2 :]
    numeric = number[lower_half].sum(axis=0) > text[lower_half].sum(axis=0)
    usual_width = np.median(filled[lower_half].sum(axis=1))
    widths, n_texts = filled.sum(axis=1), text[:, numeric].sum(axis=1)
    like_data = (number[:, numeric].sum(axis=1) > n_texts) & (widths > usual_width / 2)
    first_full = int(np.argmax(like_data & (widths >= np.floor(usual_width))))

    could_name = (widths >= 2) & (n_texts > 0) & (2 * filled[:, numeric].sum(axis=1) > numeric.sum()) & ~like_data
    if spaced:
        could_name &= (widths == usual_width) | ((widths == usual_width - 1) & has_row_names(top[first_full:]))
    if headers := np.flatnonzero(could_name[:first_full]).tolist():
        header = max(headers, key=lambda row: (_n_names(top[row]), row))
        return header, header + 1
    first = int(np.argmax(like_data))
    return (first, first + 1) if _is_numbered_header(top[first], top[first + 1 :]) else (None, first)


def has_row_names(body: np.ndarray) -> bool:
    """Whether the first column could be the row names that R writes with no heading above them."""
    names = body[:SAMPLE_ROWS, 0]
    return len(set(names)) == len(names) and all(name.isdigit() or not is_number(name) for name in names)


def _n_names(row: np.ndarray) -> int:
    """Counts against a row of units, such as cm, cm, (kg)."""
    return len({cell for cell in row if re.match(r"\s*[^\s(\[]", cell)})


def _is_numbered_header(row: np.ndarray, below: np.ndarray) -> bool:
    """Whether a row of mostly numbers is a header all the same: pandas's 0,1,2, or 2019,2020,class."""
    words = [(k, cell) for k, cell in enumerate(row) if cell.strip() and not is_number(cell)]
    if len(below) < 2 or any(cell in below[:, k] for k, cell in words):
        return False
    if any(LABEL_NAME.fullmatch(cell.strip()) or is_number(below[0, k]) and _counts_up(row) for k, cell in words):
        return True
    numbered = [k for k, cell in enumerate(row) if cell.isdecimal()]
    if not _counts_up(row) or not (words or row[numbered[0]] == "0"):
        return False
    unlike_below = np.mean([not cell.lstrip("-").isdecimal() for cell in below[:, numbered[:2]].flat]) > 0.8
    return bool(unlike_below) or not row[0] and below[0, 0] == "0"


def _counts_up(row: np.ndarray) -> bool:
    numbers = [cell for cell in row if is_number(cell)]
    return len(numbers) > 1 and all(map(str.isdecimal, numbers)) and set(np.diff([float(n) for n in numbers])) == {1}
