"""Saves as bytes and as files."""

import gzip
import json
import os
import secrets
import shutil
import zlib
from io import BytesIO
from pathlib import Path

import msgspec
from msgspec import Struct

from hexside.engine.errors import BadFile
from hexside.engine.loading import unpack
from hexside.engine.saves import FORMAT, KIND, Save
from hexside.engine.title import Catalogue

MOST_BYTES = 128 * 2**20
TOO_LARGE = f"it is too large: a save may hold {MOST_BYTES // 2**20} MiB at most"
_GZIP = b"\x1f\x8b"
_FOREIGN = "it is not a Hexside save"
_OPENING = f'{{"kind":"{KIND}"'


class _Stamp(Struct):
    """What every format will have, and so can be read before the rest."""

    kind: object = None
    format: object = None
    scenario: object = None
    revision: object = None


def encode(save: Save, compressed: bool = False) -> bytes:
    data = msgspec.json.encode(save) + b"\n"
    return gzip.compress(data, compresslevel=6, mtime=0) if compressed else data


def _inflated(data: bytes) -> bytes:
    """No further than is needed to see that it is too large."""
    try:
        with gzip.open(BytesIO(data)) as file:
            return file.read(MOST_BYTES + 1)
    except EOFError as error:
        raise BadFile(f"it is cut off: the compressed save stops after {len(data):,} bytes, before its end") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BadFile(f"it is damaged: it cannot be decompressed ({error})") from error


def decode(data: bytes, catalogue: Catalogue) -> Save:
    if data.startswith(_GZIP):
        data = _inflated(data)
    if len(data) > MOST_BYTES:
        raise BadFile(TOO_LARGE)
    # An editor may have added a byte-order mark, or saved it as UTF-16.
    text = data.decode(json.detect_encoding(data), errors="replace").strip()
    if not text:
        raise BadFile("it is empty")
    try:
        check_versions(text, catalogue)
        return msgspec.json.decode(text, type=Save)
    except (msgspec.DecodeError, RecursionError) as error:
        if KIND not in text[:200] and not _OPENING.startswith(text):
            raise BadFile(_FOREIGN) from error
        if not text.startswith("{"):
            raise BadFile("it has other text before the save, which begins with {") from error
        if "truncated" in str(error) or ("trailing" not in str(error) and not text.endswith("}")):
            raise BadFile(f"it is cut off: the save stops after {len(data):,} bytes, before its end") from error
        raise BadFile(f"it is damaged: {error}") from error


def check_versions(header: str, catalogue: Catalogue) -> None:
    """First of all, since whatever else is new in a newer save would look like damage."""
    stamp = msgspec.json.decode(header, type=_Stamp)
    if stamp.kind != KIND:
        raise BadFile(_FOREIGN)
    if not isinstance(stamp.format, int | float) or stamp.format < 1:
        raise BadFile(f"its format version is {stamp.format!r}, and this Hexside reads format {FORMAT}")
    if stamp.format > FORMAT:
        raise BadFile(
            f"it was saved by a newer Hexside, in format {stamp.format}, and this one reads up to format {FORMAT}. "
            "Upgrade Hexside to open it"
        )
    try:
        title = catalogue.title(str(stamp.scenario).partition("/")[0])
    except ValueError as error:
        raise BadFile(f"it is of a game that is not installed: {str(error).rstrip('.')}") from error
    if isinstance(stamp.revision, int) and stamp.revision > title.revision:
        raise BadFile(
            f"it was saved by a newer Hexside, under revision {stamp.revision} of the rules of {title.heading.title}, "
            f"and this one has revision {title.revision}. Upgrade Hexside to open it"
        )


def read(path: Path, catalogue: Catalogue) -> Save:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise BadFile(TOO_LARGE)
        with path.open("rb") as file:
            return decode(file.read(MOST_BYTES + 1), catalogue)
    except OSError as error:
        raise BadFile((error.strerror or str(error)).lower()) from error


def write(path: Path, save: Save, catalogue: Catalogue) -> None:
    """All or nothing, and never over a file that does not open."""
    replacing = path.is_file()
    if replacing and path.stat().st_size:
        try:
            unpack(read(path, catalogue), catalogue)
        except BadFile as error:
            raise BadFile(f"{path} was not overwritten: {error}.") from error
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as file:
            if replacing:
                shutil.copymode(path, draft)
            file.write(encode(save, compressed=path.suffix == ".gz"))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
