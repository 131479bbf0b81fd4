"""A bounded pool of worker processes for trio.

Threads would not do: a busy Python thread holds up the event loop, and cannot be stopped.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple

import trio

from plysight.protocol import BusyError
from plysight.server._worker import LENGTH

_Result = TypeVar("_Result")
_Args = TypeVarTuple("_Args")

# -P keeps the current folder off the path, where a student's random.py would shadow Python's.
_COMMAND = [sys.executable, "-P", "-c", "from plysight.server._worker import main; main()"]
_FULL = "every search process is in use: try again soon"


class WorkerLostError(BusyError):
    """A worker was killed, or could not be started. The next job gets a new one."""


class Worker:
    """One process, started when it is first needed and again whenever it has gone."""

    def __init__(self) -> None:
        self._process: trio.Process | None = None

    async def run(self, function: Callable[[*_Args], _Result], *args: *_Args) -> _Result:
        """Call a module-level function in the process. Cancelling kills the process."""
        job = pickle.dumps((function, args))
        try:
            reply = await self._exchange(job)
        except BaseException as error:
            await self.aclose()
            if isinstance(error, OSError | EOFError | trio.BrokenResourceError):
                raise WorkerLostError("the search process was lost: try again") from error
            raise
        result: _Result
        result, raised = pickle.loads(reply)
        if raised:
            raise raised
        return result

    async def aclose(self) -> None:
        process, self._process = self._process, None
        if process and process.stdio:
            process.kill()
            with trio.CancelScope(shield=True):
                await process.stdio.aclose()
                await process.wait()

    async def _exchange(self, job: bytes) -> bytes:
        if self._process and self._process.poll() is not None:
            await self.aclose()
        self._process = self._process or await _start()
        pipes = self._process.stdio
        assert pipes
        await pipes.send_all(LENGTH.pack(len(job)) + job)
        reply = bytearray()
        while len(reply) < LENGTH.size or len(reply) < LENGTH.size + LENGTH.unpack_from(reply)[0]:
            if not (data := await pipes.receive_some()):
                raise EOFError
            reply += data
        return bytes(reply[LENGTH.size :])


class Pool:
    """At most `size` jobs run. Up to `max_waiting` more wait their turn for `max_wait` seconds."""

    def __init__(self, size: int, max_waiting: int, max_wait: float) -> None:
        self._workers = [Worker() for _ in range(size)]
        self._idle = list(self._workers)
        self._turns = trio.Semaphore(size)
        self._max_waiting = max_waiting
        self._max_wait = max_wait

    @property
    def running(self) -> int:
        return len(self._workers) - len(self._idle)

    async def run(self, function: Callable[[*_Args], _Result], *args: *_Args) -> _Result:
        """Call a module-level function in a worker. Raises BusyError where the pool is full."""
        async with self.worker() as worker:
            return await worker.run(function, *args)

    @asynccontextmanager
    async def worker(self) -> AsyncIterator[Worker]:
        if self._turns.value:
            self._turns.acquire_nowait()
        elif self._turns.statistics().tasks_waiting >= self._max_waiting:
            raise BusyError(_FULL)
        else:
            with trio.move_on_after(self._max_wait) as wait:
                await self._turns.acquire()
            if wait.cancelled_caught:
                raise BusyError(_FULL)
        # The one last used, so that no second process starts until two jobs overlap.
        worker = self._idle.pop()
        try:
            yield worker
        finally:
            self._idle.append(worker)
            self._turns.release()

    async def aclose(self) -> None:
        for worker in self._workers:
            await worker.aclose()


@asynccontextmanager
async def open_pool(
    size: int, *, max_waiting: int = 32, max_wait: float = 1.0
) -> AsyncIterator[Pool]:
    """A pool whose processes end with the block."""
    pool = Pool(size, max_waiting, max_wait)
    try:
        yield pool
    finally:
        await pool.aclose()


async def _start() -> trio.Process:
    # The solvers use no BLAS, whose threads would only spin. Ctrl-C is for the parent alone.
    env = {"OPENBLAS_NUM_THREADS": "1", **os.environ}
    pipe, null = subprocess.PIPE, subprocess.DEVNULL
    if sys.platform == "win32":
        group = subprocess.CREATE_NEW_PROCESS_GROUP
        return await trio.lowlevel.open_process(
            _COMMAND, stdin=pipe, stdout=pipe, stderr=null, env=env, creationflags=group
        )
    return await trio.lowlevel.open_process(
        _COMMAND, stdin=pipe, stdout=pipe, stderr=null, env=env, process_group=0
    )
