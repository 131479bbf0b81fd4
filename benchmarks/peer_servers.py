"""The servers that MAX is measured against: `python peer_servers.py NAME`."""

import ast
import asyncio
import socketserver
import sys

LOOPBACK = "127.0.0.1"


def announce(port: int) -> None:
    print(f"listening on {LOOPBACK}:{port}", file=sys.stderr, flush=True)


def trio_echo() -> None:
    import trio

    async def echo(stream: trio.SocketStream) -> None:
        async for data in stream:
            await stream.send_all(data)

    async def main() -> None:
        listeners = await trio.open_tcp_listeners(0, host=LOOPBACK)
        announce(listeners[0].socket.getsockname()[1])
        await trio.serve_listeners(echo, listeners)

    trio.run(main)


class Echo(asyncio.Protocol):
    def connection_made(self, transport) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        self.transport.write(data)


async def serve_echo() -> None:
    server = await asyncio.get_running_loop().create_server(Echo, LOOPBACK, 0)
    announce(server.sockets[0].getsockname()[1])
    await server.serve_forever()


def asyncio_echo() -> None:
    asyncio.run(serve_echo())


def uvloop_echo() -> None:
    import uvloop

    uvloop.run(serve_echo())


def alphabeta(piles: list[int], alpha: int, beta: int) -> tuple[int, list[int] | None]:
    """As a student writes it, in negamax form."""
    best, best_move = -1, None
    for pile in sorted(set(piles), reverse=True):
        for part in range(1, (pile + 1) // 2):
            move = [*piles, pile - part, part]
            move.remove(pile)
            value = -alphabeta(move, -beta, -alpha)[0]
            if best_move is None or value > best:
                best, best_move = value, move
            alpha = max(alpha, best)
            if alpha >= beta:
                return best, best_move
    return best, best_move


class HomeMadeMax(socketserver.StreamRequestHandler):
    def handle(self) -> None:
        for line in self.rfile:
            _, move = alphabeta(ast.literal_eval(line.decode()), -2, 2)
            self.wfile.write(f"{move and sorted(move, reverse=True)}\n".encode())


def home_made() -> None:
    socketserver.ThreadingTCPServer.request_queue_size = 128
    with socketserver.ThreadingTCPServer((LOOPBACK, 0), HomeMadeMax) as server:
        announce(server.server_address[1])
        server.serve_forever()


if __name__ == "__main__":
    {peer.__name__: peer for peer in (trio_echo, asyncio_echo, uvloop_echo, home_made)}[
        sys.argv[1]
    ]()
