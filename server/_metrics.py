"""Prometheus metrics. They are read off the server when scraped, so requests pay nothing."""

import re
from collections.abc import Iterator
from contextlib import suppress

import trio
from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from plysight.protocol._address import Address
from plysight.server._listeners import Socket, accept_for_ever
from plysight.server._shared import Shared

# The library's own HTTP server gives every connection a thread, with no limit and no timeout.
_MAX_SCRAPES = 8
_SCRAPE_SECONDS = 5.0
_MAX_HEAD_BYTES = 8192
_SCRAPE = re.compile(rb"GET /(?:metrics)?[ ?]")


class _ServerCollector(Collector):
    def __init__(self, shared: Shared) -> None:
        self._shared = shared

    def collect(self) -> Iterator[Metric]:
        log, roster, responder = self._shared.log, self._shared.roster, self._shared.responder
        for name, meaning, value in (
            ("answers", "Requests answered with a move or None.", log.answered),
            ("cache_hits", "Answers that came from the cache.", responder.cache.hits),
            ("connections_accepted", "TCP connections accepted.", roster.accepted),
        ):
            yield CounterMetricFamily(f"plysight_{name}", meaning, value)
        for name, meaning, value in (
            ("connections", "TCP connections open.", len(roster)),
            ("max_connections", "The most that may be open.", roster.capacity),
            ("buffered_bytes", "Requests and replies held for connections.", roster.held),
            ("cache_bytes", "The size of the cache.", responder.cache.size),
        ):
            yield GaugeMetricFamily(f"plysight_{name}", meaning, value)
        problems = CounterMetricFamily("plysight_problems", "Problems by kind.", labels=["event"])
        for event, count in sorted(log.problems.items()):
            problems.add_metric([event], count)
        yield problems
        searches = GaugeMetricFamily("plysight_searches", "Workers in use.", labels=["lane"])
        for lane, pool in responder.lanes.items():
            searches.add_metric([lane], pool.running)
        yield searches


async def serve_metrics(listener: Socket, shared: Shared) -> None:
    registry = CollectorRegistry()
    registry.register(_ServerCollector(shared))
    ProcessCollector(registry=registry)
    async with trio.open_nursery() as scrapes:

        def on_client(sock: Socket, _peer: Address) -> None:
            if len(scrapes.child_tasks) < _MAX_SCRAPES:
                scrapes.start_soon(_answer_scrape, sock, registry)
            else:
                sock.close()

        await accept_for_ever(listener, on_client, lambda _error: None)


async def _answer_scrape(sock: Socket, registry: CollectorRegistry) -> None:
    with sock, suppress(OSError, trio.BrokenResourceError), trio.move_on_after(_SCRAPE_SECONDS):
        stream = trio.SocketStream(sock)
        head = b""
        while b"\r\n\r\n" not in head:
            data = await stream.receive_some(_MAX_HEAD_BYTES)
            if not data or len(head := head + data) > _MAX_HEAD_BYTES:
                return
        if _SCRAPE.match(head):
            status, body = "200 OK", generate_latest(registry)
        else:
            status, body = "404 Not Found", b"the metrics are at /metrics\n"
        await stream.send_all(
            f"HTTP/1.1 {status}\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n".encode()
            + body
        )
