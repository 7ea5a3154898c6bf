"""The command line: `smoviz lab`, `smoviz export` and `smoviz worksheet`."""

import argparse
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn

from . import export, lab, worksheet

COMMANDS = {"lab": lab, "export": export, "worksheet": worksheet}
INTERRUPTED = 130  # as shells report it


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"smoviz: error: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    parser = Parser(prog="smoviz", description="A debugger for SMO, made for teaching. Start with: smoviz lab")
    commands = parser.add_subparsers(dest="command", title="commands")
    for name, module in COMMANDS.items():
        module.add_arguments(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    argv = list(sys.argv[1:] if argv is None else argv)
    own, for_jupyter = lab.split(argv) if argv[:1] == ["lab"] else (argv, [])
    arguments = parser.parse_args(own, argparse.Namespace(for_jupyter=for_jupyter))
    if arguments.command is None:
        parser.print_help()
        return 0
    return _run(arguments)


def _run(arguments: argparse.Namespace) -> int:
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a half-written file is cleared away
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", UserWarning)
            warnings.showwarning = _show_warning
            COMMANDS[arguments.command].run(arguments)
        return 0
    except KeyboardInterrupt:
        _report("interrupted", "nothing was left half written.")
        return INTERRUPTED
    except Exception as error:
        _report("error", _cause(error))
        return 1
    finally:
        signal.signal(signal.SIGTERM, earlier)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error) if isinstance(error, ValueError | RuntimeError | OSError) else f"{type(error).__name__}: {error}"


def _show_warning(message: Any, *_: Any, **__: Any) -> None:
    _report("warning", str(message))


def _report(kind: str, words: str) -> None:
    print(f"smoviz: {kind}: {' '.join(words.split())}", file=sys.stderr)
