"""The gazetteer: every name that the source files may use, and the hex that it stands for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from hexside.board.board import Hexside
from hexside.board.grid import Label
from scripts.ardennes.open_data import Settlement
from scripts.ardennes.survey import BLANK

SOURCES = Path(__file__).parent / "sources"
VILLAGE = 1000
"""People. The game's historical notes draw the line between a village and a mere name here."""


@dataclass(frozen=True)
class Place:
    name: str
    kind: str
    hexes: tuple[Label, ...]


def sections(file: str) -> Iterator[tuple[str, str]]:
    """Each line of a text source, with the [heading] that it is under."""
    heading = ""
    for line in (SOURCES / file).read_text(encoding="utf-8").replace("\n  ", " ").splitlines():
        if line.startswith("["):
            heading = line.strip("[]")
        elif line and not line.startswith("#"):
            yield heading, line


def items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


class Gazetteer:
    def __init__(self, settlements: Iterable[Settlement]) -> None:
        self._known: dict[str, Place] = {}
        for found in settlements:
            kind = "village" if found.people >= VILLAGE else "hamlet"
            self._known.setdefault(found.name, Place(found.name, kind, (found.hex,)))
        self._used: dict[str, Place] = {}
        for kind, line in sections("places.txt"):
            words = line.split()
            key = " ".join(word for word in words if word not in BLANK)
            hexes = tuple(BLANK.hex(word).label for word in words if word in BLANK)
            self._used[key] = self._known[key] = Place(key.partition("/")[0], kind, hexes)

    def hex(self, name: str) -> Label:
        """A place's hex, or a hex's own label. Asking for a GeoNames place puts it on the map."""
        if name in BLANK:
            return BLANK.hex(name).label
        if name not in self._known:
            raise ValueError(f"{name!r} is not a hex, and is in neither places.txt nor GeoNames")
        return self._used.setdefault(name, self._known[name]).hexes[0]

    def hexes(self, names: str) -> list[Label]:
        return [self.hex(name) for name in items(names)]

    def hexside(self, text: str) -> Hexside:
        a, b = (self.hex(name.strip()) for name in text.split("|"))
        if BLANK.distance(a, b) != 1:
            raise ValueError(f"{text} is not a hexside: {a} and {b} are not neighbours")
        return a, b

    def on_map(self) -> dict[Label, Place]:
        """Where two share a hex, the one in places.txt wins, and then the first named."""
        places: dict[Label, Place] = {}
        for place in self._used.values():
            for label in place.hexes:
                places.setdefault(label, place)
        return places
