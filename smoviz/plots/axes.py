"""The look of an axes, ticks that cost little to change, and the legend underneath."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.ticker import Formatter, Locator, MaxNLocator, NullLocator

from ..digits import number
from .artists import PLAIN_TEXT, nudged, write_users
from .theme import FAINT, FONT, INK, MUTED, PAPER, SMALL_SIZE, TEXT_SIZE

TICK_LENGTH, TICK_PAD = 3, 3


class Numbers(Formatter):
    """Ticks written in full. An offset in the corner is too easily missed."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return number(x)

    def format_ticks(self, values: Sequence[float]) -> list[str]:
        spacing = abs(values[1] - values[0]) if len(values) > 1 else 0
        return [number(value, spacing) for value in values]


class NamedTicks(Locator, Formatter):
    """Ticks at chosen places, with chosen names. Unlike `set_ticks`, changing them makes no new artists."""

    def __init__(self, axis: Axis) -> None:
        self.names: dict[float, str] = {}
        self.owner = axis
        axis.set_major_locator(self)
        axis.set_major_formatter(self)

    def name(self, names: dict[float, str]) -> None:
        if names != self.names:
            self.names, self.owner.stale = names, True

    def __call__(self, x: float | None = None, pos: int | None = None) -> Sequence[float] | str:  # type: ignore[override]
        return list(self.names) if x is None else self.names.get(x, "")


def style(ax: Axes, xlabel: str = "", ylabel: str = "", beside: float = 30, below: float = 19) -> Axes:
    """Quiet axes. The labels sit at fixed distances, so nothing shifts when the ticks change."""
    ax.set_autoscale_on(False)
    ax.set_facecolor(PAPER)
    for side, spine in ax.spines.items():
        spine.set(visible=side in ("left", "bottom"), edgecolor=FAINT, linewidth=1)
    for axis, words in (ax.xaxis, xlabel), (ax.yaxis, ylabel):
        axis.set_tick_params(
            length=TICK_LENGTH,
            pad=TICK_PAD,
            color=FAINT,
            labelcolor=MUTED,
            labelsize=SMALL_SIZE,
            labelfontfamily=FONT,
            direction="out",
            gridOn=False,
        )
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(Numbers())
        axis.set_minor_locator(NullLocator())
        axis.label.set(text=words, color=MUTED, fontsize=TEXT_SIZE, **PLAIN_TEXT)
    ax.xaxis.set_label_coords(0.5, 0, nudged(ax, ax.transAxes, 0, -below))
    ax.yaxis.set_label_coords(0, 0.5, nudged(ax, ax.transAxes, -beside, 0))
    return ax


def longest_tick(axis: Axis) -> int:
    return max(map(len, axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))), default=0)


def spaced(names: dict[float, str], apart: float) -> dict[float, str]:
    """Leave out each tick that would overprint an earlier one."""
    kept: dict[float, str] = {}
    for place, name in names.items():
        if all(abs(place - other) >= apart for other in kept):
            kept[place] = name
    return kept


def round_up(value: float, rungs: Sequence[float] = (1, 2, 5, 10)) -> float:
    """The next round number. Limits that move in such jumps stay still for many steps."""
    decade = 10.0 ** np.floor(np.log10(value))
    return float(next((rung * decade for rung in rungs if rung * decade >= value), 10 * decade))


Entry = tuple[Line2D, str]  # a sample of a mark, and what it means


class LegendBox:
    """It is made again only when its entries change. A mark that isn't drawn just leaves its place empty."""

    def __init__(self, ax: Axes, below: float, left: float = 0, columns: int = 3) -> None:
        self.ax, self.columns = ax, columns
        self.anchor = nudged(ax, ax.transAxes, left, -below)
        self.legend: Legend | None = None
        self.labels: list[str] = []

    def show_only(self, drawn: Sequence[bool]) -> None:
        if self.legend is None:
            return
        for handle, text, visible in zip(self.legend.legend_handles, self.legend.get_texts(), drawn, strict=True):
            if handle is not None and text.get_visible() != visible:
                handle.set_visible(visible)
                text.set_visible(visible)
                self.legend.stale = True

    def show(self, entries: Sequence[Entry]) -> None:
        labels = [words for _, words in entries]
        if labels == self.labels:
            return
        if self.legend is not None:
            self.legend.remove()
        self.labels, self.legend = labels, None
        if not entries:
            return
        self.legend = Legend(
            self.ax,
            [handle for handle, _ in entries],
            [""] * len(labels),
            loc="upper left",
            bbox_to_anchor=(0, 0),
            bbox_transform=self.anchor,
            ncols=self.columns,
            fontsize=SMALL_SIZE,
            labelcolor=INK,
            frameon=False,
            borderpad=0,
            borderaxespad=0,
            labelspacing=0.4,
            columnspacing=1.0,
            handlelength=1.5,
            handletextpad=0.4,
        )
        for text, words in zip(self.legend.get_texts(), labels, strict=True):
            write_users(text, words)
        self.ax.add_artist(self.legend).set_clip_on(False)
