"""A run as a GIF. Each frame is written as it is drawn, and holds only the pixels that changed."""

from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image

from .movie import Movie
from .options import Options
from .palette import CLEAR, Palette, colours_of
from .subject import Subject

MOST_STEPS = 150
LEAVE_IN_PLACE = 1  # what becomes of a frame when the next one arrives
END = b";"


def write(subject: Subject, options: Options, path: Path) -> None:
    movie = Movie(subject, options, MOST_STEPS, scale=1)
    samples = np.stack([colours_of(movie.shoot(cue)) for cue in movie.samples])
    palette, shown = Palette(samples), np.full_like(samples[0], np.iinfo(samples.dtype).max)
    screen = Image.new("P", shown.shape[::-1])
    screen.putpalette(palette.tobytes())
    with path.open("wb") as file:
        file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0])
        for pixels, beats in movie:
            colours, indices = colours_of(pixels), np.full(shown.shape, CLEAR, np.uint8)
            changed, shown = colours != shown, colours
            indices[changed] = palette.indices(colours[changed])
            frame, lasts = Image.fromarray(indices), round(100 * beats / movie.fps) * 10
            file.writelines(GifImagePlugin.getdata(frame, transparency=CLEAR, duration=lasts, disposal=LEAVE_IN_PLACE))
        file.write(END)
