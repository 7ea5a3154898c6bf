"""The command line: `smoviz lab`, `smoviz export` and `smoviz worksheet`."""

import argparse
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn

from . import export, lab, worksheet

COMMANDS = {"lab": lab, "export": export, "worksheet": worksheet}
SIGNALLED = 128  # plus the signal's number, as shells report it


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"smoviz: error: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    parser = Parser(prog="smoviz", description="A debugger for SMO, made for teaching. Start with: smoviz lab")
    commands = parser.add_subparsers(dest="command", title="commands")
    for name, module in COMMANDS.items():
        module.add_arguments(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    arguments, unknown = parser.parse_known_args(argv)
    if unknown and arguments.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    arguments.unknown = unknown
    if arguments.command is None:
        parser.print_help()
        return 0
    return _run(arguments)


def _run(arguments: argparse.Namespace) -> int:
    signals: list[int] = []

    def interrupt(number: int, _: Any) -> None:  # also on SIGTERM, so that a half-written file is cleared away
        signals.append(number)
        raise KeyboardInterrupt

    earlier = {number: signal.signal(number, interrupt) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", UserWarning)
            warnings.showwarning = _show_warning
            COMMANDS[arguments.command].run(arguments)
        return 0
    except (Exception, KeyboardInterrupt) as error:
        if signals:  # inside matplotlib, an interrupt can turn into any other error
            _report("interrupted", "nothing was left half written.")
            return SIGNALLED + signals[0]
        _report("error", _cause(error))
        return 1
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def _cause(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error) if isinstance(error, ValueError | RuntimeError | OSError) else f"{type(error).__name__}: {error}"


def _show_warning(message: Any, *_: Any, **__: Any) -> None:
    _report("warning", str(message))


def _report(kind: str, words: str) -> None:
    print(f"smoviz: {kind}: {' '.join(words.split())}", file=sys.stderr)
