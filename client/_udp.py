"""One request and its reply over UDP, where a datagram may be lost, late or doubled."""

import socket
from collections.abc import Callable
from typing import Any

import trio

from plysight.client._errors import TimedOutError, peer_error
from plysight.engine import TooLargeError
from plysight.protocol._address import Address
from plysight.protocol._limits import MAX_DATAGRAM_BYTES

_FIRST_RESEND_SECONDS = 0.25
_LONGEST_RESEND_SECONDS = 4.0


class UdpLink:
    def __init__(self, address: Address, timeout: float) -> None:
        self._address = address
        self._timeout = timeout
        self._places: list[tuple[socket.AddressFamily, Any]] = []
        self._socket: trio.socket.SocketType | None = None

    async def exchange(self, request: bytes, is_stale: Callable[[bytes], bool]) -> bytes:
        """Send until a datagram comes back that `is_stale` does not reject."""
        with trio.move_on_after(self._timeout):
            while True:
                try:
                    return await self._exchange(request, is_stale)
                except OSError as error:
                    failure = peer_error(error, self._address, udp=True)
                    # localhost is ::1 first, and MAX may listen on 127.0.0.1 alone.
                    if len(self._places) < 2:
                        raise failure from None
                    del self._places[0]
        raise TimedOutError(
            f"{self._address} timed out: no datagram came back in {self._timeout:g} s. Check that "
            "MAX answers UDP there (plysight serve --udp), and that no firewall drops it"
        )

    async def send(self, request: bytes) -> None:
        try:
            await (await self._new_socket(request)).send(request)
        except OSError as error:
            raise peer_error(error, self._address, udp=True) from None

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None

    async def _exchange(self, request: bytes, is_stale: Callable[[bytes], bool]) -> bytes:
        sock = await self._new_socket(request)
        patience = _FIRST_RESEND_SECONDS
        while True:
            await sock.send(request)
            with trio.move_on_after(patience):
                while is_stale(reply := await sock.recv(0x10000)):
                    pass
                return reply
            patience = min(2 * patience, _LONGEST_RESEND_SECONDS)

    async def _new_socket(self, request: bytes) -> trio.socket.SocketType:
        """Each request goes from a port of its own, which replies to earlier ones cannot reach."""
        if len(request) > MAX_DATAGRAM_BYTES:
            raise TooLargeError(
                f"a datagram has at most {MAX_DATAGRAM_BYTES:,} bytes: leave out --udp"
            )
        if not self._places:
            found = await trio.socket.getaddrinfo(*self._address, type=socket.SOCK_DGRAM)
            self._places = [(family, place) for family, _, _, _, place in found]
        family, place = self._places[0]
        sock = trio.socket.socket(family, socket.SOCK_DGRAM)
        # The old one stays open until now, so that the new one cannot be given its port.
        old, self._socket = self._socket, sock
        try:
            await sock.connect(place)
        finally:
            if old:
                old.close()
        return sock
