"""Printing a command's result, for a person or for a program."""

import sys
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import msgspec
import typer
from rich.console import Console

T = TypeVar("T")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def console(stderr: bool = False) -> Console:
    """Text is printed as it stands: brackets in a name are not markup."""
    return Console(markup=False, highlight=False, emoji=False, stderr=stderr)


def emit(data: T, as_json: bool, render: Callable[[T], Any]) -> None:
    """`render` gives text or anything that rich can print, or prints for itself and gives None."""
    if as_json:
        sys.stdout.flush()
        sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(data), indent=2) + b"\n")
        sys.stdout.buffer.flush()
    elif (rendered := render(data)) is not None:
        console().print(rendered, soft_wrap=isinstance(rendered, str))
