"""The explorer's knowledge of someone else's run. That run is never solved again: ours are only shown in its place."""

from dataclasses import replace
from typing import Any

from ..explain.fields import say
from ..observed import ObservedRun
from ..player.protocol import Message, Player
from ..plots.layout import layouts_for
from ..runs import Race, Trace
from ..views.base import RunsView, take_first_steps
from ..views.make import FigureCache, ViewOptions, make_view


class ObservedSession:
    def __init__(self, run: ObservedRun, options: ViewOptions, step: int | None = None) -> None:
        self.run, self.options = run, options
        self.rule = "second_order"  # that carries on, or is raced against
        self.shown: ObservedRun | Trace | Race = run
        self.left_at = 0  # the step of the user's run to go back to
        self._always_present, self._layout = options.present, 0
        self._figures = FigureCache()
        view = self._make_view()
        if step is None:
            step = view.opening or 0
        self.player = Player(view, step, **self._page_options())

    @property
    def shows_own_run(self) -> bool:
        return self.shown is self.run

    @property
    def note(self) -> str:
        """What is on show, where the picture doesn't say."""
        return say("carried on", k=self.left_at, rule=self.rule) if isinstance(self.shown, Trace) else ""

    def carry_on(self) -> None:
        self._leave_for(self.run.branch(self._own_step, self.rule))

    def race(self) -> None:
        self._leave_for(Race.against(self.run, [self.rule]))

    def go_back(self) -> None:
        self.shown, self.left_at = self.run, self._own_step
        self._show(self.left_at)

    def choose_rule(self, rule: str) -> None:
        self.rule = rule
        if isinstance(self.shown, Trace):
            self.carry_on()
        elif isinstance(self.shown, Race):
            self.race()

    def look(self, **changes: Any) -> None:
        """Change the ViewOptions."""
        self.options = replace(self.options, **changes)
        self._show()

    def show_panel(self, name: str, on: bool) -> None:
        self.look(panels=self.options.with_panel(name, on).panels)

    def on_event(self, event: Message) -> None:
        if event["type"] == "layout":
            self._layout = event.get("panels", self._layout)
            self.look(present=event["present"] or self._always_present)

    @property
    def _own_step(self) -> int:
        return self.player.step if self.shows_own_run else self.left_at

    def _leave_for(self, other: Trace | Race) -> None:
        take_first_steps(other.traces if isinstance(other, Race) else [other])
        self.shown, self.left_at = other, self._own_step
        self.player.stopped = False
        self._show(0)

    def _show(self, step: int | None = None) -> None:
        self.player.page_options |= self._page_options()
        self.player.load(self._make_view(), step)

    def _make_view(self) -> RunsView:
        return make_view(self.shown, self.options.in_layout(self._layout), self._figures)

    def _page_options(self) -> dict[str, Any]:
        return {"layouts": list(layouts_for(self.options.panels)), "layout": self._layout}
