"""A pack: scenarios, maps, corrections and pictures, for any of the games. See docs/packs.md."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct, field

from hexside.content import catalogue, corrections
from hexside.content.file_title import scenario_path
from hexside.content.files import Document, given, written
from hexside.content.maps import picture_of
from hexside.engine.title import Content, Setup

ABOUT = "pack.toml"
NAME = r"[a-z0-9][a-z0-9_-]{0,59}"
PICTURE = rf"{NAME}/pictures/[A-Za-z0-9][A-Za-z0-9_.-]{{0,79}}\.(?i:png|jpe?g|gif|webp)"
TEXT = rf"{ABOUT}|(?i:(?:README|LICEN[CS]E)(?:\.md|\.txt)?)|{NAME}/(?:tables|(?:scenarios|maps)/{NAME})\.toml"

MOST_FILES = 1_000
MOST_TEXT = 16_000_000
"""The characters in all its files together."""


class About(Struct, frozen=True, forbid_unknown_fields=True):
    title: Annotated[str, Meta(min_length=1, max_length=255)]
    author: str = ""
    version: str = ""
    licence: str = ""
    summary: str = ""


class Pack(Struct, frozen=True):
    files: Mapping[str, str]
    """By path: a file's text, or a picture's digest."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """By digest, those that are at hand. A server leaves its own in the database."""

    def __post_init__(self) -> None:
        if len(self.files) > MOST_FILES or sum(map(len, self.files.values())) > MOST_TEXT:
            raise ValueError(f"a pack may hold {MOST_FILES:,} files, and {MOST_TEXT:,} characters of text, at most")

    @classmethod
    def new(cls, title: str) -> "Pack":
        return cls({ABOUT: written({"title": title})})

    @property
    def about(self) -> About:
        return self.document(ABOUT).read(About)

    @property
    def games(self) -> list[str]:
        return sorted({path.partition("/")[0] for path in self.files if "/" in path})

    def document(self, path: str) -> Document:
        return given(path, self.files[path])

    def whole(self, game: str) -> dict[str, str]:
        """All that it has for a game, by path within that game's folder."""
        return {path.partition("/")[2]: text for path, text in self.files.items() if path.startswith(f"{game}/")}

    def is_draft(self, path: str) -> bool:
        return "/scenarios/" in path and self.document(path).table.get("draft") is True

    def changed(self, files: Mapping[str, str | None], pictures: Mapping[str, bytes] | None = None) -> "Pack":
        """None removes a file."""
        kept = {path: text for path, text in {**self.files, **files}.items() if text is not None}
        return Pack(kept, {**self.pictures, **(pictures or {})})

    def retitled(self, title: str) -> "Pack":
        return self.changed({ABOUT: written(self.document(ABOUT).table | {"title": title})})

    def tidied(self) -> "Pack":
        """Without the pictures that no map names."""
        maps = (path for path in self.files if "/maps/" in path)
        named = {f"{path.partition('/')[0]}/{picture_of(self.document(path))}" for path in maps}
        return self.changed(dict.fromkeys(path for path in self.files if is_picture(path) and path not in named))


def is_picture(path: str) -> bool:
    return "/pictures/" in path


def content_of(packs: Iterable[Pack], game: str) -> Content:
    """What packs bring to a game, but for their drafts. A later one's file, or cell of a table, replaces an earlier."""
    content, layers = dict[str, str](), list[Document]()
    for pack in packs:
        content |= {path: text for path, text in pack.whole(game).items() if not pack.is_draft(f"{game}/{path}")}
        layers += [pack.document(path)] if (path := f"{game}/{corrections.FILE}") in pack.files else []
    if len(layers) > 1:
        whole = corrections.merged(map(corrections.read_corrections, layers))
        content[corrections.FILE] = corrections.written_corrections(whole)
    return content


def setup_with(packs: Sequence[Pack], scenario: str, options: Mapping[str, object] | None = None) -> Setup:
    game, _, name = scenario.partition("/")
    content, path = content_of(packs, game), scenario_path(name)
    if any(f"{game}/{path}" in pack.files for pack in packs) and not catalogue.file_title(game, content).has(path):
        raise ValueError(f"{scenario} is a draft: finish it in the editor, or remove `draft = true` from its file")
    return catalogue.setup(scenario, options, content)


def slug(title: str, taken: Container[str] = ()) -> str:
    """A name for a file or an address."""
    plain = unicodedata.normalize("NFKD", title[:200].casefold()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain.replace("'", "")))[:50].strip("-") or "untitled"
    return next(name for number in count(1) if (name := stem if number == 1 else f"{stem}-{number}") not in taken)
