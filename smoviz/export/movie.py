"""The frames of an animation, as pixels, and how long each stays."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure

from ..player.film import Cue
from .camera import Camera
from .options import Options
from .progress import progress
from .selection import Selection, cues_of, position, select
from .slide import Slide
from .subject import Subject
from .typesetting import LINE, TYPE_SIZE

FPS = 2
READING = 3  # beats for a phase or a question, as in the player
CURTAIN = 3  # seconds on the last frame


class Movie:
    def __init__(self, subject: Subject, options: Options, most: int, scale: float) -> None:
        """`most` steps and `scale` are the format's own, for where the options give none."""
        film = subject.film(options)
        if options.steps:
            selection = Selection([position(film, step) for step in options.steps])
        else:
            selection = select(film, options.frames or most // (len(film.phases) if options.slow_motion else 1))
        self.cues = [cue for step in selection.steps for cue in cues_of(film, step, options)]
        self.fps, self.scale = options.fps or FPS, options.scale or scale
        self.slide = Slide(film, subject.title(options), selection.note, self.scale, options.slow_motion)
        early = cues_of(film, selection.steps[len(selection.steps) // 4], options)
        self.samples = list(dict.fromkeys([self.cues[0], *early, self.cues[-1]]))
        # A line to spare. A caption that needs still more is set smaller.
        self._caption_height = max(self.slide.pose(cue)[-1].height for cue in self.samples) + round(LINE * TYPE_SIZE)
        self._cameras: dict[Figure, Camera] = {}

    def shoot(self, cue: Cue) -> np.ndarray:
        """Opaque RGBA."""
        parts, width = [], round(self.slide.width * self.scale)
        for figure, left, _ in self.slide.pose(cue, self._caption_height):
            if figure not in self._cameras:
                self._cameras[figure] = Camera(figure, self.scale)
            parts.append(self._cameras[figure].shoot()[:, round(left * self.scale) :][:, :width])
        return np.concatenate(parts)

    def __iter__(self) -> Iterator[tuple[np.ndarray, int]]:
        """Each frame, and the beats of 1/fps seconds for which it stays."""
        for count, cue in enumerate(progress(self.cues, "Drawing", "frames"), 1):
            beats = READING if cue.hidden or cue.phase >= 0 else 1
            yield self.shoot(cue), max(beats, round(CURTAIN * self.fps)) if count == len(self.cues) else beats
