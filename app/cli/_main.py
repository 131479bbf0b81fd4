"""From the program's arguments to the command that handles them."""

import io
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated

import typer

from plysight import __version__
from plysight.cli._exit import errors_as_exit_status

_COMMANDS = (
    "play",
    "serve",
    "ask",
    "solve",
    "tictactoe",
    "compare",
    "tree",
    "lab",
    "nimbers",
    "check",
    "probe",
)
# A board such as --X/-O-/--- or a number such as -3 is no option, though it starts like one.
_DASHED_VALUE = re.compile(r"-[0-9].*|-[-_.xXoO]*/[-_.xXoO/\s]*|-[-_.xXoO]{2,}")


def main(args: Sequence[str] | None = None) -> None:
    """Run `plysight` with `args`, by default the program's own, and exit with its status."""
    args = sys.argv[1:] if args is None else args
    with errors_as_exit_status():
        app = _new_app()
        app.callback(no_args_is_help=True)(_plysight)
        # Loading only the command that was asked for keeps start-up short.
        for name in args[:1] if args and args[0] in _COMMANDS else _COMMANDS:
            app.command(name)(_command(name))
        _run(app, "plysight", args)


def tictactoe_main() -> None:
    """Run `tictactoe`, which is `plysight tictactoe` under the name that courses use."""
    with errors_as_exit_status():
        app = _new_app()
        app.command()(_command("tictactoe"))
        _run(app, "tictactoe", sys.argv[1:])


def _new_app() -> typer.Typer:
    return typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        # Markup would swallow the brackets of [12, 3].
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def _command(name: str) -> Callable[..., None]:
    command: Callable[..., None] = getattr(import_module(f"plysight.cli._commands.{name}"), name)
    # Inside typer too, which would end with status 1 when a reader such as `head` leaves.
    return errors_as_exit_status()(command)


def _run(app: typer.Typer, name: str, args: Sequence[str]) -> None:
    _tolerate_any_encoding()
    # The leading blank hides the dash from the option parser, and every reader of values strips it.
    app([f" {arg}" if _DASHED_VALUE.fullmatch(arg) else arg for arg in args], prog_name=name)


def _tolerate_any_encoding() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # A pipe on Windows would otherwise read a UTF-8 byte order mark as three letters.
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8", errors="replace", newline=None)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"plysight {__version__}")
        raise typer.Exit


def _plysight(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play, serve, see and check adversarial search. Start with: plysight play 15"""
