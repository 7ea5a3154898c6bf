"""Names for the kinds of array that smoviz passes around, and small tools for them."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]  # row numbers of X
Labels = NDArray[Any]  # the user's own class labels

AnyArray = TypeVar("AnyArray", bound=np.ndarray)

NO_ROWS: Rows = np.empty(0, np.intp)


def frozen(array: AnyArray) -> AnyArray:
    """Make the array read-only, so that states can share it and history can't be edited."""
    array.setflags(False)  # type: ignore[call-arg]  # write=False, which is slower with its name
    return array


def last_argmax(values: Floats) -> int:
    """Where the largest value is. Ties go to the highest index, as in LIBSVM."""
    return len(values) - 1 - int(values[::-1].argmax())


def last_argmin(values: Floats) -> int:
    return len(values) - 1 - int(values[::-1].argmin())
