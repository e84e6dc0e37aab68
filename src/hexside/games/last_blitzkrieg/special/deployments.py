"""The Salt and Pepper options that change the set-up of 16 December (1.11a, 1.11b, 1.11e)."""

from collections.abc import Container

from msgspec import structs

from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.counters import armies
from hexside.games.last_blitzkrieg.geography import ardennes
from hexside.games.last_blitzkrieg.schedule import Arrival, Listed
from hexside.kit import Label

ECHELONS = ("KG Peiper", "1 SS Pz Div", "12 SS Pz Div", "116 Pz Div")
_SPEARHEAD = ("KG Peiper", "1 SS Pz Div")
_BEHIND_THE_SPEARHEAD, _ITS_TRAINS = "C56.17", "C62.17"
"""Where 277 VG has its HQ and its trains."""


def unused(pieces: tuple[Listed, ...], formations: Container[str] | None) -> tuple[Listed, ...]:
    """With the HQs of these formations, or of all, on their Unused sides."""
    return tuple(
        structs.replace(one, activation="unused") if formations is None or _parent(one) in formations else one
        for one in pieces
    )


def deployed_forward(
    pieces: tuple[Listed, ...], arrivals: tuple[Arrival, ...]
) -> tuple[tuple[Listed, ...], tuple[Arrival, ...]]:
    """Peiper and 1 SS take the hexes of 12 VG, which takes those of 277 VG, which goes to the rear."""
    if not any(_parent(one) == "277 VG Div" for one in pieces):
        return pieces, arrivals
    early = [one for one in arrivals if one.date == december(16) and _parent(one.pieces[0]) in _SPEARHEAD]
    everyone = (*pieces, *(listed for arrival in early for listed in arrival.pieces))
    spearhead, twelfth, reserve = (
        [one for one in everyone if _parent(one) in names] for names in (_SPEARHEAD, ("12 VG Div",), ("277 VG Div",))
    )
    board = ardennes()
    rear = [hex for hex in board.within(_BEHIND_THE_SPEARHEAD, 1) if board.hex(hex).terrain != "marsh"]
    moved = [
        *_into(spearhead, *_ground_of(twelfth)),
        *_into(twelfth, *_ground_of(reserve)),
        *_into(reserve, _BEHIND_THE_SPEARHEAD, _ITS_TRAINS, rear),
    ]
    names = {one.piece for one in moved}
    return (*(one for one in pieces if one.piece not in names), *moved), tuple(a for a in arrivals if a not in early)


def _parent(listed: Listed) -> str | None:
    ours = armies()
    added = not any(listed.piece in kind for kind in (ours.counters, ours.hqs, ours.trains))
    parent = None if added else ours.parent(listed.piece)
    return parent.name if parent else None


def _ground_of(pieces: list[Listed]) -> tuple[Label, Label, list[Label]]:
    """The hexes of a formation's HQ, its trains and its units."""
    at = {one.piece: one.hex for one in pieces if one.hex}
    hq, trains = (next(hex for piece, hex in at.items() if piece in kind) for kind in (armies().hqs, armies().trains))
    return hq, trains, list(dict.fromkeys(hex for piece, hex in at.items() if piece in armies().counters))


def _into(pieces: list[Listed], hq: Label, trains: Label, hexes: list[Label]) -> list[Listed]:
    places = iter(hexes * 2)
    return [
        structs.replace(
            one,
            hex=trains
            if one.piece in armies().trains
            else hq
            if one.piece in armies().hqs or one.support
            else next(places),
        )
        for one in pieces
    ]
