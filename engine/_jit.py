"""How functions are handed to numba. Importing this loads numba, which takes half a second.

A `kernel` is called from Python, and its machine code is kept on disk. A `helper` is compiled into
the kernels that call it. Neither allocates, and neither holds the GIL.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.cgutils import true_bit
from numba.extending import intrinsic, register_jitable

_Function = TypeVar("_Function", bound=Callable[..., object])

# With nothing allocated there are no references to count, which halves the code to compile.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """numba's cache, but a damaged file or a full disk costs a compile and not the answer."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except (OSError, EOFError, UnpicklingError):
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, code: Any) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().save_overload(signature, code)


def helper(function: _Function) -> _Function:
    return cast(_Function, register_jitable(**_OPTIONS)(function))


def kernel(sources: str) -> Callable[[_Function], _Function]:
    """`sources` is a pattern for the files whose helpers and constants the kernel uses."""
    here = Path(__file__)
    files = [here, *sorted(here.parent.glob(sources))]
    fingerprint = hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:8]

    def compiled(function: _Function) -> _Function:
        # numba notices a change only in the kernel's own file, but it files code under this name.
        function.__qualname__ += f"_{fingerprint}"
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
        with suppress(RuntimeError):  # there is nowhere to write the cache
            dispatcher._cache = _ForgivingCache(function)
        return cast(_Function, dispatcher)

    return compiled


def _instruction(width: Any) -> Callable[[Callable[[Any, Any], Any]], Callable[[int], int]]:
    """Make a function of one integer from the LLVM that `emit` builds for it."""

    def declare(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
        def typed(typing_context: Any, number: Any) -> Any:
            return width(width), lambda context, builder, signature, args: emit(builder, args[0])

        return cast(Callable[[int], int], intrinsic(typed))

    return declare


@_instruction(numba.int64)
def count_bits(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_instruction(numba.int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The index of the lowest bit that is set. One must be."""
    return builder.cttz(bits, true_bit)


@_instruction(numba.uint32)
def word_bit(builder: Any, index: Any) -> Any:
    """`1 << index` in 32 bits, or 0 past them. numba's own shift has 64, so half the lanes."""
    word = index.type
    fits = builder.icmp_unsigned("<", index, word(32))
    return builder.select(fits, builder.shl(word(1), index), word(0))
