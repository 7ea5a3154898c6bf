"""A matplotlib renderer that writes down what it is asked to draw, for `static/paint.js` to paint.

An operation is a dict whose "op" is "path", "marks" or "text". Places are pixels from the top left; arrays of
them are base64 of 16-bit integers, in eighths of a pixel.
"""

from base64 import b64encode
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

Operation = dict[str, Any]

SUBPIXELS = 8
NOWHERE = -32768.0  # stands for NaN
CROWD = 24  # with more marks than this, those that would cover one another are dropped

# From each kind of anchor down to the baseline, in ems.
_TO_BASELINE = {"baseline": 0, "top": 0.76, "center": 0.26, "center_baseline": 0.38, "bottom": -0.24}
_SVG_COMMANDS = {1: "M", 2: "L", 3: "Q", 4: "C", 79: "Z"}


def packed(array: np.ndarray, dtype: str) -> str:
    return b64encode(array.astype(dtype).tobytes()).decode()


@lru_cache(maxsize=512)
def css(colour: Any) -> str:
    return to_hex(colour, keep_alpha=True).removesuffix("ff")


class ListRenderer(RendererBase):
    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = width, height
        self.operations: list[Operation] = []
        self.flattened: dict[int, tuple[Transform, Transform]] = {}  # holding the original keeps its id its own
        self._shapes: dict[tuple[bytes, bytes], str] = {}

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def quantised(self, pixels: np.ndarray) -> np.ndarray:
        """matplotlib's pixels as the page's."""
        page = np.multiply(pixels, float(SUBPIXELS), order="C")
        np.subtract(self.height * SUBPIXELS, page[:, 1], out=page[:, 1])
        return np.fmin(np.fmax(np.rint(page), NOWHERE), 32767.0).astype("<i2")  # fmax also replaces NaN

    def box(self, bbox: Any) -> list[float]:
        (left, bottom), (right, top) = bbox.get_points().tolist()
        return [round(value, 2) for value in (left, self.height - top, right - left, top - bottom)]

    def draw_path(self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None) -> None:
        if gc.get_hatch() or gc.get_clip_path()[0] is not None:
            raise NotImplementedError("The canvas paints neither hatching nor shaped clips.")
        self._add({"op": "path", **self._paint(gc, rgbFace)}, self._outline(path, transform, rgbFace is not None))

    def redraw(self, earlier: Operation, shape: np.ndarray | Path, transform: Transform) -> None:
        """A line, an area or a set of marks as it was drawn before, with a new shape."""
        if isinstance(shape, Path) or earlier["op"] == "path":
            path = shape if isinstance(shape, Path) else Path(shape)
            self._add(earlier, self._outline(path, transform, filled="fill" in earlier))
        else:
            self._add(earlier, self._places(self.pixels(shape, transform), earlier["cell"])[0])

    def pixels(self, points: np.ndarray, transform: Transform) -> np.ndarray:
        return self._flattened(transform).transform(points)

    def _flattened(self, transform: Transform) -> Transform:
        """A chain of affine transforms multiplies itself out each time it is used. Do that once a frame."""
        if (known := self.flattened.get(id(transform))) is None:
            known = self.flattened[id(transform)] = (
                transform,
                transform.get_affine() if transform.is_affine else transform,
            )
        return known[1]

    def _add(self, operation: Operation, geometry: Operation) -> None:
        if geometry:
            self.operations.append(operation | geometry)

    def _outline(self, path: Path, transform: Transform, filled: bool) -> Operation:
        if not (transform := self._flattened(transform)).is_affine:
            path, transform = transform.transform_path_non_affine(path), transform.get_affine()
        near_page = None if filled else (-50, -50, self.width + 50, self.height + 50)
        path.simplify_threshold = 0.2  # pixels
        clean: Any = path.cleaned(transform, remove_nans=True, clip=near_page, simplify=len(path) > 64)
        if len(clean) <= 2:  # the last is a stop code
            return {}
        return {"xy": packed(self.quantised(clean.vertices[:-1]), "<i2"), "codes": packed(clean.codes[:-1], "u1")}

    def _places(self, pixels: np.ndarray, cell: float) -> tuple[Operation, Any]:
        """In a crowd, only one mark is kept in each cell of this size. Also returns which were kept."""
        places = self.quantised(pixels)
        kept: Any = slice(None)
        if len(places) > CROWD:
            cells = np.ascontiguousarray(places // np.int16(SUBPIXELS * min(max(cell, 1.5), 9)))
            kept = np.unique(cells.view("<i4"), return_index=True)[1]
        return {"xy": packed(places[kept], "<i2")} if len(places) else {}, kept

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        matrix = marker_trans.get_matrix()
        cell = round(float(abs(matrix[0]).sum()) / 2.5, 1)
        marks = {"op": "marks", "shape": self._shape(marker_path, matrix), "cell": cell, **self._paint(gc, rgbFace)}
        self._add(marks, self._places(trans.transform(path.vertices), cell)[0])

    def draw_path_collection(  # type: ignore[override]
        self,
        gc: GraphicsContextBase,
        master_transform: Transform,
        paths: list[Path],
        all_transforms: np.ndarray,
        offsets: np.ndarray,
        offset_trans: Transform,
        facecolors: np.ndarray,
        *_: Any,
        **__: Any,
    ) -> None:
        """Only what `scatter` needs for marks of one shape and colour, in many sizes."""
        if len(paths) > 1 or len(facecolors) != 1:
            raise NotImplementedError("The canvas paints only collections of one shape and one colour.")
        if paths and len(offsets):
            sizes = np.resize(all_transforms[:, 0, 0], len(offsets))
            marks, kept = self._places(offset_trans.transform(offsets), sizes.mean() / (2.5 if len(sizes) > 500 else 8))
            marks["sizes"] = packed(np.rint(sizes[kept] * 2), "u1")
            shape = self._shape(paths[0], Affine2D().scale(0.5).get_matrix())
            gc.set_linewidth(0)
            self.operations.append({"op": "marks", "shape": shape, **marks, **self._paint(gc, facecolors[0].tolist())})

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        self.write(s, x, y, prop, css(gc.get_rgb()), angle=angle)

    def write(
        self,
        words: str,
        x: float,
        y: float,
        font: FontProperties,
        colour: str,
        across: str = "left",
        down: str = "baseline",
        angle: float = 0,
        halo: bool = False,
    ) -> None:
        """The browser measures and aligns the text, which is most of what text costs."""
        size = font.get_size_in_points()
        self.operations.append(
            {
                "op": "text",
                "text": words,
                "at": [round(x, 1), round(self.height - y, 1), round(_TO_BASELINE[down] * size, 1), angle],
                "font": f"{font.get_style()} {font.get_weight()} {size}px",
                "fill": colour,
                "align": across,
                "halo": halo,
            }
        )

    def _paint(self, gc: GraphicsContextBase, face: Any) -> Operation:
        paint: Operation = {}
        if face is not None and (len(face) == 3 or face[3] > 0):
            paint["fill"] = css((*face[:3], gc.get_alpha()) if gc.get_forced_alpha() else tuple(face))
        if gc.get_linewidth() > 0 and gc.get_rgb()[3] > 0:
            dashes, cap = gc.get_dashes()[1], gc.get_capstyle().replace("projecting", "square")
            line: list[Any] = [
                float(gc.get_linewidth()),
                cap,
                gc.get_joinstyle(),
                [] if dashes is None else np.ravel(dashes).tolist(),
            ]
            paint |= {"stroke": css(gc.get_rgb()), "line": line}
        if (clip := gc.get_clip_rectangle()) is not None:
            paint["clip"] = self.box(clip)
        return paint

    def _shape(self, path: Path, matrix: np.ndarray) -> str:
        """A marker as an SVG path."""
        key = np.asarray(path.vertices).tobytes(), matrix.tobytes()
        if key not in self._shapes:
            if len(self._shapes) > 200:
                self._shapes.clear()
            pieces = path.iter_segments(Affine2D(matrix).scale(1, -1), simplify=False)
            self._shapes[key] = "".join(
                _SVG_COMMANDS[int(code)] + " ".join(f"{value:.3g}" for value in np.round(points, 3) if code != 79)
                for points, code in pieces
            )
        return self._shapes[key]
