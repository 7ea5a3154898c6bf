"""Reading the variables of running code."""

import sys
import sysconfig
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from types import FrameType, SimpleNamespace
from typing import Any

import numpy as np

from ..arrays import Floats
from .bytecode import Path

# Their code is never the student's.
LIBRARIES = {"smoviz", "numpy", "scipy", "pandas", "matplotlib", "sklearn", "IPython", "ipykernel", "traitlets", "tqdm"}
LIBRARIES |= {"zmq", "jupyter_client", "tornado", "PIL", "debugpy", "coverage", "_pytest", "pluggy"}
MOST_MEMBERS = 100  # a larger dict is data, not a bundle of variables
WRITTEN_IN_PYTHON = 1 << 9  # among a class's flags
DEPTH = 2  # as far as self.model.b
NUMBERS = (float, int, np.floating, np.integer)
MAY_BE_NUMBER = (*NUMBERS, np.ndarray)


def is_students(frame: FrameType) -> bool:
    file, package = frame.f_code.co_filename, str(frame.f_globals.get("__name__")).partition(".")[0]
    is_pythons = file.startswith((sysconfig.get_path("stdlib"), "<frozen")) and package in sys.stdlib_module_names
    return package not in LIBRARIES and not is_pythons


def value_at(path: Path, frame: FrameType) -> Any:
    """None if there is nothing there yet."""
    variables = frame.f_locals
    value = variables[path[0]] if path[0] in variables else frame.f_globals.get(path[0])
    try:
        for name in path[1:]:
            value = value.get(name) if isinstance(value, dict) else getattr(value, name, None)
    except Exception:  # from a property of the student's
        return None
    return value


def key_of(path: Path) -> str:
    """One name for a variable wherever it is seen: `self.b` in a method is `model.b` outside, so both are `.b`."""
    return path[0] if len(path) == 1 else f".{path[-1]}"


def variables_in(frame: FrameType) -> dict[str, Any]:
    """By key: all that this code names, and the members of its objects."""
    everywhere, own = frame.f_globals, frame.f_locals
    variables = {name: everywhere[name] for name in frame.f_code.co_names if name in everywhere}
    if own is not everywhere:
        variables.update(own)
    members = variables
    for _ in range(DEPTH):
        owners = [value for value in members.values() if _holds_variables(type(value))]  # type: ignore[arg-type]
        members = {f".{name}": value for owner in owners for name, value in _members(owner).items()}
        variables = members | variables
    return variables


def numbers_in(frame: FrameType) -> dict[str, float]:
    numbers = {}
    for key, value in variables_in(frame).items():
        if isinstance(value, float):  # by far the most common, and a call would double the cost
            numbers[key] = value
        elif isinstance(value, MAY_BE_NUMBER) and (number := as_number(value)) is not None:
            numbers[key] = number
    return numbers


def _members(owner: Any) -> Mapping[Any, Any]:
    with suppress(Exception):  # the student's own objects can raise anything when they are read
        members = owner if isinstance(owner, dict) else getattr(owner, "__dict__", None)
        if members is None:
            members = {name: getattr(owner, name, None) for name in getattr(type(owner), "__slots__", ())}
        if len(members) <= MOST_MEMBERS:
            return members
    return {}


@lru_cache(maxsize=256)
def _holds_variables(kind: type) -> bool:
    package = kind.__module__.partition(".")[0]
    is_from_exec = package == "builtins" and bool(kind.__flags__ & WRITTEN_IN_PYTHON)
    is_students_class = is_from_exec or package == "__main__" or package not in {*LIBRARIES, *sys.stdlib_module_names}
    return issubclass(kind, dict | SimpleNamespace) or is_students_class


def as_number(value: Any) -> float | None:
    """With np.matrix, even b is a 1×1 matrix."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, float):
        return value
    if isinstance(value, NUMBERS) and not isinstance(value, bool):
        with suppress(OverflowError):
            return float(value)
    return None


def as_vector(value: Any, n: int) -> Floats | None:
    """A copy, if this is n numbers: in a list, an array, a row or a column."""
    if isinstance(value, list | tuple):
        fits = len(value) == n and (isinstance(value[0], NUMBERS) or np.size(value[0]) == 1)
    else:
        fits = hasattr(type(value), "__array__") and getattr(value, "shape", None) in ((n,), (n, 1), (1, n))
    if not fits:
        return None
    with suppress(TypeError, ValueError, RuntimeError):
        vector = np.array(value)
        if vector.dtype.kind in "fiu" and vector.size == n:
            return vector.astype(float, copy=False).ravel()
    if isinstance(value, list) and None not in (numbers := list(map(as_number, value))):  # plain ones and 1×1 ones
        return np.array(numbers)
    return None
