"""Errors, warnings and notes, each as one line."""

import sys


def cause(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error) if isinstance(error, ValueError | RuntimeError | OSError) else f"{type(error).__name__}: {error}"


def report(kind: str, words: str) -> None:
    print(f"smoviz: {kind}: {' '.join(words.split())}", file=sys.stderr)
