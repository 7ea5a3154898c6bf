"""Reading the variables of running code."""

import sys
import sysconfig
from collections.abc import Iterator, Mapping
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
NUMBERS = (float, int, np.floating, np.integer)


def is_students(frame: FrameType) -> bool:
    file, package = frame.f_code.co_filename, str(frame.f_globals.get("__name__")).partition(".")[0]
    is_pythons = file.startswith((sysconfig.get_path("stdlib"), "<frozen")) and package in sys.stdlib_module_names
    return package not in LIBRARIES and not is_pythons


def value_at(path: Path, frame: FrameType) -> Any:
    """None if there is nothing there yet."""
    variables = frame.f_locals
    value = variables[path[0]] if path[0] in variables else frame.f_globals.get(path[0])
    for name in path[1:]:
        value = value.get(name) if isinstance(value, dict) else getattr(value, name, None)
    return value


def key_of(path: Path) -> str:
    """One name for a variable wherever it is seen: `self.b` in a method is `model.b` outside, so both are `.b`."""
    return path[0] if len(path) == 1 else f".{path[-1]}"


def variables_in(frame: FrameType) -> Iterator[tuple[str, Any]]:
    """By key: all that this code names, and the members of its objects."""
    everywhere, own = frame.f_globals, frame.f_locals
    variables = {name: everywhere[name] for name in frame.f_code.co_names if name in everywhere}
    if own is not everywhere:
        variables.update(own)
    for name, value in variables.items():
        yield name, value
        if _holds_variables(type(value)):
            yield from _members(value, depth=2)


def _members(owner: Any, depth: int) -> Iterator[tuple[str, Any]]:
    members: Mapping[Any, Any] = owner
    if not isinstance(owner, dict):
        slots = {name: getattr(owner, name, None) for name in getattr(type(owner), "__slots__", ())}
        members = getattr(owner, "__dict__", slots)
    if len(members) <= MOST_MEMBERS:
        for name, value in members.items():
            if isinstance(name, str):
                yield f".{name}", value
                if depth > 1 and _holds_variables(type(value)):
                    yield from _members(value, depth - 1)


@lru_cache(maxsize=256)
def _holds_variables(kind: type) -> bool:
    package = kind.__module__.partition(".")[0]
    is_students_class = package == "__main__" or package not in LIBRARIES | sys.stdlib_module_names
    return issubclass(kind, dict | SimpleNamespace) or is_students_class


def as_number(value: Any) -> float | None:
    """With np.matrix, even b is a 1×1 matrix."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, float):
        return value
    if isinstance(value, NUMBERS) and not isinstance(value, bool) and -1e300 < value < 1e300:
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
