"""Excel workbooks (.xlsx)."""

import io
import warnings
import zipfile
from collections.abc import Iterable
from typing import Any

import numpy as np
import openpyxl

from ..limits import check_shape, check_size, reporting_damage
from .grid import table_in
from .roles import label_candidates
from .table import Table, listing


def read_excel(content: bytes) -> Table:
    """The table on the visible sheet that has the most points."""
    tables, errors = {}, []
    for title, rows in _worksheets(content).items():
        try:
            tables[title] = table_in(_grid(rows))
        except ValueError as error:  # a cover sheet, or an empty one
            errors.append(error)
    if not tables:
        raise errors[0] if errors else ValueError("The workbook has no visible sheet. Unhide the one with the data.")
    labelled = [title for title, table in tables.items() if label_candidates(table.columns)]
    chosen = max(labelled or tables, key=lambda title: len(tables[title].lines))
    if others := [title for title in labelled if title != chosen]:
        tables[chosen].cautions.append(
            f"Sheet '{chosen}' was read, and not {listing(others)}. To read another, save it as a file of its own."
        )
    return tables[chosen]


def _worksheets(content: bytes) -> dict[str, list[tuple[Any, ...]]]:
    with reporting_damage("Excel workbook"), zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
    if not any(member.filename.startswith("xl/") for member in members):
        raise ValueError(
            "This is an archive or a document, not an Excel workbook. Unpack it, or save it as .xlsx or CSV."
        )
    check_size(sum(member.file_size for member in members), unpacked=True)
    with reporting_damage("Excel workbook"), warnings.catch_warnings(action="ignore"):  # about styles and extensions
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        return {sheet.title: list(_rows(sheet)) for sheet in workbook.worksheets if sheet.sheet_state == "visible"}


def _rows(sheet: Any) -> Iterable[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs record a wrong size
    width = 1
    for count, row in enumerate(sheet.iter_rows(values_only=True), start=1):
        if row and row[-1] is None:  # cells that are only formatted
            row = row[: max((k + 1 for k, value in enumerate(row) if value is not None), default=0)]
        width = max(width, len(row))
        check_shape(count, width)
        yield row


def _grid(rows: list[tuple[Any, ...]]) -> np.ndarray:
    grid = np.full((len(rows), max(map(len, rows), default=0)), "", dtype=object)
    for cells, row in zip(grid, rows, strict=True):
        cells[: len(row)] = ["" if value is None else str(value) for value in row]
    return grid
