"""Reading a VASSAL module's boards: their pictures, hex grids and numbering."""

import math
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException, sax
from msgspec import Struct, field

from hexside.content.encodings import decoded
from hexside.packs import pictures
from hexside.packs.archives import MIB, Archive, is_zip, read_bytes, too_large

MOST_BYTES = 256 * MIB
MOST_XML = 64 * MIB
MOST_FILES = 50_000
MOST_BOARDS = 1_000
DEEPEST = 64
NO_TERRAIN = "A VASSAL module holds no terrain and no rules: only pictures, and where the hexes lie on them."

_BUILD_FILES = ("buildFile.xml", "buildFile")
_ROOTS = ("GameModule", "BasicModule")
_NOT_A_MODULE = "this is not a VASSAL module or its buildFile"


class HexGrid(Struct, frozen=True):
    """As VASSAL has it: columns `dx` apart, hexes `dy` apart in each, the odd columns lower."""

    dx: float
    dy: float
    x0: float
    y0: float
    sideways: bool


class Numbering(Struct, frozen=True):
    """VASSAL's `h` goes with the column and its `v` with the row, even on a grid that is sideways."""

    column_first: bool
    separator: str
    stagger: bool
    oblique: bool
    letters: tuple[bool, bool]
    """Of the column, then the row. So too the next three."""
    leading: tuple[int, int]
    offsets: tuple[int, int]
    descending: tuple[bool, bool]
    format: str


class Zone(Struct):
    name: str
    path: list[tuple[float, float]]
    format: str
    parent_grid: bool
    grid: HexGrid | None = None
    numbering: Numbering | None = None


class ModuleBoard(Struct):
    name: str
    image: str | None
    size: tuple[int, int] | None
    """In pixels."""
    grid: HexGrid | None = None
    numbering: Numbering | None = None
    zones: list[Zone] = field(default_factory=list)
    stacks: list[tuple[float, float]] = field(default_factory=list)
    """Where its pieces start."""


class Module(Struct):
    name: str
    version: str
    boards: list[ModuleBoard]
    notes: list[str]
    picture: Callable[[ModuleBoard], bytes | None]
    """None where it is missing, or of no use."""


def read_module(path: Path) -> Module:
    """A bare buildFile finds its pictures in a folder `images` beside it, as in a module that has been unzipped."""

    def beside(name: str) -> bytes | None:
        image = path.parent / "images" / name
        usable = re.fullmatch(r"[^/\\:\0]{1,200}", name) and image.is_file() and not image.is_symlink()
        return read_bytes(image, pictures.MOST_BYTES, "a picture") if usable else None

    return module_in(read_bytes(path, MOST_BYTES, "a module"), beside)


def module_in(data: bytes, image: Callable[[str], bytes | None] = lambda name: None) -> Module:
    if is_zip(data):
        archive = Archive(data, MOST_FILES)
        sizes = archive.sizes
        build = min((name for name in sizes if name.rpartition("/")[2] in _BUILD_FILES), key=_depth, default=None)
        if build is None:
            raise ValueError(f"{_NOT_A_MODULE}: the zip has no buildFile.xml")
        folder = f"{build.removesuffix(build.rpartition('/')[2])}images/"
        data = archive.read(build, MOST_XML)

        def image(name: str) -> bytes | None:
            return archive.read(folder + name, pictures.MOST_BYTES) if folder + name in sizes else None

    reader, notes = _parsed(data), [NO_TERRAIN]
    measured = _measure({board.image for board in reader.boards if board.image}, image, notes)
    for board in reader.boards:
        board.size = measured.get(board.image or "", board.size)
    return Module(
        reader.name,
        reader.version,
        reader.boards,
        notes,
        lambda one: image(one.image) if one.image in measured else None,
    )


def _depth(name: str) -> tuple[int, bool]:
    return name.count("/"), not name.endswith(".xml")


def _measure(names: set[str], image: Callable[[str], bytes | None], notes: list[str]) -> dict[str, tuple[int, int]]:
    sizes, unpacked = {}, 0
    for name in sorted(names):
        try:
            if (data := image(name)) is None:
                raise ValueError("it is not with the file")
            unpacked += len(data)
            sizes[name] = pictures.measured(data)[:2]
        except ValueError as error:
            notes.append(f"The picture {name} cannot be used: {error}.")
        if unpacked > 2 * MOST_BYTES:
            raise too_large("unpacked, the pictures of a module's boards", 2 * MOST_BYTES)
    return sizes


def _parsed(data: bytes) -> "_Reader":
    if len(data) > MOST_XML:
        raise too_large("a buildFile", MOST_XML)
    # An editor may have changed the encoding, and left the declaration as it was.
    text, reader = re.sub(r"<\?xml\s[^>]{0,200}\?>", "", decoded(data), count=1), _Reader()
    if not text.lstrip().startswith("<"):
        raise ValueError(_NOT_A_MODULE)
    try:
        sax.parseString(text.encode(errors="replace"), reader, forbid_dtd=True)
    except SAXParseException as error:
        cause = "it is cut off" if error.getMessage() in ("no element found", "unclosed token") else error.getMessage()
        raise ValueError(f"line {error.getLineNumber()} of the buildFile is not well-formed XML: {cause}") from error
    except DefusedXmlException as error:
        raise ValueError("a buildFile may not have a DOCTYPE, or declare entities") from error
    return reader


