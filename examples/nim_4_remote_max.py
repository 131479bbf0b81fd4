"""Exercise 4: MIN plays a MAX on another host.

Start `plysight serve` somewhere, then run this with HOST[:PORT] and, if you like, a size.
"""

import argparse
import sys

import trio

from plysight import PlysightError
from plysight.client import RemoteMax, computer, play_match

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("server", nargs="?", default="localhost:8888")
parser.add_argument("size", nargs="?", default="15")
args = parser.parse_args()

try:
    print(trio.run(play_match, args.size, computer("alphabeta"), RemoteMax(args.server), print))
except PlysightError as error:
    sys.exit(f"error: {error}")
