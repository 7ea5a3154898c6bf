"""A figure's pixels, frame after frame. Text, ticks and legends are most of a frame's cost, so they are stamped."""

from collections.abc import Hashable, Iterable, Iterator
from functools import partial

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text

from ..plots.theme import DPI
from .slide import placed
from .stamps import Lettering, Stamp, look_of

MOST_STAMPS = 300


class Camera:
    def __init__(self, figure: Figure, scale: float) -> None:
        """The figure is the camera's from now on, and keeps its size."""
        self.figure, self.dpi = figure, DPI * scale
        width, height = (round(inches * self.dpi) for inches in figure.get_size_inches())
        self._renderer, self._blank = (RendererAgg(width, height, self.dpi) for _ in range(2))
        self._lettering = Lettering(scale)
        self._stamps: dict[Hashable, Stamp] = {}

    def shoot(self) -> np.ndarray:
        """RGBA, good until the next shot."""
        if len(self._stamps) > MOST_STAMPS:
            self._stamps.clear()
        # The figure still draws itself, so the order of its artists is matplotlib's own.
        for artist in _costly(self.figure.get_children()):
            vars(artist).setdefault("draw", partial(self._draw, artist))
        self._renderer.clear()
        with placed(self.figure, self.dpi):
            self.figure.draw(self._renderer)
        return np.asarray(self._renderer.buffer_rgba())

    def _draw(self, artist: Text | Axis | Legend, renderer: RendererAgg) -> None:
        if not artist.get_visible():
            return
        if isinstance(artist, Text):
            self._draw_text(artist)
        elif isinstance(artist, Axis):
            self._draw_axis(artist)
        else:  # a legend is made afresh when its entries change
            self._stamp(artist, None)

    def _draw_text(self, text: Text) -> None:
        if words := text.get_text():
            x, y = text.get_transform().transform(text.get_unitless_position()).tolist()
            if not np.isfinite(x + y):
                return
            if self._lettering.can_write(text):
                self._lettering.write(text, self._renderer, x, y)
            else:
                self._stamp(text, (words, look_of(text), x, y))

    def _draw_axis(self, axis: Axis) -> None:
        ticks, label = list(axis.get_majorticklocs()), axis.label
        names = axis.get_major_formatter().format_ticks(ticks)
        label.set_visible(False)  # it may change while the ticks stay
        self._stamp(axis, (*axis.get_view_interval(), *ticks, *names))
        label.set_visible(True)
        self._draw_text(label)

    def _stamp(self, artist: Artist, look: Hashable) -> None:
        key = artist, artist.axes and artist.axes.bbox.bounds, look
        if key not in self._stamps:
            self._stamps[key] = Stamp.of(artist, self._blank)
        self._stamps[key].press(self._renderer)


def _costly(artists: Iterable[Artist]) -> Iterator[Text | Axis | Legend]:
    for artist in artists:
        if isinstance(artist, Axes):
            yield from _costly(artist.get_children())
        elif isinstance(artist, Text | Axis | Legend):
            yield artist
