"""Turns a figure into one piece of JSON for each artist, drawing again only the artists that changed."""

import json
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.spines import Spine
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform

from .renderer import ListRenderer, Operation, css

to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode
_by_zorder = attrgetter("zorder")
_LINE_STYLE: list[Any] = [
    Line2D.get_color,
    Line2D.get_alpha,
    Line2D.get_linewidth,
    Line2D.get_linestyle,
    Line2D.get_marker,
]
_LINE_STYLE += [
    Line2D.get_markersize,
    Line2D.get_markerfacecolor,
    Line2D.get_markeredgecolor,
    Line2D.get_markeredgewidth,
]


class Recorder:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.renderer = ListRenderer(*map(float, figure.bbox.size))
        self._pieces: dict[Artist, str] = {}
        self._styles: dict[Line2D, tuple[Any, list[Operation]]] = {}
        self._limits: dict[Axes, Any] = {}

    def record(self) -> list[str]:
        """The pieces of the figure as it stands, back to front."""
        pieces = []
        for artist in self._walk():
            if (piece := self._pieces.get(artist)) is None:
                piece = self._draw(artist)
            if piece:
                pieces.append(piece)
        return pieces

    def _walk(self) -> Iterator[Artist]:
        for ax in self.figure.axes:
            yield from self._walk_axes(ax)
        yield from filter(Artist.get_visible, sorted(self.figure.artists, key=_by_zorder))

    def _walk_axes(self, ax: Axes) -> Iterator[Artist]:
        if not ax.get_visible():
            return
        children = ax.get_children()
        if (limits := (ax.viewLim.get_points().tolist(), ax.get_aspect())) != self._limits.get(ax):
            locator: Any = ax.get_axes_locator()
            ax.apply_aspect(locator(ax, self.renderer) if locator else None)
            self._limits[ax] = limits
            for child in children:
                if not isinstance(child, Legend | Spine):
                    self._pieces.pop(child, None)
        for child in sorted(filter(Artist.get_visible, children), key=_by_zorder):
            if isinstance(child, Axes):
                yield from self._walk_axes(child)
            elif isinstance(child, Axis | Spine):
                if ax.axison:
                    yield from (child, child.label) if isinstance(child, Axis) else (child,)
            elif child is not ax.patch:
                yield child

    def _draw(self, artist: Artist) -> str:
        operations = self.renderer.operations
        operations.clear()
        if isinstance(artist, Text):
            self._draw_text(artist)
        elif isinstance(artist, Axis):
            self._draw_ticks(artist)
        elif isinstance(artist, Line2D):
            self._draw_line(artist)
        else:
            artist.draw(self.renderer)
        artist.stale_callback = self._forget  # matplotlib calls this whenever the artist is changed
        self._pieces[artist] = piece = to_json(operations) if operations else ""
        return piece

    def _forget(self, artist: Artist, _: bool) -> None:
        self._pieces.pop(artist, None)

    def _draw_line(self, line: Line2D) -> None:
        """Most lines only move, and working out their style again would be most of their cost."""
        look = [getter(line) for getter in _LINE_STYLE], line.axes and line.axes.bbox.bounds
        old_look, operations = self._styles.get(line, (None, []))
        if look == old_look and operations:
            points = np.array(line.get_data(), float).T
            for operation in operations:
                self.renderer.redraw(operation, points, line.get_transform())
        else:
            line.draw(self.renderer)
            self._styles[line] = look, self.renderer.operations.copy()

    # Text and ticks take short cuts. Their own `draw` methods measure every string, which the browser does anyway.

    def _draw_text(self, text: Text) -> None:
        if text.get_text() and text.get_visible():
            x, y = text.get_transform().transform(text.get_position()).tolist()
            alignment = text.get_horizontalalignment(), text.get_verticalalignment()
            colour, halo = css(to_rgba(text.get_color())), bool(text.get_path_effects())
            font = text.get_fontproperties()
            self.renderer.write(text.get_text(), x, y, font, colour, *alignment, text.get_rotation(), halo)

    def _draw_ticks(self, axis: Axis) -> None:
        low, high = sorted(axis.get_view_interval())
        values = [float(value) for value in axis.get_majorticklocs()]
        names = axis.get_major_formatter().format_ticks(values)
        ticks = {value: name for value, name in zip(values, names, strict=True) if low <= value <= high}
        if not ticks:
            return
        style, along = axis.get_tick_params(), 0 if isinstance(axis, XAxis) else 1
        ax: Any = axis.axes
        roots = np.zeros((len(ticks), 2))
        roots[:, along] = list(ticks)
        roots = (ax.get_yaxis_transform() if along else ax.get_xaxis_transform()).transform(roots)
        outward = np.array([-1, 0] if along else [0, -1])
        pen = self.renderer.new_gc()
        pen.set_foreground(style["color"])
        strokes = np.stack([roots, roots + style["length"] * outward], axis=1).reshape(-1, 2)
        self.renderer.draw_path(pen, Path(strokes, [Path.MOVETO, Path.LINETO] * len(ticks)), IdentityTransform())
        font, angle = FontProperties(size=style["labelsize"]), style.get("rotation", 0)
        alignment = ("center", "bottom") if angle else ("right", "center_baseline") if along else ("center", "top")
        spots = (roots + (style["length"] + style["pad"]) * outward).tolist()
        for name, (x, y) in zip(ticks.values(), spots, strict=True):
            self.renderer.write(name, x, y, font, css(to_rgba(style["labelcolor"])), *alignment, angle)
