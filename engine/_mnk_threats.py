"""Threats and forks, which decide a position or leave the mover few choices.

A *threat* is a line that lacks one mark. A *fork* is a cell that would make two threats at once.
The mover never has a threat here: the root has none, and every threat is blocked at once.
"""

from plysight.engine._jit import helper
from plysight.engine._mnk_lines import CELLS, Grid, Node, first_cell, owner, place_of, size
from plysight.engine._mnk_zones import EVERYWHERE, zone_of, zone_of_line

NO_CELL = -1


@helper
def threatened_cells(grid: Grid, node: Node) -> tuple[int, int]:
    """Two different cells where the opponent would win, with NO_CELL for each that is lacking."""
    first = NO_CELL
    for index in range(node.line_count):
        line = node.lines[index]
        if size(line) == 1:
            cell = first_cell(grid, line, line & CELLS)
            if first >= 0 and first != cell:
                return first, cell
            first = cell
    return first, NO_CELL


@helper
def find_fork(grid: Grid, node: Node, player: int) -> int:
    for cell in range(grid.cells):
        # `play` keeps no line twice, so these threats would be at different cells.
        if node.threats[cell, player] >= 2:
            return cell
    return NO_CELL


@helper
def zone_of_fork(grid: Grid, node: Node, player: int, fork: int) -> int:
    """The fork and the cells it would threaten."""
    zone = 0
    for index in range(node.line_count):
        line = node.lines[index]
        if size(line) == 2 and owner(line) == player and place_of(grid, line, fork):
            zone |= zone_of_line(grid, line)
    return zone


@helper
def answers_to_forks(grid: Grid, node: Node) -> tuple[int, int]:
    """The moves that do not lose to a fork of the opponent's, and the zone of those forks.

    A move must spoil every fork or make a threat: else the opponent forks and wins first.
    """
    opponent = 1 - node.mover
    spoilers, threats, zone = EVERYWHERE, 0, 0
    for cell in range(grid.cells):
        if node.threats[cell, node.mover]:
            threats |= zone_of(cell)
        if node.threats[cell, opponent] >= 2:
            fork = zone_of_fork(grid, node, opponent, cell)
            zone |= fork
            # Taking one of three threatened cells still leaves two.
            spoilers &= fork if node.threats[cell, opponent] == 2 else zone_of(cell)
    return spoilers | threats, zone
