"""Labels that come in a file of their own."""

import numpy as np

from .roles import clear_label, identifiers
from .table import Column, Table
from .words import LABEL_NAME


def add_labels(points: Table, labels: Table) -> None:
    """Give the points a last column with the labels, which must be in the same order."""
    columns = [column for column in labels.columns if not column.is_missing.all()]
    if len(labels.lines) == 1 and columns:  # all on one line
        columns = [Column("", np.concatenate([column.cells for column in columns]))]
    ids = identifiers(columns) if len(columns) > 1 else []
    others = [column for column in columns if column not in ids]
    label = others[0] if len(others) == 1 else clear_label(others)
    if label is None:
        raise ValueError("The file of labels needs one column of classes. Remove the others, or call that one 'label'.")

    name, cells, n_points = label.name, label.cells, len(points.lines)
    could_be_heading = not name and label.is_text[0] and cells[0] not in cells[1:]
    if could_be_heading and (len(cells) == n_points + 1 or LABEL_NAME.fullmatch(cells[0].strip())):
        name, cells = cells[0].strip(), cells[1:]
    if len(cells) != n_points:
        advice = "Give one label for each row."
        if len(cells) == len(points.columns):
            advice = "The data seems to have a point in each column. Transpose it."
        raise ValueError(f"There are {len(cells):,} labels for {n_points:,} rows of data. {advice}")
    for theirs in ids:
        if any(c.name == theirs.name != "" and list(c.labels) != list(theirs.labels) for c in points.columns):
            raise ValueError(f"Column '{theirs.name}' differs between the data and the labels. Sort both by it.")
    # A label that the format requires, as LIBSVM's does, gives way.
    points.columns = [c for c in points.columns if c.role != "label"] + [Column(name, cells, "label")]
    points.cautions += labels.cautions
