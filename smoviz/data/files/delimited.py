"""Text with commas, semicolons, tabs, bars or spaces between its values."""

import csv
import io
import re
from collections import Counter
from itertools import islice

import numpy as np
import pandas as pd

from ..limits import check_shape
from .grid import table_in
from .table import SAMPLE_ROWS, Table
from .words import is_number

_SAMPLE_CHARACTERS = 200_000
_EXCEL_HINT = re.compile(r'"?sep=([\t -~])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_COMMENTS_ON_TOP = re.compile(r"(?:[#%](?: (?!of )[^\r\n]*)?(?:\r\n?|\n)+)+")


def read_delimited(text: str) -> Table:
    hint = _EXCEL_HINT.match(text)
    text = _without_top_comments(text[hint.end() :] if hint else text)
    top = _top_lines(text)
    delimiter = hint[1] if hint else max("\t;|, ", key=lambda delimiter: _fit(top, delimiter))
    text = text.replace("\xa0", " ") if delimiter == " " else text  # as copied from a web page
    rows = _split(top, delimiter)
    bottom = _split(text[-2000:].splitlines()[1:], delimiter)
    grid = read_grid(text, delimiter, width=max(map(len, [[""], *rows, *bottom])))
    table = table_in(grid, delimiter)
    _check_widths(table, grid, rows, delimiter)
    if not text.endswith(("\n", "\r")):
        _check_not_cut_off(table)
    return table


def read_grid(text: str, delimiter: str, width: int, **options: str) -> np.ndarray:
    """Every line's cells as strings, so that row k of the grid is line k + 1."""
    check_shape(max(text.count("\n"), text.count("\r")), width)
    try:
        frame = pd.read_csv(  # type: ignore[call-overload]
            io.StringIO("\n" + text),  # a first line that is too long would become an index; a later one is an error
            sep=r"\s+" if delimiter == " " else delimiter,
            names=range(width),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
            **options,
        )
    except pd.errors.ParserError as error:
        if too_long := re.search(r"in line (\d+), saw (\d+)", str(error)):
            raise _uneven(int(too_long[1]) - 1, "more") from error
        raise ValueError(
            "A quotation mark is never closed, or the file is cut off. Mend it or save it again."
        ) from error
    return frame.to_numpy()[1:]


def _without_top_comments(text: str) -> str:
    """Empty the comment lines at the top, except for a header that NumPy has made the last of them: # x y label."""
    if not (block := _COMMENTS_ON_TOP.match(text)):
        return text
    comments = block[0].splitlines()
    rest = text[block.end() :]
    last_words, next_words = (re.split(r"[\s,;]+", line) for line in (comments[-1][2:], _top_lines(rest + "\n")[0]))
    is_header = not any(map(is_number, last_words)) and any(map(is_number, next_words))
    return "\n" * (len(comments) - 1) + (comments[-1][2:] if is_header else "") + "\n" + rest


def _top_lines(text: str) -> list[str]:
    lines = list(islice(io.StringIO(text[: 20 * _SAMPLE_CHARACTERS], newline=""), SAMPLE_ROWS))
    return lines[: max(5, int(np.searchsorted(np.cumsum([len(line) for line in lines]), _SAMPLE_CHARACTERS)))]


def _split(lines: list[str], delimiter: str) -> list[list[str]]:
    if delimiter == " ":
        lines = [" ".join(line.split()) for line in lines]
    try:
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # a cell of absurd length: this is not the delimiter
        return []


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(len(row) for row in rows if any(map(is_number, row)))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _fit(lines: list[str], delimiter: str) -> tuple[int, bool, int]:
    """How well a delimiter cuts lines into equal rows with numbers. Commas and spaces have other uses, so lose ties."""
    rows = _split(lines, delimiter)
    width = _usual_width(rows)
    n_numbers = [sum(map(is_number, row[:100])) for row in rows if len(row) == width > 1]
    return sum(min(n, 2) for n in n_numbers), any(n_numbers) and delimiter not in ", ", sum(n_numbers)


def _check_widths(table: Table, grid: np.ndarray, top: list[list[str]], delimiter: str) -> None:
    """In a row with a value too many, or too few between spaces, the values sit in the wrong columns."""
    if not len(table.lines):
        return
    width = _usual_width(top)
    named_width = max((k + 1 for k, column in enumerate(table.columns) if column.name), default=0)
    if delimiter == "," and 0 < named_width < width - 1 and all(grid[table.lines[0] - 1, named_width:width]):
        raise ValueError(
            f"The header has {named_width} names and the rows have {width} values. Name every column; "
            "or, if commas are also decimal marks here, save the file with semicolons between the values."
        )
    if (too_long := (grid[table.lines - 1, max(width, named_width) :] != "").any(axis=1)).any():
        raise _uneven(table.lines[too_long.argmax()], "more")
    if delimiter == " " and (too_short := grid[table.lines - 1, width - 1] == "").any():
        raise _uneven(table.lines[too_short.argmax()], "fewer")


def _uneven(line: int, more_or_fewer: str) -> ValueError:
    return ValueError(
        f"Line {line} has {more_or_fewer} values than the others. Give it one for each column: "
        "write NA for a missing value, and put quotation marks around one that contains the separator."
    )


def _check_not_cut_off(table: Table) -> None:
    """Half a class name at the very end would become a class of its own."""
    last = table.columns[-1]
    if len(table.lines) > 10 and last.is_text[-1] and last.n_distinct < len(table.lines) / 2:
        *others, final = map(str, last.labels)
        if final not in others and any(other.startswith(final) for other in set(others)):
            raise ValueError(f"The file seems cut off: line {table.lines[-1]} ends in '{final}'. Mend or remove it.")
