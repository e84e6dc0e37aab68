"""From the bytes of a player's file to its text."""


def decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes  # Slow to load, and most programs read no player's file.

    # Any even number of bytes passes for UTF-16, but our kinds of text in it are sure to hold zeros.
    encodings = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"] if b"\0" in data else ["utf_8", "cp1252"]
    found = from_bytes(data, threshold=1, cp_isolation=encodings).best()
    if found is None or "\0" in (text := str(found)):
        raise ValueError("this is not text in UTF-8, UTF-16 or Windows-1252")
    return text
