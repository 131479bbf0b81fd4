"""Nim-values in compiled code, by the sparse-space method. Importing this loads numba.

Call a value *rare* when, ignoring its lowest bit, it has an even number of bits set, and *common*
otherwise. Two values of one kind XOR to a rare value, so a split is worth a common value only when
one of its parts is rare. Very few piles are, so the least missing common value is cheap to find.
The other splits are scanned only until every smaller rare value has turned up.

The inner loops have fixed lengths, no branches and unsigned indices, so that they compile to vector
instructions.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plysight.engine._jit import count_bits, helper, kernel

Values = NDArray[np.uint16]
Piles = NDArray[np.int64]

# Far above any value known, and a power of two, so that the XOR of two values stays below it.
_VALUE_CEILING = 1024
# Splits are searched this many at a time.
_BATCH = 256

_SCRATCH = np.dtype(
    [
        ("seen", np.uint8, _VALUE_CEILING),
        ("missing", np.uint16, _VALUE_CEILING),
        ("batch", np.uint16, _BATCH),
    ],
    align=True,
)


def extend(values: Values, rare_piles: Sequence[int], start: int, stop: int) -> Sequence[int]:
    """Fill in `values[start:stop]`, given those before. Return the rare piles below `stop`."""
    count = len(rare_piles)
    room = np.zeros(count + stop - start, np.int64)
    room[:count] = rare_piles
    # Pile 0 is worth 0, but is no part of any split.
    count = _extend(values, room, values[room], count, max(start, 1), stop, np.zeros(1, _SCRATCH))
    return room[:count].copy().data


@helper
def _is_rare(value: int) -> bool:
    return count_bits(value >> 1) & 1 == 0


@kernel("_nim_kernel.py")
def _extend(
    values: Values,
    rare_piles: Piles,
    rare_values: Values,
    rare_count: int,
    start: int,
    stop: int,
    scratches: Any,
) -> int:
    scratch = scratches[0]
    seen, missing = scratch.seen, scratch.missing
    for pile in range(start, stop):
        for value in range(_VALUE_CEILING):
            seen[value] = 0
        for index in range(rare_count):
            seen[rare_values[index] ^ values[np.uint64(pile - rare_piles[index])]] = 1
        seen[0] = 0  # it may have come from equal halves, which are no move

        value, count = 0, 0
        while seen[value] or _is_rare(value):
            missing[count] = value
            count += 1 - seen[value]
            value += 1
        if _strike_off(values, pile, scratch, count):
            value = missing[0]
            rare_piles[rare_count], rare_values[rare_count] = pile, value
            rare_count += 1
        values[pile] = value
    return rare_count


@helper
def _strike_off(values: Values, pile: int, scratch: Any, count: int) -> int:
    """Drop from the first `count` of `missing` what a split is worth; return how many are left."""
    batch, missing = scratch.batch, scratch.missing
    part, splits = 1, (pile - 1) // 2
    while count and part <= splits:
        _fill(batch, values, pile, part)
        left = 0
        for index in range(count):
            missing[left] = missing[index]
            left += not _holds(batch, missing[index])
        count = left
        part += _BATCH
    return count


@helper
def _fill(batch: Values, values: Values, pile: int, part: int) -> None:
    """Put in `batch` what the splits of `pile` from `part` on are worth."""
    splits = (pile - 1) // 2
    if part + _BATCH <= splits:
        for lane in range(_BATCH):
            batch[lane] = values[np.uint64(part + lane)] ^ values[np.uint64(pile - part - lane)]
    else:
        for lane in range(_BATCH):
            smaller = min(part + lane, splits)  # past the last split, it is repeated
            batch[lane] = values[smaller] ^ values[pile - smaller]


@helper
def _holds(batch: Values, value: Any) -> bool:
    found = False
    for lane in range(_BATCH):
        found |= batch[lane] == value
    return found


def first_split(values: Values, rare_piles: Sequence[int], pile: int, target: int) -> int:
    """The smallest part whose split of `pile` is worth `target`, or 0."""
    return _first_split(values, np.asarray(rare_piles), pile, target, np.empty(_BATCH, np.uint16))


@kernel("_nim_kernel.py")
def _first_split(values: Values, rare_piles: Piles, pile: int, target: int, batch: Values) -> int:
    if not _is_rare(target):
        # One part is rare, though it may be the larger.
        first = pile
        for rare in rare_piles:
            if rare < pile and values[rare] ^ values[pile - rare] == target:
                first = min(first, rare, pile - rare)
        return first % pile
    for part in range(1, (pile + 1) // 2, _BATCH):
        _fill(batch, values, pile, part)
        if _holds(batch, np.uint16(target)):
            for lane in range(_BATCH):
                if batch[lane] == target:
                    return part + lane
    return 0


def warm_up() -> None:
    """Call each kernel once."""
    values = np.zeros(8, np.uint16)
    first_split(values, extend(values, (), 0, 8), 7, 1)
