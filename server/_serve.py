"""MAX's life: bind, answer until told to stop, finish what is in hand."""

import socket
from contextlib import ExitStack
from functools import partial

import trio

from plysight.protocol._address import Address
from plysight.server._client_socket import ClientSocket
from plysight.server._connection import Connection
from plysight.server._listeners import Socket, accept_for_ever, bind, is_loopback
from plysight.server._log import EventLog
from plysight.server._responder import open_responder
from plysight.server._roster import Roster, Seat
from plysight.server._settings import Settings
from plysight.server._shared import Shared
from plysight.server._udp import answer_datagrams

# When stopping, how long a request that has begun to arrive may take.
_GRACE_SECONDS = 2.0


class Server:
    """A running MAX, as `await nursery.start(serve)` returns it."""

    def __init__(self, host: str, sockets: list[Socket], metrics: list[Socket]) -> None:
        self.host = host
        self.port: int = sockets[0].getsockname()[1]
        self.metrics_port: int | None = metrics[0].getsockname()[1] if metrics else None
        self.loopback_only = all(map(is_loopback, sockets))
        self._listening = trio.CancelScope()

    @property
    def address(self) -> str:
        """HOST:PORT, as a client takes it."""
        return str(Address(self.host, self.port))

    def stop(self) -> None:
        """Take no more requests. `serve` returns once those in hand are answered."""
        self._listening.cancel()


async def serve(
    settings: Settings | None = None,
    *,
    task_status: trio.TaskStatus[Server] = trio.TASK_STATUS_IGNORED,
) -> None:
    """Run MAX until it is cancelled or stopped. Raises ListenError where it cannot start.

    It logs to the `plysight.server` logger: problems as warnings, requests at the debug level.
    """
    settings = settings or Settings()
    with ExitStack() as stack:
        sockets = await bind(stack, Address(settings.host, settings.port), udp=settings.udp)
        metrics: list[Socket] = []
        if settings.metrics_port is not None:
            address = Address(settings.host, settings.metrics_port)
            metrics = await bind(stack, address, flag="--metrics-port")
        server = Server(settings.host, sockets, metrics)

        log = EventLog()
        async with open_responder(settings) as responder, trio.open_nursery() as chores:
            shared = Shared(settings, responder, Roster(settings, log), log)
            _start_chores(chores, shared, metrics)
            async with trio.open_nursery() as clients:
                with server._listening:
                    async with trio.open_nursery() as listeners:
                        for sock in sockets:
                            listeners.start_soon(_listen, sock, shared, clients)
                        task_status.started(server)
                log.notice("stopping", "finishing the requests in hand")
                clients.cancel_scope.relative_deadline = settings.budget.seconds + _GRACE_SECONDS
                await shared.roster.drain(_GRACE_SECONDS)
            chores.cancel_scope.cancel()


def _start_chores(chores: trio.Nursery, shared: Shared, metrics: list[Socket]) -> None:
    chores.start_soon(shared.roster.enforce_deadlines)
    chores.start_soon(shared.log.summarise_for_ever)
    if shared.settings.precompute:
        chores.start_soon(shared.responder.precompute)
    for sock in metrics:
        from plysight.server._metrics import serve_metrics

        chores.start_soon(serve_metrics, sock, shared)


async def _listen(sock: Socket, shared: Shared, clients: trio.Nursery) -> None:
    if sock.type == socket.SOCK_DGRAM:
        await answer_datagrams(sock, shared, clients)
    # Closed as soon as the server stops, so that a balancer turns to another replica.
    with sock:
        await accept_for_ever(sock, partial(_admit, shared, clients), partial(_free_a_file, shared))


def _admit(shared: Shared, clients: trio.Nursery, sock: Socket, peer: Address) -> None:
    seat = Seat(peer)
    shared.roster.admit(seat)
    clients.start_soon(Connection(ClientSocket(sock), seat, shared).run, name="client")


def _free_a_file(shared: Shared, error: OSError) -> None:
    shared.log.problem("accept-failed", None, str(error))
    shared.roster.make_room()
