"""Be the solver: choose the pairs yourself."""

from typing import Any

import ipywidgets as widgets

from ..core.rulebook import rule_name
from ..explain.by_hand import score
from ..films.by_hand import BY_HAND, trial
from ..films.growing import first_slice
from ..trace import Trace
from .watching import Tool


class Picking(Tool):
    """Nothing here changes a run: every action shows a branch, and Take back returns to the run before it."""

    pointer = "pick"

    def build(self) -> list[widgets.Widget]:
        self.fields = [
            self.make(widgets.Text, description=name, placeholder="row", continuous_update=False) for name in "ij"
        ]
        for field in self.fields:
            self.on_change(field, lambda _: self._read_fields())
        self.take = self.button("Take the step", self._take, button_style="primary")
        self.undo = self.button("Take back", self._undo, "Undo your last step, branch or hand-back")
        self.hand_back = self.button("Hand back", self._hand_back, "Let the rule finish the run from here")
        self.start_over()
        return [*self.fields, self.take, self.undo, self.hand_back]

    def start_over(self) -> None:
        self.rival: Trace | None = None  # the rule's own run, to compare with
        self.past: list[tuple[Trace, int, bool]] = []  # a run, the step on show, and whether it awaited a pick
        self.chosen: tuple[int, ...] = ()
        self.picking = False

    @property
    def possible(self) -> bool:
        return self.explorer.trace is not None and not self.explorer.overview

    @property
    def run(self) -> Trace:
        if (trace := self.explorer.trace) is None or not self.possible:
            raise ValueError("To be the solver you need one two-class problem: add points, or choose one under Show.")
        return trace

    def take_up(self) -> None:
        self._go_on_from(self.run.branch(self.explorer.step))

    def put_down(self) -> None:
        while self.picking and self.past and self._nothing_new():
            self._undo()
        if self.picking:
            self._hand_back()

    def _nothing_new(self) -> bool:
        """Is the run on show only the start of the one before it?"""
        earlier = self.past[-1][0]
        return earlier.rule == self.run.rule and self.run.moves == earlier.moves[: len(self.run)]

    def change_rule(self, rule: Any, rival: Trace) -> None:
        """Keep the steps so far, to hand them to another rule."""
        self.rival = rival
        self._go_on_from(self.run.branch(self.explorer.step, rule))

    def _go_on_from(self, run: Trace, chosen: tuple[int, ...] = (), picking: bool = True) -> None:
        self.rival = self.run if self.rival is None else self.rival
        if run is not self.run:
            self.past.append((self.run, self.explorer.step, self.picking))
        self.chosen, self.picking = chosen, picking
        self.explorer.play(run, -1)

    def _choose(self, chosen: tuple[int, ...]) -> None:
        """Choosing at an earlier step branches the run there."""
        run, k = self.run, self.explorer.step
        if k == len(run) and run.status == "converged":
            raise ValueError("This is the optimum, so no pair can gain. Step back to try another way.")
        self._go_on_from(run if self.picking and k == len(run) else run.branch(k), chosen)

    def on_pointer(self, action: str, x: float | None, y: float | None, row: int | None) -> None:
        if action == "press" and row is not None:
            held = self.chosen if len(self.chosen) == 1 and self.explorer.step == len(self.run) else ()
            self._choose(() if row in held else (*held, row))

    def _read_fields(self) -> None:
        texts = [text for field in self.fields if (text := field.value.strip())]
        count = len(self.run.problem)
        if not all(text.isdecimal() and int(text) < count for text in texts):
            raise ValueError(f"i and j must be row numbers from 0 to {count - 1}.")
        self._choose(tuple(map(int, texts)))

    def _take(self) -> None:
        if trial(self.run.final, self.chosen):
            self._go_on_from(self.run.branch(len(self.run)).take(self.chosen[0], self.chosen[1], BY_HAND))

    def _undo(self) -> None:
        if self.past:
            (run, step, self.picking), self.chosen = self.past.pop(), ()
            if run.rule != (rule := self.explorer.study.settings.rule) and self.picking:
                run = run.branch(len(run), rule)
            self.explorer.play(run, step)

    def _hand_back(self) -> None:
        run = self.run.branch(len(self.run))
        first_slice([run])
        self._go_on_from(run, picking=False)

    def verdict(self) -> str:
        """How the run that the student had a hand in compares with the rule's own."""
        run, rival = self.explorer.trace, self.rival
        if run is None or rival is None or run.status != "converged":
            return ""
        if not (by_hand := sum(move.note is BY_HAND for move in run.moves)):
            return "<b>Go back to any step to choose its pair yourself.</b>" if self.picking else ""
        first_slice([rival])
        return score(len(run), by_hand, rule_name(rival.rule), len(rival), rival.status == "converged")

    def refresh(self) -> None:
        for field, text in zip(self.fields, (*map(str, self.chosen), "", ""), strict=False):
            field.value = text
        self.take.disabled = not self.picking or not trial(self.run.final, self.chosen)
        self.undo.disabled = not self.past
        self.hand_back.disabled = not self.picking or self.run.status == "converged"
