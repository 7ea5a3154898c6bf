"""A debugger for SMO, the algorithm that trains support vector machines. Start with `smoviz.explore()`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .core.ending import ConvergenceWarning
from .core.picks import rule_factory
from .core.state import State
from .core.step import Step
from .data import datasets
from .many_classes import multiclass
from .sklearn_replay import replay
from .trace import Trace, solve, steps

if TYPE_CHECKING:
    from . import plots
    from .course.worksheet import worksheet
    from .data.files import load
    from .widgets.explorer import explore
    from .widgets.race import compare

__all__ = [
    "ConvergenceWarning",
    "State",
    "Step",
    "Trace",
    "compare",
    "datasets",
    "explore",
    "load",
    "multiclass",
    "plots",
    "replay",
    "rule_factory",
    "solve",
    "steps",
    "worksheet",
]

# These need matplotlib, ipywidgets or pandas, and solving needs none of them.
_ON_FIRST_USE = {
    "explore": ".widgets.explorer",
    "compare": ".widgets.race",
    "load": ".data.files",
    "worksheet": ".course.worksheet",
}


def __getattr__(name: str) -> Any:
    if name == "plots":
        return import_module(".plots", __name__)
    if name in _ON_FIRST_USE:
        return getattr(import_module(_ON_FIRST_USE[name], __name__), name)
    raise AttributeError(f"module 'smoviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
