"""Names for the kinds of array that the solver passes around."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]  # row numbers of X
Labels = NDArray[Any]  # the user's own class labels

AnyArray = TypeVar("AnyArray", bound=np.ndarray)


def frozen(array: AnyArray) -> AnyArray:
    """Make the array read-only, so that states can share it and history can't be edited."""
    array.setflags(write=False)
    return array


def last_argmax(values: Floats) -> int:
    """Where the largest value is. Ties go to the highest index, as in LIBSVM."""
    return len(values) - 1 - int(values[::-1].argmax())
