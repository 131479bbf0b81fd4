"""From a policy's name to its answer."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random
from typing import Any, cast, overload

from plysight.engine._answer import Answer
from plysight.engine._budget import Budget, Meter, OnProgress
from plysight.engine._errors import InputError, OverBudgetError, whole_number
from plysight.engine._game import Game, Move
from plysight.engine._nim import Nim
from plysight.engine._nim_solver import solve_nim
from plysight.engine._parse import checked_piles, parse_position
from plysight.engine._policy_names import policy_name
from plysight.engine._search import AlphaBeta, Minimax

DEFAULT_DEPTH = 4

# Within these alpha-beta needs some milliseconds: no position costs it much more than [15].
_SMALL_LIVE_TOKENS = 15
_SMALL_PILE_COUNT = 32

PositionLike = Game[Any] | str | int | Iterable[int]


@overload
def solve(
    position: Game[Move],
    policy: str = ...,
    *,
    depth: int | None = ...,
    seed: int | None = ...,
    budget: Budget | None = ...,
    on_progress: OnProgress | None = ...,
) -> Answer[Move]: ...
@overload
def solve(
    position: str | int | Iterable[int],
    policy: str = ...,
    *,
    depth: int | None = ...,
    seed: int | None = ...,
    budget: Budget | None = ...,
    on_progress: OnProgress | None = ...,
) -> Answer[tuple[int, ...]]: ...
def solve(
    position: PositionLike,
    policy: str = "auto",
    *,
    depth: int | None = None,
    seed: int | None = None,
    budget: Budget | None = None,
    on_progress: OnProgress | None = None,
) -> Answer[Any]:
    """Choose a move in `position`: a Game, its text, a list of piles or the size of one pile.

    `depth` limits the textbook searches to that many plies; `abdl` takes 4 without it. `seed` makes
    `random` repeatable. Raises OverBudgetError where the search does not fit in `budget`.
    """
    game = as_position(position)
    policy = policy_name(policy)
    if depth is not None:
        depth = whole_number(depth, "the depth", least=1)
    if seed is not None:
        seed = whole_number(seed, "the seed")
    meter = Meter(budget or Budget(), on_progress)

    if policy == "random":
        move = game.random_move(Random(seed)) if game.outcome() is None else None
        return Answer(move, None, False, policy, 1, meter.elapsed)
    if policy == "minimax":
        return Minimax[Any](policy, meter).run(game, depth)
    if policy == "alphabeta":
        return AlphaBeta[Any](policy, meter).run(game, depth)
    if policy == "abdl":
        return AlphaBeta[Any](policy, meter).run(game, depth or DEFAULT_DEPTH)
    return _perfect(game, meter) if policy == "perfect" else _auto(game, meter)


def as_position(position: PositionLike) -> Game[Any]:
    """The position that a caller of the public API means."""
    if isinstance(position, str):
        return parse_position(position)
    if hasattr(position, "successors"):
        return cast(Game[Any], position)
    return checked_piles(position if isinstance(position, Iterable) else [position])


def is_small(position: Nim) -> bool:
    """Whether `auto` gives this position to alpha-beta."""
    piles = position.piles
    return (
        len(piles) <= _SMALL_PILE_COUNT
        and sum(pile for pile in piles if pile > 2) <= _SMALL_LIVE_TOKENS
    )


def _perfect(game: Game[Any], meter: Meter) -> Answer[Any]:
    if isinstance(game, Nim):
        return solve_nim(game, meter)
    raise InputError("the perfect policy does not know this game: use alphabeta")


def _auto(game: Game[Any], meter: Meter) -> Answer[Any]:
    if not isinstance(game, Nim):
        return AlphaBeta[Any]("alphabeta", meter).run(game)
    if is_small(game):
        with suppress(OverBudgetError):
            return AlphaBeta[Any]("alphabeta", meter).run(game)
    return solve_nim(game, meter)
