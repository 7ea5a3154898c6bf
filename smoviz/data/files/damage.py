"""One message for the many ways in which a parser fails on a damaged file."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..limits import TooLarge


@contextmanager
def reporting_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except TooLarge:
        raise
    except Exception as error:  # parsers raise anything from KeyError to zlib.error
        raise ValueError(
            f"This {kind} is damaged or cut off ({str(error)[:100]}). Save or download it again, or save it as CSV."
        ) from error
