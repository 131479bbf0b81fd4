"""The open connections, and the limits that they share.

Any limit is met by dropping whoever is most in the way, never by turning a newcomer down: a MAX
that leaky clients have filled up still answers the next student.
"""

import sys
from collections import OrderedDict
from math import inf

import trio

from plysight.engine import PlysightError
from plysight.protocol import BusyError
from plysight.server._log import EventLog
from plysight.server._settings import Settings

# Listeners, the log, scrapes and the event loop's own; then the pipes and handle of each worker.
_SPARE_FILES = 24
_FILES_PER_WORKER = 3
_OTHER_WORKERS = 3


class Seat:
    """What the roster knows of one connection."""

    __slots__ = ("deadline", "dropped", "held", "peer", "scope")

    def __init__(self, peer: object) -> None:
        self.peer = peer
        self.scope = trio.CancelScope()
        # When the client must have done its part. Infinite while the server does its own.
        self.deadline = inf
        self.held = 0
        self.dropped: PlysightError | None = None

    @property
    def working(self) -> bool:
        return self.deadline == inf


class Roster:
    def __init__(self, settings: Settings, log: EventLog) -> None:
        self.capacity = min(settings.max_connections, _files_to_spare(settings.workers))
        self.held = 0
        self.accepted = 0
        self.draining = False
        self._settings = settings
        self._log = log
        # The one that has gone longest without a request comes first.
        self._seats: OrderedDict[Seat, None] = OrderedDict()

    def __len__(self) -> int:
        return len(self._seats)

    def admit(self, seat: Seat) -> None:
        self.accepted += 1
        seat.deadline = trio.current_time() + self._settings.idle_timeout
        self._seats[seat] = None
        if len(self._seats) > self.capacity:
            self.make_room()

    def make_room(self) -> None:
        """Drop the stalest connection. That is the newest only if all the others await answers."""
        if stalest := next((seat for seat in self._seats if not seat.working), None):
            reason = f"the server is full at {self.capacity:,} connections: connect again"
            self._drop(stalest, "too-many-connections", reason)

    def touch(self, seat: Seat) -> None:
        if not seat.dropped:
            self._seats.move_to_end(seat)

    def hold(self, seat: Seat, size: int) -> None:
        """Record how many bytes of requests and replies this connection has in memory."""
        if seat.dropped:
            return
        self.held += size - seat.held
        seat.held = size
        if self.held > self._settings.max_buffered_bytes:
            # Well below the cap, so that this sort is rare.
            for hoarder in sorted(self._seats, key=lambda seat: -seat.held):
                if self.held <= self._settings.max_buffered_bytes * 3 // 4:
                    break
                self._drop(hoarder, "buffers-full", "too many unfinished messages: send it again")

    def leave(self, seat: Seat) -> None:
        self._seats.pop(seat, None)
        self.held -= seat.held
        seat.held = 0

    async def enforce_deadlines(self) -> None:
        """One sweep for all: a timer on every request would cost more than answering it."""
        settings = self._settings
        while True:
            await trio.sleep(min(1.0, settings.idle_timeout / 4, settings.message_timeout / 4))
            now = trio.current_time()
            for seat in [seat for seat in self._seats if seat.deadline <= now]:
                seat.scope.cancel()

    async def drain(self, grace: float) -> None:
        """Return when the requests in hand are answered. One on its way has `grace` seconds."""
        self.draining = True
        impatient_at = trio.current_time() + grace
        while self._seats:
            await trio.sleep(0.05)
            for seat in self._seats:
                if not seat.working and (not seat.held or trio.current_time() > impatient_at):
                    seat.scope.cancel()

    def _drop(self, seat: Seat, event: str, reason: str) -> None:
        self._log.problem(event, seat.peer, reason)
        self.leave(seat)
        seat.dropped = BusyError(reason)
        seat.scope.cancel()


def _files_to_spare(workers: int) -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if limit == resource.RLIM_INFINITY:
        return sys.maxsize
    return max(limit - _SPARE_FILES - _FILES_PER_WORKER * (workers + _OTHER_WORKERS), 1)
