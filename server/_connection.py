"""One TCP client: read a request, answer it, and again, until it leaves or is dropped."""

from contextlib import suppress
from math import inf

import trio

from plysight.engine import InputError, PlysightError
from plysight.protocol._detect import encoding_of
from plysight.protocol._encoding import Encoding
from plysight.protocol._framing import Framer
from plysight.protocol._text import TEXT
from plysight.server._client_socket import ClientSocket
from plysight.server._roster import Seat
from plysight.server._shared import Shared

# How long a client may go on sending after its last error.
_LINGER_SECONDS = 2.0
# How long a connection may be kept once its place has been given away.
_DOOR_SECONDS = 0.05


class Connection:
    __slots__ = ("_encoding", "_framer", "_seat", "_sending", "_shared", "_socket")

    def __init__(self, socket: ClientSocket, seat: Seat, shared: Shared) -> None:
        self._socket = socket
        self._seat = seat
        self._shared = shared
        self._encoding: Encoding = TEXT
        self._framer: Framer | None = None
        self._sending = False

    async def run(self) -> None:
        """Never raises: an exception that left here would end the whole server."""
        try:
            if self._seat.dropped:
                await self._hear_first_byte()
            with self._seat.scope:
                try:
                    await self._converse()
                except PlysightError as error:
                    await self._end_with(error)
                return
            await self._explain_cancellation()
        except OSError as error:
            # Between requests this is routine: MIN hangs up unread after its winning move.
            if self._framer and self._framer.buffer and not self._sending:
                self._shared.log.problem("reset", self._seat.peer, f"in mid-request: {error}")
        except Exception as error:
            self._shared.refusal(self._seat.peer, error)
        finally:
            self._shared.roster.leave(self._seat)
            self._socket.close()

    async def _hear_first_byte(self) -> None:
        """A client turned away at the door is told so in its own encoding."""
        with trio.move_on_after(_DOOR_SECONDS):
            if data := await self._socket.receive():
                self._encoding = encoding_of(data)

    async def _converse(self) -> None:
        seat, roster, settings = self._seat, self._shared.roster, self._shared.settings
        # Blanks are no request, so they do not keep a connection alive.
        idle_until = seat.deadline
        while data := await self._socket.receive():
            if self._framer is None:
                self._encoding = encoding_of(data)
                self._framer = self._encoding.request_framer()
            framer = self._framer
            starts_message = not framer.buffer
            framer.feed(data)
            del data  # or an idle connection would keep its last read
            while frame := framer.next_frame():
                await self._answer(frame, len(framer.buffer))
                idle_until = trio.current_time() + settings.idle_timeout
                starts_message = True
                if framer.buffer:
                    await trio.lowlevel.checkpoint()
            roster.hold(seat, len(framer.buffer))
            if not framer.buffer:
                if roster.draining:
                    return
                seat.deadline = idle_until
            elif starts_message:
                seat.deadline = trio.current_time() + settings.message_timeout
        if self._framer and (frame := self._framer.last_frame()):
            await self._answer(frame, 0)

    async def _answer(self, frame: bytes, unread: int) -> None:
        seat, shared = self._seat, self._shared
        seat.deadline = inf
        shared.roster.touch(seat)
        shared.roster.hold(seat, unread + len(frame))
        try:
            reply = await shared.responder.respond(self._encoding, frame)
        except Exception as error:
            reply = self._encoding.encode_error(shared.refusal(seat.peer, error))
        else:
            shared.log.request(seat.peer, self._encoding, frame, reply)
        shared.roster.hold(seat, unread + len(frame) + len(reply))
        await self._send(reply)

    async def _send(self, reply: bytes) -> None:
        # Nothing more is read meanwhile, so a client that never reads only stalls itself.
        self._seat.deadline = trio.current_time() + self._shared.settings.message_timeout
        self._sending = True
        await self._socket.send(reply)
        self._sending = False

    async def _end_with(self, error: PlysightError) -> None:
        """Send an error after which the stream cannot be read."""
        self._framer = None
        self._shared.roster.hold(self._seat, 0)
        await self._send(self._encoding.encode_error(self._shared.refusal(self._seat.peer, error)))
        # Closing with bytes unread would reset the connection, and the error could be lost.
        self._socket.send_eof()
        with trio.move_on_after(_LINGER_SECONDS):
            while await self._socket.receive():
                pass

    async def _explain_cancellation(self) -> None:
        seat, log = self._seat, self._shared.log
        timeout = self._shared.settings.message_timeout
        if seat.dropped or self._shared.roster.draining:
            error = seat.dropped
        elif self._sending:
            log.problem("timeout", seat.peer, f"it read no reply for {timeout:g} s")
            error = None
        elif self._framer and self._framer.buffer:
            error = InputError(f"after {timeout:g} s the request still lacks {self._framer.lack()}")
            log.problem("timeout", seat.peer, str(error))
        else:
            # Nothing is sent: the client would take it for the reply to its next request.
            log.problem("idle", seat.peer, "closed after too long without a request")
            error = None
        if error and not self._sending:
            with suppress(OSError), trio.move_on_after(_DOOR_SECONDS):
                await self._socket.send(self._encoding.encode_error(error))
