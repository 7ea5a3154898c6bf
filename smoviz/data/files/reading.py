"""From a path or an upload to a Sheet, by the reader that the content calls for."""

import math
import os
import re
import warnings
from collections.abc import Iterable
from pathlib import Path

import charset_normalizer
import pandas as pd

from ..limits import MAX_BYTES, check_size
from .arff import is_arff, read_arff
from .delimited import read_delimited
from .libsvm import is_libsvm, read_libsvm
from .sheet import Key, Sheet
from .table import Table

_FORMATS = "Save the data as CSV, .xlsx, .mat or ARFF, or in LIBSVM's format."
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]
_MARKUP = re.compile(r"""\s*(\[\s*[\[{]|\{\s*["\\]|<[!?]|<html)""", re.IGNORECASE)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_COMPRESSED = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!")


def load(
    path: str | os.PathLike[str], *, features: Iterable[Key] | Key | None = None, label: Key | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """Read points X and their classes y from delimited text, .xlsx, .mat, ARFF or LIBSVM's format.

    `features` and `label` take column names, or positions counted from 0. By default the label is the column that
    clearly holds the classes, and the features are the other columns of numbers, without row numbers and IDs.
    Rows that lack a value in one of these columns are left out, with a warning.
    """
    if not isinstance(path, str | os.PathLike) or "://" in str(path):
        raise ValueError("load takes the path of a file on this computer. Save or download the data first.")
    file = Path(path).expanduser()
    if file.is_dir():
        raise ValueError(f"{file} is a folder. Give the path of a data file in it.")
    with file.open("rb") as stream:
        content = stream.read(MAX_BYTES + 1)
    selection = read_sheet(content, file.name).pick(features, label)
    for caution in selection.cautions:
        warnings.warn(f"{file.name}: {caution}", stacklevel=2)
    return selection.X, selection.y


def read_sheet(content: bytes, name: str) -> Sheet:
    """Read a file's content. Its format is told from the content, since names mislead."""
    try:
        check_size(len(content))
        return Sheet(_read_table(bytes(content), name))  # an upload arrives as a memoryview
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error.__cause__


def _read_table(content: bytes, name: str) -> Table:
    if content.startswith(b"PK\x03\x04"):
        from .excel import read_excel

        return read_excel(content)
    is_version_4 = name.lower().endswith(".mat") and b"\0" in content[:4]  # it has no signature
    if is_version_4 or content.startswith((b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT")):
        from .matlab import read_matlab

        return read_matlab(content)
    if content.startswith(_OLD_EXCEL):
        raise ValueError("This is an old .xls workbook, or one with a password. Save it as plain .xlsx or CSV.")
    if content.startswith(_COMPRESSED):
        raise ValueError("The file is compressed. Unpack it first.")

    text = _decode(content)
    if is_arff(text):
        return read_arff(text)
    if _MARKUP.match(text):
        raise ValueError(f"This is JSON, a web page or a document, not a table. {_FORMATS}")
    return read_libsvm(text) if is_libsvm(text) else read_delimited(text)


def _decode(content: bytes) -> str:
    # A table is messier than prose: with the default threshold, its symbols can outweigh even a byte-order mark.
    match = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf).best()
    if match is None or "\0" in str(match):
        raise ValueError(f"This isn't text in UTF-8, UTF-16, or a Western or Chinese Windows encoding. {_FORMATS}")
    return str(match).removesuffix("\x1a")  # DOS's end-of-file mark
