"""A finding: one mistake in a run, with its evidence."""

from dataclasses import dataclass
from typing import Literal

from .log import Line
from .slips import Slip

Kind = Literal["start", "box", "balance", "move", "b", "early", "endless", "raised"]

TITLES: dict[Kind, str] = {
    "start": "α starts where it may not be",
    "box": "α is outside the box",
    "balance": "Σαy is not kept at 0",
    "move": "the pair misses the best place on its line",
    "b": "b is not what a free point needs",
    "early": "it stops short of the optimum",
    "endless": "it doesn't stop",
    "raised": "it raised an error",
}


@dataclass(frozen=True, repr=False)
class Finding:
    kind: Kind
    step: int  # for what concerns the end of a run, its length
    happened: str  # with the step's own numbers
    should: str  # what should have happened
    places: tuple[Line, ...] = ()
    slip: Slip | None = None  # the known mistake that gives the same numbers
    pair: tuple[int, ...] = ()  # for a run that ends too soon: two points that could still gain
    consequences: tuple["Finding", ...] = ()  # the first of each kind that merely follows from this one
    times: int = 1  # how many steps have a fault of this kind

    def __repr__(self) -> str:
        return f"Finding({self.kind!r}, step={self.step}, lines={self.lines})"

    @property
    def lines(self) -> list[int]:
        """The numbers of the lines that wrote the values concerned."""
        return sorted({place.number for place in self.places})

    @property
    def title(self) -> str:
        return TITLES[self.kind]

    @property
    def sentences(self) -> list[str]:
        """What happened, what should have, and the likely slip."""
        slip = [] if self.slip is None else [f"The numbers match a known slip: {self.slip.name}.", self.slip.advice]
        return [self.happened, self.should, *slip]
