"""Weka's ARFF and KEEL's dialect of it. SciPy's reader stops at string attributes and non-ASCII class names."""

import io
import re

from .delimited import split
from .grid import to_grid
from .table import Column, Table
from .words import LABEL_NAME

_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute\s+(?:'((?:\\.|[^'\\\n])*)'|"([^"\n]*)"|([^\s{]+))\s*(\S)""")


def read_arff(text: str) -> Table:
    head, *body = re.split(r"(?im)^[ \t]*@data\b.*", text, maxsplit=1)
    attributes = _ATTRIBUTE.findall(head)
    if not body or not attributes:
        raise ValueError("This ARFF file lacks its @attribute or @data lines. Save or download it again.")
    rows = re.sub(r"""(?m)^[ \t]*%.*|[ \t]%[^'"\n]*$|,$""", "", body[0])  # comments, and a comma that ends a row
    first_row = rows.lstrip().partition("\n")[0]
    if first_row.startswith("{"):
        raise ValueError("Sparse ARFF can't be read. Apply Weka's SparseToNonSparse filter, or save it as CSV.")
    quote = re.search(r"""[,\s](['"])""", rows)
    cells = split(io.StringIO(rows), "," if "," in first_row else " ", quote[1] if quote else "'", escape="\\")
    grid, lines, widths = to_grid(cells)
    lines += head.count("\n")
    if (widths != len(attributes)).any():
        raise ValueError(f"Line {lines[widths != len(attributes)][0]} needs a value for each @attribute. Mend it.")

    outputs = re.findall(r"[^\s,]+", " ".join(re.findall(r"(?im)^[ \t]*@outputs?\s(.*)", head)))
    columns = []
    for (*spellings, type_start), values in zip(attributes, grid.T, strict=True):
        name = re.sub(r"\\(.)", r"\1", "".join(spellings))
        columns.append(Column(name, values, "label" if name in outputs else ""))
        columns[-1].declares_classes = type_start == "{"
    if not outputs and columns[-1].declares_classes and not any(LABEL_NAME.fullmatch(c.name) for c in columns):
        columns[-1].role = "label"  # Weka's own default
    return Table(columns, lines)
