"""A player as a widget, and the box around it that the explorer and the race share."""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

import anywidget
import ipywidgets as widgets
import traitlets
from IPython import get_ipython
from IPython.display import display

from ..player.frames import script, static
from ..player.protocol import Player
from ..player.view import FrameKey
from ..plots.panel import png

_made_by: WeakKeyDictionary["PlayerBox", tuple[str, str]] = WeakKeyDictionary()  # which run of which cell

# JupyterLab prefers even a dead widget to the picture in its bundle. This output shows only under a dead one.
_STILL = """<style>.jp-OutputArea-child:has(> .jp-OutputArea-output.jupyter-widgets)
+ .jp-OutputArea-child .smoviz-still {{ display: block !important; }}</style>
<div class="smoviz-still" style="display:none">A still picture. Run the cell to step through it.
<div style="max-width:960px;aspect-ratio:{aspect:.4f};background:url(data:image/png;base64,{png}) 0/100%">
</div></div>"""


class PlayerWidget(anywidget.AnyWidget):
    """It only carries the player's messages."""

    _esm = script("widget.js")
    _css = static("player.css")
    scene = traitlets.Bytes().tag(sync=True)

    def __init__(self, player: Player) -> None:
        super().__init__(scene=player.scene)
        self.on_msg(lambda _, request, buffers: player.answer(request, self.send))


class PlayerBox(widgets.VBox):
    step = traitlets.CInt(help="The position shown. Set it, or observe it.")

    def __init__(self, player: Player) -> None:
        super().__init__(_dom_classes=["smoviz-explorer"])
        if cell := _this_cell():
            _made_by[self] = cell
        self.player, self.step = player, player.step
        player.on_change, player.on_open = self._follow_player, self._close_earlier_boxes
        self._make_children()

    def _make_children(self) -> None:
        self._player_widget = PlayerWidget(self.player)
        self.children = [self._player_widget]

    def _follow_player(self) -> None:
        self._player_widget.scene = self.player.scene
        self.step = self.player.step

    @traitlets.validate("step")
    def _reach_step(self, proposal: Any) -> int:
        with self.player.lock:
            return self.player.view.reach(proposal.value)

    @traitlets.observe("step")
    def _go_to_step(self, change: Any) -> None:
        if change.new != self.player.step:
            self.player.load(self.player.view, change.new)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The widget, and a still picture for whoever opens the notebook without a kernel."""
        if self.comm is None:
            self.layout = widgets.Layout()
            self._make_children()
            self.open()
        view = self.player.view
        with self.player.lock:
            view.show(FrameKey(self.step, hidden=bool(self.player.page_options.get("ask"))))
            still = b64encode(png(view.figure)).decode()
        return super()._repr_mimebundle_(**kwargs) | {"image/png": still}

    def _ipython_display_(self) -> None:
        bundle = self._repr_mimebundle_()
        display(bundle, raw=True)
        if _this_cell():
            width, height = self.player.view.figure.bbox.size
            display({"text/html": _STILL.format(png=bundle["image/png"], aspect=width / height)}, raw=True)

    def _close_earlier_boxes(self) -> None:
        """ipywidgets keeps every widget for ever. Close those that this cell made before and that no page shows."""
        if self not in _made_by:
            return
        my_cell, my_run = _made_by[self]
        for box, (cell, run) in list(_made_by.items()):
            if cell == my_cell and run != my_run and not box.player.outputs:
                box.close()

    def close(self) -> None:
        """Let go of every widget inside, too. `.trace` still works, and showing this again reopens it."""
        if self.comm is not None:
            for widget in list(parts_of(self)):
                widget.close()
            _made_by.pop(self, None)
        super().close()
        self.__dict__.pop("_repr_mimebundle_", None)  # ipywidgets has just masked it


def parts_of(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    for part in (*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None)):
        if isinstance(part, widgets.Widget):
            yield from parts_of(part)
            yield part


def _this_cell() -> tuple[str, str] | None:
    """The notebook cell that is running, and which run of it this is."""
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    return (cell, request["header"]["msg_id"]) if cell else None
