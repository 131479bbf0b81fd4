"""The one parser of positions, for the command line, the prompts, the lab and the wire."""

import re
from collections.abc import Iterable

from plysight.engine._board import Board
from plysight.engine._board_text import looks_like_board, trimmed
from plysight.engine._errors import InputError, TooLargeError, quote
from plysight.engine._limits import MAX_PILE, MAX_PILES
from plysight.engine._nim import Nim

_CLOSERS = {"[": "]", "(": ")"}
_INTEGER = re.compile(r"(-?[0-9]+)[lL]?")  # Python 2 prints a long as 12L
_FRACTION = re.compile(r"-?(?:[0-9]*\.[0-9]+|[0-9]+\.|[0-9]+/[0-9]+)")
_THOUSANDS = re.compile(r"[0-9],0[0-9][0-9]\b")
# Far past any pile that can be answered; int() is slow on long text, then refuses it.
_MAX_DIGITS = 18


def parse_position(text: str, *, k: int | None = None, max_pile: int = MAX_PILE) -> Nim | Board:
    """Read a position of either game, such as `12 3` or `X.O/.X./...`.

    Raises InputError with the cause, or its subclass TooLargeError with the limit.
    """
    if looks_like_board(trimmed(text)):
        return Board(text, k)
    position = parse_piles(text, max_pile=max_pile)
    if k is not None:
        raise InputError("k is the length of a line on a board, but this position is nim")
    return position


def parse_piles(text: str, *, max_pile: int = MAX_PILE) -> Nim:
    """Read a position of nim: `[12, 3]`, `(12, 3)`, `12,3`, `12 3` or `15`."""
    inside = _without_brackets(trimmed(text))
    if _THOUSANDS.search(inside):
        raise InputError("a comma separates piles: write 1000, not 1,000")
    fields = inside.removesuffix(",").split(",") if inside else []
    if not all(map(str.strip, fields)):
        raise InputError("a comma has no pile before it")
    words = " ".join(fields).split()
    _check_count(len(words))
    return checked_piles([_pile(word, max_pile) for word in words], max_pile=max_pile)


def checked_piles(piles: Iterable[int], *, max_pile: int = MAX_PILE) -> Nim:
    """A position of nim that is within the limits."""
    position = Nim(piles)
    _check_count(len(position.piles))
    if position.piles[0] > max_pile:
        raise _pile_too_large(position.piles[0], max_pile)
    return position


def _without_brackets(text: str) -> str:
    if not text:
        raise InputError("no position was given: write the piles, such as [12, 3]")
    if closer := _CLOSERS.get(text[0]):
        if any(opener in text[1:].partition(closer)[0] for opener in _CLOSERS):
            raise InputError("a pile must be a whole number, got a nested list")
        text, closed, rest = text[1:].partition(closer)
        if not closed:
            raise InputError(f"the list lacks its closing {closer}")
        if rest:
            raise InputError(f"the list is followed by {quote(rest.strip())}")
    elif text[-1] in _CLOSERS.values() and not any(opener in text for opener in _CLOSERS):
        raise InputError(f"the closing {text[-1]} has no opening bracket")
    return text.strip()


def _pile(word: str, max_pile: int) -> int:
    if integer := _INTEGER.fullmatch(word):
        if len(integer[1]) <= _MAX_DIGITS:
            return int(integer[1])
        if word.startswith("-"):
            raise InputError(f"a pile needs at least 1 token, got {quote(word)}")
        raise _pile_too_large(word, max_pile)
    if word.lower() in ("true", "false"):
        raise InputError(f"a pile must be a whole number, got the boolean {word}")
    if _FRACTION.fullmatch(word):
        raise InputError(f"a pile must be a whole number, got the fraction {quote(word)}")
    raise InputError(f"a pile must be a whole number, got {quote(word)}")


def _check_count(count: int) -> None:
    if count > MAX_PILES:
        raise TooLargeError(f"a position has at most {MAX_PILES:,} piles, got {count:,}")


def _pile_too_large(pile: int | str, max_pile: int) -> TooLargeError:
    return TooLargeError(
        f"a pile has at most {max_pile:,} tokens (--max-pile raises that), got {quote(pile)}"
    )
