"""A time limit on a game's code, which a stranger's numbers may keep busy for ever."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class TooSlow(ValueError):
    pass


@contextmanager
def within(seconds: float, cause: str) -> Iterator[None]:
    """Interrupts the block as Ctrl+C would, but in any thread.

    A process that could be killed would have to load the games again, and would import a library user's script anew.
    """

    class Expired(BaseException):
        """Of its own for each block, as they nest; and no Exception, which the checks catch."""

    thread, settled = ctypes.c_ulong(threading.get_ident()), threading.Lock()
    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc

    def expire() -> None:
        if settled.acquire(blocking=False):
            interrupt(thread, ctypes.py_object(Expired))

    timer = threading.Timer(seconds, expire)
    timer.daemon = True
    try:
        try:
            timer.start()
            yield
        finally:
            settled.acquire(blocking=False)
            timer.cancel()
            timer.join()  # So that the interruption cannot arrive after the block.
    except Expired:
        raise TooSlow(cause) from None
