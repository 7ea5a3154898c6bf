"""Points as CSV text that is safe to open in a spreadsheet and loads back the same."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .delimited import read_delimited
from .sheet import Sheet
from .words import escape

_BOM = "\ufeff"  # without it Excel doesn't take a CSV file for UTF-8


def points_csv(X: ArrayLike, y: ArrayLike, feature_names: Sequence[str], label_name: str) -> str:
    """The text of a CSV file, to be saved as UTF-8, with a row for each point and the label last."""
    points, labels = np.asarray(X, dtype=float), np.asarray(y)
    names = [str(name) for name in [*feature_names, label_name]]
    if labels.ndim != 1 or points.shape != (len(labels), len(names) - 1):
        raise ValueError(
            f"X needs a row for each label and a column for each of the {len(names) - 1} feature names, "
            f"but X has shape {points.shape} and y has shape {labels.shape}."
        )
    label_cells = [_quoted(escape(label)) if isinstance(label, str) else str(label) for label in labels.tolist()]
    body = "".join(
        ",".join([*map(repr, point), cell]) + "\n" for point, cell in zip(points.tolist(), label_cells, strict=True)
    )

    headings = [escape(name) for name in names]
    if len(labels) and not _loads_back(_line(headings) + body, names, len(labels)):
        headings = [f"{heading} (feature)" for heading in headings[:-1]] + [f"{headings[-1]} (label)"]
    return _BOM + _line(headings) + body


def _loads_back(text: str, names: list[str], n_rows: int) -> bool:
    """Whether the columns get their parts unaided, which a feature called id or class wouldn't."""
    try:
        selection = Sheet(read_delimited(text)).pick()
    except ValueError:
        return False
    return [*selection.X.columns, selection.y.name] == names and len(selection.y) == n_rows


def _line(cells: list[str]) -> str:
    return ",".join(map(_quoted, cells)) + "\n"


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if re.search(r'[",;|:\t\r\n]|^[\[{<@]', cell) else cell