class _Reader(ContentHandler):
    def __init__(self) -> None:
        super().__init__()
        self.name = self.version = ""
        self.boards: list[ModuleBoard] = []
        self._open: list[tuple[str, ModuleBoard | Zone | None]] = []
        """The elements that have not ended, each with the board or zone that what is inside it belongs to."""
        self._on_map: dict[str, ModuleBoard] = {}
        self._stacks: list[tuple[str, tuple[float, float]]] = []
        self._where: Locator | None = None

    def setDocumentLocator(self, locator: Locator) -> None:
        self._where = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        kind, values = name.rpartition(".")[2], {key: value.strip() for key, value in attrs.items()}
        if not self._open and kind not in _ROOTS:
            raise ValueError(f"{_NOT_A_MODULE}: it starts with <{name[:80]}>")
        try:
            if len(self._open) >= DEEPEST or len(self.boards) > MOST_BOARDS:
                raise ValueError(f"a module may be nested {DEEPEST} deep, and have {MOST_BOARDS:,} boards, at most")
            self._open.append((kind, self._read(kind, values)))
        except ValueError as error:
            raise ValueError(f"line {self._where and self._where.getLineNumber()} of the buildFile: {error}") from None

    def endElement(self, name: str) -> None:
        self._open.pop()
        if len(self._open) == 1:
            for board, pixel in self._stacks:
                if owner := self._on_map.get(board) or next(iter(self._on_map.values()), None):
                    owner.stacks.append(pixel)
            self._on_map, self._stacks = {}, []

    def _read(self, kind: str, values: Mapping[str, str]) -> ModuleBoard | Zone | None:
        parent, owner = self._open[-1] if self._open else ("", None)
        if not parent:
            self.name, self.version = values.get("name", ""), values.get("version", "")
        elif kind == "Board" and parent.endswith("BoardPicker"):
            size = int(_number(values, "width", 0)), int(_number(values, "height", 0))
            board = ModuleBoard(values.get("name", ""), values.get("image") or None, size if min(size) > 0 else None)
            self.boards.append(board)
            self._on_map.setdefault(board.name, board)
            return board
        elif kind == "ZonedGrid" and parent == "Board":
            return owner
        elif kind == "Zone" and isinstance(owner, ModuleBoard):
            owner.zones.append(zone := _zone(values))
            return zone
        elif kind == "HexGrid" and owner:
            owner.grid = _grid(values)
            return owner
        elif kind.endswith("HexGridNumbering") and parent == "HexGrid" and owner:
            owner.numbering = _numbering(values, oblique=kind.startswith("Oblique"))
        elif kind == "SetupStack" and not _flag(values, "useGridLocation", False):
            self._stacks.append((values.get("owningBoard", ""), (_number(values, "x", 0), _number(values, "y", 0))))
        return None


def _number(values: Mapping[str, str], key: str, usual: float) -> float:
    try:
        found = float(values[key].replace(",", ".")) if values.get(key) else usual
    except ValueError:
        found = math.nan
    if not abs(found) <= 1e6:
        raise ValueError(f"{key}={values[key][:40]!r} is not a number that it can have")
    return int(found) if float(found).is_integer() else found


def _flag(values: Mapping[str, str], key: str, usual: bool) -> bool:
    return values[key].lower() == "true" if values.get(key) else usual


def _grid(values: Mapping[str, str]) -> HexGrid:
    dy = _number(values, "dy", 64)
    dx = _number(values, "dx", dy * math.sqrt(3) / 2)
    if min(dx, dy) < 4:
        raise ValueError(f"a hex grid's dx and dy must be 4 pixels or more, not {dx:g} and {dy:g}")
    return HexGrid(dx, dy, _number(values, "x0", 0), _number(values, "y0", 32), _flag(values, "sideways", False))


def _numbering(values: Mapping[str, str], oblique: bool) -> Numbering:
    def whole(key: str) -> int:
        return int(_number(values, key, 1))

    return Numbering(
        column_first=values.get("first", "H").upper() != "V",
        separator=values.get("sep", "")[:10],
        stagger=_flag(values, "stagger", True),
        oblique=oblique,
        letters=(values.get("hType", "").upper() == "A", values.get("vType", "").upper() == "A"),
        leading=(min(whole("hLeading"), 9), min(whole("vLeading"), 9)),
        offsets=(whole("hOff"), whole("vOff")),
        descending=(_flag(values, "hDescend", False), _flag(values, "vDescend", False)),
        format=values.get("locationFormat", "")[:80] or "$gridLocation$",
    )


def _zone(values: Mapping[str, str]) -> Zone:
    corners = (
        dict(zip("xy", corner.split(","), strict=False)) for corner in values.get("path", "").split(";") if corner
    )
    path = [(_number(corner, "x", 0), _number(corner, "y", 0)) for corner in corners]
    format = values.get("locationFormat", "")[:80] or "$name$"
    return Zone(values.get("name", "")[:80], path, format, _flag(values, "useParentGrid", False))
