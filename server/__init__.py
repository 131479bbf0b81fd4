"""MAX: a stateless server that answers any position with its move.

async with trio.open_nursery() as nursery:
    server = await nursery.start(serve, Settings(port=0))
    ...
    server.stop()
"""

from plysight.server._listeners import ListenError
from plysight.server._serve import Server, serve
from plysight.server._settings import Settings

__all__ = ["ListenError", "Server", "Settings", "serve"]
