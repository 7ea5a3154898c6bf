"""The base of every row of controls."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING, Any, TypeVar

import ipywidgets as widgets

if TYPE_CHECKING:
    from .explorer import Explorer

Control = TypeVar("Control", bound=widgets.Widget)


class Row(widgets.HBox):
    """Controls hold no state of their own: they tell the explorer, and `refresh` reads it back."""

    def __init__(self, explorer: Explorer) -> None:
        super().__init__(_dom_classes=["smoviz-row"], layout=explorer.layout)
        self.explorer = explorer
        self.children = self.build()

    def build(self) -> list[widgets.Widget]:
        raise NotImplementedError

    def refresh(self) -> None:
        """Make the controls agree with the explorer."""

    def make(self, kind: type[Control], *args: Any, **traits: Any) -> Control:
        """Layouts and styles are widgets too, each with its own messages. Sharing them makes a third as many."""
        style = kind.style.klass
        if style not in self.explorer.styles:
            self.explorer.styles[style] = style()
        return kind(*args, layout=self.layout, style=self.explorer.styles[style], **traits)

    def on_change(self, control: Control, act: Callable[[Any], None]) -> Control:
        control.observe(lambda change: self.explorer.attempt(lambda: act(change.new)), "value")
        return control

    def button(self, description: str, act: Callable[[], None], tooltip: str = "", **style: Any) -> widgets.Button:
        button = self.make(widgets.Button, description=description, tooltip=tooltip or description, **style)
        button.on_click(lambda _: self.explorer.attempt(act))
        return button

    def dropdown(self, description: str, act: Callable[[Any], None], options: Any = ()) -> widgets.Dropdown:
        return self.on_change(self.make(widgets.Dropdown, description=description, options=options), act)

    def checkbox(self, description: str, act: Callable[[bool], None], tooltip: str = "") -> widgets.Checkbox:
        return self.on_change(
            self.make(widgets.Checkbox, description=description, indent=False, tooltip=tooltip or None), act
        )


def reveal(control: widgets.DOMWidget, shown: bool) -> None:
    (control.remove_class if shown else control.add_class)("smoviz-away")


def offer(control: Any, options: Any, value: Any) -> None:
    """Set a list and its choice together."""
    if tuple(options) != tuple(control.options):
        with control.hold_sync():
            control.options = options
            control.value = value
    else:
        control.value = value


def plain(text: str, kind: str = "") -> str:
    """Text for an HTML widget. The classes keep MathJax away from a $ in it."""
    return f'<div class="tex2jax_ignore mathjax_ignore {kind}">{escape(text)}</div>' if text else ""
