"""Where each key and value of a TOML text stands, so that a mistake can be given its line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Keys = tuple[str | int, ...]
"""The way to a value, from the top of its file."""

_TOKEN = re.compile(
    r'#[^\n]*|"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|'
    r"'''(?:[^']|'(?!''))*+'{0,5}|"
    r'"(?:[^"\\\n]|\\.)*+"?|'
    r"'[^'\n]*+'?|[][{}=,\n]|[^][{}=,\s#'\"]+",
    re.DOTALL,
)


class Place(NamedTuple):
    keys: Keys
    offset: int
    text: str
    """The key, or the value as it is written."""


def outline(text: str, deepest: int) -> Iterator[Place]:
    """It takes any text, and is right about TOML. It stops at the first place that is too deep."""
    table: Keys = ()
    here: Keys = ()
    key: list[str] = []
    opened: list[tuple[str, Keys]] = []
    arrays: dict[Keys, int] = {}
    in_key, header = True, 0
    for found in _TOKEN.finditer(text):
        token, offset = found[0], found.start()
        if token[0] == "#":
            continue
        if token == "\n":
            if not opened:
                in_key, key, header = True, [], 0
        elif token == "[" and in_key and not opened:
            header += 1
        elif token == "]" and header:
            table = here = _table(key, header > 1, arrays)
            yield Place(table, offset, "".join(key[-1:]))
            in_key, key, header = False, [], 0
        elif token == "=":
            here = (*(opened[-1][1] if opened else table), *key)
            yield Place(here, offset, "".join(key[-1:]))
            in_key, key = False, []
        elif token in "[{":
            yield Place(here, offset, "")
            here, in_key = (*here, 0) if token == "[" else here, token == "{"
            opened.append((token, here))
        elif token in "]}":
            del opened[-1:]
            in_key = False
        elif token == ",":
            if opened and opened[-1][0] == "[":
                *outer, index = opened[-1][1]
                here = (*outer, int(index) + 1)
                opened[-1] = "[", here
            else:
                in_key, key = True, []
        elif in_key:
            key += [token.strip(token[0])] if token[0] in "\"'" else filter(None, token.split("."))
        else:
            yield Place(here, offset, token)
        if max(len(here), len(key), len(opened)) > deepest:
            yield Place((0,) * (deepest + 1), offset, "")
            return


def _table(parts: Sequence[str], adds: bool, arrays: dict[Keys, int]) -> Keys:
    keys: Keys = ()
    for number, part in enumerate(parts, 1):
        keys = (*keys, part)
        if adds and number == len(parts):
            arrays[keys] = arrays.get(keys, -1) + 1
        if keys in arrays:
            keys = (*keys, arrays[keys])
    return keys
