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
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar, TypeVarTuple

import trio

from plysight.engine import Answer, Board, Nim, OverBudgetError, nim_value, solve
from plysight.engine._nim_values import SMALL_PILE
from plysight.engine._policies import is_small
from plysight.engine._policy_names import TEXTBOOK_POLICIES
from plysight.protocol import BusyError
from plysight.protocol._encoding import Encoding
from plysight.protocol._messages import Request
from plysight.server._cache import ReplyCache
from plysight.server._pool import Pool, open_pool
from plysight.server._settings import Settings

_Result = TypeVar("_Result")
_Args = TypeVarTuple("_Args")

# Reading this much takes about a millisecond.
_SHORT_FRAME_BYTES = 2048
# The whole tree below nine empty cells has under a million nodes.
_SMALL_BOARD_CELLS = 9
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


class Responder:
    def __init__(self, settings: Settings, short: Pool, values: Pool, long: Pool) -> None:
        self.cache = ReplyCache(settings.cache_bytes)
        self.lanes = {"short": short, "values": values, "long": long}
        self._settings = settings
        self._in_debt_until = 0.0

    async def respond(self, encoding: Encoding, frame: bytes) -> bytes:
        """The reply to one request. Raises the PlysightError that the client should hear."""
        key = encoding, frame
        if reply := self.cache.get(key):
            return reply
        settings = self._settings
        request = await self._briefly(frame, encoding.decode_request, frame, settings.max_pile)
        lane = _lane_for(request.position, request.policy or settings.policy)
        if lane is None:
            reply, lasting = await self._briefly(frame, _answer, encoding, request, settings)
        else:
            async with self.lanes[lane].worker() as worker:
                # A class asks the same thing at the same time; the first to be served fills it in.
                if reply := self.cache.get(key):
                    return reply
                with trio.move_on_after(settings.budget.seconds + _STUCK_AFTER_BUDGET) as stuck:
                    reply, lasting = await worker.run(_answer, encoding, request, settings)
                if stuck.cancelled_caught:
                    raise OverBudgetError("the search did not stop at its budget, and was ended")
        assert reply
        if lasting:
            self.cache.put(key, reply)
        return reply

    async def precompute(self) -> None:
        """Work out large piles' nim-values before anybody asks."""
        last = min(self._settings.max_pile, _PRECOMPUTE_LIMIT)
        # If the lane is lost or swamped, requests compute what they need.
        with suppress(BusyError, OverBudgetError):
            for pile in range(SMALL_PILE, last, _PRECOMPUTE_STEP):
                await self.lanes["values"].run(nim_value, min(pile + _PRECOMPUTE_STEP, last))

    async def _briefly(
        self, frame: bytes, function: Callable[[*_Args], _Result], *args: *_Args
    ) -> _Result:
        """Run a job on the loop, unless its message is long or slow jobs have had their share."""
        started = time.perf_counter()
        if len(frame) > _SHORT_FRAME_BYTES or self._in_debt_until > started + _CREDIT_SECONDS:
            return await self.lanes["short"].run(function, *args)
        try:
            return function(*args)
        finally:
            if (took := time.perf_counter() - started) > _SLOW_JOB_SECONDS:
                self._in_debt_until = max(self._in_debt_until, started) + _DEBT_FACTOR * took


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
        return "short" if sum(1 for _ in position.moves()) <= _SMALL_BOARD_CELLS else "long"
    if is_small(position):
        return "short" if policy == "minimax" else None
    if policy in TEXTBOOK_POLICIES:
        return "long"
    return "values" if position.piles[0] > SMALL_PILE else None


def _answer(encoding: Encoding, request: Request, settings: Settings) -> tuple[bytes, bool]:
    """The reply, and whether it may be cached."""
    answer: Answer[Any] = solve(
        request.position,
        request.policy or settings.policy,
        depth=request.depth or (None if request.policy else settings.depth),
        seed=settings.seed if request.seed is None else request.seed,
        budget=settings.budget,
    )
    # A random move is never exact, and neither is a search that the clock cut short.
    return encoding.encode_reply(request, answer), answer.exact
