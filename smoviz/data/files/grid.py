"""From rows of strings, as in a text file or a worksheet, to the table that lies in them."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from ..limits import check_shape
from .table import SAMPLE_ROWS, Column, Table, listing
from .words import LABEL_NAME, MISSING_NUMBER, SUMMARY, evident_mark, is_ambiguous, is_number, unescape

_ORANGE_TYPES = {"c", "continuous"}  # Orange's .tab files have a row of these under the header


def to_grid(rows: Iterable[Sequence[str]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows that aren't empty, padded to one width; and each one's line number and own width."""
    cells: list[str] = []
    lines, widths = [], []
    for line, row in enumerate(rows, start=1):
        if "".join(row).strip():
            cells.extend(row)
            lines.append(line)
            widths.append(len(row))
    if not lines:
        raise ValueError("There is no data. Give a table with a row for each point: its features and class.")
    widest = max(widths)
    check_shape(len(lines), widest)
    grid = np.full((len(lines), widest), "", dtype=object)
    grid[np.arange(widest) < np.array(widths)[:, None]] = np.array(cells, dtype=object)
    return grid, np.array(lines), np.array(widths)


def table_in(grid: np.ndarray, lines: np.ndarray, delimiter: str | None = None) -> Table:
    """The points, without the title, header, units, comments and totals around them. A worksheet has no delimiter."""
    top = grid[: max(10, min(SAMPLE_ROWS, 100_000 // grid.shape[1]))]
    numbers, filled = np.vectorize(is_number)(top), np.vectorize(_is_filled)(top)
    rows = np.flatnonzero(numbers.any(axis=1))
    sample = rows[len(rows) // 2 :]  # the lower half lies below any title
    is_numeric = 2 * numbers[sample].sum(axis=0) > filled[sample].sum(axis=0)
    if not is_numeric.any():  # perhaps a file of labels
        return Table([Column("", cells) for cells in grid.T], lines)
    width = int(np.median(filled[sample].sum(axis=1)))
    is_point = 2 * np.vectorize(_is_value)(top[:, is_numeric]).sum(axis=1) > filled[:, is_numeric].sum(axis=1)
    first_point = int(np.argmax(is_point & ((top != "").sum(axis=1) >= width)))
    header = _find_header(top, is_point, first_point, width, delimiter)
    start = 0 if header is None else header + 1
    headings = [""] * grid.shape[1] if header is None else list(grid[header])

    columns = _columns(headings, grid[start:], delimiter)
    keep = np.concatenate([np.zeros(start, bool), _are_points(grid[start:], columns, is_numeric)])
    keep[:first_point] &= is_point[:first_point] | (header is not None)
    table = Table(columns if keep[start:].all() else _columns(headings, grid[keep], delimiter), lines[keep])

    skipped = [row for row in np.flatnonzero(~keep).tolist() if list(grid[row]) != headings]
    doubtful = [row for row in skipped if row >= start and _could_be_point(grid[row], row > first_point, width)]
    texts = {row: f"line {lines[row]}: {' '.join(grid[row]).strip()}" for row in skipped}
    if doubtful:
        table.cautions.append(f"Left out as totals, comments or words: {listing([texts.pop(r) for r in doubtful])}.")
    if texts:
        table.notes.append(f"Titles and notes were skipped: {listing(list(texts.values()), limit=3)}.")
    has_class = any(c.name not in ("", "y") and c.name in c.cells[:SAMPLE_ROWS] for c in table.columns)
    if has_class or (any(map(is_number, headings)) and not _counts_up(headings)):
        table.cautions.append(f"Line {lines[start - 1]} was taken for the header. If it is a point, add a header.")
    return table


def _find_header(top: np.ndarray, is_point: np.ndarray, first: int, width: int, delimiter: str | None) -> int | None:
    """The row above the `first` whole point with the most different names, which is more than a title or units have."""
    widths = (top != "").sum(axis=1)
    could_be = ~is_point & (widths > width / 2)
    if delimiter == " ":  # the words of a title fill cells too
        could_be &= ((widths == width) | (widths == width - 1)) & ~np.isin(top[:, 0], ["#", "%"])
    if candidates := np.flatnonzero(could_be[:first]).tolist():
        return max(candidates, key=lambda row: (len(set(filter(_is_name, top[row]))), row))
    row = int(np.argmax(is_point))
    return row if _is_numbered_header(top[row], top[row + 1 :]) else None


def _are_points(body: np.ndarray, columns: list[Column], is_numeric: np.ndarray) -> np.ndarray:
    """Rows with a number where numbers belong. One with a slip or a gap stays, to be reported if it is used."""
    numeric = [columns[k] for k in np.flatnonzero(is_numeric)]
    keep = np.any([~np.isnan(column.numbers) for column in numeric], axis=0)
    has_text = np.any([column.is_text for column in numeric], axis=0)
    for row in np.flatnonzero(has_text | ~keep):
        if not has_text[row]:
            keep[row] = not set(body[row, is_numeric]) <= {"", "-"}  # NA, NA is a point with gaps
        elif body[row, 0].startswith(("#", "%")):
            keep[row] = False
    for row in np.flatnonzero(keep)[:0:-1]:  # totals, from the bottom up; a class called Mean has other rows
        if not any(SUMMARY.fullmatch(cell.strip()) and cell not in body[:row, k] for k, cell in enumerate(body[row])):
            break
        keep[row] = False
    return keep


def _could_be_point(row: np.ndarray, is_among_points: bool, width: int) -> bool:
    """Whether a skipped row may be more than a comment or a row of units."""
    if any(map(_is_value, row)):
        return True
    is_comment = row[0].startswith(("#", "%")) and _is_filled(row[0])
    has_every_word = sum(map(_is_name, row)) >= width and not set(row[:2]) & _ORANGE_TYPES
    return not is_comment and (is_among_points or has_every_word)


def _is_numbered_header(row: np.ndarray, below: np.ndarray) -> bool:
    """Whether a row of numbers is a header all the same: pandas's 0,1,2, or 2019,2020,kind."""
    words = [(k, cell) for k, cell in enumerate(row) if _is_filled(cell) and not is_number(cell)]
    if len(below) < 2 or any(cell in below[:, k] for k, cell in words):
        return False
    if any(LABEL_NAME.fullmatch(cell.strip()) for _, cell in words):
        return True
    has_fractions = any(is_number(cell) and not cell.lstrip("-").isdecimal() for cell in below[0])
    if row[0] == "0":
        return _counts_up(row) and (has_fractions or (len(below) > 10 and row[-1] not in below[:, -1]))
    return _counts_up(row) and (row[0] == "" or (has_fractions and bool(words)))


def _columns(headings: list[str], body: np.ndarray, delimiter: str | None) -> list[Column]:
    file_mark = evident_mark(body[:SAMPLE_ROWS].ravel()[:5000])
    columns = []
    for heading, cells in zip(headings, body.T, strict=True):
        mark = evident_mark(cells[:SAMPLE_ROWS]) or _likely_mark(cells[:SAMPLE_ROWS], file_mark, delimiter)
        name, role = re.findall(r"(?s)(.*?)(?: \((feature|label)\)\s*)?\Z", heading)[0]
        columns.append(Column(unescape(name), cells, role, mark))
        columns[-1].declares_classes = role == "label"
    return columns


def _likely_mark(cells: np.ndarray, file_mark: str | None, delimiter: str | None) -> str | None:
    """The decimal mark of a column whose own cells, such as 1,234, don't show it; None if it could be either."""
    if file_mark and delimiter:
        return file_mark
    if file_mark == ",":  # in a worksheet's text, while its true numbers have points
        return None
    doubtful = [cell.strip() for cell in cells if is_ambiguous(cell)]
    if delimiter in (";", None) and doubtful and all(cell.endswith("00") for cell in doubtful):
        return None  # 19.000 and 43.500 look like thousands as much as like decimals
    if delimiter == "," or not any("," in cell for cell in doubtful):
        return "."
    return "," if delimiter == ";" else None


def _counts_up(row: Iterable[str]) -> bool:
    numbers = [cell for cell in row if is_number(cell)]
    return len(numbers) > 1 and all(map(str.isdecimal, numbers)) and set(np.diff([float(n) for n in numbers])) == {1}


def _is_filled(cell: str) -> bool:
    return cell.strip().lower() not in MISSING_NUMBER


def _is_value(cell: str) -> bool:
    """A number, or digits with no letters, as in <0.1."""
    return is_number(cell) or re.fullmatch(r"\W*\d[\d\W]*", cell) is not None


def _is_name(cell: str) -> bool:
    """Units such as (cm) and - are not."""
    return re.match(r"\s*[^\s(\[-]", cell) is not None
