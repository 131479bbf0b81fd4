"""Binding sockets, and accepting connections without ever giving up."""

import errno
import ipaddress
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack

import trio

from plysight.engine import PlysightError
from plysight.protocol._address import Address
from plysight.protocol._limits import DEFAULT_PORT

Socket = trio.socket.SocketType

# The kernel would otherwise grow megabytes of buffers for a client that never reads.
_KERNEL_BUFFER_BYTES = 64 * 1024
# A class connects at the same moment. The kernel lowers this to its own limit.
_BACKLOG = 0xFFFF
# A free TCP port may be taken on UDP, or in the other address family.
_FREE_PORT_TRIES = 10


class ListenError(PlysightError):
    """The server cannot listen where it was told to."""


async def bind(
    stack: ExitStack, address: Address, *, udp: bool = False, flag: str = "--port"
) -> list[Socket]:
    """A socket on each of the host's addresses, all on one port, closed with `stack`."""
    kinds = [socket.SOCK_STREAM, socket.SOCK_DGRAM] if udp else [socket.SOCK_STREAM]
    tries = _FREE_PORT_TRIES if address.port == 0 else 1
    while True:
        try:
            with ExitStack() as attempt:
                sockets = await _bind_all(attempt, address, kinds)
                stack.push(attempt.pop_all())
                return sockets
        except OSError as error:
            tries -= 1
            if not tries or error.errno != errno.EADDRINUSE:
                message = f"cannot listen on {address}: {_cause(error, address, flag)}"
                raise ListenError(message) from None


async def _bind_all(
    stack: ExitStack, address: Address, kinds: list[socket.SocketKind]
) -> list[Socket]:
    found = await trio.socket.getaddrinfo(*address, type=socket.SOCK_STREAM)
    places = dict.fromkeys((family, place) for family, _, _, _, place in found)
    sockets: list[Socket] = []
    port, missing = address.port, OSError()
    for family, place in places:
        try:
            for kind in kinds:
                sock = stack.enter_context(trio.socket.socket(family, kind))
                _configure(sock)
                await sock.bind((place[0], port, *place[2:]))
                port = sock.getsockname()[1]
                if kind == socket.SOCK_STREAM:
                    sock.listen(_BACKLOG)
                sockets.append(sock)
        except OSError as error:
            # localhost names ::1 even where IPv6 is turned off.
            if error.errno not in (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL):
                raise
            missing = error
    if not sockets:
        raise missing
    return sockets


def _configure(sock: Socket) -> None:
    if sock.family == socket.AF_INET6:
        sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)  # so :: takes IPv4 too
    if sock.type == socket.SOCK_STREAM:
        # A restart need not wait for old connections. On Windows it would let two servers share.
        if sys.platform != "win32":
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER_BYTES)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _KERNEL_BUFFER_BYTES)


def _cause(error: OSError, address: Address, flag: str) -> str:
    if isinstance(error, socket.gaierror):
        return "the host name was not found. Try --host 127.0.0.1, or 0.0.0.0 for every address"
    if error.errno == errno.EADDRINUSE:
        return (
            f"the port is in use. Choose another with {flag}, or stop what holds it "
            f"(Jupyter also takes {DEFAULT_PORT})"
        )
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{address.host} is not an address of this machine. Try --host 0.0.0.0"
    if error.errno == errno.EACCES:
        return f"the port is reserved. Choose one above 1023 with {flag}"
    return error.strerror or str(error)


def is_loopback(sock: Socket) -> bool:
    return ipaddress.ip_address(sock.getsockname()[0]).is_loopback


async def accept_for_ever(
    listener: Socket,
    on_client: Callable[[Socket, Address], None],
    on_shortage: Callable[[OSError], None],
) -> None:
    """trio's own loop logs a traceback ten times a second once file descriptors run out."""
    while True:
        try:
            sock, peer = await listener.accept()
        except ConnectionError:
            continue  # it left before it was accepted
        except OSError as error:
            on_shortage(error)
            await trio.sleep(0.01)
        else:
            on_client(sock, Address(*peer[:2]))
