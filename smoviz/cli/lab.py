"""Copy the lessons to a folder and open JupyterLab on the first."""

import argparse
import contextlib
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

FIRST = "00_tour.ipynb"
_PACKAGE = Path(__file__).parents[1]
LESSON_FOLDERS = (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks")  # in a wheel, and in a checkout
_JUPYTER_FLAGS = ("--no-browser", "--allow-root", "--debug", "-y")  # these take no value, so a folder may follow


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default="smoviz-lessons", metavar="FOLDER", help="default: %(default)s")
    parser.epilog = "No file is overwritten. Other options, such as --no-browser or --port 9000, go to JupyterLab."


def split(argv: list[str]) -> tuple[list[str], list[str]]:
    """Our arguments, and Jupyter's. argparse would take the 9000 of `--port 9000` for the folder."""
    own: list[str] = []
    theirs: list[str] = []
    awaits_value = False
    for word in argv:
        is_option = word.startswith("-") and word not in ("-h", "--help")
        (theirs if is_option or awaits_value else own).append(word)
        awaits_value = is_option and "=" not in word and word not in _JUPYTER_FLAGS
    return own, theirs


def run(arguments: argparse.Namespace) -> None:
    folder = Path(arguments.folder).expanduser().resolve()
    copied, kept = copy_lessons(folder)
    print(f"Lessons in {folder}: {copied} copied, {kept} there already and left as they are.", flush=True)
    command = jupyter_command(folder, arguments.for_jupyter)
    # As if this Python's environment were activated, for the notebooks' `!pip` and the terminals.
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    launch(command, os.environ | {"PATH": path})


def copy_lessons(folder: Path) -> tuple[int, int]:
    """How many were copied, and how many were there already."""
    source = next((place for place in LESSON_FOLDERS if (place / FIRST).is_file()), None)
    if source is None:
        raise RuntimeError("This installation has no lessons. Install smoviz again.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    lessons, copied = sorted(source.glob("*.ipynb")), 0
    for lesson in lessons:
        content = lesson.read_bytes()
        with contextlib.suppress(FileExistsError), (folder / lesson.name).open("xb") as copy:
            copy.write(content)
            copied += 1
    return copied, len(lessons) - copied


def jupyter_command(folder: Path, options: list[str]) -> list[str]:
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options  # as in a container
    # With a default URL, the address that Jupyter prints opens the first lesson too.
    opening = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST}"]
    return [sys.executable, "-m", "jupyterlab", *opening, *["--allow-root"] * as_root, *options]


def launch(command: list[str], environment: dict[str, str]) -> None:
    """Jupyter takes this process's place, so that Ctrl-C reaches it alone."""
    if os.name == "nt":  # there exec starts a second process and returns to the prompt
        sys.exit(subprocess.call(command, env=environment))
    os.execve(command[0], command, environment)
