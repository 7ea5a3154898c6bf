"""Words for several runs at once: a race between rules, and the machines of a multiclass model."""

from collections.abc import Sequence
from html import escape

import numpy as np

from ..core.arrays import Floats, Rows
from ..core.moment import Moment
from ..core.points import class_name
from ..core.recording import Recording
from ..many_classes import Multiclass
from .numbers import counted, gap_of, number
from .summaries import table

_METHODS = {
    "ovo": "There is a machine for each pair of classes. Each votes for one of its two, the most votes win, and a "
    "tie goes to the class that sorts first. Point at any place to see the votes.",
    "dag": "There is a machine for each pair of classes, but only {rounds} are asked: the first class left meets the "
    "last, and the loser is out. Point at any place to see the path.",
    "ovr": "Each class has a machine that sets it against all the others, and the largest f(x) wins. "
    "Point at any place to see who claims it.",
}


def race_table(names: Sequence[str], runs: Sequence[Recording], moments: Sequence[Moment]) -> str:
    rows = []
    for name, run, moment in zip(names, runs, moments, strict=True):
        totals = [f"{len(run):,}", f"{run.rows_computed:,}", f'<span title="{escape(run.reason)}">{run.status}</span>']
        now = [", ".join(map(str, moment.pair)) or "–", gap_of(moment.state), number(moment.state.objective)]
        rows.append([escape(name), *(["?"] * 3 if any(each.hidden for each in moments) else totals), *now])
    return table(["rule", "steps", "kernel rows", "outcome", "pair now", "gap now", "dual now"], rows)


def setbacks(names: Sequence[str], runs: Sequence[Recording]) -> list[str]:
    """Why each run that ended short of the optimum did so."""
    failed = [(name, run) for name, run in zip(names, runs, strict=True) if run.status not in ("converged", "running")]
    return [f"<b>{escape(name)}:</b> {escape(run.reason)}" for name, run in failed]


def model_sentences(model: Multiclass) -> list[str]:
    method = _METHODS[model.strategy].format(rounds=len(model.classes) - 1)
    return [f"<b>{len(model.classes)} classes.</b>", method, *setbacks(model.names, model.traces)[:2]]


def verdicts(model: Multiclass, decisions: Floats) -> tuple[list[str], Rows]:
    """How each place is decided: the distinct texts, and which one each row of `decisions` gets."""
    names = [escape(class_name(label)) for label in model.classes]
    if model.strategy == "dag":
        facts = np.column_stack([part for duel in model.duels(decisions) for part in duel])
    else:
        facts = model.votes(decisions) if model.strategy == "ovo" else (decisions >= 0).astype(np.intp)
    facts = np.ascontiguousarray(np.column_stack([model.winners(decisions), facts]), np.uint8)
    _, examples, text_of = np.unique(facts.view(f"V{facts.shape[1]}").ravel(), return_index=True, return_inverse=True)
    return [_verdict(model.strategy, names, *facts[row].tolist()) for row in examples], text_of


def _verdict(strategy: str, names: list[str], winner: int, *facts: int) -> str:
    if strategy == "dag":
        duels = zip(facts[::3], facts[1::3], facts[2::3], strict=True)
        lines = [f"{names[first]} vs {names[last]}: {names[first + last - won]} is out" for first, last, won in duels]
    elif strategy == "ovo":
        ranked = sorted(zip(facts, names, strict=True), key=lambda each: -each[0])
        lines = [f"{name}: {counted(votes, 'vote')}" for votes, name in ranked[:5]]
        lines += ["A tie, so the class that sorts first wins."] * (ranked[0][0] == ranked[1][0])
    else:
        claims = ", ".join(name for name, claimed in zip(names, facts, strict=True) if claimed)
        lines = [f"f(x) ≥ 0 for {claims or 'no class'}.", f"The largest f(x) is that of {names[winner]}."]
    return "<br>".join([f"<b>Here {names[winner]} wins</b>", *lines])
