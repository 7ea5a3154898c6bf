"""A small problem to do by hand, different for each seed, and its worked answer."""

from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path

from ..core.arrays import Floats, Labels
from ..export.files import replacing
from ..trace import Trace
from .worksheet_search import friendly_run


@dataclass(frozen=True, eq=False, repr=False)
class Worksheet:
    """Shows itself in a notebook. `smoviz.explore(sheet.trace)` plays the same steps."""

    seed: str
    trace: Trace
    solved: bool = False

    def __repr__(self) -> str:
        return f"Worksheet(seed={self.seed!r}, X={self.X.tolist()}, y={self.y.tolist()}, C={self.C:g})"

    @property
    def X(self) -> Floats:
        return self.trace.problem.points.X

    @property
    def y(self) -> Labels:
        return self.trace.problem.points.labels

    @property
    def C(self) -> float:
        return self.trace.problem.settings.C

    @property
    def answer(self) -> "Worksheet":
        """The same sheet, filled in."""
        return replace(self, solved=True)

    def _repr_html_(self) -> str:
        from .worksheet_text import sheet_html

        return sheet_html(self.seed, self.trace, self.solved)

    def save(self, path: str | Path) -> Path:
        """Write it as one HTML file, to print from a browser."""
        from .worksheet_text import page_html

        path = Path(path).expanduser()
        if path.suffix.lower() != ".html":
            raise ValueError(
                f"A worksheet is saved as .html, not as {path.name!r}. For a PDF, print that in a browser."
            )
        title = f"{'Answer to worksheet' if self.solved else 'Worksheet'} {self.seed}"
        with replacing(path) as scratch:
            scratch.write_text(page_html(title, self._repr_html_()), encoding="utf-8")
        return path


def worksheet(seed: int | str = 0) -> Worksheet:
    """Five points that take three steps in exact fractions, with a clip. The seed is a number or a name."""
    if not isinstance(seed, Integral | str):
        raise ValueError(f"seed must be a whole number or a name; got {seed!r}.")
    return Worksheet(str(seed), friendly_run(str(seed)))
