"""A frame as one picture: a heading, the film's figure and the caption, one above the other."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from ..player.film import Cue, Film
from ..plots.panel import blank_figure
from ..plots.theme import DPI
from .typesetting import Layout, Typesetter, font_for


class Band:
    """A figure of words."""

    def __init__(self, width: float) -> None:
        self.width, self.figure = width, blank_figure(width, 1)
        self.texts: list[Text] = []
        self.boxes: list[Rectangle] = []

    def show(self, layout: Layout, height: float) -> None:
        figure, width = self.figure, self.width
        figure.set_size_inches(width / DPI, height / DPI)
        while len(self.texts) < len(layout.words):
            self.texts.append(figure.text(0, 0, "", parse_math=False, usetex=False))
        while len(self.boxes) < len(layout.boxes):
            self.boxes.append(Rectangle((0, 0), 0, 0, linewidth=0, transform=figure.transFigure))
            figure.add_artist(self.boxes[-1])
        for text, word in zip(self.texts, layout.words, strict=False):
            text.set_text(word.text)
            text.set_position((word.x / width, 1 - word.baseline / height))
            text.set_color(word.colour)
            if text.get_fontproperties() != (font := font_for(word.text, word.size, word.bold)):
                text.set_fontproperties(font)
        for patch, box in zip(self.boxes, layout.boxes, strict=False):
            patch.set_bounds(box.x / width, 1 - box.top / height, box.width / width, -box.height / height)
            patch.set_facecolor(box.colour)
        for text in self.texts[len(layout.words) :]:
            text.set_text("")
        for patch in self.boxes[len(layout.boxes) :]:
            patch.set_bounds(0, 0, 0, 0)


class Layer(NamedTuple):
    figure: Figure
    left: int  # points of it that are cut off, being empty
    height: int


class Slide:
    def __init__(self, film: Film, title: str, note: str, scale: float, slow: bool) -> None:
        self.film, self.title, self.note, self.slow = film, title, note, slow
        width, self._figure_height = (round(inches * DPI) for inches in film.figure.get_size_inches())
        cells = getattr(getattr(film, "board", None), "cells", {}).values()
        self._left = round(min((cell[0] for cell in cells), default=0))  # a lone panel is centred
        self.width = width - 2 * self._left
        self.typesetter = Typesetter(self.width, scale)
        self._heading, self._caption = Band(self.width), Band(self.width)

    def pose(self, cue: Cue, caption_height: int | None = None) -> list[Layer]:
        """The layers, from the top. The caption is as high as its words, unless it is given a height."""
        caption = self.typesetter.caption(self.film.show(cue).caption, caption_height or float("inf"))
        phases = self.film.phases
        counter = self._counter(cue.step, phases[cue.phase] if cue.phase >= 0 else "")
        widest = self._counter(self.film.last, max(phases, key=len) if self.slow else "")
        heading = self.typesetter.heading(self.title, counter, widest, self.note)
        above, below = round(heading.height), caption_height or round(caption.height)
        self._heading.show(heading, above)
        self._caption.show(caption, below)
        middle = Layer(self.film.figure, self._left, self._figure_height)
        return [Layer(self._heading.figure, 0, above), middle, Layer(self._caption.figure, 0, below)]

    def _counter(self, step: int, phase: str) -> str:
        return f"{phase and f'{phase} · '}step {step:,} of {self.film.last:,}"


@contextmanager
def placed(figure: Figure, dpi: float, left: float = 0, bottom: float = 0) -> Iterator[None]:
    """Move a figure by so many points, but only while it is drawn: panels lay themselves out at the origin."""
    home, shift = figure.bbox_inches.get_points().copy(), (left / DPI, bottom / DPI)
    # What is placed in points doesn't follow the figure's box.
    transforms = {artist: Artist.get_transform(artist) for artist in figure.artists}
    loose = {artist: each for artist, each in transforms.items() if not each.contains_branch(figure.transFigure)}
    figure.set_dpi(dpi)
    figure.bbox_inches.set_points(home + shift)
    for artist, transform in loose.items():
        artist.set_transform(transform + Affine2D().translate(shift[0] * dpi, shift[1] * dpi))
    try:
        yield
    finally:
        for artist, transform in loose.items():
            artist.set_transform(transform)
        figure.bbox_inches.set_points(home)
        figure.set_dpi(DPI)
