"""From a grid of strings, as in a text file or a worksheet, to the table that lies in it."""

import re

import numpy as np

from .table import SAMPLE_ROWS, Column, Table, listing
from .words import LABEL_NAME, MISSING_NUMBER, SUMMARY, evident_mark, is_ambiguous, is_number


def table_in(grid: np.ndarray, delimiter: str | None = None) -> Table:
    """The table without its title, empty rows, comments, totals and footnotes. A worksheet has no delimiter."""
    lines = np.flatnonzero((grid != "").any(axis=1)) + 1
    if not len(lines):
        raise ValueError("There is no data. Give a table with a row for each point: its features and class.")
    grid = grid[lines - 1]
    header, start = find_start(grid, spaced=delimiter == " ")
    body, lines = grid[start:], lines[start:]
    headings = [""] * grid.shape[1] if header is None else _headings(grid[header], body)
    mark = _decimal_mark(body[:SAMPLE_ROWS], delimiter)
    columns = [Column.of_cells(heading, cells, mark) for heading, cells in zip(headings, body.T, strict=True)]

    is_aside = find_asides(body, columns)
    table = Table([column.take(~is_aside) for column in columns], lines[~is_aside])
    if asides := [text for row in body[is_aside] if (text := " ".join(row).strip())]:
        table.notes.append(f"Lines that aren't points were skipped: {listing(asides, limit=3)}.")
    return table


def _headings(header: np.ndarray, body: np.ndarray) -> list[str]:
    headings = list(header)
    width = len(np.trim_zeros(body[0] != "", "b"))
    lacks_one = width > 3 and all(headings[: width - 1]) and not any(headings[width - 1 :])
    return ["", *headings[:-1]] if lacks_one and has_row_names(body) else headings


def _decimal_mark(sample: np.ndarray, delimiter: str | None) -> str | None:
    """The file's decimal mark; None if it could be either."""
    cells = sample.ravel()[:5000].tolist()
    if mark := evident_mark(cells):
        return mark
    doubtful = [cell.strip() for cell in cells if is_ambiguous(cell)]
    if delimiter in (";", None) and doubtful and all(cell.endswith("00") for cell in doubtful):
        return None  # 19.000 and 43.500 look like thousands as much as like decimals
    if delimiter == "," or not any("," in cell for cell in doubtful):
        return "."
    return "," if delimiter == ";" else None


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


def find_asides(body: np.ndarray, columns: list[Column]) -> np.ndarray:
    """A mask of those rows. A point with gaps or a typing slip is not among them: it is counted or reported."""
    numeric = [column for column in columns if column.is_numeric]
    n_numbers, n_misplaced = np.zeros((2, len(body)), dtype=int)
    for column in numeric:
        n_numbers += ~np.isnan(column.numbers)
        n_misplaced += column.is_text

    is_aside = np.zeros(len(body), dtype=bool)
    for row in np.flatnonzero((n_numbers == 0) | (n_misplaced > 0)):
        misplaced = [
            cell.strip() for cell, c in zip(body[row], columns, strict=True) if c.is_numeric and c.is_text[row]
        ]
        is_aside[row] = (
            not "".join(body[row]).strip()
            or n_misplaced[row] > 2 * n_numbers[row]
            or (bool(misplaced) and body[row, 0].startswith(("#", "%")))
            or any(map(SUMMARY.fullmatch, misplaced))
        )

    for row in np.flatnonzero(~is_aside)[:0:-1][:20]:
        is_footnote = n_numbers[row] == 0 and np.sum(body[row] != "") == 1 and _is_sentence(body[row])
        if not (is_footnote or _is_named_summary(body, row) or _adds_up(numeric, ~is_aside, row)):
            break
        is_aside[row] = True
    return is_aside


def _is_sentence(cells: np.ndarray) -> bool:
    return re.search(r"\w[ :：]", "".join(cells)) is not None


def _is_named_summary(body: np.ndarray, row: int) -> bool:
    """A class may be called Average too, but then other rows have it."""
    return any(SUMMARY.fullmatch(cell.strip()) and cell not in body[:row, k] for k, cell in enumerate(body[row]))


def _adds_up(numeric: list[Column], is_point: np.ndarray, row: int) -> bool:
    """Whether a row holds the sums of those above it, which small tables can do by chance."""
    pairs = [(c.numbers[row], c.numbers[:row][is_point[:row]]) for c in numeric if not c.is_missing[row]]
    with np.errstate(all="ignore"):
        return (
            row >= 10
            and sum(abs(total) > 2 * np.nanmax(np.abs(above), initial=0) for total, above in pairs) >= 1
            and all(np.isclose(total, np.nansum(above), rtol=1e-3, atol=0) for total, above in pairs)
        )
