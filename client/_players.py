"""Players on this machine. A player is a function from a position to the piles after its move."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random

from plysight.engine import Budget, IllegalMoveError, InputError, Nim, solve
from plysight.engine._board_text import trimmed
from plysight.engine._budget import OnProgress
from plysight.engine._errors import whole_number
from plysight.engine._nim import count_moves
from plysight.engine._parse import parse_piles
from plysight.engine._policy_names import policy_name

Player = Callable[[Nim], Iterable[int]]

_MOVES_LISTED = 40


def computer(
    policy: str = "auto",
    *,
    depth: int | None = None,
    seed: int | None = None,
    budget: Budget | None = None,
    on_progress: OnProgress | None = None,
) -> Player:
    """A player that follows `policy`. On either side, its search scores its own win as +1."""
    policy = policy_name(policy)
    seeds = seeds_from(seed)

    def move(position: Nim) -> Iterable[int]:
        answer = solve(
            position, policy, depth=depth, seed=next(seeds), budget=budget, on_progress=on_progress
        )
        return answer.move or ()

    return move


def human(name: str = "You") -> Player:
    """A player that asks on standard error and reads standard input, until the move is legal."""

    def move(position: Nim) -> Iterable[int]:
        while True:
            _say(f"{position} {name} to move. Piles after the move (? lists them): ", end="")
            line = sys.stdin.readline() if sys.stdin else ""
            if not (line and sys.stdin.isatty()):
                _say("")  # nobody pressed Enter
            if not line:
                raise InputError(f"the input ended in mid-game, with {name} to move in {position}")
            if trimmed(line) == "?":
                _list_moves(position)
            elif trimmed(line):
                try:
                    return position.play(parse_piles(line).piles).piles
                except IllegalMoveError as error:
                    _say(f"That is not a legal move: {error}.")
                except InputError as error:
                    _say(f"That cannot be read: {error}. One move is {next(_moves(position))}.")

    return move


def seeds_from(seed: int | None) -> Iterator[int | None]:
    """A seed for each move, starting with `seed`: the same one every time would skew the moves."""
    rng = Random(None if seed is None else whole_number(seed, "the seed"))
    while True:
        yield seed
        seed = None if seed is None else rng.getrandbits(32)


def _moves(position: Nim) -> Iterator[str]:
    return (str(child) for _, child in position.successors())


def _list_moves(position: Nim) -> None:
    for move in islice(_moves(position), _MOVES_LISTED):
        _say(f"  {move}")
    if (more := count_moves(position) - _MOVES_LISTED) > 0:
        _say(f"  and {more:,} more")


def _say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)
