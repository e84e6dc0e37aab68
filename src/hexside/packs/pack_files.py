"""A pack as a folder and as a zip."""

import os
import re
import secrets
import shutil
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from itertools import count
from pathlib import Path

from hexside.content import corrections
from hexside.content.encodings import decoded
from hexside.content.files import FORMAT, MOST_CHARACTERS, Flaw, blaming, written
from hexside.engine.errors import BadFile
from hexside.packs import pictures
from hexside.packs.archives import MIB, Archive, is_zip, read_bytes, too_large
from hexside.packs.pack import ABOUT, MOST_FILES, MOST_TEXT, PICTURE, TEXT, Pack, is_picture

MOST_ZIPPED = 128 * MIB
MOST_UNPACKED = 256 * MIB

_CLUTTER = re.compile(r"(?:^|/)(?:\.|__MACOSX/|(?i:thumbs\.db|desktop\.ini)$)|~$")
_ESCAPES = re.compile(r"^/|:|(?:^|/)\.\.(?:/|$)")
_LAYOUT = (
    "a game's folder holds tables.toml, scenarios/NAME.toml, maps/NAME.toml and pictures/NAME.png, .jpg, .gif or "
    ".webp. Names are of small letters, digits and hyphens"
)


def read_pack(path: Path) -> Pack:
    """A folder or a zip. Its files are only read, and not yet checked."""
    if not path.exists():
        raise BadFile(f"There is no folder or zip {path}. `hexside export pack` makes a zip of an installed pack.")
    with blaming(path):
        if not path.is_dir():
            return unzipped(read_bytes(path, MOST_ZIPPED, "a pack's zip"))
        if not (path / ABOUT).is_file():
            raise ValueError(f"this folder is not a pack: it has no {ABOUT}")
        return _gathered(dict(_sizes(path)), lambda name: (path / name).read_bytes())


def unzipped(data: bytes) -> Pack:
    if not is_zip(data):
        raise ValueError("this is not a pack, which is a zip or a folder")
    archive = Archive(data, 3 * MOST_FILES)
    return _gathered(archive.sizes, lambda name: archive.read(name, MOST_UNPACKED))


def assembled(files: Mapping[str, bytes]) -> Pack:
    return _gathered({name: len(data) for name, data in files.items()}, files.__getitem__)


def _sizes(folder: Path) -> Iterator[tuple[str, int]]:
    seen = 0
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        if (seen := seen + 1 + len(names)) > 3 * MOST_FILES:
            raise ValueError(f"a pack may hold {MOST_FILES:,} files at most")
        paths = [Path(root, name) for name in sorted(names) if not name.startswith(".")]
        for link in filter(Path.is_symlink, [*paths, *(Path(root, name) for name in folders)]):
            raise Flaw(link.relative_to(folder).as_posix(), None, "it is a link. Put what it leads to in its place")
        yield from ((path.relative_to(folder).as_posix(), path.stat().st_size) for path in paths if path.is_file())


def _gathered(sizes: Mapping[str, int], read: Callable[[str], bytes]) -> Pack:
    if escaping := next(filter(_ESCAPES.search, sizes), None):
        raise ValueError(f"{escaping[:100]} leads outside the pack")
    names = [name for name in sizes if not _CLUTTER.search(name.removeprefix("./"))]
    about = min((name for name in names if name.rpartition("/")[2] == ABOUT), key=len, default=None)
    if about is None:
        raise ValueError(f"this is not a pack: it has no {ABOUT}")
    # Zipping a folder puts that folder's name before every file.
    paths = {name.removeprefix(about.removesuffix(ABOUT)): name for name in names}
    paths = {path: name for path, name in paths.items() if "/" in path or re.fullmatch(TEXT, path)}
    _check_layout({ABOUT: sizes[about]})
    _check_format(read(about))
    _check_layout({path: sizes[name] for path, name in paths.items()})
    files, found = {}, {}
    for path in sorted(paths):
        try:
            data = read(paths[path])
            if is_picture(path):
                pictures.measured(data)
                files[path] = pictures.digest_of(data)
                found[files[path]] = data
            else:
                files[path] = re.sub(r"\r\n?", "\n", decoded(data))
        except ValueError as error:
            raise Flaw(path, None, str(error)) from error
    return Pack(files, found)


