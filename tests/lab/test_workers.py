import os
import sys
import time

import psutil
import pytest

from hexside.lab import spread
from hexside.lab.workers import Lost, Worker
from tests.servers import PATIENCE_SECONDS, eventually, running


def test_a_worker_that_takes_too_long_or_fails_does_the_next_job():
    worker = Worker(time.sleep)
    with pytest.raises(Lost, match="still at work"):
        worker.ask(3600, seconds=0.01)
    with pytest.raises(ValueError, match="non-negative"):
        worker.ask(-1, seconds=PATIENCE_SECONDS)
    assert worker.ask(0, seconds=PATIENCE_SECONDS) is None
    worker.stop()


def test_a_process_that_dies_ends_the_run_with_its_cause():
    with pytest.raises(OSError, match="was stopped"):
        list(spread.on_cores(os._exit, [1, 2], 2))


def test_workers_do_not_outlive_a_master_that_is_killed():
    script = "import time; from hexside.lab.spread import on_cores; list(on_cores(time.sleep, [3600, 3600], 2))"
    with running([sys.executable, "-c", script]) as master:
        workers = eventually(lambda: len(found := psutil.Process(master.pid).children(recursive=True)) >= 2 and found)

    def gone(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert eventually(lambda: all(map(gone, workers)))
