"""Solve a built-in set or a data file, and save the run as a handout."""

import argparse
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..core.points import Points, class_name
from ..core.problem import pose
from ..core.rulebook import RULES
from ..core.settings import KERNELS, Settings
from ..data.datasets import EXAMPLES
from ..export import save
from ..export.options import FORMATS, Options
from ..many_classes import STRATEGIES, pose_machines
from ..trace import Trace
from .points import read_points

MOST_RACERS = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s DATA -o FILE [options]"
    parser.epilog = "Example: smoviz export moons -o moons.html --C 10 --rule platt second_order"
    parser.add_argument("data", metavar="DATA", help=f"a data file, or one of {', '.join(EXAMPLES)}")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=" ".join(FORMATS))
    flag: dict[str, Any] = {"action": "store_true", "default": None}

    add = parser.add_argument_group("the data").add_argument
    add("--features", nargs="+", metavar="COLUMN", help="names, or positions from 0 (default: the first two)")
    add("--label", metavar="COLUMN", help="the file's column of classes")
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
    if arguments.output.exists() and Path(arguments.data).exists() and arguments.output.samefile(arguments.data):
        raise ValueError(f"{arguments.output} is the data itself. Give the handout another name.")
    points = read_points(arguments.data, arguments.features, arguments.label, arguments.standardise)
    if "class_weight" in own:
        own["class_weight"] = _weights(own["class_weight"], points)
    rules = own.pop("rule", [Settings.rule])
    keywords = EXAMPLES[arguments.data].settings(own) if arguments.data in EXAMPLES else own
    print(f"Saved {save(_posed(points, keywords, rules, arguments.strategy), arguments.output, **options)}")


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


def _posed(points: Points, keywords: dict[str, Any], rules: list[str], strategy: str | None) -> Any:
    """Not yet solved: `save` does that, with a progress bar."""
    from ..export.subject import Subject

    if len(set(rules)) < len(rules) or len(rules) > MOST_RACERS:
        raise ValueError(f"A race takes two to four different rules; got {', '.join(rules)}.")
    settings = [Settings.of(keywords | {"rule": rule}) for rule in rules]
    if len(points.classes) > 2 or strategy:
        if len(rules) > 1:
            raise ValueError(f"A race needs two classes and no --strategy; these points have {len(points.classes)}.")
        return pose_machines(points, settings[0], strategy or "ovo")
    return Subject([Trace(pose(points, each)) for each in settings], rules if len(rules) > 1 else ())
