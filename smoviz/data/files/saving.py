"""Points as CSV text that is safe to open in a spreadsheet and loads back the same."""

import csv
import io
from collections.abc import Sequence
from typing import Any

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
    cells = [escape(label) if isinstance(label, str) else label for label in labels.tolist()]
    rows = [[*point, cell] for point, cell in zip(points.tolist(), cells, strict=True)]
    headings = [escape(name) for name in names]
    # With any punctuation about, all text is quoted, so that no reader takes a semicolon in it for the separator.
    is_plain = all(text.replace(" ", "").isalnum() for text in {*headings, *cells} if isinstance(text, str))
    quoting = csv.QUOTE_MINIMAL if is_plain else csv.QUOTE_NONNUMERIC
    if rows and not _loads_back(_csv_text([headings, *rows], quoting), names, len(rows)):
        headings = [f"{heading} (feature)" for heading in headings[:-1]] + [f"{headings[-1]} (label)"]
    return _BOM + _csv_text([headings, *rows], quoting)


def _loads_back(text: str, names: list[str], n_rows: int) -> bool:
    """Whether the columns get their parts unaided, which a feature called id or class wouldn't."""
    try:
        selection = Sheet(read_delimited(text)).pick()
    except ValueError:
        return False
    return [*selection.X.columns, selection.y.name] == names and len(selection.y) == n_rows


def _csv_text(rows: list[list[Any]], quoting: Any) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=quoting, lineterminator="\n").writerows(rows)
    return text.getvalue()
