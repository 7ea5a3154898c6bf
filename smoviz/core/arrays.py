"""Names for the kinds of array that the solver passes around, and three small tools for them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]  # row numbers of X
Labels = NDArray[Any]  # the user's own class labels

AnyArray = TypeVar("AnyArray", bound=np.ndarray)
Value = TypeVar("Value")


class lazy(Generic[Value]):
    """A property that is worked out once. Python 3.11's cached_property takes a lock, which a step can't afford."""

    def __init__(self, func: Callable[[Any], Value]) -> None:
        self.func, self.name, self.__doc__ = func, func.__name__, func.__doc__

    def __get__(self, instance: Any, _: Any = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.name] = self.func(instance)
        return value


def frozen(array: AnyArray) -> AnyArray:
    """Make the array read-only, so that states can share it and history can't be edited."""
    array.setflags(False)  # type: ignore[call-arg]  # write=False, which is slower with its name
    return array


def last_argmax(values: Floats) -> int:
    """Where the largest value is. Ties go to the highest index, as in LIBSVM."""
    return len(values) - 1 - int(values[::-1].argmax())
