"""Finding a game's own name for what a player typed, or the nearest to it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from hexside.engine.names import PieceName


def folded(name: str) -> str:
    """Letter case, accents, spaces and punctuation make no difference, except the slash and the comma."""
    return re.sub(r"[^\w/,]", "", unicodedata.normalize("NFKD", name[:100].casefold()))


class Known:
    def __init__(self, names: Iterable[PieceName] = ()) -> None:
        self._pieces: dict[str, list[PieceName]] = defaultdict(list)
        self._formations: dict[str, str] = {}
        for piece in names:
            for key in dict.fromkeys(map(folded, (piece.name, *piece.spellings))):
                self._pieces[key].append(piece)
            self._formations |= {folded(spelling): piece.formations[0] for spelling in piece.formations}
        self._spellings = list(self._pieces)

    def __bool__(self) -> bool:
        return bool(self._spellings)

    def pieces(self, name: str) -> list[PieceName]:
        return self._pieces.get(folded(name), [])

    def formation(self, name: str) -> str | None:
        return self._formations.get(folded(name))

    def nearest_piece(self, name: str) -> str | None:
        found = _nearest(name, self._spellings, least=1)
        return None if found is None else self._pieces[found][0].name

    def nearest_formation(self, name: str) -> str | None:
        found = _nearest(name, list(self._formations), least=0)
        return None if found is None else self._formations[found]


def _nearest(name: str, spellings: list[str], least: int) -> str | None:
    from rapidfuzz import fuzz, process  # Slow to load, and wanted only for a mistake.

    found = process.extractOne(folded(name), spellings, scorer=fuzz.ratio, score_cutoff=least)
    return found[0] if found else None
