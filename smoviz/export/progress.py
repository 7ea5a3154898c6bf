"""Telling the user how an export is getting on."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

PATIENCE = 1.5  # seconds of work before a bar appears


def progress(items: Iterable[Any] | None, doing: str, unit: str, total: int | None = None) -> tqdm:
    """A bar in plain text. Unlike a widget it works in every notebook, and leaves nothing in a saved one."""
    return tqdm(items, doing, total, unit=f" {unit}", delay=PATIENCE, mininterval=0.25, leave=False)


def say(words: str) -> None:
    print(words, file=sys.stderr)
