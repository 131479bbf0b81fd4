"""A quick, compiled look at a position, for the search that guesses where no proof came in time."""

from typing import Any

from plysight.engine._jit import kernel
from plysight.engine._mnk_lines import CELL_BITS, owner, play, size, survey
from plysight.engine._mnk_threats import NO_CELL, answers_to_forks, find_fork, threatened_cells
from plysight.engine._mnk_zones import zone_of

LOST, DRAWN, WON, UNCLEAR, FORCED = -1, 0, 1, 2, 3


@kernel("_mnk_*.py")
def look(grids: Any, before: Any, cell: int, after: Any) -> tuple[int, float]:
    """Put in `after` the position after `cell`, if any; return its state and the mover's lead.

    `moves` gets each cell's promise, which is 0 for a cell that is not worth a thought.
    """
    grid, node = grids[0], after[0]
    if cell != NO_CELL:
        play(grid, before[0], cell, node)
    survey(grid, node)
    mover, lead = node.mover, 0.0
    for index in range(node.line_count):
        line = node.lines[index]
        # One more mark triples a line's worth, and having the move is worth a little.
        lead += (1.25 if owner(line) == mover else -1.0) / 3.0 ** size(line)

    threat, second_threat = threatened_cells(grid, node)
    only = threat if threat != NO_CELL else find_fork(grid, node, mover)
    answers, _ = answers_to_forks(grid, node)
    any_move = False
    for other in range(grid.cells):
        wanted = other == only if only != NO_CELL else answers & zone_of(other) != 0
        weight = 5 * node.weight[other, mover] + 4 * node.weight[other, 1 - mover]
        node.moves[other] = weight << CELL_BITS | grid.centrality[other] if wanted and weight else 0
        any_move |= node.moves[other] != 0

    if threat != NO_CELL:
        return (FORCED if second_threat == NO_CELL else LOST), lead
    if only != NO_CELL:
        return WON, lead
    if any_move:
        return UNCLEAR, lead
    return (LOST if node.line_count else DRAWN), lead
