"""Nim-values in compiled code, by the sparse-space method. Importing this loads numba.

Call a value *rare* when, ignoring its lowest bit, it has an even number of bits set, and *common*
otherwise. Two values of one kind XOR to a rare value, so a split is worth a common value only when
one of its parts is rare. Very few piles are, so the least missing common value is cheap to find.
The other splits are scanned only until every smaller rare value has turned up.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.uint16]
_Function = TypeVar("_Function", bound=Callable[..., object])

# Far above any value known, and a power of two, so that the XOR of two values stays below it.
_VALUE_CEILING = 1024


def _compiled(function: _Function) -> _Function:
    # Without the GIL, a server goes on answering while a thread computes.
    try:
        return cast(_Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # there is nowhere to write the cache
        return cast(_Function, numba.njit(nogil=True)(function))


@_compiled
def extend(values: Values, start: int, stop: int) -> None:
    """Fill in `values[start:stop]`, given those before."""
    is_rare = np.ones(_VALUE_CEILING, np.bool_)
    for value in range(2, _VALUE_CEILING):
        is_rare[value] = is_rare[value >> 1] ^ (value & 2 != 0)
    rare_piles = [pile for pile in range(1, start) if is_rare[values[pile]]]
    seen = np.zeros(_VALUE_CEILING, np.bool_)

    for pile in range(start, stop):
        seen[:] = False
        for part in rare_piles:
            if 2 * part != pile:
                seen[values[part] ^ values[pile - part]] = True
        value, missing = 0, 0
        while seen[value] or is_rare[value]:
            missing += not seen[value]
            value += 1
        for part in range(1, (pile + 1) // 2):
            if not missing:
                break
            found = values[part] ^ values[pile - part]
            if found < value and not seen[found]:
                seen[found] = True
                missing -= 1
        if missing:
            value = int(np.argmin(seen))
            rare_piles.append(pile)
        values[pile] = value


@_compiled
def first_split(values: Values, pile: int, target: int) -> int:
    """The smallest part whose split of `pile` is worth `target`, or 0."""
    for part in range(1, (pile + 1) // 2):
        if values[part] ^ values[pile - part] == target:
            return part
    return 0
