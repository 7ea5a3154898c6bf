"""MATLAB files (.mat), up to version 7."""

import io
import struct
import warnings
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse

from ..limits import MAX_BYTES, check_shape, check_size, reporting_damage
from .table import Column, Table, listing
from .words import LABEL_NAME

_HEADER_BYTES = 128
_COMPRESSED = 15


def read_matlab(content: bytes) -> Table:
    """The matrix called X, or else the largest, beside the vectors that are as long as it."""
    if content.startswith(b"MATLAB 7.3"):
        raise ValueError("MATLAB's version 7.3 format can't be read. Save it with save('data.mat', 'X', 'y', '-v7').")
    with reporting_damage("MATLAB file"), warnings.catch_warnings(action="ignore"):
        _check_unpacked_size(content)
        arrays = dict(_arrays(scipy.io.loadmat(io.BytesIO(content), simplify_cells=True)))
    if not arrays:
        raise ValueError(
            "There is no matrix of numbers. Save the points as a matrix X and their classes as a vector y."
        )

    main = max(arrays, key=lambda name: (name.lower() == "x", arrays[name].ndim, arrays[name].size))
    matrix = arrays[main]
    vectors = {name: array for name, array in arrays.items() if array.ndim == 1}
    lengths = {len(vector) for vector in vectors.values()}
    if len(matrix) not in lengths and matrix.shape[-1] in lengths:
        matrix = matrix.T  # a point in each column
    vectors = {name: vector for name, vector in vectors.items() if len(vector) == len(matrix)}
    check_shape(len(matrix), matrix[0].size)

    if matrix.ndim == 2:
        if not vectors and "y" in map(str.lower, arrays):
            raise ValueError(
                f"y doesn't have one class for each of the {len(matrix)} rows of {main}. Give it that many."
            )
        vectors = {
            name: v for name, v in vectors.items() if name.lower() == "y" or LABEL_NAME.fullmatch(name)
        } or vectors
        columns = _beside(matrix, vectors)
    else:
        columns = [_column(name, vector) for name, vector in vectors.items()]
    table = Table(columns, np.arange(len(matrix)) + 1)
    if unused := [name for name in arrays if name != main and name not in vectors]:
        table.notes.append(f"These variables were not used: {listing(unused)}.")
    return table


def _beside(matrix: np.ndarray, vectors: dict[str, np.ndarray]) -> list[Column]:
    """A matrix holds only features if there are vectors, and a lone vector is the label."""
    features = [Column.of_numbers("", values, "feature" if vectors else "") for values in matrix.T]
    labels = [_column("" if name.lower() == "y" else name, vector) for name, vector in vectors.items()]
    if len(labels) == 1:
        labels[0].role = "label"
    return features + labels


def _check_unpacked_size(content: bytes) -> None:
    """Variables are compressed one by one and don't say how large they are, so unpack them, up to the limit."""
    if not content.startswith(b"MATLAB"):  # version 4 has no compression
        return
    tag = struct.Struct("<II" if content[_HEADER_BYTES - 2 : _HEADER_BYTES] == b"IM" else ">II")
    position, total = _HEADER_BYTES, 0
    while position + tag.size <= len(content):
        kind, size = tag.unpack_from(content, position)
        position += tag.size + size
        if kind == _COMPRESSED:
            size = len(zlib.decompressobj().decompress(content[position - size : position], MAX_BYTES + 1))
        total += size
        check_size(total, unpacked=True)


def _arrays(variables: dict[str, Any]) -> Iterator[tuple[str, np.ndarray]]:
    """The matrices of numbers and the vectors of numbers or strings, including those inside structs."""
    for name, value in variables.items():
        if scipy.sparse.issparse(value):
            check_shape(*value.shape)
            value.check_format()
            value = value.toarray().squeeze()
        if isinstance(value, dict):
            yield from (
                (field if field not in variables else f"{name}.{field}", array) for field, array in _arrays(value)
            )
        elif isinstance(value, np.ndarray) and value.size and not name.startswith("__"):
            is_strings = value.ndim == 1 and all(isinstance(item, str) for item in value)
            if is_strings or (value.dtype.kind in "biuf" and value.ndim in (1, 2)):
                yield name, value


def _column(name: str, vector: np.ndarray) -> Column:
    return (
        Column.of_numbers(name, vector) if vector.dtype.kind in "biuf" else Column.of_cells(name, vector.astype(object))
    )
