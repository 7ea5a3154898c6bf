"""Text with commas, semicolons, tabs, bars or spaces between its values."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from .grid import table_in, to_grid
from .table import SAMPLE_ROWS, Table
from .words import is_number


def find_delimiter(text: str) -> tuple[str, str]:
    """The text, without what only says how to read it; and what stands between its values."""
    hint = re.match(r'(?i)"?sep=([\t !#-~])"?[,;\t]*(?=\n)', text)  # Excel's way to name the delimiter
    text = text[hint.end() :] if hint else text
    text = re.sub(r"\A((?:[#%].*\n)*)# (?!of )(?=[^\W\d].*\n[-+.\d ])", r"\1", text)  # NumPy's header: # x y label
    top = text[:1_000_000].split("\n")[:SAMPLE_ROWS]
    return text, hint[1] if hint else max(",\t;| ", key=lambda delimiter: _fit(top, delimiter))


def read_delimited(text: str) -> Table:
    text, delimiter = find_delimiter(text)
    grid, lines, widths = to_grid(split(io.StringIO(text), delimiter))
    table = table_in(grid, lines, delimiter)

    # In a row with a value too many, or too few between spaces, the values sit in the wrong columns.
    is_point = np.isin(lines, table.lines)
    usual_width = np.bincount(widths[is_point], minlength=1).argmax()
    names = [column.name for column in table.columns]
    n_names = max((k + 1 for k, name in enumerate(names) if name), default=0)
    is_uneven = (grid[:, max(usual_width, n_names) :] != "").any(axis=1)
    if delimiter == " ":
        is_uneven |= widths < usual_width
    if (is_uneven & is_point).any():
        raise ValueError(
            f"Line {lines[is_uneven & is_point][0]} doesn't have {usual_width} values, as the others do. "
            "Write NA for a missing value, and put quotation marks around one that contains the separator."
        )
    n_values = np.sum((grid[is_point, :usual_width] != "").all(axis=0))
    if delimiter == "," and 0 < n_names < n_values - 1:
        raise ValueError(
            f"The header has {n_names} names and the rows have {n_values} values. Name every column; "
            "or, if commas are also decimal marks here, save the file with semicolons between the values."
        )
    first = table.columns[0]
    if 2 < n_names == n_values - 1 and first.n_distinct == len(first.cells) and (first.is_whole or first.is_text.all()):
        for column, name in zip(table.columns, ["", *names], strict=False):  # R writes no heading above row names
            column.name = name
    return table


def split(lines: Iterable[str], delimiter: str, quote: str = '"', escape: str | None = None) -> Iterator[list[str]]:
    """The cells of each line. A space as the delimiter stands for any run of white space."""
    if delimiter == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, quotechar=quote, escapechar=escape, skipinitialspace=True)
    swallowed_row = re.compile(rf"\n(.*{re.escape(delimiter)})? ?[-+.\d]+ ?{re.escape(delimiter)}")
    line = 0
    try:
        for row in reader:
            if reader.line_num > line + 1 and any(map(swallowed_row.search, row)):
                raise csv.Error("rows of numbers inside one cell")
            line = reader.line_num
            yield row
    except csv.Error as error:
        raise ValueError(f"Line {line + 1} seems to leave a quotation mark open ({error}). Close it.") from None


def _fit(lines: list[str], delimiter: str) -> tuple[int, bool, int]:
    """How well a delimiter cuts lines into equal rows with numbers. Commas and spaces have other uses, so lose ties."""
    try:
        rows = list(split(lines, delimiter))
    except ValueError:
        return 0, False, 0
    widths = Counter(len(row) for row in rows if any(map(is_number, row)))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    n_numbers = [sum(map(is_number, row[:100])) for row in rows if len(row) == width > 1]
    return sum(min(n, 2) for n in n_numbers), any(n_numbers) and delimiter not in ", ", sum(n_numbers)
