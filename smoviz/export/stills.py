"""One step, or a strip of steps, as PNG, SVG or PDF."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from ..player.film import Cue
from ..plots.panel import blank_figure
from ..plots.theme import DPI, PAPER
from .options import Options
from .progress import progress
from .selection import cues_of, position
from .slide import Slide, placed
from .subject import Subject

MOST_PICTURES = 40
GUTTER = 16
STRIP_WIDTH = 1900  # points; narrow pictures stand side by side up to this
PAGE_SHAPE = 1.45  # height over width, about that of A4
UNHINTED = 8  # a scale at which letters have their true widths, as they do in SVG and PDF


class Pose(Artist):
    """Poses the slide when its turn comes to be drawn, so that one film serves a whole strip."""

    def __init__(self, slide: Slide, cue: Cue, left: float, top: float, done: Callable[[], Any]) -> None:
        super().__init__()
        self.slide, self.cue, self.left, self.top, self.done = slide, cue, left, top, done

    def draw(self, renderer: RendererBase) -> None:
        bottom = self.top
        for layer in self.slide.pose(self.cue):
            bottom -= layer.height
            layer.figure.set_frameon(False)  # its empty sides would cover its neighbours
            with placed(layer.figure, self.figure.dpi, self.left - layer.left, bottom):
                layer.figure.draw(renderer)
        self.done()


class Strip:
    def __init__(self, slide: Slide, cues: Sequence[Cue], columns: int | None) -> None:
        self.slide, self.cues = slide, cues
        self.across = slide.width + GUTTER
        self.down = max(sum(layer.height for layer in slide.pose(cue)) for cue in cues) + GUTTER
        fewest_rows = math.ceil(len(cues) / (STRIP_WIDTH // slide.width))
        self.columns = min(len(cues), columns or math.ceil(len(cues) / fewest_rows))
        self.rows = math.ceil(len(cues) / self.columns)
        self.bar = progress(None, "Drawing", "pictures", len(cues))

    def sheet(self, cues: Sequence[Cue], rows: int) -> Figure:
        height = rows * self.down
        sheet = blank_figure(self.columns * self.across, height)
        for k, cue in enumerate(cues):
            row, column = divmod(k, self.columns)
            left, top = column * self.across + GUTTER / 2, height - row * self.down - GUTTER / 2
            sheet.add_artist(Pose(self.slide, cue, left, top, self.bar.update))
        return sheet

    def save_pages(self, path: Path) -> None:
        rows = min(self.rows, max(1, int(PAGE_SHAPE * self.columns * self.across / self.down)))
        with PdfPages(path, metadata={"Title": self.slide.title}) as pages:
            for start in range(0, len(self.cues), rows * self.columns):
                _save(self.sheet(self.cues[start : start + rows * self.columns], rows), pages, format="pdf")


def write(subject: Subject, options: Options, path: Path) -> None:
    film = subject.film(options)
    default = 0 if options.slow_motion or options.ask_first else -1  # the end has no phases and no question
    steps = [position(film, step) for step in options.steps or [default if options.step is None else options.step]]
    cues = [cue for step in steps for cue in cues_of(film, step, options)[: 1 if options.ask_first else None]]
    if len(cues) > MOST_PICTURES:
        raise ValueError(f"A strip holds up to {MOST_PICTURES} pictures, not {len(cues):,}: choose fewer steps.")
    scale = (options.scale or 2) if path.suffix == ".png" else UNHINTED
    slide = Slide(film, subject.title(options), "", scale, options.slow_motion)
    strip = Strip(slide, cues, options.columns)
    with strip.bar:
        if path.suffix == ".pdf":
            strip.save_pages(path)
        else:
            _save(strip.sheet(cues, strip.rows), path, dpi=DPI * scale)


def _save(sheet: Figure, target: Any, **options: Any) -> None:
    """Whatever the user's rcParams say of saving."""
    sheet.savefig(target, facecolor=PAPER, transparent=False, bbox_inches=sheet.bbox_inches.frozen(), **options)
