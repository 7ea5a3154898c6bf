"""The formulas of each phase, in LaTeX, with the step's numbers put in."""

import re

from ..core import Step
from ..digits import demand_writer, number
from .position import Phase, Position


def formulas(position: Position, step: Step, phase: Phase) -> list[str]:
    rule, write = position.rule, Formulas(step)
    if phase == Phase.CHECK:
        return [write.gap()]
    if phase == Phase.PICK_I:
        return write.pick("i", step.i, rule.i_by) or [write.demand("i", step.i)]
    if phase == Phase.PICK_J:
        return [*write.pick("j", step.j, rule.j_by), write.obj_diff()]
    if phase == Phase.SOLVE:
        return [write.unclipped(rule.uses_b_platt), write.clip()]
    return [write.new_demands(), write.new_b()]


class Formulas:
    def __init__(self, step: Step) -> None:
        self.step, self.state = step, step.before
        self._write_demand = demand_writer(step.before, step.conflict)

    def _v(self, value: float) -> str:
        return _latex(self._write_demand(value))

    def _alpha(self, value: float) -> str:
        return _number(value, self.step.delta)

    def gap(self) -> str:
        state = self.state
        total = f"{self._v(state.Gmax)} + {_term(self._v(state.Gmax2))} = {_number(state.gap)}"
        return rf"\text{{gap}} = \text{{Gmax}} + \text{{Gmax2}} = {total} \ge \text{{tol}} = {_number(state.tol)}"

    def pick(self, name: str, t: int, by: str) -> list[str]:
        if by == "extreme":
            return [self.extreme(name, t)]
        return [self.error(name, t)] if by == "error" else []

    def demand(self, name: str, t: int) -> str:
        return rf"v_{name} = -y_{name} G_{name} = v_{{{t}}} = {self._v(self.state.v[t])}"

    def extreme(self, name: str, t: int) -> str:
        best, side = (r"\max", "up") if t == self.step.floor else (r"\min", "low")
        among = side if self.step.note.active is None else f"active {side}"
        return rf"v_{name} = {best}_{{\text{{{among}}}}} v_t = v_{{{t}}} = {self._v(self.state.v[t])}"

    def error(self, name: str, t: int) -> str:
        step, state = self.step, self.state
        error = _number(step.errors[0 if t == step.i else 1], step.conflict)
        numbers = f"{self._v(state.b_platt)} - {_term(self._v(state.v[t]))} = {error}"
        return rf"E_{name} = b_{{\text{{Platt}}}} - v_{{{t}}} = {numbers}"

    def obj_diff(self) -> str:
        step, v = self.step, self.state.v
        name, value = (r"\eta", _number(step.eta)) if step.eta > 0 else (r"\tau", "10^{-12}")
        numbers = rf"\frac{{({self._v(v[step.i])} - {_term(self._v(v[step.j]))})^2}}{{{value}}}"
        return rf"\text{{obj_diff}} = -\frac{{(v_i - v_j)^2}}{{{name}}} = -{numbers} = {_number(step.obj_diff)}"

    def unclipped(self, by_errors: bool) -> str:
        step = self.step
        if step.eta <= 0:
            return rf"\eta = {_number(step.eta)} \le 0"
        slope = "y_j (E_i - E_j)" if by_errors else "y_j (v_j - v_i)"
        sign = "+" if step.direction(step.j) > 0 else "-"
        fraction = rf"\frac{{{_number(step.conflict)}}}{{{_number(step.eta)}}}"
        numbers = f"{self._alpha(self.state.alpha[step.j])} {sign} {fraction} = {self._alpha(step.unclipped)}"
        return rf"\alpha_j + \frac{{{slope}}}{{\eta}} = {numbers}"

    def clip(self) -> str:
        step = self.step
        unclipped, L, H, new_j = map(self._alpha, (step.unclipped, step.L, step.H, step.new_j))
        return rf"\alpha_j \leftarrow \text{{clip}}({unclipped}, L = {L}, H = {H}) = {new_j}"

    def new_demands(self) -> str:
        step = self.step
        sign = "-" if step.i == step.floor else "+"
        return rf"v_t \leftarrow v_t {sign} {_number(step.delta)} \, (K_{{{step.i},t}} - K_{{{step.j},t}})"

    def new_b(self) -> str:
        after = self.step.after
        if after.free.any():
            return rf"b = \text{{mean}}_{{\text{{free}}}} \, v_t = {self._v(after.b)}"
        middle = rf"\frac{{{self._v(after.Gmax)} - {_term(self._v(after.Gmax2))}}}{{2}}"
        return rf"b = \frac{{\text{{Gmax}} - \text{{Gmax2}}}}{{2}} = {middle} = {self._v(after.b)}"


def _number(value: float, finest: float = 0) -> str:
    return _latex(number(value, finest))


def _latex(text: str) -> str:
    text = re.sub(r"e(.+)", r" \\times 10^{\1}", text.replace("−", "-")).replace("∞", r"\infty")
    return f"{{{text}}}"


def _term(latex: str) -> str:
    return f"({latex})" if latex.startswith("{-") else latex
