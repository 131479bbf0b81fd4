"""The rules of both games, the textbook searches, the fast solvers and the policies. No I/O."""

from plysight.engine._answer import Answer
from plysight.engine._board import Board
from plysight.engine._budget import Budget, Progress
from plysight.engine._errors import (
    IllegalMoveError,
    InputError,
    OverBudgetError,
    PlysightError,
    TooLargeError,
)
from plysight.engine._game import Game
from plysight.engine._move_values import solve_moves
from plysight.engine._nim import Nim
from plysight.engine._nim_solver import nim_value
from plysight.engine._parse import parse_position
from plysight.engine._policies import solve
from plysight.engine._policy_names import POLICIES

__all__ = [
    "POLICIES",
    "Answer",
    "Board",
    "Budget",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Nim",
    "OverBudgetError",
    "PlysightError",
    "Progress",
    "TooLargeError",
    "nim_value",
    "parse_position",
    "solve",
    "solve_moves",
]
