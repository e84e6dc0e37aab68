"""Processes that work for this one. Each may be stopped in mid-job, and none outlives its master."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Lost(OSError):
    """A worker's process ended, or was stopped for taking too long."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Worker(Generic[T]):
    """Runs `job` for one caller at a time. The process starts when it is first wanted, and again if it dies."""

    def __init__(self, job: Callable[..., T], niceness: int = 0, *, threaded: bool = True) -> None:
        """A master that has threads must not fork, as a lock that one of them holds would stay locked in the copy."""
        self._job, self._niceness = job, niceness
        self._context: Any = multiprocessing.get_context("spawn" if threaded else None)
        self._running: tuple[BaseProcess, Connection] | None = None

    def ask(self, *arguments: object, seconds: float) -> T:
        pipe = self.send(*arguments)
        if not wait([pipe], seconds):
            self.stop()
            raise Lost(f"It was still at work after {seconds} seconds.")
        return self.receive(pipe)

    def send(self, *arguments: object) -> Connection:
        """Gives the pipe on which the answer will come."""
        running = self._running
        if running is None or not running[0].is_alive():
            ours, theirs = self._context.Pipe()
            process = self._context.Process(target=_serve, args=(theirs, self._job, self._niceness), daemon=True)
            with theirs:
                process.start()
            running = self._running = process, ours
        with suppress(ConnectionError):  # It has just died, and `receive` will say so.
            running[1].send(arguments)
        return running[1]

    def receive(self, pipe: Connection) -> T:
        """What the job returned, or else raised."""
        try:
            answer: T | Exception = pipe.recv()
        except (EOFError, OSError) as error:
            self.stop()
            raise Lost(
                "A process that was playing was stopped: perhaps memory ran out, or an agent ended it."
            ) from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        """From any thread."""
        running, self._running = self._running, None
        if running:
            running[0].kill()
            running[0].join()


class Crew(Generic[T]):
    """Workers that share some numbered jobs."""

    def __init__(self, workers: Iterable[Worker[T]], numbers: Iterable[int]) -> None:
        self._workers, self._numbers = list(workers), iter(numbers)
        self._idle = list(self._workers)
        self._busy: dict[Any, Worker[T]] = {}
        """By pipe."""

    def finished(self, seconds: float | None = None) -> list[T] | None:
        """The next result, or none if the seconds pass first. None once all the jobs are done."""
        while self._idle and (number := next(self._numbers, None)) is not None:
            worker = self._idle.pop()
            self._busy[worker.send(number)] = worker
        if not self._busy:
            return None
        for pipe in self._busy.keys() & wait(list(self._busy), seconds):
            self._idle.append(worker := self._busy.pop(pipe))
            return [worker.receive(pipe)]
        return []

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()


def _serve(pipe: Connection, job: Callable[..., object], niceness: int) -> None:
    # Ctrl+C reaches every process of the terminal, and is for the master to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    multiprocessing.current_process().daemon = False  # Or a user's agent could start no processes of its own.
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_the_master, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            arguments = pipe.recv()
            try:
                answer = job(*arguments)
            except Exception as error:
                answer = error
            pipe.send(answer)


def _die_with_the_master() -> None:
    if master := multiprocessing.parent_process():
        master.join()
        os._exit(0)
