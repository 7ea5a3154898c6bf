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
DEFAULT_FOLDER = "smoviz-lessons"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """None: only Jupyter can tell the 9000 of `--port 9000` from a folder."""
    parser.usage = "%(prog)s [FOLDER] [options]"
    parser.epilog = (
        f"FOLDER is {DEFAULT_FOLDER} by default, and no file in it is overwritten. "
        "Options, such as --no-browser or --port 9000, go to JupyterLab."
    )


def folder_and_options(words: list[str]) -> tuple[Path, list[str]]:
    from jupyterlab.labapp import LabApp
    from traitlets.config.loader import KVArgParseConfigLoader

    jupyter = KVArgParseConfigLoader(words, aliases=LabApp.aliases, flags=LabApp.flags)
    jupyter.load_config()
    if len(jupyter.extra_args) > 1:
        raise ValueError(f"Give one folder for the lessons; got {', '.join(jupyter.extra_args)}.")
    (folder,) = jupyter.extra_args or [DEFAULT_FOLDER]
    return Path(folder).expanduser().resolve(), [word for word in words if word not in jupyter.extra_args]


def run(arguments: argparse.Namespace) -> None:
    folder, options = folder_and_options(arguments.unknown)
    copied, kept = copy_lessons(folder)
    print(f"Lessons in {folder}: {copied} copied, {kept} there already and left as they are.", flush=True)
    command = jupyter_command(folder, options)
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
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:  # as in a container
        options = ["--allow-root", *options]
    # With a default URL, the address that Jupyter prints opens the first lesson too.
    opening = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST}"]
    return [sys.executable, "-m", "jupyterlab", *opening, *options]


def launch(command: list[str], environment: dict[str, str]) -> None:
    """Jupyter takes this process's place, so that Ctrl-C reaches it alone."""
    if os.name == "nt":  # there exec starts a second process and returns to the prompt
        sys.exit(subprocess.call(command, env=environment))
    os.execve(command[0], command, environment)
