"""Lesson 9: a whole SMO, judged by watching it run."""

import inspect
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..data import datasets
from ..observed import ObservedRun, check, watch
from ..observed.findings import Kind
from .checking import WAITING, Function, Verdict
from .prediction import Prediction

# The first is the notebook's own. A small C fills the walls of the box, and a large one leaves more points free.
TRIALS = (("overlapping", 30, 1.0), ("moons", 24, 0.25), ("overlapping", 16, 4.0))
SECONDS = 5


@dataclass(frozen=True)
class SmoExercise:
    """The check of a function `smo(X, y, C)` that returns α and b for the linear kernel."""

    praise: str
    planted: Kind | None = None  # in a bug hunt, the first finding in the function that the notebook starts with

    def __call__(self, smo: Function) -> Verdict:
        if not inspect.isfunction(smo):
            return Verdict("wrong", "Hand the check the function itself: its name, with no brackets after it.")
        if has_blanks(smo):
            return WAITING
        for name, n, C in TRIALS:
            X, y = getattr(datasets, name)(n)
            where = f"On `smoviz.datasets.{name}({n})` with C = {C:g}"
            result = None
            with watch(X, y, C=C, kernel="linear", seconds=SECONDS, quiet=True) as run:
                result = smo(X.copy(), y.copy(), C)
            if run.findings:
                return self._verdict_on(run, where)
            if (run.settings.C, run.settings.kernel) != (C, "linear"):
                return Verdict("wrong", " ".join([f"{where}, it solves another problem.", *run.remarks]))
            if complaint := _wrong_result(result, X, y, C):
                return Verdict("wrong", f"{where}, no step is at fault, but {complaint}")
        return Verdict("right", f"{self.praise} ({len(TRIALS)} runs watched.)")

    def _verdict_on(self, run: ObservedRun, where: str) -> Verdict:
        first = run.findings[0]
        symptom = f"{where}, at step {first.step}: {first.title}."
        if first.kind == self.planted:  # the rest is for the student to find in the explorer
            return Verdict("waiting", f"There is still a bug, and this is how it shows.\n{symptom}")
        return Verdict("wrong", "\n".join([symptom, *first.sentences]))


def has_blanks(function: Function) -> bool:
    """Is there still a `...` in it?"""
    return ... in function.__code__.co_consts


def _wrong_result(result: Any, X: Any, y: Any, C: float) -> str:
    """Nothing, if what the function returned is the optimum."""
    try:
        alpha, b = result
        run = check(X, y, np.reshape(alpha, len(y)), float(b), C=C, kernel="linear")
    except (TypeError, ValueError):
        return "it must end with `return alpha, b`: a multiplier for each point, and one number."
    if run.findings:
        return f"in what it returns, {run.findings[0].title}. {run.findings[0].happened}"
    return ""


predict_accuracy = Prediction(
    {
        "About half, like a coin": "Even a wrong step can push the boundary roughly the right way.",
        "About as many as a right SMO": "α can be far from the optimum, and still sort most of the points.",
    },
    right="About as many as a right SMO",
)

check_smo = SmoExercise("Every step is the right one, and it ends at the optimum. You have written an SVM trainer.")

check_first = SmoExercise(
    "`old = alpha` gives the array a second name. Only a copy keeps the old values.", planted="balance"
)

check_second = SmoExercise("A step moves the boundary, so it changes the error of every point.", planted="move")

check_third = SmoExercise("Every step was right all along. Right steps are not enough, if they stop.", planted="early")
