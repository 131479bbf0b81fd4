"""Exercise 1: you play MIN against minimax, from 15 tokens."""

import trio

from plysight.client import computer, human, play_match

print(trio.run(play_match, 15, human("MIN"), computer("minimax"), print))
