"""Saves as bytes and as files."""

import json
import os
import secrets
from pathlib import Path

import msgspec
from msgspec import Struct

from hexside.engine.errors import BadFile
from hexside.engine.moment import Match
from hexside.engine.saves import FORMAT, KIND, Save, unpack
from hexside.engine.title import FindSetup

MOST_BYTES = 128 * 2**20
TOO_LARGE = f"it is too large: a save may hold {MOST_BYTES // 2**20} MiB at most"
_FOREIGN = "it is not a Hexside save"
_OPENING = f'{{"kind":"{KIND}"'

_unopened: dict[tuple[Path, int], str] = {}
"""Saves that are well formed and yet failed to load, by path and time of writing, with the cause."""


class _Stamp(Struct):
    kind: object = None
    format: object = None


def encode(save: Save) -> bytes:
    return msgspec.json.encode(save) + b"\n"


def decode(data: bytes) -> Save:
    if len(data) > MOST_BYTES:
        raise BadFile(TOO_LARGE)
    if not data.strip():
        raise BadFile("it is empty")
    text = ""
    try:
        # An editor may have added a byte-order mark, or saved it as UTF-16.
        text = data.decode(json.detect_encoding(data), errors="replace")
        _check_stamp(msgspec.json.decode(text, type=_Stamp))
        return msgspec.json.decode(text, type=Save)
    except (msgspec.DecodeError, RecursionError) as error:
        if KIND not in text[:200] and not _OPENING.startswith(text.strip()):
            raise BadFile(_FOREIGN) from error
        if "truncated" in str(error) or not text.rstrip().endswith("}"):
            raise BadFile(f"it is cut off: the save stops after {len(data):,} bytes, before its end") from error
        raise BadFile(f"it is damaged: {error}") from error


def _check_stamp(stamp: _Stamp) -> None:
    if stamp.kind != KIND:
        raise BadFile(_FOREIGN)
    if type(stamp.format) is not int or stamp.format < 1:
        raise BadFile(f"its format version is {stamp.format!r}, and this Hexside reads format {FORMAT}")
    if stamp.format > FORMAT:
        raise BadFile(
            f"it was saved by a newer Hexside, in format {stamp.format}, and this one reads up to format {FORMAT}. "
            "Upgrade Hexside to open it"
        )


def load(path: Path, find: FindSetup) -> Match:
    save = _read(path)
    try:
        return unpack(save, find)
    except BadFile as error:
        _unopened[_version(path)] = str(error)
        raise


def _version(path: Path) -> tuple[Path, int]:
    return path.resolve(), path.stat().st_mtime_ns


def _read(path: Path) -> Save:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise BadFile(TOO_LARGE)
        with path.open("rb") as file:
            return decode(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise BadFile((error.strerror or str(error)).lower()) from error


def write(path: Path, save: Save) -> None:
    """All or nothing, and never over a file that is not a readable save."""
    if path.is_file() and path.stat().st_size:
        try:
            _read(path)
            if cause := _unopened.get(_version(path)):
                raise BadFile(cause)
        except BadFile as error:
            raise BadFile(f"{path} was not overwritten: {error}") from error
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as file:
            file.write(encode(save))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
