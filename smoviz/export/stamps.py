"""Artists kept as small images, so that matplotlib draws each only once however often it is needed."""

import re
from collections.abc import Hashable
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform
from PIL import Image

from ..plots.panel import blank_figure
from ..plots.theme import DPI
from .typesetting import advance

_PIECES = re.compile(r"\d|\s|[^\d\s]+")
_PLAIN_LINE = re.compile(r"[ -\u058f\u1d00-\ua4ff]*")  # no script that is joined up or runs from right to left
_ANCHOR = {"left": 0, "center": 0.5, "right": 1}


class Stamp(NamedTuple):
    left: int
    bottom: int
    pixels: np.ndarray  # the bottom row first

    @classmethod
    def of(cls, artist: Artist, blank: RendererAgg, x: int = 0, y: int = 0) -> "Stamp":
        """Draw the artist alone and cut it out. (x, y) is the place by which the stamp is held."""
        blank.clear()
        type(artist).draw(artist, blank)
        sheet = np.asarray(blank.buffer_rgba())
        left, top, right, bottom = Image.fromarray(sheet).getbbox() or (0, 0, 0, 0)
        return cls(left - x, len(sheet) - bottom - y, sheet[top:bottom, left:right][::-1].copy())

    def press(self, renderer: RendererAgg, x: int = 0, y: int = 0) -> None:
        if self.pixels.size:
            renderer.draw_image(_PEN, x + self.left, y + self.bottom, self.pixels)


_PEN = RendererAgg(1, 1, DPI).new_gc()


def look_of(text: Text) -> Hashable:
    """All that decides a text's pixels, but for its words and its place."""
    halo, font = bool(text.get_path_effects()), hash(text.get_fontproperties())
    return text.get_color(), text.get_alpha(), font, halo, text.get_verticalalignment(), text.get_rotation()


class Piece(NamedTuple):
    width: float
    layers: list[Stamp]  # its halo, if it has one, goes under the ink of the whole line


class Lettering:
    """Writes a line from stamps of its words and digits: the numbers are new in every frame, but the digits aren't."""

    def __init__(self, scale: float) -> None:
        self.dpi = DPI * scale
        self._model = Text(parse_math=False)
        self._model.set_figure(blank_figure(1, 1))
        self._model.figure.set_dpi(self.dpi)
        self._ruler = RendererAgg(1, 1, self.dpi)
        self._pieces: dict[Hashable, dict[str, Piece]] = {}  # for each look
        self._drops: dict[Hashable, float] = {}  # from the anchor to the baseline

    @staticmethod
    def can_write(text: Text) -> bool:
        clipped = text.get_clip_on() and text.get_clip_box() is not None
        return not clipped and not text.get_rotation() and _PLAIN_LINE.fullmatch(text.get_text()) is not None

    def write(self, text: Text, renderer: RendererAgg, x: float, y: float) -> None:
        if (pieces := self._pieces.get(look := look_of(text))) is None:
            pieces = self._pieces[look] = {}
            self._drops[look] = self._bottom(text, text.get_verticalalignment()) - self._bottom(text, "baseline")
        words = _PIECES.findall(text.get_text())
        pieces.update({word: self._cut(text, word) for word in words if word not in pieces})
        widths = [pieces[word].width for word in words]
        lefts = list(accumulate(widths, initial=round(x - _ANCHOR[text.get_horizontalalignment()] * sum(widths))))
        for layer in zip(*(pieces[word].layers for word in words), strict=True):
            for stamp, left in zip(layer, lefts, strict=False):
                stamp.press(renderer, round(left), round(y + self._drops[look]))

    def _like(self, text: Text, words: str, va: str = "baseline") -> Text:
        self._model.update_from(text)
        self._model.set(text=words, transform=IdentityTransform(), position=(0, 0), ha="left", va=va, clip_on=False)
        return self._model

    def _bottom(self, text: Text, va: str) -> float:
        return self._like(text, "lp", va).get_window_extent(self._ruler).y0

    def _cut(self, text: Text, word: str) -> Piece:
        font, model = text.get_fontproperties(), self._like(text, word)
        width, room = advance(word, font, self._ruler), round(2 * font.get_size_in_points() * self.dpi / DPI)
        blank, layers = RendererAgg(round(width) + 2 * room, 2 * room, self.dpi), []
        model.set_position((room, room))
        if text.get_path_effects():
            model.set_color("none")
            layers.append(Stamp.of(model, blank, room, room))
            model.set(color=text.get_color(), path_effects=[])
        return Piece(width, [*layers, Stamp.of(model, blank, room, room)])
