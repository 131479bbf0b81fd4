"""Exercise 3: the computer plays MIN against you.

A search scores a win for whoever moves at its root as +1. So MIN needs no search of its own: asked
on MIN's turn, the same alpha-beta gives +1 to a MIN win and -1 to a MAX win.
"""

import sys

import trio

from plysight import solve
from plysight.client import human, play_match


def alphabeta_for_min(position):
    answer = solve(position, "alphabeta")
    print(f"MIN's utility: {answer.value:+}", file=sys.stderr)
    return answer.move


print(trio.run(play_match, 15, alphabeta_for_min, human("MAX"), print))
