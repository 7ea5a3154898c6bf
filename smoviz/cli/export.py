"""Solve a built-in set or a data file, and save the run as a handout."""

import argparse
import sys
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..data.datasets import EXAMPLES
from ..data.points import Points, as_points, class_name, column_positions
from ..export import save
from ..export.options import FORMATS, Options
from ..runs import Race, Settings, Trace
from ..runs.multiclass import STRATEGIES, start_machines
from ..runs.rulebook import RULES
from ..runs.settings import KERNELS, given_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s DATA -o FILE [options]"
    parser.epilog = "Example: smoviz export moons -o moons.html --C 10 --rule platt second_order"
    parser.add_argument("data", metavar="DATA", help=f"a data file, or one of {', '.join(EXAMPLES)}")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=" ".join(FORMATS))
    flag: dict[str, Any] = {"action": "store_true", "default": None}

    add = parser.add_argument_group("the data").add_argument
    add("--features", nargs="+", metavar="COLUMN", help="names, or positions from 0 (default: the first two)")
    add("--label", metavar="COLUMN", help="the file's column of classes")
    add("--labels-from", metavar="FILE", help="a second file, with a class for each row of the first")
    add("--encoding", help="of a text file, such as cp1252 or cp932 (default: detected)")
    add("--standardise", "--standardize", help="train at mean 0 and spread 1", **flag)
    add("--strategy", choices=STRATEGIES, help="for more than two classes (default: ovo)")

    add = parser.add_argument_group("the solver (a built-in set suggests its own kernel, C and gamma)").add_argument
    add("-C", "--C", type=float, help="inf for the hard margin (default: 1)")
    add("--kernel", choices=KERNELS, help="default: rbf")
    add("--gamma", type=gamma, help="a number, scale or auto (default: scale)")
    add("--sigma", type=float, help="the width of rbf, in place of gamma")
    add("--degree", type=int, help="of poly (default: 3)")
    add("--coef0", type=float, help="of poly and sigmoid (default: 0)")
    add("--tol", type=float, help="default: 0.001")
    add("--class-weight", action="append", metavar="LABEL=W", help="repeat it for each class; or balanced")
    add("--rule", "--rules", nargs="+", action="extend", help=f"{', '.join(RULES)}; two to four make a race")
    add("--shrinking", help="set settled points aside, as LIBSVM does", **flag)
    add("--max-iter", type=int, metavar="N", help="default: 100000")
    add("--random-state", type=int, metavar="SEED", help="for the rules that use chance (default: 0)")

    add = parser.add_argument_group("the handout").add_argument
    add("--title", help="the heading")
    add("--panels", nargs="+", metavar="PANEL", help="margin, kkt, b, pair, progress, alphas, table, candidates")
    add("--slack", help="draw the slack of each point", **flag)
    add("--present", help="one or two panels, in large type", **flag)
    add("--slow-motion", help="tell each step in five phases", **flag)
    add("--ask-first", help="hide what comes next", **flag)
    add("--step", type=int, metavar="K", help="of a picture, or at which a page opens; -1 is the end")
    add("--steps", type=int, nargs="+", metavar="K", help="of a strip of pictures, or of an animation")
    add("--columns", type=int, metavar="N", help="pictures side by side in a strip")
    add("--frames", type=int, metavar="N", help="the most steps in a page or an animation")
    add("--fps", type=float, help="steps a second in an animation (default: 2)")
    add("--scale", type=float, help="of the pixels (default: 1 for .gif, 2 for .png and .mp4)")


def gamma(text: str) -> float | str:
    return text if text in ("scale", "auto") else float(text)


def run(arguments: argparse.Namespace) -> None:
    options, own = _given(arguments, Options), _given(arguments, Settings)
    Options.of(options, arguments.output)  # refused before a large file is read
    _check_not_an_input(arguments)
    points = read_points(arguments)
    if "class_weight" in own:
        own["class_weight"] = _weights(own["class_weight"], points)
    rules = own.pop("rule", [Settings.rule])
    keywords = EXAMPLES[arguments.data].settings(own) if arguments.data in EXAMPLES else own
    subject = _unsolved(points, given_settings(keywords | {"rule": rules[0]}, own), rules, arguments.strategy)
    print(f"Saved {save(subject, arguments.output, **options)}")


