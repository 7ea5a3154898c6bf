"""The tools of plain watching: which extra panels and marks are on show."""

from functools import partial

import ipywidgets as widgets

from .row import Row

EXTRAS = {"alphas": "Multipliers", "table": "Table"}


class Tool(Row):
    """A row of controls that may also take the pointer."""

    pointer = ""  # what the page does with presses: nothing, "pick" or "draw"

    def take_up(self) -> None:
        pass

    def put_down(self) -> None:
        pass

    def on_pointer(self, action: str, x: float | None, y: float | None, row: int | None) -> None:
        pass


class Watching(Tool):
    def build(self) -> list[widgets.Widget]:
        self.extras = {name: self.checkbox(title, partial(self._toggle, name)) for name, title in EXTRAS.items()}
        hint = "Join each point that falls short of its margin to that margin"
        self.slack = self.checkbox("Slack", lambda on: self.explorer.look(slack=on), hint)
        return [*self.extras.values(), self.slack]

    def _toggle(self, name: str, on: bool) -> None:
        others = [panel for panel in self.explorer.view.panels if panel != name]
        self.explorer.look(panels=(*others, name) if on else tuple(others) or ("margin",))

    def refresh(self) -> None:
        for name, box in self.extras.items():
            box.value = name in self.explorer.view.panels
        self.slack.value = self.explorer.view.slack
