"""Weka's ARFF. pandas reads the rows, since SciPy's reader stops at string attributes and non-ASCII class names."""

import re

import numpy as np

from .delimited import read_grid
from .table import Column, Table
from .words import LABEL_NAME

_ATTRIBUTE = re.compile(r"""^[ \t]*@attribute\s+(?:'((?:\\.|[^'\\\n])*)'|"([^"\n]*)"|([^\s{]+))\s*(\S)""", re.I | re.M)
_DATA = re.compile(r"^[ \t]*@data\b.*", re.I | re.M)
_COMMENT = re.compile(r"^[ \t]*%.*|[ \t]+%[^'\"\n]*$", re.M)


def is_arff(text: str) -> bool:
    return re.match(r"(\s*+%[^\r\n]*+)*+\s*@(relation|attribute)\s", text, re.I) is not None


def read_arff(text: str) -> Table:
    text = re.sub(r"\r\n?", "\n", text)
    data = _DATA.search(text)
    attributes = _ATTRIBUTE.findall(text[: data.start()]) if data else []
    if not data or not attributes:
        raise ValueError("This ARFF file lacks its @attribute or @data lines. Save or download it again.")
    rows = "\n" * text.count("\n", 0, data.end()) + text[data.end() :]  # keeps the line numbers
    rows = _COMMENT.sub("", rows) if "%" in rows else rows
    rows = rows.replace(",\n", "\n")  # Weka tolerates a comma at the end of a row
    first_row = rows.lstrip().partition("\n")[0]
    if first_row.startswith("{"):
        raise ValueError("Sparse ARFF can't be read. Apply Weka's SparseToNonSparse filter, or save it as CSV.")

    quote = re.search(r"""[,\s](['"])""", rows)
    delimiter = "," if "," in first_row else " "
    grid = read_grid(rows, delimiter, len(attributes), quotechar=quote[1] if quote else "'", escapechar="\\")
    lines = np.flatnonzero((grid != "").any(axis=1)) + 1
    names = [re.sub(r"\\(.)", r"\1", "".join(spellings)) for *spellings, _ in attributes]
    columns = [Column.of_cells(name, cells) for name, cells in zip(names, grid[lines - 1].T, strict=True)]
    if attributes[-1][-1] == "{" and not any(map(LABEL_NAME.fullmatch, names)):
        columns[-1].role = "label"  # Weka's own default
    return Table(columns, lines)