def _check_not_an_input(arguments: argparse.Namespace) -> None:
    """The files themselves are compared, since ~, .. and links give one file many names."""
    output = arguments.output.expanduser().resolve()  # as `save` finds it
    for name in filter(None, [arguments.data, arguments.labels_from]):
        source = Path(name).expanduser()
        if output.exists() and source.exists() and output.samefile(source):
            raise ValueError(f"{arguments.output} is the data itself. Give the handout another name.")


def _given(arguments: argparse.Namespace, kind: Any) -> dict[str, Any]:
    values = {field.name: getattr(arguments, field.name) for field in fields(kind)}
    return {name: value for name, value in values.items() if value is not None}


def _weights(words: list[str], points: Points) -> Any:
    if words == ["balanced"]:
        return "balanced"
    labels = {class_name(label): label for label in points.classes.tolist()}
    try:
        return {labels[name]: float(weight) for name, _, weight in (word.rpartition("=") for word in words)}
    except (KeyError, ValueError):
        expected = f"balanced, or LABEL=WEIGHT with a label among {', '.join(labels)}"
        raise ValueError(f"--class-weight must be {expected}; got {' '.join(words)}.") from None


def _unsolved(points: Points, settings: Settings, rules: list[str], strategy: str | None) -> Any:
    """`save` does the solving, with a progress bar."""
    is_multiclass = len(points.classes) > 2 or strategy is not None
    if len(rules) == 1:
        return start_machines(points, settings, strategy or "ovo") if is_multiclass else Trace.start(points, settings)
    if len(set(rules)) < len(rules):
        raise ValueError(f"A race takes two to four different rules; got {', '.join(rules)}.")
    if is_multiclass:
        raise ValueError(f"A race needs two classes and no --strategy; these points have {len(points.classes)}.")
    return Race.start(points, settings, rules)


def read_points(arguments: argparse.Namespace) -> Points:
    """Of more than two features it takes the first two, as the explorer does, unless it is told which."""
    features = None if arguments.features is None else list(map(_key, arguments.features))
    points = _built_in(arguments, features) if arguments.data in EXAMPLES else _from_file(arguments, features)
    names = points.feature_names
    if len(names) > 2 and features is None:
        points = points.columns([0, 1])
        _note(f"training on and drawing {names[0]!r} and {names[1]!r}, of {len(names)} features. --features chooses.")
    elif len(names) > 2:
        _note(f"training on {len(names)} features. Pictures show two principal components, and no boundary.")
    if not arguments.standardise and (uneven := points.scale_trouble()):
        _note(f"{uneven} Try --standardise.")
    return points.standardised() if arguments.standardise else points


def _built_in(arguments: argparse.Namespace, features: list[str | int] | None) -> Points:
    for option in ("label", "labels_from", "encoding"):
        if getattr(arguments, option) is not None:
            raise ValueError(f"--{option.replace('_', '-')} is for data files, and {arguments.data} is a built-in set.")
    points = as_points(*EXAMPLES[arguments.data].make())
    return points if features is None else points.columns(list(column_positions(points, features)))


def _from_file(arguments: argparse.Namespace, features: list[str | int] | None) -> Points:
    path = arguments.data
    if not Path(path).expanduser().exists():
        raise ValueError(f"{path} is neither a file nor one of the built-in sets: {', '.join(EXAMPLES)}.")
    from ..data.files import UnclearLabel, load

    label = None if arguments.label is None else _key(arguments.label)
    try:
        X, y = load(
            path, features=features, label=label, encoding=arguments.encoding, labels_from=arguments.labels_from
        )
        return as_points(X, y)
    except UnclearLabel as error:
        raise ValueError(error.message(option="--label ")) from None


def _key(column: str) -> str | int:
    """A number is a position. In quotes, as in "'2020'", it is a name."""
    if column.removeprefix("-").isdecimal():
        return int(column)
    return column[1:-1] if column[1:-1].isdecimal() and column[0] == column[-1] == "'" else column


def _note(words: str) -> None:
    print(f"smoviz: note: {words}", file=sys.stderr)
