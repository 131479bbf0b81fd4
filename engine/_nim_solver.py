"""Perfect nim: a position is lost exactly when its piles' nim-values XOR to zero."""

from functools import reduce
from operator import xor

from plysight.engine._answer import Answer
from plysight.engine._budget import Budget, Meter, Progress
from plysight.engine._errors import whole_number
from plysight.engine._nim import Nim, Piles, divide, splits_of
from plysight.engine._nim_values import NIM_VALUES


def nim_value(pile: int) -> int:
    """The nim-value (Sprague–Grundy value) of one pile. It is 0 where the mover loses."""
    pile = whole_number(pile, "a pile", least=0)
    return NIM_VALUES.up_to(pile, Meter(Budget()))[pile]


def solve_nim(position: Nim, meter: Meter) -> Answer[Piles]:
    """The first winning move, else the first move. Its nodes are the root and the moves tried."""
    values = NIM_VALUES.up_to(position.piles[0], meter)
    total = reduce(xor, (values[pile] for pile in position.piles))
    nodes = 1
    if total == 0:
        return Answer(next(position.moves(), None), -1, True, "perfect", nodes, meter.elapsed)
    # A split may raise a pile's value as well as lower it, so any pile may hold the first win.
    for pile in dict.fromkeys(position.piles):
        if part := NIM_VALUES.first_split(pile, values[pile] ^ total):
            move = divide(position, pile, part)
            return Answer(move, 1, True, "perfect", nodes + part, meter.elapsed)
        nodes += splits_of(pile)
        meter.check(Progress("perfect", nodes), advice="allow more time", nodes=nodes)
    raise AssertionError("a position whose nim-values do not cancel has a winning move")
