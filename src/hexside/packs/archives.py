"""Reading a stranger's zip. Nothing is ever unpacked to disk, and nothing past a stated size."""

import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

MIB = 2**20


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_bytes(path: Path, most: int, what: str) -> bytes:
    if path.stat().st_size > most:
        raise too_large(what, most)
    with path.open("rb") as file:
        data = file.read(path.stat().st_size or most + 1)
    if len(data) > most:
        raise too_large(what, most)
    return data


def too_large(what: str, most: int) -> ValueError:
    return ValueError(f"{what} may be {most // MIB} MiB at most")


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, struct.error, EOFError, RuntimeError, OverflowError, ValueError) as error:
        raise ValueError("the zip is damaged or cut off") from error


class Archive:
    def __init__(self, data: bytes, most_files: int) -> None:
        # Counted in the bytes, since even listing millions of entries would take long.
        if data.count(b"PK\x01\x02") > most_files:
            raise ValueError(f"the zip may hold {most_files:,} files at most")
        with _opening():
            self._zip = zipfile.ZipFile(BytesIO(data))
        listed = ((entry.filename.replace("\\", "/"), entry) for entry in self._zip.infolist())
        self._entries = {name: entry for name, entry in listed if not name.endswith("/")}
        for name, entry in self._entries.items():
            # Python bounds each read of these two kinds only.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or entry.flag_bits & 1:
                raise ValueError(f"{name[:100]} is encrypted, or not compressed in the usual way (deflate)")

    @property
    def sizes(self) -> dict[str, int]:
        """Unpacked. A file that turns out to be longer than it says is damaged."""
        return {name: entry.file_size for name, entry in self._entries.items()}

    def read(self, name: str, most: int) -> bytes:
        if self._entries[name].file_size > most:
            raise too_large(f"unpacked, {name[:100]}", most)
        with _opening(), self._zip.open(self._entries[name]) as file:
            return file.read(self._entries[name].file_size + 1)
