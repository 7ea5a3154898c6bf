"""Users' data files: bytes → a table of columns → a choice of features and label; and points back to CSV."""

from .reading import ENCODINGS, load, read_sheet
from .results import read_result
from .saving import points_csv
from .sheet import Selection, Sheet, UnclearLabel
from .words import spreadsheet_safe

__all__ = [
    "ENCODINGS",
    "Selection",
    "Sheet",
    "UnclearLabel",
    "load",
    "points_csv",
    "read_result",
    "read_sheet",
    "spreadsheet_safe",
]
