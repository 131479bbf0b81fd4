"""Replies that would come out the same again, kept by the bytes of their request."""

from collections import OrderedDict

from plysight.protocol._encoding import Encoding

Key = tuple[Encoding, bytes]

# What Python spends on an entry besides its bytes: two bytes objects, a tuple and the dict's slots.
_ENTRY_OVERHEAD = 288


class ReplyCache:
    """Holds at most `max_bytes`, and forgets the least recently used first."""

    def __init__(self, max_bytes: int) -> None:
        self.bytes = 0
        self.hits = 0
        self._max_bytes = max_bytes
        self._replies: OrderedDict[Key, bytes] = OrderedDict()

    def get(self, key: Key) -> bytes | None:
        reply = self._replies.get(key)
        if reply is not None:
            self.hits += 1
            self._replies.move_to_end(key)
        return reply

    def put(self, key: Key, reply: bytes) -> None:
        if key in self._replies or _weight(key, reply) > self._max_bytes:
            return
        self._replies[key] = reply
        self.bytes += _weight(key, reply)
        while self.bytes > self._max_bytes:
            self.bytes -= _weight(*self._replies.popitem(last=False))


def _weight(key: Key, reply: bytes) -> int:
    return len(key[1]) + len(reply) + _ENTRY_OVERHEAD
