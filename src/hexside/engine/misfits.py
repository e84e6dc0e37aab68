"""msgspec's account of a value that does not fit its type, in words for someone who writes no Python."""

import re

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "date": "a date",
    "null": "nothing",
}
_PHRASES = (
    (r"^Invalid enum value (.*)", r"\1 is not one of the values that it can have"),
    (r"^Object contains unknown field", "there is no key"),
    (r"^Object missing required field", "it lacks the key"),
    (r" of length >= 1$", " that is not empty"),
    (r"(?<!length) >= (\S+)$", r" of \1 or more"),
    (r"(?<!length) <= (\S+)$", r" of \1 or less"),
)


def plainly(cause: str) -> str:
    if cause.startswith("Expected "):
        cause = re.sub(
            r"`([\w |]+)`", lambda found: " or ".join(_KINDS.get(it, it) for it in found[1].split(" | ")), cause
        )
    for pattern, words in _PHRASES:
        cause = re.sub(pattern, words, cause)
    return cause[:1].lower() + cause[1:]
