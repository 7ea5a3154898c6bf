"""Files of named arrays: MATLAB's .mat, and NumPy's .npy and .npz."""

import io
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..limits import check_shape, reporting_damage
from .grid import table_in
from .matlab import matlab_variables
from .table import Column, Table, listing
from .words import LABEL_NAME


def read_matlab(content: bytes) -> dict[str, Any]:
    with reporting_damage("MATLAB file"), warnings.catch_warnings(action="ignore"):
        return _flattened(matlab_variables(content))


def read_numpy(content: bytes) -> dict[str, Any]:
    with reporting_damage("NumPy file"):
        try:
            loaded = np.load(io.BytesIO(content), allow_pickle=False)
            variables = _flattened([("X", loaded)] if isinstance(loaded, np.ndarray) else loaded.items())
        except ValueError as error:
            if "allow_pickle" not in str(error):
                raise
            variables = None
    if variables is None:
        raise ValueError("It holds pickled objects, which could run code. Save arrays of numbers or of strings.")
    return variables


def _flattened(variables: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """The variables, with the fields of structs and record arrays as variables of their own."""
    flat: dict[str, Any] = {}
    for name, value in variables:
        if isinstance(value, np.ndarray) and value.dtype.names:
            value = {field: value[field] for field in value.dtype.names}
        fields = _flattened(value.items()) if isinstance(value, dict) else {name: value}
        for field, array in fields.items():
            flat[f"{name}.{field}" if field in flat else field] = array
    return flat


def table_of(variables: dict[str, Any]) -> Table:
    """The matrix called X, or else the largest, beside the vectors that are as long as it."""
    arrays = {}
    for name, value in variables.items():
        if isinstance(value, np.ndarray) and value.dtype.kind in "biufSU" and value.size > 1 and name:
            arrays[name] = value.squeeze()
    usable = [name for name in arrays if arrays[name].ndim <= 2]
    if not usable:
        raise ValueError("There is no matrix of real numbers. Save the points as a matrix X, and their classes as y.")
    main = max(usable, key=lambda name: (name.lower() == "x", arrays[name].ndim, arrays[name].size))
    matrix = arrays[main]
    lengths = {len(array) for array in arrays.values() if array.ndim == 1}
    if len(matrix) not in lengths and matrix.shape[-1] in lengths:
        matrix = matrix.T  # the labels show that each column is a point
    check_shape(len(matrix), matrix[0].size)
    lines = np.arange(len(matrix)) + 1

    vectors = [name for name, array in arrays.items() if array.shape == (len(matrix),)]
    if "y" in map(str.lower, arrays) and main.lower() != "y" and "y" not in map(str.lower, vectors):
        raise ValueError(f"y doesn't have one class for each of the {len(matrix)} rows of {main}. Give it that many.")
    if matrix.ndim == 1:
        table = Table([Column(name if len(vectors) > 1 else "", _cells(arrays[name])) for name in vectors], lines)
    elif not vectors and matrix.dtype.kind in "SU":
        table = table_in(_cells(matrix), lines)
    else:
        vectors = [name for name in vectors if name.lower() == "y" or LABEL_NAME.fullmatch(name)] or vectors
        features = [Column("", values, "feature" if vectors else "") for values in _cells(matrix).T]
        labels = [Column("" if name.lower() == "y" else name, _cells(arrays[name]), "label") for name in vectors]
        table = Table(features + labels, lines)
    if unused := [name for name in arrays if name != main and name not in vectors]:
        table.cautions.append(f"These variables were not used: {listing(unused)}.")
    return table


def _cells(array: np.ndarray) -> np.ndarray:
    if array.dtype.kind == "S":
        array = np.char.decode(array, "utf-8")
    return array.astype(object) if array.dtype.kind == "U" else array
