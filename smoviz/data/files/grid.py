"""From a grid of strings, as in a text file or a worksheet, to the table that lies in it."""

import numpy as np

from .asides import find_asides
from .header import find_start, has_row_names
from .numerals import evident_mark, is_ambiguous
from .table import SAMPLE_ROWS, Column, Table, listing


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
