"""What to say about the point under the pointer: a few templates, and the columns that fill them."""

import math
from functools import lru_cache
from html import escape
from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats, Rows
from ..core.moment import Moment
from ..core.points import class_name

_CASES = (
    "α = 0 needs y·f(x) ≥ 1: on its margin or beyond.",
    "A free support vector: 0 &lt; α &lt; C needs y·f(x) = 1, exactly on its margin.",
    "A bound support vector: α = C needs y·f(x) ≤ 1, on its margin or short of it.",
)
_VERDICTS = ("<b>KKT holds.</b>", '<b class="smoviz-bad">It violates KKT by {3}.</b>')


class Tips(NamedTuple):
    templates: tuple[str, ...]  # {row} is the point's number, and {0}, {1}, … are its columns
    template_of: Rows
    columns: list[Floats]
    decimals: list[int | None]  # None stands for four significant digits


@lru_cache(maxsize=8)
def _templates(names: tuple[str, ...]) -> tuple[str, ...]:
    heads = []
    for name, as_label, y in zip(names, ("-1", "1"), ("−1", "+1"), strict=True):
        named = "" if name == as_label else f"{as_text(name)}, "
        heads.append(f"<b>Point {{row}}</b> ({named}y = {y})<br>α = {{0}}<br>y·f(x) = {{1}}<br>−y·G = {{2}}<br>")
    return tuple(f"{head}{case} {verdict}" for head in heads for case in _CASES for verdict in _VERDICTS)


def as_text(name: str) -> str:
    """Safe in a page, and in a template."""
    return escape(name).replace("{", "&#123;")


def tips(moment: Moment) -> Tips:
    state = moment.state
    case = (state.alpha > 0).astype(np.intp) + (state.alpha == state.C)
    template_of = 6 * (state.y > 0) + 2 * case + (state.violation > state.tol)
    decimals = min(12, max(3, 1 - math.floor(math.log10(state.tol))))
    templates = _templates(tuple(map(class_name, state.problem.points.classes)))
    columns = [state.alpha, state.margins, state.v, state.violation]
    return Tips(templates, template_of, columns, [None, decimals, decimals, None])
