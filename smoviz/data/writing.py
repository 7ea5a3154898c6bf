"""Writing a file so that a failure leaves the old one as it was."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield an empty file with the same suffix, which takes the place of `path` if the block succeeds."""
    target = Path(path).expanduser().resolve()  # write through a link, not over it
    if target.is_dir():
        raise ValueError(f"{path} is a folder. Give the name of a file.")
    if not target.parent.is_dir():
        raise ValueError(f"There is no folder {Path(path).parent}. Make it first, or save somewhere else.")
    scratch = target.with_name(f".smoviz-{os.urandom(6).hex()}{Path(path).suffix.lower()}")
    try:
        scratch.touch(exist_ok=False)  # tempfile's files are private, and a handout is for others
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        yield scratch
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
