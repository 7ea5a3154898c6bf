"""A question to commit to before the notebook shows the answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets

from .checking import Verdict


@dataclass(frozen=True)
class Prediction:
    replies: Mapping[str, str]  # to each choice, in the order of the buttons
    right: str

    def reply(self, choice: str | None) -> Verdict:
        if choice is None:
            return Verdict("waiting", "Choose an answer, then read on. A wrong guess costs nothing.")
        if choice == self.right:
            return Verdict("right", self.replies[choice])
        return Verdict("wrong", self.replies[choice], heading="✗ Not this one.")

    def __call__(self) -> widgets.VBox:
        buttons = widgets.ToggleButtons(options=list(self.replies), value=None, style={"button_width": "auto"})
        answer = widgets.HTML(self.reply(None)._repr_html_())

        def respond(change: Any) -> None:
            answer.value = self.reply(change.new)._repr_html_()

        buttons.observe(respond, "value")
        return widgets.VBox([buttons, answer])
