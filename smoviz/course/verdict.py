"""What a check or a prediction says back."""

import re
from dataclasses import dataclass
from html import escape
from typing import Literal

Status = Literal["right", "wrong", "waiting"]

HEADINGS = {"right": "✓ Right.", "wrong": "✗ Not yet.", "waiting": "○ Waiting for you."}
COLOURS = {"right": "#12a577", "wrong": "#e5487f", "waiting": "#8793a3"}


@dataclass(frozen=True, repr=False)
class Verdict:
    """True only when the answer is right, so that a later cell can build on it."""

    status: Status
    words: str  # lines of plain text, with `code` in backticks
    heading: str = ""  # in place of the status's own

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{self.heading or HEADINGS[self.status]} {self.words}"

    def _repr_html_(self) -> str:
        words = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(self.words)).replace("\n", "<br>")
        # The text keeps the page's colour over a see-through tint, which suits light and dark themes alike.
        colour = COLOURS[self.status]
        style = f"border-left:4px solid {colour};background:{colour}1f;padding:.5em .8em;max-width:60em;line-height:1.6"
        heading = self.heading or HEADINGS[self.status]
        return (
            f'<div class="smoviz-verdict tex2jax_ignore mathjax_ignore" style="{style}"><b>{heading}</b> {words}</div>'
        )
