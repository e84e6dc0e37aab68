"""From the bytes of a player's file to its text."""

import codecs
from contextlib import suppress


def decoded(data: bytes) -> str:
    # Any even number of bytes passes for UTF-16, but our kinds of text in it have a mark or many zeros.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or data.count(0) > len(data) / 10
    if not wide and 0 not in data:
        # A guesser, given a few symbols in good UTF-8, may prefer to read them as Windows-1252.
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes  # Slow to load, and seldom needed.

    encodings = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"] if wide else ["cp1252"]
    found = from_bytes(data, threshold=1, cp_isolation=encodings).best()
    if found is None or "\0" in (text := str(found)):
        raise ValueError("this is not text in UTF-8, UTF-16 or Windows-1252")
    return text
