"""A run as a GIF, with one palette for all its frames, so that nothing flickers."""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from .animation import Animation
from .options import Options
from .subject import Subject

MOST_STEPS = 150
CLEAR = 255  # the palette's entry for a pixel that stays as it was
EXACT = 96  # the commonest colours, which fill areas, are kept exactly; the rest are the edges of letters and lines
RGB = 0xFFFFFF
KEEP_EARLIER_FRAMES: dict[str, Any] = {"transparency": CLEAR, "disposal": 1, "optimize": False}


def write(subject: Subject, options: Options, path: Path) -> None:
    animation = Animation(subject, options, MOST_STEPS, scale=1)
    samples = np.stack([_colours(animation.pixels(key)) for key in animation.samples])
    palette, shown = Palette(samples), np.full_like(samples[0], RGB + 1)
    frames, durations, beats_so_far = [], list[int](), 0
    for pixels, beats in animation:
        colours, indices = _colours(pixels), np.full(shown.shape, CLEAR, np.uint8)
        changed, shown = colours != shown, colours
        indices[changed] = palette.indices(colours[changed])
        frames.append(Image.fromarray(indices))
        frames[-1].putpalette(palette.tobytes())
        # A GIF counts in hundredths of a second. Rounding the time so far, not each frame's, keeps the pace true.
        beats_so_far += beats
        durations.append(10 * round(100 * beats_so_far / animation.fps) - sum(durations))
    frames[0].save(path, append_images=frames[1:], save_all=True, duration=durations, loop=0, **KEEP_EARLIER_FRAMES)


def _colours(pixels: np.ndarray) -> np.ndarray:
    """Each pixel's red, green and blue, read as one number."""
    return pixels.view("<u4")[..., 0] & RGB


def _channels(colours: np.ndarray) -> np.ndarray:
    return colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]


class Palette:
    """Pillow chooses the blends. Its own look-up rounds every colour to 6 bits first, which turns white grey."""

    def __init__(self, samples: np.ndarray) -> None:
        colours, counts = np.unique(samples, return_counts=True)
        ranked = _channels(colours[np.argsort(-counts, kind="stable")])
        blends = Image.fromarray(ranked[None]).quantize(CLEAR - EXACT, Image.Quantize.MEDIANCUT).getpalette() or []
        self.entries = np.vstack([ranked[:EXACT], np.array(blends, np.uint8).reshape(-1, 3)])[:CLEAR]
        self._nearest = np.full(RGB + 1, CLEAR, np.uint8)

    def indices(self, colours: np.ndarray) -> np.ndarray:
        new = np.unique(colours[self._nearest[colours] == CLEAR])
        entries = self.entries.astype(np.float32)
        distances = (entries**2).sum(axis=1) - 2 * np.einsum("nc,ec->ne", _channels(new).astype(np.float32), entries)
        self._nearest[new] = distances.argmin(axis=1)
        return self._nearest[colours]

    def tobytes(self) -> bytes:
        return self.entries.tobytes().ljust(3 * (CLEAR + 1), b"\0")
