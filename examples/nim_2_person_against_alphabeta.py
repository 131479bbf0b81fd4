"""Exercise 2: you play MIN against alpha-beta, which shows how many nodes it spares."""

import sys

import trio

from plysight import solve
from plysight.client import human, play_match


def alphabeta(position):
    pruned, whole = solve(position, "alphabeta"), solve(position, "minimax")
    print(f"alpha-beta visited {pruned.nodes:,} nodes of {whole.nodes:,}", file=sys.stderr)
    return pruned.move


print(trio.run(play_match, 15, human("MIN"), alphabeta, print))
