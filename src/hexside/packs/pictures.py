"""Pictures of maps. Only their headers are read: the browser draws them."""

import warnings
from hashlib import sha256
from io import BytesIO
from typing import NamedTuple

from hexside.packs.archives import MIB, too_large

MOST_BYTES = 64 * MIB
LONGEST_SIDE = 16_384
MOST_PIXELS = 150_000_000

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")


class Measured(NamedTuple):
    width: int
    height: int
    format: str
    """As a media type and a file's ending have it."""


def measured(data: bytes) -> Measured:
    from PIL import Image  # Few commands need it.

    if len(data) > MOST_BYTES:
        raise too_large("a picture", MOST_BYTES)
    too_many = ValueError(f"a picture may be {LONGEST_SIDE:,} pixels a side, and {MOST_PIXELS:,} in all, at most")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=_FORMATS) as image:
            found = Measured(*image.size, (image.format or "").lower().replace("mpo", "jpeg"))
    except Image.DecompressionBombError:
        raise too_many from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise ValueError("this is not a picture in PNG, JPEG, GIF or WebP") from error
    if max(found.width, found.height) > LONGEST_SIDE or found.width * found.height > MOST_PIXELS:
        raise too_many
    return found


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()
