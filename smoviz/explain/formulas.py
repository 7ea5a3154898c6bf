"""The formula of each phase, in LaTeX, with the step's numbers put in."""

import re

from ..core.moment import Phase
from ..core.step import Step
from .numbers import demand_writer, number


def formulas(step: Step, phase: Phase) -> list[str]:
    write_demand = demand_writer(step.before, step.slope)
    state, i, j, recipe = step.before, step.i, step.j, step.note.recipe

    def v(value: float) -> str:
        return _latex(write_demand(value))

    def n(value: float, finest: float = 0) -> str:
        return _latex(number(value, finest))

    def extreme(name: str, t: int) -> str:
        best, side = (r"\max", "up") if t == step.up else (r"\min", "low")
        among = side if step.note.active is None else f"active {side}"
        return rf"v_{name} = {best}_{{\text{{{among}}}}} v_t = v_{{{t}}} = {v(state.v[t])}"

    def error(name: str, t: int, value: float) -> str:
        numbers = f"{v(state.b_platt)} - {_term(v(state.v[t]))} = {n(value, step.slope)}"
        return rf"E_{name} = b_{{\text{{Platt}}}} - v_{{{t}}} = {numbers}"

    if phase == Phase.CHECK:
        total = rf"{v(state.Gmax)} + {_term(v(state.Gmax2))} = {n(state.gap)}"
        return [rf"\text{{gap}} = \text{{Gmax}} + \text{{Gmax2}} = {total} \ge \text{{tol}} = {n(state.tol)}"]

    if phase == Phase.PICK_I:
        if step.by_platt:
            return [error("i", i, step.errors[0])]
        if recipe in ("second_order", "max_violating"):
            return [extreme("i", i)]
        return [rf"v_i = -y_i G_i = v_{{{i}}} = {v(state.v[i])}"]

    if phase == Phase.PICK_J:
        curvature, value = (r"\eta", n(step.eta)) if step.eta > 0 else (r"\tau", "10^{-12}")
        numbers = rf"\frac{{({v(state.v[i])} - {_term(v(state.v[j]))})^2}}{{{value}}}"
        score = rf"\text{{obj_diff}} = -\frac{{(v_i - v_j)^2}}{{{curvature}}} = -{numbers} = {n(step.obj_diff)}"
        if step.by_platt:
            return [error("j", j, step.errors[1]), score]
        return [extreme("j", j), score] if recipe == "max_violating" else [score]

    old, new, unclipped, L, H = (
        n(value, step.delta) for value in (state.alpha[j], step.after.alpha[j], step.unclipped, step.L, step.H)
    )
    if phase == Phase.SOLVE:
        clip = rf"\alpha_j \leftarrow \text{{clip}}({unclipped}, L = {L}, H = {H}) = {new}"
        if step.eta <= 0:
            return [rf"\eta = {n(step.eta)} \le 0", clip]
        name = r"y_j (E_i - E_j)" if step.by_platt else r"y_j (v_j - v_i)"
        sign = "+" if step.direction(j) > 0 else "-"
        numbers = rf"{old} {sign} \frac{{{n(step.slope)}}}{{{n(step.eta)}}}"
        return [rf"\alpha_j + \frac{{{name}}}{{\eta}} = {numbers} = {unclipped}", clip]

    sign = "-" if i == step.up else "+"
    demands = rf"v_t \leftarrow v_t {sign} {n(step.delta)} \, (K_{{{i},t}} - K_{{{j},t}})"
    if step.after.free.any():
        return [demands, rf"b = \text{{mean}}_{{\text{{free}}}} \, v_t = {v(step.b)}"]
    middle = rf"\frac{{{v(step.after.Gmax)} - {_term(v(step.after.Gmax2))}}}{{2}}"
    return [demands, rf"b = \frac{{\text{{Gmax}} - \text{{Gmax2}}}}{{2}} = {middle} = {v(step.b)}"]


def mathml(latex: str) -> str:
    """Browsers typeset MathML themselves, so a page needs no script or font for it."""
    from latex2mathml.converter import convert

    return convert(latex, display="block").replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")


def _latex(text: str) -> str:
    text = re.sub(r"e(.+)", r" \\times 10^{\1}", text.replace("−", "-")).replace("∞", r"\infty")
    return f"{{{text}}}"


def _term(latex: str) -> str:
    return f"({latex})" if latex.startswith("{-") else latex
