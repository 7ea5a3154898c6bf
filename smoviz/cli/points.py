"""From the DATA of a command to the points to train on."""

import sys
from pathlib import Path

from ..core.points import Points, as_points
from ..data.datasets import EXAMPLES


def read_points(data: str, features: list[str] | None, label: str | None, standardise: bool) -> Points:
    """Of more than two features it takes the first two, as the explorer does, unless it is told which."""
    points = _built_in(data, features, label) if data in EXAMPLES else _from_file(data, features, label)
    names = points.feature_names
    if len(names) > 2 and features is None:
        points = points.columns([0, 1])
        _note(f"training on and drawing {names[0]!r} and {names[1]!r}, of {len(names)} features. --features chooses.")
    elif len(names) > 2:
        _note(f"training on {len(names)} features. Pictures show two principal components, and no boundary.")
    if not standardise and (uneven := points.scale_trouble()):
        _note(f"{uneven} Try --standardise.")
    return points.standardised() if standardise else points


def _built_in(name: str, features: list[str] | None, label: str | None) -> Points:
    if label is not None:
        raise ValueError(f"--label is for data files; {name} has its own labels.")
    points = as_points(*EXAMPLES[name].make())
    names = points.feature_names
    known = {str(k): k for k in range(len(names))} | {name: k for k, name in enumerate(names)}
    if unknown := [each for each in features or () if each not in known]:
        raise ValueError(f"{name} has no feature {unknown[0]!r}. It has {', '.join(map(repr, names))}.")
    return points if features is None else points.columns([known[each] for each in features])


def _from_file(path: str, features: list[str] | None, label: str | None) -> Points:
    if not Path(path).expanduser().exists():
        raise ValueError(f"{path} is neither a file nor one of the built-in sets: {', '.join(EXAMPLES)}.")
    from ..data.files import UnclearLabel, load

    try:
        keys = None if features is None else list(map(_key, features))
        return as_points(*load(path, features=keys, label=None if label is None else _key(label)))
    except UnclearLabel as error:
        raise ValueError(str(error).replace("as in label=", "as in --label ")) from None


def _key(column: str) -> str | int:
    """A number is a position. In quotes, as in "'2020'", it is a name."""
    if column.removeprefix("-").isdecimal():
        return int(column)
    return column[1:-1] if column[1:-1].isdecimal() and column[0] == column[-1] == "'" else column


def _note(words: str) -> None:
    print(f"smoviz: note: {words}", file=sys.stderr)
