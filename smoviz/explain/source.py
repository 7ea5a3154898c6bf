"""The solver's own lines for each phase, read from the running code so that they can't drift."""

import inspect
import textwrap
from functools import lru_cache
from typing import Any

from ..core import platt, rules, solver
from ..core.moment import Phase
from ..core.picks import RuleFactory
from ..core.rulebook import RULES
from ..core.state import State
from ..core.step import Step


def functions_of(step: Step, phase: Phase, rule: Any) -> tuple[Any, ...]:
    """The functions that did this phase's work. `rule` is the run's own, for a step that names no recipe."""
    recipe = step.note.recipe
    match phase:
        case Phase.CHECK:
            return solver.satisfied, vars(State)["gap"].func
        case Phase.SOLVE:
            return solver.solve_pair, solver.clip
        case Phase.UPDATE:
            return (solver.update_demands, solver.platts_threshold if step.by_platt else vars(State)["bias"].func)
        case _ if recipe == "by_hand":
            return (solver.orient,)
        case Phase.PICK_I if recipe in ("second_order", "max_violating"):
            return rules.highest_floor, vars(State)["floors"].func
        case Phase.PICK_J if recipe in ("second_order", "max_violating"):
            return RULES[recipe], rules.promise if recipe == "second_order" else rules.lowest_ceiling
        case _ if recipe == "platt":
            inner = {getattr(code, "co_name", ""): code for code in platt.platt.make.__code__.co_consts}
            return (inner["outer_loop" if phase == Phase.PICK_I else "partner"],)
    chosen = RULES.get(recipe, rule)
    return (chosen.make if isinstance(chosen, RuleFactory) else chosen,)


@lru_cache(maxsize=32)
def highlighted(source: str) -> str:
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    return f"<pre>{highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))}</pre>"


def source_html(step: Step, phase: Phase, rule: Any) -> str:
    try:
        pieces = [textwrap.dedent(inspect.getsource(function)) for function in functions_of(step, phase, rule)]
    except (OSError, TypeError):
        return "<pre>Python can't find the source of this rule.</pre>"
    return highlighted("\n".join(pieces))
