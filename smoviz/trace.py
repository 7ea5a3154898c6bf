"""The Trace: a recorded run, with the ways to look at it and to hand it out."""

from __future__ import annotations

import warnings
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .core.ending import ConvergenceWarning, Ending
from .core.points import as_points
from .core.problem import Problem, pose
from .core.recording import Recording
from .core.rulebook import make_rule, rule_name
from .core.settings import Settings
from .core.solver import run
from .core.state import State
from .core.step import Step

if TYPE_CHECKING:
    import pandas as pd


class Trace(Recording):
    """A sequence of Steps. `final` is the last State, and `status` and `reason` say how the run ended."""

    def __repr__(self) -> str:
        return f"Trace({len(self)} steps by {rule_name(self.rule)}, {self.status})"

    def _repr_html_(self) -> str:
        from .explain.summaries import trace_html

        return trace_html(self)

    def to_frame(self) -> pd.DataFrame:
        """A row for each step, with every number needed to check it by hand."""
        import pandas as pd

        from .explain.table import COLUMNS, step_row

        return pd.DataFrame(map(step_row, self), columns=list(COLUMNS)).rename_axis("step")

    def save(self, path: str | Path, **options: Any) -> Path:
        """Write the run as .html, .gif, .mp4, .png, .svg, .pdf or .csv."""
        from .export import save

        return save(self, path, **options)


def steps(X: Any, y: Any = None, **options: Any) -> Generator[Step, None, None]:
    """Yield the steps of SMO one at a time, each computed when it is asked for. Takes the keywords of `solve`."""
    problem = problem_of(X, y, options)
    solver = run(State.start(problem), make_rule(problem, problem.settings.rule), problem.settings.max_iter)

    def stepping() -> Generator[Step, None, None]:  # nested, so that bad input is refused at the call
        warn_unless_converged((yield from solver))

    return stepping()


def solve(X: Any, y: Any = None, **options: Any) -> Trace:
    """Train an SVM on points X with two kinds of label y, and record every step.

    As in scikit-learn's SVC: C=1.0, kernel="rbf", gamma="scale", degree=3, coef0=0.0, tol=1e-3, class_weight=None.
    Also: sigma (in place of gamma), rule="second_order", shrinking=False, max_iter=100_000, random_state=0.
    """
    trace = Trace(problem_of(X, y, options)).extend()
    warn_unless_converged(trace.ending)
    return trace


def problem_of(X: Any, y: Any, options: dict[str, Any]) -> Problem:
    return pose(as_points(X, y), Settings.of(options))


def warn_unless_converged(ending: Ending | None, about: str = "") -> None:
    if ending is not None and ending.status != "converged":
        warnings.warn(about + ending.reason, ConvergenceWarning, stacklevel=3)


def _step_html(step: Step) -> str:
    from .explain.summaries import step_html

    return step_html(step)


# Joined here, so that the core knows nothing of words or pages.
Step._repr_html_ = _step_html  # type: ignore[attr-defined]
