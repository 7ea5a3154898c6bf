"""Exercises that check themselves, and that recognise a likely mistake by the answers it gives."""

import copy
import inspect
import re
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Literal, NamedTuple

import numpy as np

from ..arrays import Floats
from ..explain.caption import NOT_MATHJAX

Status = Literal["right", "wrong", "waiting"]

HEADINGS = {"right": "✓ Right.", "wrong": "✗ Not yet.", "waiting": "○ Waiting for you."}
COLOURS = {"right": "#12a577", "wrong": "#e5487f", "waiting": "#8793a3"}


@dataclass(frozen=True, repr=False)
class Verdict:
    """True only when the answer is right, so that a later cell can build on it."""

    status: Status
    words: str  # lines of plain text, with `code` in backticks
    heading: str = ""  # in place of the status's own

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{self.heading or HEADINGS[self.status]} {self.words}"

    def _repr_html_(self) -> str:
        words = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(self.words)).replace("\n", "<br>")
        # The text keeps the page's colour over a see-through tint, which suits light and dark themes alike.
        colour = COLOURS[self.status]
        style = f"border-left:4px solid {colour};background:{colour}1f;padding:.5em .8em;max-width:60em;line-height:1.6"
        heading = self.heading or HEADINGS[self.status]
        return f'<div class="smoviz-verdict {NOT_MATHJAX}" style="{style}"><b>{heading}</b> {words}</div>'


Function = Callable[..., Any]

WAITING = Verdict("waiting", "Put your answer in place of the `...` and run this cell again.")
LONGEST_SHOWN = 12  # numbers in an argument that is still worth printing


class Case(NamedTuple):
    arguments: dict[str, Any]  # in the order of the function's parameters
    expected: Any
    where: str = ""  # such as the step of a run that the arguments come from


def cases_of(reference: Function, *calls: Sequence[Any]) -> list[Case]:
    """A case for each tuple of arguments, expecting what the reference returns."""
    names = inspect.signature(reference).parameters
    return [Case(dict(zip(names, call, strict=True)), reference(*call)) for call in calls]


class Number(NamedTuple):
    """One blank to fill in: a number, or a short list of them."""

    value: Any
    hint: str
    mistakes: Mapping[Any, str] = {}  # from a wrong value to what probably led to it


@dataclass(frozen=True)
class NumberExercise:
    blanks: Mapping[str, Number]
    praise: str

    def __call__(self, *answers: Any) -> Verdict:
        if len(answers) != len(self.blanks):
            return Verdict("wrong", f"This check takes {_names(self.blanks)}, in that order.")
        given = {name: answer for name, answer in zip(self.blanks, answers, strict=True) if not unanswered(answer)}
        for name, answer in given.items():
            if hint := _hint_for(self.blanks[name], answer):
                return Verdict("wrong", f"`{name}` is not {_shown(answer)}. {hint}")
        if left := [name for name in self.blanks if name not in given]:
            return Verdict("waiting", f"Right so far. Still to do: {_names(left)}.") if given else WAITING
        return Verdict("right", self.praise)


