"""The numbers in a text file that holds a result, without the headings and names around them.

The reader of data files can't do this, since it skips rows that don't look like points, and here each row counts.
"""

import io
import math
import re
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from .delimited import find_delimiter, split
from .grid import to_grid
from .words import MISSING_NUMBER, is_number, to_number

ALPHA_NAME = r"alphas?|alfas?|α|a|lambdas?|multipliers?"
B_NAME = r"b|bias|b0|intercept|threshold|offset"
_B_LINE = re.compile(rf'(?im)^[ \t]*"?(?:{B_NAME})"?(?:[ \t]*[=:]\s*|[ \t,;]+)"?([^\s";]+?)"?[ \t,;]*$')
_ALPHA_PREFIX = re.compile(rf"(?im)^[ \t]*(?:{ALPHA_NAME})(?:[\[(]\d+[\])])?[ \t]*[=:][ \t]*")  # alpha[3] = 0.5
_NAN = re.compile(r"(?i)[+-]?nan(\(\w*\))?")  # as C++ prints it, too
_COMMA_NUMBER = re.compile(r"[+-]?(0|[1-9]\d*)(,\d+)?([eE][+-]?\d+)?")

Row = tuple[int, list[str]]  # the line's number, and its cells


@dataclass
class Numbers:
    names: list[str]  # of the columns; empty where the file gives none
    cells: np.ndarray
    lines: list[int]
    b: float | None  # from a line of its own, such as b = 0.5

    def __post_init__(self) -> None:
        self.table: Floats = np.vectorize(_value, otypes=[float])(self.cells)

    def column(self, k: int) -> Floats:
        """Its values, with NaN for a gap."""
        self.check_filled([k], allowed=MISSING_NUMBER)
        return self.table[:, k]

    def check_filled(self, columns: list[int], allowed: set[str] | None = None) -> None:
        for row, k in np.argwhere(np.isnan(self.table[:, columns])).tolist():
            cell = self.cells[row, columns[k]]
            if not _is_value(cell) and cell.lower() not in (allowed or ()):
                what = f"'{cell[:60]}'" if cell else "a gap"
                raise ValueError(f"Line {self.lines[row]} has {what} where a number should be. Correct or remove it.")


def read_numbers(text: str) -> Numbers:
    text, b = _without_b_line(text.replace("\r\n", "\n").replace("\r", "\n"))
    rows = _rows(_ALPHA_PREFIX.sub("", text))
    first = next((k for k, (_, cells) in enumerate(rows) if _has_values(cells)), None)
    if first is None:
        raise ValueError("There are no numbers. Save α as a column or a row, with a value for each point.")
    header, body = rows[first - 1][1] if first else [], rows[first:]
    if len(body) > 1 and _is_pandas_header(body[0][1], below=body[1][1]):
        header, body = body[0][1], body[1:]

    # A row of α with b alone on the next line.
    if b is None and len(body) == 2 and len(body[0][1]) > 2 and len(body[1][1]) == 1 and _is_value(body[1][1][0]):
        b = _value(body.pop()[1][0])

    cells = to_grid(row for _, row in body)[0]
    names = _names(header, cells.shape[1])
    has_row_names = any(names) and names[0] == "" or not any(map(_is_value, cells[:, 0]))
    if has_row_names and len(names) > 1:
        names, cells = names[1:], cells[:, 1:]
    return Numbers(names, cells, [line for line, _ in body], b)


def _without_b_line(text: str) -> tuple[str, float | None]:
    found = [match for match in _B_LINE.finditer(text) if _is_value(match[1])]
    if len(found) > 1:
        raise ValueError("Several lines give b. For a log, write a row for each step, with b at its end.")
    if not found:
        return text, None
    (match,) = found
    return text[: match.start()] + "\n" * match[0].count("\n") + text[match.end() :], _value(match[1])


def _rows(text: str) -> list[Row]:
    """Without comments, empty rows, and the delimiter that a loop leaves at the end of a line."""
    text, delimiter = find_delimiter(re.sub(r"[\[\]]", "", text))  # brackets round a list say nothing
    if delimiter == "," and _is_one_column_with_commas(text):
        delimiter = ";"
    rows = []
    for line, cells in enumerate(split(io.StringIO(text), delimiter), start=1):
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells and (_is_gap(cells[0]) or not cells[0].startswith(("#", "%"))):
            rows.append((line, cells))
    return rows


def _is_one_column_with_commas(text: str) -> bool:
    """Is 0,25 one number? Not below a header of two names, or if the lines are numbered, as in 1,0 2,1 3,0."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    while lines and not _has_values(lines[0].split(",")):
        if "," in lines.pop(0) and lines and _has_values(lines[0].split(",")):
            return False
    if not lines or not all(map(_COMMA_NUMBER.fullmatch, lines)):
        return False
    starts = [line.partition(",")[0] for line in lines]
    is_numbered = len(starts) > 2 and starts in (_counting(0, len(starts)), _counting(1, len(starts)))
    return not is_numbered


def _names(header: list[str], width: int) -> list[str]:
    if len(header) == width:
        return header
    if len(header) == width - 1 and header and not (width == 2 and " " in header[0]):
        return ["", *header]  # R's write.table puts no heading above the row names
    return [""] * width  # it was a title


def _is_pandas_header(cells: list[str], below: list[str]) -> bool:
    """The columns of a table that has no names are called 0, 1, 2, …"""
    if cells[0] == "" != below[0]:  # above the rows' numbers
        return cells[1:] == _counting(0, len(cells) - 1)
    return len(cells) > 3 and cells == _counting(0, len(cells))


def _counting(start: int, count: int) -> list[str]:
    return [str(number) for number in range(start, start + count)]


def _has_values(cells: list[str]) -> bool:
    """Half of it is numbers, unlike a title or a header. A mistyped or missing one counts, so that it is reported."""
    values = [cell for cell in cells if _is_value(cell) or _is_gap(cell) or re.match(r"[+-]?[.\d]*\d\S*$", cell)]
    return 2 * len(values) >= len(cells)


def _is_gap(cell: str) -> bool:
    """A word such as NA or #DIV/0!."""
    return cell != "" and cell.lower() in MISSING_NUMBER


def _is_value(cell: str) -> bool:
    """NaN is one: wrong code does produce it."""
    return is_number(cell) or _NAN.fullmatch(cell) is not None


def _value(cell: str) -> float:
    """No program writes α with a mark for thousands, so a comma in it is a decimal comma."""
    if _NAN.fullmatch(cell):
        return math.nan
    return to_number(cell, "," if "," in cell and "." not in cell else ".")
