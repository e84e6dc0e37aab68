"""Saying what to install when an optional library is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


class MissingExtra(ImportError):
    pass


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Wraps the imports of one of the extras of pyproject.toml."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f'{purpose} needs {error.name}. In a clone of Hexside, run: pip install ".[{extra}]". '
            f'Without one, give its git URL: pip install "hexside[{extra}] @ git+URL"'
        ) from error