@dataclass(frozen=True)
class FunctionExercise:
    cases: Callable[[], Iterable[Case]]
    returns: Mapping[str, str]  # the name of each value returned, and a hint for when it is wrong in an unforeseen way
    mistakes: Mapping[str, Function]  # a hint, and the wrong function that it fits
    praise: str
    judged_by: Callable[[Floats], Floats] = np.asarray  # for answers that may take several forms
    planted: Function | None = None  # in a bug hunt, the faulty function that the notebook starts with
    on_array_error: str = ""  # a hint for the ValueError or TypeError that NumPy raises at a natural first try

    def __call__(self, function: Function) -> Verdict:
        if not callable(function):
            return Verdict("wrong", "Hand the check the function itself: its name, with no brackets after it.")
        cases, answers = list(self.cases()), []
        for case in cases:
            try:
                result = _call(function, case)
            except Exception as error:
                hint = self.on_array_error if isinstance(error, ValueError | TypeError) else ""
                return Verdict("wrong", f"{_explain(error, function, case, hint)}\n{_describe(case)}")
            if unanswered(result):
                return WAITING
            if complaint := self._wrong_form(result):
                return Verdict("wrong", f"{complaint}\n{_describe(case)}")
            answers.append(self._values(result))

        # One value at a time, on all the cases, so that its hint may say that the values before it are right.
        for k, (name, hint) in enumerate(self.returns.items()):
            for case, answer in zip(cases, answers, strict=True):
                got, wanted = answer[k], self._values(case.expected)[k]
                if not _agree(got, wanted, self.judged_by):
                    symptom = f"For {name} yours gives {_shown(got)}, and it should be {_shown(wanted)}."
                    return self._diagnose(cases, answers, hint, f"{_describe(case)}\n{symptom}")
        return Verdict("right", f"{self.praise} ({len(cases):,} cases checked.)")

    def _wrong_form(self, result: Any) -> str:
        """Nothing, if the result has as many values as it should."""
        if result is None:
            return "It returned `None`. Does every path through your function end in a `return`?"
        count = len(self.returns)
        if count > 1 and not (isinstance(result, tuple | list) and len(result) == count):
            return f"It returned {_shown(result)}. Return {count} values: {_names(self.returns)}."
        return ""

    def _values(self, result: Any) -> Sequence[Any]:
        return [result] if len(self.returns) == 1 else result

    def _diagnose(self, cases: list[Case], answers: list[Sequence[Any]], hint: str, evidence: str) -> Verdict:
        if self.planted is not None and self._gives(self.planted, cases, answers):
            return Verdict("waiting", f"The slip is still there, and this is how it shows.\n{evidence}")
        for words, mistake in self.mistakes.items():
            if self._gives(mistake, cases, answers):
                return Verdict("wrong", f"{words}\n{evidence}")
        return Verdict("wrong", f"{hint}\n{evidence}")

    def _gives(self, mistake: Function, cases: list[Case], answers: list[Sequence[Any]]) -> bool:
        """Does this wrong function give the student's answer in every case?"""
        for case, answer in zip(cases, answers, strict=True):
            try:
                values = list(zip(answer, self._values(_call(mistake, case)), strict=True))
            except Exception:  # the student's function got through this case, so it is another function
                return False
            if not all(_agree(got, wanted, self.judged_by) for got, wanted in values):
                return False
        return True


def unanswered(value: Any) -> bool:
    return value is ... or (isinstance(value, tuple | list) and any(part is ... for part in value))


def _hint_for(blank: Number, answer: Any) -> str:
    """Nothing, if the answer is right."""
    if _agree(answer, blank.value):
        return ""
    if isinstance(answer, str):
        return "Write it as a number, without quotation marks."
    return next((hint for wrong, hint in blank.mistakes.items() if _agree(answer, wrong)), blank.hint)


def _agree(got: Any, wanted: Any, judged_by: Callable[[Floats], Floats] = np.asarray) -> bool:
    if isinstance(got, str):
        return False
    try:
        ours, theirs = judged_by(np.asarray(wanted, float)), judged_by(np.asarray(got, float))
    except (TypeError, ValueError):
        return False
    return ours.shape == theirs.shape and np.allclose(theirs, ours, rtol=1e-6, atol=1e-9)


def _call(function: Function, case: Case) -> Any:
    # Copies, so that a function may change its arguments in place.
    with np.errstate(all="ignore"):
        return function(*copy.deepcopy(list(case.arguments.values())))


def _explain(error: Exception, function: Function, case: Case, hint: str) -> str:
    source = getattr(getattr(function, "__code__", None), "co_filename", None)
    lines = [frame.line for frame in traceback.extract_tb(error.__traceback__) if frame.filename == source]
    raised = f"Your function raised {type(error).__name__}: {str(error).rstrip('. ')}."
    if "'ellipsis'" in str(error):
        return f"{raised} A `...` is still waiting to be filled in."
    if not lines:
        return f"{raised} It must take {_names(case.arguments)}, in that order."
    return " ".join(filter(None, [raised, lines[-1] and f"The line was `{lines[-1]}`.", hint]))


def _describe(case: Case) -> str:
    short = {name: value for name, value in case.arguments.items() if _is_short(value)}
    arguments = ", ".join(f"{name} = {_shown(value)}" for name, value in short.items())
    return " ".join(
        filter(None, [case.where and f"First difference: {case.where}.", arguments and f"Given {arguments}."])
    )


def _is_short(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.size <= LONGEST_SHOWN
    return isinstance(value, int | float | np.generic | dict)


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, tuple | list):
        more = ", …" if len(value) > LONGEST_SHOWN else ""
        return f"[{', '.join(map(_shown, value[:LONGEST_SHOWN]))}{more}]"
    return f"{value + 0.0:.6g}" if isinstance(value, float) else f"{value!r:.200}"


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
