"""The board solver against a plain exhaustive search. An unsound cut-off is wrong only rarely."""

import random

import pytest
from exhaustive import move_values, tense_board
from support import reference

from plysight import Board, Budget, solve
from plysight.engine import solve_moves
from plysight.engine._board_solver import BoardSolver
from plysight.engine._budget import Meter

# Rows, columns and k. The last three have more cells than a zone has bits.
SHAPES = [
    (1, 16, 3),
    (2, 8, 3),
    (8, 2, 4),
    (3, 5, 3),
    (3, 6, 4),
    (7, 3, 4),
    (4, 4, 3),
    (4, 4, 4),
    (4, 5, 4),
    (6, 4, 4),
    (5, 5, 4),
    (5, 5, 5),
    (5, 6, 4),
    (6, 6, 4),
    (6, 6, 5),
    (7, 7, 5),
    (9, 9, 5),
    (4, 19, 5),
    (9, 10, 6),
]


def values_of(board, **options):
    return {answer.move: answer.value for answer in solve_moves(board, "perfect", **options)}


def check(board, expected):
    answer = solve(board, "perfect")
    assert answer.value == max(expected.values()) == expected[answer.move], board
    assert answer.move == (board.urgent_move() or answer.move), board
    assert (answer.exact, answer.policy) == (True, "perfect")
    assert values_of(board) == expected, board
    return answer


def every_position(board):
    found, waiting = {board}, [board]
    while waiting:
        children = {child for _, child in waiting.pop().successors()} - found
        found |= children
        waiting += children
    return found


@pytest.mark.parametrize(("size", "k"), [("3x3", 3), ("2x3", 2), ("1x7", 3), ("2x2", 1)])
def test_every_position_of_the_smallest_boards(size, k):
    positions = every_position(Board(size, k))
    assert size != "3x3" or len(positions) == 5478
    for board in positions:
        if board.outcome() is None:
            check(board, move_values(str(board), k))
        else:
            answer = solve(board, "perfect")
            assert (answer.move, answer.value, answer.exact) == (None, board.outcome(), True)


@pytest.mark.parametrize(("rows", "cols", "k"), SHAPES)
def test_seeded_positions(rows, cols, k):
    rng = random.Random(f"{rows} {cols} {k}")
    for _ in range(120 if rows * cols <= 64 else 40):
        text = tense_board(rng, rows, cols, k, rng.randint(9, 12))
        board, expected = Board(text, k), move_values(text, k)
        check(board, expected)
        # With one bucket, every position collides with every other.
        cramped = BoardSolver(board, Meter(Budget()), table_entries=2).run()
        assert cramped.value == max(expected.values()) == expected[cramped.move], board


def test_the_reference_positions():
    for case in reference("boards.json"):
        board, best = Board(case["board"]), {tuple(move) for move in case["best"]}
        for policy in ("perfect", "auto"):
            answer = solve(board, policy)
            assert (answer.value, answer.exact) == (case["value"], True), board
            assert answer.move in best, board
        assert {move for move, value in values_of(board).items() if value == case["value"]} == best
