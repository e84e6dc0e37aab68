"""A test meets the same dice every time, though no route lets a client choose a seed.

Python runs this file in each process that a test starts: servers, and the computer players' processes under them. The
file that HEXSIDE_TEST_LUCK names says which test is running, as one server may serve many.
"""

import os
import secrets
from functools import lru_cache
from pathlib import Path
from random import Random

_stream = lru_cache(maxsize=1)(Random)


def randbits(bits):
    return _stream(Path(os.environ["HEXSIDE_TEST_LUCK"]).read_text(encoding="utf-8")).getrandbits(bits)


if __name__ == "sitecustomize":
    secrets.randbits = randbits
