"""The rows of controls above the player. A row is made when it is first needed, to keep the first picture quick."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

import ipywidgets as widgets

from .data_rows import ShapeRow, SourceRow
from .drawing import Drawing
from .picking import Picking
from .row import Row, reveal
from .solver_row import SolverRow
from .watching import Tool, Watching

if TYPE_CHECKING:
    from .explorer import Explorer


class Controls(widgets.VBox):
    MODES: ClassVar[dict[str, tuple[str, type[Tool]]]] = {
        "watch": ("Watch", Watching),
        "solver": ("Be the solver", Picking),
        "draw": ("Draw", Drawing),
    }

    def __init__(self, explorer: Explorer) -> None:
        super().__init__(layout=explorer.layout)
        self.explorer, self.mode = explorer, "watch"
        self.tools: dict[str, Tool] = {"watch": Watching(explorer)}
        titles = [(title, mode) for mode, (title, _) in self.MODES.items()]
        self.modes = self.tool.make(widgets.ToggleButtons, options=titles)
        self.tool.on_change(self.modes, self.choose_mode)
        self.tool_row = widgets.HBox([self.modes, self.tool], _dom_classes=["smoviz-row"], layout=self.layout)
        self.rows: list[Row] = [SourceRow(explorer), SolverRow(explorer)]

    @property
    def tool(self) -> Tool:
        return self.tools[self.mode]

    @property
    def picking(self) -> Picking | None:
        tool = self.tools.get("solver")
        return tool if isinstance(tool, Picking) else None

    def choose_mode(self, mode: str) -> None:
        if mode == self.mode:
            return
        if mode not in self.tools:
            self.tools[mode] = self.MODES[mode][1](self.explorer)
            self.tool_row.children = [self.modes, *self.tools.values()]
        self.tool.put_down()
        self.tools[mode].take_up()
        self.mode = mode
        self.explorer.look()

    def refresh(self) -> None:
        if len(self.rows) == 2 and ShapeRow.needed(self.explorer.study.data) and not self.explorer.editing:
            self.rows.insert(1, ShapeRow(self.explorer))
        self.modes.value = self.mode
        for tool in self.tools.values():
            reveal(tool, tool is self.tool)
        for row in *self.rows, self.tool:
            row.refresh()
        self.children = [*self.rows, self.tool_row]
