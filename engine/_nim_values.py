"""The nim-values of single piles, computed when first needed and kept.

A pile's nim-value is the least number that is not the XOR of the two parts' values for any split.
Small piles come straight from that definition, because loading numba takes longer than they do.
"""

import threading
from array import array
from collections.abc import Sequence
from itertools import count
from operator import xor

from plysight.engine._budget import Meter, Progress
from plysight.engine._nim import splits_of

# The definition is quadratic: this far it takes some milliseconds.
SMALL_PILE = 1024
# Short enough for the clock and Ctrl-C to be noticed at once.
_PILES_PER_STEP = 8192
_ADVICE = "allow more time"


class NimValues:
    """A growing table that threads may share. Reading what is known never waits."""

    def __init__(self) -> None:
        self._small = array("H", [0])
        self._small_lock = threading.Lock()
        self._large = memoryview(array("H"))
        self._large_known = 0
        self._large_lock = threading.Lock()

    def knows(self, pile: int) -> bool:
        """Whether `pile`'s value is there to be had without a long computation."""
        return pile <= SMALL_PILE or pile < self._large_known

    def up_to(self, pile: int, meter: Meter) -> Sequence[int]:
        """A sequence indexed by pile that is right from 0 to `pile`."""
        if pile <= SMALL_PILE:
            return self._small_up_to(pile)
        while self._large_known <= pile:
            meter.check(Progress("computing nim-values", self._large_known, pile), advice=_ADVICE)
            with self._large_lock:
                self._step_towards(pile)
        return self._large

    def first_split(self, pile: int, target: int) -> int:
        """The smallest part whose split of a known `pile` is worth `target`, or 0."""
        if pile <= SMALL_PILE:
            values = self._small_up_to(pile)
            parts = range(1, splits_of(pile) + 1)
            return next((part for part in parts if values[part] ^ values[pile - part] == target), 0)
        import numpy as np

        from plysight.engine import _nim_kernel

        return _nim_kernel.first_split(np.asarray(self._large), pile, target)

    def _small_up_to(self, pile: int) -> Sequence[int]:
        values = self._small
        if pile >= len(values):
            with self._small_lock:
                for size in range(len(values), pile + 1):
                    reachable = set(map(xor, values[1 : splits_of(size) + 1], reversed(values)))
                    values.append(next(value for value in count() if value not in reachable))
        return values

    def _step_towards(self, pile: int) -> None:
        import numpy as np

        from plysight.engine import _nim_kernel

        start = max(self._large_known, 1)
        stop = min(pile + 1, start + _PILES_PER_STEP)
        if stop <= start:
            return
        if stop > len(self._large):
            grown = np.zeros(min(pile + 1, 2 * stop), np.uint16)
            grown[: len(self._large)] = self._large
            self._large = grown.data
        _nim_kernel.extend(np.asarray(self._large), start, stop)
        self._large_known = stop


# Values never change, so one table serves the whole process.
NIM_VALUES = NimValues()
