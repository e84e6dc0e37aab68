"""Reading a TOML file into typed data, with errors that name the file."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from hexside.engine.errors import BadFile

T = TypeVar("T")
FORMAT = 1


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Report whatever is wrong with the data as a fault of this file."""
    try:
        yield
    except BadFile:
        raise
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}") from error
    except (ValueError, msgspec.ValidationError) as error:
        raise BadFile(f"{path.name}: {error}") from error


def read_table(path: Path) -> dict[str, Any]:
    """The file's top-level table, without its `format` line."""
    with blaming(path):
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        found = table.pop("format", None)
        if found is None:
            raise ValueError(f"the line `format = {FORMAT}` is missing")
        if found != FORMAT:
            raise ValueError(f"it is in format {found!r}, and this Hexside reads format {FORMAT}")
        return table


def read(path: Path, kind: type[T]) -> T:
    with blaming(path):
        return msgspec.convert(read_table(path), kind)
