"""Sharing numbered jobs among this machine's cores, or the workers of a Dask cluster. Results come as they finish."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from itertools import islice
from typing import TypeVar

from hexside.lab.extras import needing
from hexside.lab.workers import Crew, Worker

T = TypeVar("T")

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
AHEAD = 1000
"""The jobs handed out at one time, which bounds the memory of a long run."""


def on_cores(job: Callable[[int], T], numbers: Sequence[int], cores: int) -> Iterator[T]:
    if min(cores, len(numbers)) <= 1:
        yield from map(job, numbers)
        return
    with closing(Crew((Worker(job, threaded=False) for _ in range(cores)), numbers)) as crew:
        while (finished := crew.finished()) is not None:
            yield from finished


def on_cluster(job: Callable[[int], T], numbers: Sequence[int], address: str) -> Iterator[T]:
    """If a worker is lost, Dask gives its jobs to another, or waits for one to join.

    The jobs are not marked as pure, so that no two runs share a key, and with it a result that a worker still holds.
    """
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
        except ModuleNotFoundError as error:
            raise OSError(f"A Dask worker lacks {error.name}. Install Hexside on every worker.") from error
        except Exception as error:
            # A client that has lost its scheduler raises errors of several kinds, which differ between releases.
            if isinstance(error, KilledWorker | CancelledError) or client.status != "running":
                raise OSError(f"The Dask cluster at {address} could not finish a game: {error}") from error
            raise
