"""TOML files as typed data, with errors that name the file and the line."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli_w

from hexside.content.outline import Keys, Place, outline
from hexside.engine.errors import BadFile, BadValue
from hexside.engine.misfits import plainly

T = TypeVar("T")
FORMAT = 1

MOST_CHARACTERS = 2_000_000
"""In a user's file. The Ardennes map has 140,000."""
DEEPEST = 16
LARGEST_NUMBER = 100_000

_LONGEST_NUMBER = 200
_TOO_LARGE = f"a number must lie between -{LARGEST_NUMBER:,} and {LARGEST_NUMBER:,}"
_STEP = re.compile(r"\.([^.\[]+)|\[(\d+)\]|\[\.\.\.\]")


class Flaw(BadFile):
    """What is wrong in a file, and where."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = file, line, cause

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.cause}"


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Report whatever is wrong with the data as a fault of this file."""
    try:
        yield
    except BadFile:
        raise
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}") from error
    except ValueError as error:
        raise BadFile(f"{path.name}: {error}") from error


class Document:
    """One TOML file. What it holds is shared, and never changed."""

    def __init__(self, name: str, text: str, *, trusted: bool = False) -> None:
        self.name, self.text, self._trusted = name, text, trusted

    @cached_property
    def table(self) -> dict[str, Any]:
        """Without its `format` line."""
        if not self._trusted:
            self._check_size()
        with self.blaming():
            table = tomllib.loads(self.text)
            found = table.pop("format", None)
            if found is None:
                raise Flaw(self.name, 1, f"the line `format = {FORMAT}` is missing")
            if found != FORMAT:
                raise BadValue(f"it is in format {found!r}, and this Hexside reads format {FORMAT}", "format")
            if not self._trusted:
                _check_numbers(table, ())
        return table

    def read(self, kind: type[T], table: Mapping[str, Any] | None = None) -> T:
        """All of it, or the top-level keys that are given."""
        with self.blaming():
            return converted(self.table if table is None else table, kind)

    @contextmanager
    def blaming(self) -> Iterator[None]:
        try:
            yield
        except BadFile:
            raise
        except tomllib.TOMLDecodeError as error:
            cause, _, where = str(error).rpartition(" (at ")
            line = int(found[1]) if (found := re.match(r"line (\d+)", where)) else self.text.rstrip().count("\n") + 1
            raise Flaw(self.name, line, f"this is not TOML: {cause[:1].lower()}{cause[1:200]}") from error
        except ValueError as error:
            raise self.flaw(str(error), error.keys if isinstance(error, BadValue) else ()) from error

    def flaw(self, cause: str, keys: Keys = ()) -> Flaw:
        """Its line is that of the keys, as far as the file has them, or of what the cause names under them."""
        places, cause = list(outline(self.text, DEEPEST)), cause[:400]
        while not (within := [place for place in places if place.keys[: len(keys)] == keys]) and keys:
            keys = keys[:-1]
        offset = _named(cause, within)
        if offset is None and keys:
            offset = within[0].offset
        return Flaw(self.name, None if offset is None else self._line(offset), cause)

    def _line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def _check_size(self) -> None:
        if len(self.text) > MOST_CHARACTERS:
            raise Flaw(self.name, None, f"a file may hold {MOST_CHARACTERS:,} characters at most")
        for place in outline(self.text, DEEPEST):
            if len(place.keys) > DEEPEST:
                raise Flaw(self.name, self._line(place.offset), f"a file may be nested {DEEPEST} deep at most")
            if len(place.text) > _LONGEST_NUMBER and place.text[0] in "+-0123456789":
                raise Flaw(self.name, self._line(place.offset), _TOO_LARGE)


def _named(cause: str, places: list[Place]) -> int | None:
    """Where the file has a quoted word of the cause; failing that, the longest of its values or keys that is there."""
    for word in re.findall(r"(?<!\w)['`]([^'`]+)['`]", cause):
        whole = re.compile(rf"(?<![\w.-]){re.escape(word)}(?![\w.-])")
        for place in places:
            if found := whole.search(place.text):
                return place.offset + found.start()
    spaced = f" {re.sub(r'[,:;]', ' ', cause)} "
    named = [place for place in places if len(text := place.text.strip("\"'")) > 1 and f" {text} " in spaced]
    return max(named, key=lambda place: len(place.text)).offset if named else None


def _check_numbers(value: object, keys: Keys) -> None:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check_numbers(inner, (*keys, key))
    elif isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
        raise BadValue(_TOO_LARGE, *keys)


def converted(table: Mapping[str, Any], kind: type[T]) -> T:
    """Raises BadValue, with the keys of what does not fit."""
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `")
        keys = _keys_of(str(error), path.rstrip("`").partition("$")[2], deepcopy(table), kind)
        name = next((f"{key}: " for key in reversed(keys) if isinstance(key, str)), "")
        raise BadValue(f"{name}{plainly(cause)}", *keys) from error


def _keys_of(message: str, path: str, table: Any, kind: type) -> Keys:
    """msgspec does not say which key of a dict it means. It is the first without which the message changes."""

    def fails_with(here: dict[str, Any], items: list[tuple[str, Any]]) -> bool:
        here.clear()
        here.update(items)
        try:
            msgspec.convert(table, kind)
        except msgspec.ValidationError as error:
            return str(error) == message
        return False

    keys: list[str | int] = []
    here = table
    for name, index in _STEP.findall(path):
        key = name or (int(index) if index else None)
        if key is None:
            items = list(here.items())
            last = bisect_left(range(len(items) - 1), True, key=lambda n: fails_with(here, items[: n + 1]))
            here.update(items)
            key = items[last][0]
        keys.append(key)
        here = here[key]
    return tuple(keys)


@lru_cache(256)
def given(name: str, text: str) -> Document:
    """A user's file."""
    return Document(name, text)


@cache
def shipped(path: Path) -> Document:
    """One of a game's own files."""
    return opened(path)


def opened(path: Path) -> Document:
    with blaming(path):
        return Document(path.name, path.read_text(encoding="utf-8-sig"), trusted=True)


def read(path: Path, kind: type[T]) -> T:
    return opened(path).read(kind)


def written(table: Mapping[str, Any]) -> str:
    return tomli_w.dumps({"format": FORMAT, **table}, multiline_strings=True, indent=2)
