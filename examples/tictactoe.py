"""Play tic-tac-toe against your own searches.

Keep this file beside adversarial_search_1.py, fill that one in, and run:

    python tictactoe.py [DEPTH] [SEARCH] [SIZE]

SEARCH is rand, minimax, alphabeta or abdl, and DEPTH is handed to your abdl. So
`python tictactoe.py 3 abdl 4` plays your abdl on a 4×4 board. There is nothing to change here.
"""

import sys
from pathlib import Path

from plysight.classroom import GameState
from plysight.cli import main

__all__ = ["GameState"]

if __name__ == "__main__":
    solution = Path(__file__).with_name("adversarial_search_1.py")
    main(["tictactoe", "--agent", str(solution), *sys.argv[1:]])
