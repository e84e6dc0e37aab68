"""Sharing numbered jobs among this machine's cores, or the workers of a Dask cluster. Results come as they finish."""

import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, wait
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from itertools import islice
from multiprocessing import active_children
from typing import TypeVar

from hexside.lab.extras import needing

T = TypeVar("T")

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
AHEAD = 1000
"""The jobs handed out at one time, which bounds the memory of a long run."""


def on_cores(job: Callable[[int], T], numbers: Sequence[int], cores: int) -> Iterator[T]:
    if min(cores, len(numbers)) <= 1:
        yield from map(job, numbers)
        return
    others, waiting = set(active_children()), iter(numbers)
    # Ctrl+C reaches every process of the terminal, and is for this one to deal with.
    pool = ProcessPoolExecutor(min(cores, len(numbers)), None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        running = {pool.submit(job, number) for number in islice(waiting, 2 * cores)}
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            running |= {pool.submit(job, number) for number in islice(waiting, len(done))}
            yield from (future.result() for future in done)
    except BrokenProcessPool as error:
        raise OSError("A process that was playing games was stopped, perhaps for lack of memory.") from error
    finally:
        for worker in set(active_children()) - others:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def on_cluster(job: Callable[[int], T], numbers: Sequence[int], address: str) -> Iterator[T]:
    """If a worker is lost, Dask gives its jobs to another."""
    with needing("lab", "A Dask cluster"):
        from distributed import Client, KilledWorker, as_completed
    if not numbers:
        return
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OSError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError as error:
            raise OSError(f"The Dask scheduler at {address} has had no worker for {WORKER_SECONDS} s.") from error
        waiting = iter(numbers)
        running = as_completed(client.map(job, list(islice(waiting, AHEAD)), pure=False), loop=client.loop)
        try:
            for future in running:
                yield future.result()
                running.update([client.submit(job, number, pure=False) for number in islice(waiting, 1)])
        except (KilledWorker, CancelledError) as error:
            raise OSError(f"The Dask cluster at {address} could not finish a game: {error}") from error
        except ModuleNotFoundError as error:
            raise OSError(f"A Dask worker lacks {error.name}. Install Hexside on every worker.") from error
