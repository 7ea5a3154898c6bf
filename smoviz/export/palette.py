"""One palette for a whole GIF, so that nothing flickers. A colour is a pixel's four bytes, read as one number."""

import numpy as np
from PIL import Image

CLEAR = 255  # the entry for a pixel that stays as it was
EXACT = 96  # the commonest colours, which fill areas, are kept exactly; the rest are the edges of letters and lines
RGB = 0xFFFFFF


def colours_of(pixels: np.ndarray) -> np.ndarray:
    return pixels.view("<u4")[..., 0] & RGB


def _channels(colours: np.ndarray) -> np.ndarray:
    return colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]


class Palette:
    def __init__(self, samples: np.ndarray) -> None:
        colours, counts = np.unique(samples, return_counts=True)
        ranked = _channels(colours[np.argsort(-counts, kind="stable")])
        blends = Image.fromarray(ranked[None]).quantize(CLEAR - EXACT, Image.Quantize.MEDIANCUT).getpalette() or []
        self.entries = np.vstack([ranked[:EXACT], np.array(blends, np.uint8).reshape(-1, 3)])[:CLEAR]
        # Pillow's own look-up rounds every colour to 6 bits first, which turns white grey.
        self._nearest = np.full(RGB + 1, CLEAR, np.uint8)

    def indices(self, colours: np.ndarray) -> np.ndarray:
        new = np.unique(colours[self._nearest[colours] == CLEAR])
        entries = self.entries.astype(np.float32)
        distances = (entries**2).sum(axis=1) - 2 * np.einsum("nc,ec->ne", _channels(new).astype(np.float32), entries)
        self._nearest[new] = distances.argmin(axis=1)
        return self._nearest[colours]

    def tobytes(self) -> bytes:
        return self.entries.tobytes().ljust(3 * (CLEAR + 1), b"\0")