def _check_format(about: bytes) -> None:
    """First of all, since whatever else is new in a newer pack would look like a mistake."""
    with suppress(ValueError):  # It is reported with the other files.
        about = decoded(about).encode()
    format = re.search(rb"^[ \t]*format[ \t]*=[ \t]*([0-9]{1,9})\b", about, re.MULTILINE)
    if format and int(format[1]) > FORMAT:
        cause = f"the pack is in format {int(format[1])}, and this Hexside reads up to format {FORMAT}. Upgrade Hexside"
        raise Flaw(ABOUT, None, cause)


def _check_layout(sizes: Mapping[str, int]) -> None:
    for path, size in sizes.items():
        if not re.fullmatch(f"{TEXT}|{PICTURE}", path):
            raise Flaw(path[:200], None, _LAYOUT)
        if size > (most := pictures.MOST_BYTES if is_picture(path) else MOST_CHARACTERS):
            raise Flaw(path, None, f"such a file may be {most:,} bytes at most")
    if sum(sizes.values()) > MOST_UNPACKED:
        raise too_large("unpacked, a pack", MOST_UNPACKED)
    if len(sizes) > MOST_FILES or sum(size for path, size in sizes.items() if not is_picture(path)) > MOST_TEXT:
        raise ValueError(f"a pack may hold {MOST_FILES:,} files, and {MOST_TEXT:,} bytes of text, at most")


def _bytes_of(pack: Pack, path: str) -> bytes:
    return pack.pictures[pack.files[path]] if is_picture(path) else pack.files[path].encode()


def zipped(pack: Pack) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(pack.files):
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, _bytes_of(pack, path), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def folder_pack(folder: Path) -> Pack:
    """The pack in a folder that is to be written to. One that is missing, or has only loose files, starts anew."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. To change a zip, unpack it first")
    begun = folder.exists() and any(path.is_dir() or path.name == ABOUT for path in folder.glob("[!.]*"))
    return read_pack(folder) if begun else Pack.new(folder.resolve().name)


def write_folder(folder: Path, before: Pack, after: Pack) -> list[Path]:
    """Only what has changed. Every file is written out in full before any takes its place.

    Gives the copies that it has kept of files that a person wrote, whose comments and notes would otherwise be lost.
    """
    _check_layout({path: len(_bytes_of(after, path)) for path in after.files})
    changed = [
        path for path in after.files if after.files[path] != before.files.get(path) or not (folder / path).exists()
    ]
    drafts = {folder / path: (folder / path).with_name(f".{secrets.token_hex(8)}") for path in changed}
    try:
        for path, draft in zip(changed, drafts.values(), strict=True):
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_bytes_of(after, path))
        replaced = (path for path in before.files if after.files.get(path) != before.files[path])
        kept = [_set_aside(folder / path) for path in replaced if _by_hand(before, path)]
        for target, draft in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
    for path in before.files.keys() - after.files.keys():
        (folder / path).unlink(missing_ok=True)
    return kept


def _by_hand(pack: Pack, path: str) -> bool:
    if is_picture(path):
        return False
    document = pack.document(path)
    if path.endswith(f"/{corrections.FILE}"):
        return document.text != corrections.written_corrections(corrections.read_corrections(document))
    return document.text != written(document.table)


def _set_aside(path: Path) -> Path:
    """Under a name that is no part of a pack."""
    names = (path.with_name(f"{path.name}.{number}~") for number in count(1))
    return shutil.copyfile(path, next(name for name in names if not name.exists()))
