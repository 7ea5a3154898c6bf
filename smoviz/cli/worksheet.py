"""Write a problem to do by hand for each seed, and its worked answer."""

import argparse
import re
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("seeds", nargs="+", metavar="SEED", help="a number, a name, or a range such as 1..30")
    parser.add_argument("-o", "--output", type=Path, default=Path(), metavar="FOLDER", help="default: this one")
    parser.epilog = "Each seed gets worksheet-SEED.html, and answer-SEED.html in a folder called answers."


def run(arguments: argparse.Namespace) -> None:
    from ..course.worksheet import worksheet
    from ..export.progress import progress

    seeds = list(dict.fromkeys(seed for word in arguments.seeds for seed in _seeds(word)))
    if arguments.output.suffix in (".html", ".pdf") or arguments.output.is_file():
        raise ValueError(f"-o takes a folder, not {arguments.output}: each seed gets two .html files to print.")
    answers = arguments.output / "answers"
    answers.mkdir(parents=True, exist_ok=True)
    for seed in progress(seeds, "Writing", "sheets"):
        sheet = worksheet(seed)
        question, answer = sheet.save(answers.parent / f"worksheet-{seed}.html"), answers / f"answer-{seed}.html"
        sheet.answer.save(answer)
    print(f"Saved {question} and {answer}" + (f", and {len(seeds) - 1:,} more of each" if seeds[1:] else ""))


def _seeds(word: str) -> list[str]:
    if ends := re.fullmatch(r"(\d+)\.\.(\d+)", word):
        first, last = sorted(map(int, ends.groups()))
        return list(map(str, range(first, last + 1)))
    if not re.fullmatch(r"\w[\w .@'+-]*", word):
        raise ValueError(f"The seed {word!r} can't be part of a file's name: use letters and digits.")
    return [word]
