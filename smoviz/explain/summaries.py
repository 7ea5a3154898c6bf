"""How a Step, a Trace or several of them show themselves in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

from ..core.moment import Moment
from ..core.recording import Recording
from ..core.rulebook import rule_name
from ..core.step import Step
from .caption import five_numbers
from .numbers import counted
from .sentences import ending_sentences, narrate

HEAD, TAIL = 5, 3  # steps listed from each end of a long run


def table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><thead><tr>{''.join(f'<th>{name}</th>' for name in head)}</tr></thead><tbody>{body}</tbody></table>"


def _steps_table(steps: Iterable[Step | None]) -> str:
    names = ["step", "i", "j", "Gmax", "obj_diff", "b"]
    rows = [[str(step.index), *five_numbers(Moment.of(step)).values()] if step else ["⋮"] * 6 for step in steps]
    return table(names, rows)


def _prose(paragraphs: Iterable[str]) -> str:
    # The two classes keep Jupyter from reading a $ in a user's label as mathematics.
    text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f'<div class="tex2jax_ignore mathjax_ignore" style="max-width:60em">{text}</div>'


def step_html(step: Step) -> str:
    return _steps_table([step]) + _prose([" ".join(narrate(Moment.of(step)))])


def trace_html(run: Recording, remarks: Sequence[str] = ()) -> str:
    problem = run.problem
    setting = (
        f"<b>{counted(len(run), 'step')}</b> by {escape(rule_name(run.rule))} on {len(problem):,} points, "
        f"{problem.kernel.name} kernel, C = {problem.settings.C:g}."
    )
    words = [setting, " ".join(ending_sentences(run.final, run.ending)), *map(escape, remarks)]
    listed = run[:] if len(run) <= HEAD + TAIL + 1 else [*run[:HEAD], None, *run[-TAIL:]]
    return _prose(words) + _steps_table(listed)
