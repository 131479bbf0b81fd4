"""A worker process: it calls the functions that its parent sends, one at a time.

The pickles here pass only between a pool and its own child. Nothing a client sends is unpickled.
"""

import os
import pickle
import queue
import signal
import struct
import sys
import threading
from typing import BinaryIO

LENGTH = struct.Struct("!Q")


def _read_jobs(source: BinaryIO, jobs: "queue.SimpleQueue[bytes]") -> None:
    while header := source.read(LENGTH.size):
        jobs.put(source.read(*LENGTH.unpack(header)))
    # The parent has gone, perhaps killed. Reading in a thread notices that even in mid-search.
    os._exit(0)


def _call(job: bytes) -> bytes:
    try:
        function, args = pickle.loads(job)
        return pickle.dumps((function(*args), None))
    except Exception as error:
        return pickle.dumps((None, error))


def main() -> None:
    # A service manager signals every process, and the parent may want this search finished.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)  # where cores are short, the event loop goes first
    # Private copies: a stray print cannot corrupt them, and on Windows a pending read of standard
    # input would stall the loading of numpy.
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_jobs, args=(source, jobs), daemon=True).start()
    while True:
        result = _call(jobs.get())
        sink.write(LENGTH.pack(len(result)) + result)
        sink.flush()
