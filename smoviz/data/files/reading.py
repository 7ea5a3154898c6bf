"""From a path or an upload to a Sheet, by the reader that the content calls for."""

import os
import re
import warnings
from collections.abc import Iterable
from pathlib import Path

import chardet
import pandas as pd

from ..limits import MAX_BYTES, check_size
from .arff import is_arff, read_arff
from .delimited import read_delimited
from .libsvm import is_libsvm, read_libsvm
from .sheet import Key, Sheet
from .table import Table

_FORMATS = "Save the data as CSV, .xlsx, .mat or ARFF, or in LIBSVM's format."
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-8-sig": "Unicode (UTF-8 with a byte-order mark)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows-1252)",
    "cp1251": "Cyrillic (Windows-1251)",
    "gb18030": "Simplified Chinese (GBK)",
    "cp932": "Japanese (Shift-JIS)",
}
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


def read_sheet(content: bytes, name: str, encoding: str | None = None) -> Sheet:
    """Read a file's content. Its format is told from the content, since names mislead."""
    try:
        check_size(len(content))
        return Sheet(_read_table(bytes(content), name, encoding))  # an upload arrives as a memoryview
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error.__cause__


def _read_table(content: bytes, name: str, encoding: str | None) -> Table:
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

    encoding = encoding or chardet.detect(content, include_encodings=ENCODINGS, compat_names=False)["encoding"]
    if encoding is None:
        raise ValueError(f"This isn't text. {_FORMATS}")
    table = _read_text(content.decode(encoding).removesuffix("\x1a"))
    table.encoding = encoding
    return table


def _read_text(text: str) -> Table:
    if is_arff(text):
        return read_arff(text)
    if _MARKUP.match(text):
        raise ValueError(f"This is JSON, a web page or a document, not a table. {_FORMATS}")
    return read_libsvm(text) if is_libsvm(text) else read_delimited(text)
