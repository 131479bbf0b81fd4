"""`plysight tree`: a search, or the states of a game, as text or a figure."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from plysight.cli import _options as options
from plysight.cli._progress import progress_line
from plysight.engine import Budget, parse_position
from plysight.engine._errors import printable
from plysight.engine._limits import MAX_PILE


def tree(
    words: options.PositionWords,
    policy: Annotated[
        str | None,
        typer.Option(
            "--policy", metavar="POLICY", help="minimax (the default), alphabeta or abdl."
        ),
    ] = None,
    depth: options.Depth = None,
    graph: Annotated[
        bool, typer.Option("--graph", help="Draw each state once, with its exact value.")
    ] = False,
    utility: Annotated[
        str, typer.Option("--utility", metavar="max|min", help="The player whose win is +1.")
    ] = "max",
    to_move: Annotated[
        str | None,
        typer.Option(
            "--to-move",
            metavar="max|min",
            help="The player at the root. By default MIN in nim; on a board X is MAX.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="Write a .svg, .dot, .json or .txt file."),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit",
            metavar="N",
            help="Show at most N nodes (text and DOT: 200, SVG: 60, JSON: 20,000).",
        ),
    ] = None,
    k: options.LineLength = None,
    max_nodes: options.MaxNodes = options.LOCAL_BUDGET.max_nodes,
    seconds: options.Seconds = options.LOCAL_BUDGET.seconds,
    max_pile: options.MaxPile = MAX_PILE,
) -> None:
    """Draw a search as a tree, or a game's states as a graph."""
    from plysight import views
    from plysight.views._figure import format_of, summary_of

    position = parse_position(" ".join(words), k=k, max_pile=max_pile)
    format_ = format_of(out) if out else "text"
    with progress_line() as show:
        figure = views.tree(
            position,
            "minimax" if policy is None else policy,
            depth=depth,
            graph=graph,
            utility=utility,
            to_move=to_move,
            limit=limit,
            budget=Budget(max_nodes, seconds),
            on_progress=show,
        )
        summary = summary_of(figure, format_)
    if graph and policy is not None:
        print("note: --graph shows every state, so --policy changes nothing", file=sys.stderr)
    if out:
        figure.save(out)
        print(f"wrote {printable(str(out))}: {_encodable(summary)}", file=sys.stderr)
    else:
        print(_encodable(figure.text()), end="")


def _encodable(text: str) -> str:
    from plysight.views._text import in_ascii

    text = text.replace("−", "-")
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return in_ascii(text)
    return text
