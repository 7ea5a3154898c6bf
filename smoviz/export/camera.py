"""A figure's pixels, frame after frame. matplotlib draws it all, but text, ticks and legends only once.

Those are most of a frame's cost, so each is kept as a small image and stamped wherever it is wanted again.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from PIL import Image

from ..plots.theme import DPI
from .slide import placed

MOST_STAMPS = 3000
HALO = 3  # points by which ink can reach beyond a text's box


class Stamp(NamedTuple):
    left: int
    bottom: int
    pixels: np.ndarray  # the bottom row first


class Camera:
    def __init__(self, figure: Figure, scale: float) -> None:
        """The figure is the camera's from now on, and keeps its size."""
        self.figure, self.scale = figure, scale
        self.width, self.height = (round(inches * DPI * scale) for inches in figure.get_size_inches())
        self._renderer, self._blank = (RendererAgg(self.width, self.height, DPI * scale) for _ in range(2))
        self._blank.clear()
        self._pen = self._renderer.new_gc()
        self._stamps: dict[Hashable, Stamp] = {}

    def shoot(self) -> np.ndarray:
        """RGBA, good until the next shot."""
        if len(self._stamps) > MOST_STAMPS:
            self._stamps.clear()
        for artist in _costly(self.figure.get_children()):
            if "draw" not in vars(artist):
                vars(artist)["draw"] = partial(self._draw, artist)
        self._renderer.clear()
        with placed(self.figure, DPI * self.scale):
            self.figure.draw(self._renderer)
        return np.asarray(self._renderer.buffer_rgba())

    def _draw(self, artist: Artist, renderer: RendererAgg) -> None:
        if not artist.get_visible() or (isinstance(artist, Text) and not artist.get_text()):
            return
        x, y = 0, 0
        if isinstance(artist, Text):
            x, y = artist.get_transform().transform(artist.get_unitless_position()).tolist()
            if artist.get_clip_on() and artist.get_clip_box() or not (0 <= x < self.width and 0 <= y < self.height):
                return Text.draw(artist, renderer)
            x, y = round(x), round(y)
        if (stamp := self._stamps.get(look := _look(artist))) is None:
            stamp, whole = self._cut(artist, x, y)
            if whole:
                self._stamps[look] = stamp
        if stamp.pixels.size:
            renderer.draw_image(self._pen, x + stamp.left, y + stamp.bottom, stamp.pixels)

    def _cut(self, artist: Artist, x: int, y: int) -> tuple[Stamp, bool]:
        """Draw the artist alone and cut it out. Also says whether the stamp is whole, and so can go elsewhere."""
        type(artist).draw(artist, self._blank)
        sheet, whole = np.asarray(self._blank.buffer_rgba()), True
        if isinstance(artist, Text):
            box = artist.get_window_extent(self._blank).padded(HALO * self.scale)
            left, top, right, bottom = map(round, (box.x0, self.height - box.y1, box.x1, self.height - box.y0))
            whole = min(left, top, self.width - right, self.height - bottom) >= 0
            left, top, bottom = max(left, 0), max(top, 0), min(bottom, self.height)
        else:
            left, top, right, bottom = Image.fromarray(sheet).getbbox() or (0, 0, 0, 0)
        ink = sheet[top:bottom, left:right]
        stamp = Stamp(left - x, self.height - bottom - y, ink[::-1].copy())
        ink[:] = 0
        return stamp, whole


def _costly(artists: Iterable[Artist]) -> Iterator[Artist]:
    for artist in artists:
        if isinstance(artist, Axes):
            yield from _costly(artist.get_children())
        elif isinstance(artist, Text | Axis | Legend):
            yield artist


def _look(artist: Any) -> Hashable:
    """All that decides an artist's pixels, but for a text's place."""
    if isinstance(artist, Text):
        alignment = artist.get_horizontalalignment(), artist.get_verticalalignment(), artist.get_rotation()
        font, halo = hash(artist.get_fontproperties()), bool(artist.get_path_effects())
        return artist.get_text(), artist.get_color(), artist.get_alpha(), font, halo, alignment
    if isinstance(artist, Axis):
        ticks = list(artist.get_majorticklocs())
        names = artist.get_major_formatter().format_ticks(ticks)
        return artist, artist.axes.bbox.bounds, *artist.get_view_interval(), *ticks, *names, artist.label.get_text()
    return artist, artist.axes.bbox.bounds  # a legend is made afresh when its entries change
