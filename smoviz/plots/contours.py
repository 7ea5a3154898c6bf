"""Level lines and the regions between them, from contourpy, which matplotlib's own contours use."""

from typing import Any

import contourpy
import numpy as np
from matplotlib.path import Path

from ..core.arrays import Floats
from .pen import NOWHERE


class Contours:
    def __init__(self, across: Floats, down: Floats, values: Floats, noise: float = 0) -> None:
        # A constant has no level lines, and round-off on a constant must not draw any.
        self.flat = float(np.ptp(values)) <= noise
        values = np.full_like(values, round(values.item(0), 8)) if self.flat else values
        x, y = np.broadcast_arrays(across, down[:, None])
        self.tracer: Any = contourpy.SerialContourGenerator(
            x,
            y,
            values,
            None,  # type: ignore[arg-type]
            corner_mask=False,
            line_type=contourpy.LineType.ChunkCombinedNan,
            fill_type=contourpy.FillType.ChunkCombinedCode,
            quad_as_tri=False,
            z_interp=contourpy.ZInterp.Linear,
        )

    def line(self, level: float) -> Floats:
        """Points along f = level, each piece followed by a row of NaN."""
        points = None if self.flat else self.tracer.lines(level)[0][0]
        return np.empty((0, 2)) if points is None else np.vstack([points, [np.nan, np.nan]])

    def between(self, lower: float, upper: float) -> Path:
        (points,), (codes,) = self.tracer.filled(lower, upper)
        return NOWHERE if points is None else Path(points, codes)
