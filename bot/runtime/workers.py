"""Worker processes, so that evaluation never runs on the event loop."""

import asyncio
import contextlib
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar, TypeVarTuple

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")
_TRIES = 3
_NICEST = 19
_STARTING_SECONDS = 120


class Pool:
    """Processes start when they are first needed. One that dies is replaced, and its job done again.

    So is one that takes more than `patience` seconds over a job, not counting its start.
    """

    def __init__(self, size: int, nice: int = 0, patience: float | None = None) -> None:
        self._size, self._nice, self._patience = size, nice, patience
        self._context = multiprocessing.get_context("spawn")
        # Workers watch this pipe, so they end with us even after a kill -9, and in the middle of a job.
        self._lifeline, self._held = self._context.Pipe(duplex=False)
        self._executor: ProcessPoolExecutor | None = None
        self._turns = asyncio.Semaphore(size)

    async def run(self, job: Callable[[*Args], T], *args: *Args) -> T:
        async with self._turns:
            for _ in range(_TRIES):
                is_new = self._executor is None
                executor = self._executor = self._executor or ProcessPoolExecutor(
                    self._size, self._context, _prepare, (self._lifeline,)
                )
                try:
                    if is_new:
                        await self._submit(executor, _STARTING_SECONDS, os.getpid)
                    return await self._submit(executor, self._patience, job, *args)
                except (BrokenProcessPool, TimeoutError):
                    log.warning("A worker died or hung. It is replaced, and its job is done again")
                    _kill(executor)
                    if self._executor is executor:
                        self._executor = None
        raise RuntimeError(f"A job killed {_TRIES} workers in a row")

    async def _submit(
        self, executor: ProcessPoolExecutor, patience: float | None, job: Callable[[*Args], T], *args: *Args
    ) -> T:
        result = executor.submit(job, *args)
        if self._nice:
            _lower(executor, self._nice)
        return await asyncio.wait_for(asyncio.wrap_future(result), patience)

    def close(self) -> None:
        """At once: a job that is under way is given up, even by a worker that is still starting."""
        self._held.close()
        if self._executor:
            _kill(self._executor)
            self._executor.shutdown(cancel_futures=True)
        self._lifeline.close()


class Workers:
    """Three pools, so that a live decision never waits for a study, nor a study for the measuring."""

    def __init__(self, live: int, measuring: int) -> None:
        self.live = Pool(live, patience=60)
        self.study = Pool(1, nice=10, patience=120)
        self.measuring = Pool(max(measuring, 1), nice=_NICEST)

    def close(self) -> None:
        for pool in (self.live, self.study, self.measuring):
            pool.close()


def _workers(executor: ProcessPoolExecutor) -> list[BaseProcess]:
    return list((executor._processes or {}).values())  # the executor has no public way to name them


def _kill(executor: ProcessPoolExecutor) -> None:
    for worker in _workers(executor):
        worker.kill()


def _lower(executor: ProcessPoolExecutor, nice: int) -> None:
    """From outside, so that it covers a worker's imports too. Not every system has these."""
    for worker in _workers(executor):
        with contextlib.suppress(AttributeError, OSError):
            assert worker.pid is not None
            os.setpriority(os.PRIO_PROCESS, worker.pid, nice)
            if nice == _NICEST:  # Linux then treats its core as free, and hands it over without delay
                os.sched_setscheduler(worker.pid, os.SCHED_IDLE, os.sched_param(0))


def _prepare(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
