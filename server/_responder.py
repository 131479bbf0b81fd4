"""From a request's bytes to its reply's bytes, without ever holding up the event loop for long.

Work goes to the cheapest place that is safe for it:

    the cache      a request seen before
    the loop       some milliseconds at most: small nim, random moves, finished games
    short lane     bounded, up to about a second: minimax on small positions, long messages
    values lane    perfect nim on large piles, in the one process that keeps their nim-values
    long lane      everything else, up to the budget. Only this one is expected to fill up

Each lane is a pool of its own, so a stream of hopeless searches delays nothing but its like.
"""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

import trio

from plysight.engine import Answer, Board, Nim, OverBudgetError, nim_value, solve
from plysight.engine._nim_values import SMALL_PILE
from plysight.engine._policies import is_small
from plysight.engine._policy_names import TEXTBOOK_POLICIES
from plysight.protocol import BusyError
from plysight.protocol._detect import encoding_of
from plysight.protocol._encoding import Encoding
from plysight.protocol._messages import Request
from plysight.server._cache import ReplyCache
from plysight.server._pool import Pool, open_pool
from plysight.server._settings import Settings

# Reading this much takes about a millisecond.
_SHORT_FRAME_BYTES = 2048
# The whole tree below nine empty cells has under a million nodes, and on 5×5 each is cheap.
_SMALL_BOARD_MOVES = 9
_SMALL_BOARD_CELLS = 25
# Jobs slower than this run up a debt of nine times their length, which holds them to a tenth of the
# loop's time once the credit is spent.
_SLOW_JOB_SECONDS = 0.001
_DEBT_FACTOR = 9
_CREDIT_SECONDS = 0.5
# A worker keeps to the budget itself, compiling apart. One that has not answered by then is stuck.
_STUCK_AFTER_BUDGET = 35.0
# Room for every match of a class at once.
_MAX_QUEUED = 4096
# A request for the values lane waits for one step at most.
_PRECOMPUTE_STEP = 65_536
_PRECOMPUTE_LIMIT = 2**24


class _Answered(NamedTuple):
    reply: bytes
    lasting: bool  # whether the same request will always get it


class Responder:
    def __init__(self, settings: Settings, short: Pool, values: Pool, long: Pool) -> None:
        self.cache = ReplyCache(settings.cache_bytes)
        self.lanes = {"short": short, "values": values, "long": long}
        self._settings = settings
        self._in_debt_until = 0.0

    async def respond(self, encoding: Encoding, frame: bytes) -> bytes:
        """The reply to one request. Raises the PlysightError that the client should hear."""
        # No frame is a request in both encodings, but one may come on a connection of the other.
        if encoding_of(frame) is encoding and (reply := self.cache.get(frame)):
            return reply
        outcome = await self._answer_or_choose_lane(encoding, frame)
        if isinstance(outcome, str):
            outcome = await self._answer_in(self.lanes[outcome], encoding, frame)
        if outcome.lasting:
            self.cache.put(frame, outcome.reply)
        return outcome.reply

    async def precompute(self) -> None:
        """Work out large piles' nim-values before anybody asks."""
        last = min(self._settings.max_pile, _PRECOMPUTE_LIMIT)
        # If the lane is lost or swamped, requests compute what they need.
        with suppress(BusyError, OverBudgetError):
            for pile in range(SMALL_PILE, last, _PRECOMPUTE_STEP):
                await self.lanes["values"].run(nim_value, min(pile + _PRECOMPUTE_STEP, last))

    async def _answer_or_choose_lane(self, encoding: Encoding, frame: bytes) -> _Answered | str:
        """On the loop, unless the message is long or slow jobs have had their share of it."""
        started = time.perf_counter()
        if len(frame) > _SHORT_FRAME_BYTES or self._in_debt_until > started + _CREDIT_SECONDS:
            return await self.lanes["short"].run(_answer_if_brief, encoding, frame, self._settings)
        try:
            return _answer_if_brief(encoding, frame, self._settings)
        finally:
            if (took := time.perf_counter() - started) > _SLOW_JOB_SECONDS:
                self._in_debt_until = max(self._in_debt_until, started) + _DEBT_FACTOR * took

    async def _answer_in(self, lane: Pool, encoding: Encoding, frame: bytes) -> _Answered:
        async with lane.worker() as worker:
            # A class asks the same thing at the same time, and the first served fills the cache.
            if reply := self.cache.get(frame):
                return _Answered(reply, lasting=True)
            with trio.move_on_after(self._settings.budget.seconds + _STUCK_AFTER_BUDGET):
                # The worker reads the frame again: a large position costs the loop more to pickle.
                return await worker.run(_answer, encoding, frame, self._settings)
        raise OverBudgetError("the search did not stop at its budget, and was ended")


@asynccontextmanager
async def open_responder(settings: Settings) -> AsyncIterator[Responder]:
    patience = settings.budget.seconds + _STUCK_AFTER_BUDGET
    async with (
        open_pool(2, max_waiting=_MAX_QUEUED, max_wait=patience) as short,
        open_pool(1, max_waiting=_MAX_QUEUED, max_wait=patience) as values,
        open_pool(settings.workers) as long,
    ):
        yield Responder(settings, short, values, long)


def _lane_for(position: Nim | Board, policy: str) -> str | None:
    """The lane for this search, or None where it is brief."""
    if policy == "random" or position.outcome() is not None:
        return None
    if isinstance(position, Board):
        is_compact = position.rows * position.cols <= _SMALL_BOARD_CELLS
        return "short" if is_compact and len([*position.moves()]) <= _SMALL_BOARD_MOVES else "long"
    if is_small(position):
        return "short" if policy == "minimax" else None
    if policy in TEXTBOOK_POLICIES:
        return "long"
    return "values" if position.piles[0] > SMALL_PILE else None


def _answer_if_brief(encoding: Encoding, frame: bytes, settings: Settings) -> _Answered | str:
    """The answer, or else the name of the lane to seek it in."""
    request = encoding.decode_request(frame, settings.max_pile)
    lane = _lane_for(request.position, request.policy or settings.policy)
    return lane or _search(encoding, request, settings)


def _answer(encoding: Encoding, frame: bytes, settings: Settings) -> _Answered:
    return _search(encoding, encoding.decode_request(frame, settings.max_pile), settings)


def _search(encoding: Encoding, request: Request, settings: Settings) -> _Answered:
    answer: Answer[Any] = solve(
        request.position,
        request.policy or settings.policy,
        depth=request.depth or (None if request.policy else settings.depth),
        seed=settings.seed if request.seed is None else request.seed,
        budget=settings.budget,
    )
    # A random move is never exact, and neither is a search that the clock cut short.
    return _Answered(encoding.encode_reply(request, answer), lasting=answer.exact)
