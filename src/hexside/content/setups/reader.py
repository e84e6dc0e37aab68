"""Reading a pasted set-up: its hexes, its headings and its arrivals.

Line breaks in pasted text mean little, so the text is cut wherever an entry begins: at a hex, a known heading, a date.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal

from msgspec import structs

from hexside.content.setups.items import ARTY, DATE, read_items
from hexside.content.setups.known import Known
from hexside.content.setups.model import Arrival, InPlay, Item, Note, Order, Placement, Problem, SetUp, Side
from hexside.content.setups.text import (
    LONGEST_ENTRY,
    NAMES_A_PIECE,
    NUMBERED_LABEL,
    Line,
    clean_lines,
    entries,
    is_footer,
)

MOST_SUGGESTIONS = 1_000
"""A file with more problems than this is no set-up, and searching for names would only be slow."""

SHEET_HEX = r"[A-Z]\d{1,3}\.\d\d"
_HEX = rf"(?:{SHEET_HEX}|\d{{1,3}}\.\d\d)"
_PLACE = r"(?:\s?\([^()\n]{1,30}\))?"
_SIDE = r"(?:Allied|Allies|American|Americans|US|German|Germans|Axis)"
_WHERE = (
    rf"(?:w/i|within)\s\d\s[^:]{{1,80}}|{_HEX}(?:,?\s(?:and/)?or\s{_HEX}){{1,9}}|Entry\sAreas?\s[^:]{{1,20}}"
    r"|Any\s(?:Legal\s)?hex[^:]{0,90}|(?:At\s[^:]{0,20}|\d+\s[IA]D\s)HQ[^:]{0,30}"
)
_STARTS = {
    "section": rf"^(?:{_SIDE}\s)?(?:Set[\s-]?Up|Reinforcements|Order\sof\sArrival)\s?(?::|$)",
    "side": rf"^{_SIDE}(?:\s(?:Units|Forces|Player))?\s?:?$",
    "greif": r"Greif\sTeams\sAvailable\s?:?",
    "in_play": r"Formation\sActivation\sMarkers\sin\sPlay\s?:?",
    "off_map": r"^Off[\s-]Map\s?(?::|$)",
    "left_out": r"^Do\snot\sset\s?up\s?:",
    "date": rf"^{DATE}:?$",
    "order": r"^(?:(?:Add|Remove|Does\snot\sarrive)\s?:|No\snew\sArty\sAsset\sPoints$)",
    "where": rf"^(?:{_WHERE}):",
    "hex": rf"(?:(?<![\w/.]){SHEET_HEX}|^(?:{_HEX}|\d{{4}}|[A-Z]{{1,2}}\d{{1,2}})){_PLACE}\s?:",
    "loose_hex": rf"^{SHEET_HEX}(?:[;,]| -| =)?(?= |$)",
}
_START = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _STARTS.items()), re.I | re.M)
_FOR_PEOPLE = re.compile(r"(?:Do not use|Use the)\b|None\.?$", re.I)
_PROSE_HEADING = re.compile(
    r"\d+\.\d+ [A-Z]|(?:Victory|Special Rules|Air Points|Replacement Steps|Trace Supply|Pre-Game Weather)", re.I
)
_HEADING = re.compile(r".*:|\d+|[A-Z][a-z]+(?: (?:[A-Z][a-z]*|&|of|the)){1,4}")
"""Or a page's number."""
_SETTING = re.compile(r"([A-Za-z][A-Za-z -]{2,40}(?: \d)?) ?: ?(.+)")
_FORMATION_LIST = re.compile(r"((?:[^(),]|\(-\)){1,30}?) ?\((all\b.*|.*\b(?:Bn|Co|TF|Tm|KG|Bde|HQ|Trains)\b.*)", re.I)


def read_setup(text: str, known: Known | None = None) -> SetUp:
    """Never raises: what cannot be read is in `problems`. `known` only settles doubts and suggests names."""
    reader = _Reader(known or Known())
    lines = clean_lines(text)
    for line in filter(is_footer, lines):
        reader.note(line, "heading")
    for kind, head, body in _cut([line for line in lines if not is_footer(line)]):
        reader.read(kind, head, body)
    reader.setup.notes.sort(key=lambda note: note.line)
    return reader.setup


def _cut(lines: Sequence[Line]) -> Iterator[tuple[str, Line, list[Line]]]:
    """Each entry's kind, its opening words, and all that follows until the next."""
    text = "\n".join(line.text for line in lines)
    offsets = [0, *accumulate(len(line.text) + 1 for line in lines)]

    def between(start: int, end: int) -> list[Line]:
        first = bisect_right(offsets, start) - 1
        parts = enumerate(text[start:end].split("\n"), start=first)
        return [lines[index]._replace(text=part.strip()) for index, part in parts if part.strip()]

    starts = list(_START.finditer(text))
    yield "", Line(0, ""), between(0, starts[0].start() if starts else len(text))
    for start, following in pairwise([*starts, None]):
        if start:
            head = Line(lines[bisect_right(offsets, start.start()) - 1].number, " ".join(start[0].split()))
            yield start.lastgroup or "", head, between(start.end(), following.start() if following else len(text))


class _Reader:
    def __init__(self, known: Known) -> None:
        self.known, self.setup = known, SetUp()
        self.side: Side | None = None
        self.date: str | None = None
        self.arriving = False
        self.in_prose = False
        """Under a heading such as Victory Conditions, sentences are expected."""

    def read(self, kind: str, head: Line, body: list[Line]) -> None:
        if kind == "loose_hex" and self.in_prose and not (body and NAMES_A_PIECE.search(body[0].text)):
            kind, body = "", [head, *body]
        if kind:
            self.in_prose = self.in_prose and kind in ("date", "side")
        match kind:
            case "section" | "side":
                self._heading(head, kind)
            case "date":
                self.date = head.text.rstrip(":")
                self.note(head, "heading")
            case "greif":
                body = self._greif(head, body)
            case "in_play":
                body = self._in_play(head, body)
            case "off_map" | "left_out":
                body = self._unplaced(head, body, self.setup.off_map if kind == "off_map" else self.setup.left_out)
            case "order":
                body = self._order(head, body)
            case "where" | "hex" | "loose_hex" if kind == "where" or self.arriving:
                body = self._arrivals(head, body)
            case "hex" | "loose_hex":
                body = self._hex(head, body)
        self._strays(body)

    def _heading(self, head: Line, kind: str) -> None:
        if side := re.match(rf"{_SIDE}\b", head.text, re.I):
            self.side = "german" if re.match("German|Axis", side[0], re.I) else "allied"
        if kind == "section":
            self.arriving, self.date = not re.search("set", head.text, re.I), None
        self.note(head, "heading")

    def _hex(self, head: Line, body: list[Line]) -> list[Line]:
        label = re.split(r"[ (:;,]", head.text)[0].upper()
        first, rest = self._first(head, body, "no counter follows the hex")
        if first:
            self.setup.placements += self._placed(first, label)
        return rest

    def _unplaced(self, head: Line, body: list[Line], into: list[Placement]) -> list[Line]:
        self.note(head, "heading")
        listed = list(entries(body))
        while listed and NAMES_A_PIECE.search(listed[0].text):
            into += self._placed(listed.pop(0), None)
        return listed

    def _placed(self, entry: Line, label: str | None) -> list[Placement]:
        return [
            Placement(**structs.asdict(item), hex=label, line=entry.number, side=self.side)
            for item in self._items(entry, lists=False)
        ]

    def _greif(self, head: Line, body: list[Line]) -> list[Line]:
        if not body or not re.fullmatch(r"[0-9]{1,2}\.?", body[0].text):
            self.problem(head, "the number of teams is missing")
            return body
        self.note(head._replace(text="Greif Teams Available"), "setting", body[0].text.rstrip("."))
        return body[1:]

    def _in_play(self, head: Line, body: list[Line]) -> list[Line]:
        taken = 1
        while taken < len(body) and not body[taken].heading and ":" not in body[taken].text:
            adjoins = body[taken].number == body[taken - 1].number + 1
            if not (body[taken - 1].text.endswith(",") or "," in body[taken].text or adjoins):
                break
            taken += 1
        text = " ".join(line.text for line in body[:taken]).replace("/ ", "/")
        names = [name for part in re.split("[,;]", text) if (name := part.strip(" ."))]
        for name in names:
            if len(name.split()) > 5:
                self.problem(head._replace(text=name), "this is not the name of a formation")
        formations = [name for name in names if len(name.split()) <= 5]
        self.setup.in_play.append(InPlay(line=head.number, formations=formations, side=self.side))
        return body[taken:]

    def _order(self, head: Line, body: list[Line]) -> list[Line]:
        order = Order(line=head.number, kind="no-arty", date=self.date, side=self.side)
        if head.text.lower().startswith("add"):
            for taken in range(1, 5):
                if points := re.fullmatch(rf"{ARTY}\.?", " ".join(line.text for line in body[:taken]), re.I):
                    self.setup.orders.append(structs.replace(order, kind="add-arty", points=int(points[1])))
                    return body[taken:]
            self.problem(head, "a number of Arty Asset Points should follow")
            return body
        if head.text.endswith(":"):
            first, body = self._first(head, body, "no formation follows")
            if not first:
                return body
            order.kind = "remove" if head.text.lower().startswith("remove") else "does-not-arrive"
            order.formation, members = _formation_and_members(first.text)
            if whole := re.match(r"all\b\)?[. ]*(.*)", members, re.I):
                self._strays([first._replace(text=whole[1])] if whole[1] else [], prose=True)
            else:
                order.pieces = self._items(first._replace(text=members), lists=True)
        self.setup.orders.append(order)
        return body

    def _arrivals(self, head: Line, body: list[Line]) -> list[Line]:
        """One place may serve several formations, each in an entry of its own."""
        entry, rest = self._first(head, body, "nothing arrives there")
        while entry:
            formation, members = _formation_and_members(entry.text)
            pieces = self._items(entry._replace(text=members), lists=True)
            where = head.text.rstrip(" :")
            self.setup.arrivals.append(
                Arrival(
                    line=entry.number, where=where, pieces=pieces, date=self.date, side=self.side, formation=formation
                )
            )
            if rest and (host := re.fullmatch(r"Assigned to (.+?)(?: HQ)?", rest[0].text, re.I)):
                del rest[0]
                for piece in pieces:
                    piece.assigned_to = host[1]
            entry = rest.pop(0) if rest and _formation_and_members(rest[0].text)[0] else None
        self._strays(rest, prose=True)
        return []

    def _first(self, head: Line, body: list[Line], otherwise: str) -> tuple[Line | None, list[Line]]:
        """The entry that belongs to the opening words, and the lines left over."""
        if body and (body[0].number == head.number or not body[0].text.endswith(":")):
            first, *rest = entries(body)
            return first._replace(number=head.number), rest
        self.problem(head, otherwise)
        return None, body

    def _items(self, entry: Line, *, lists: bool) -> list[Item]:
        if len(entry.text) > LONGEST_ENTRY:
            self.problem(entry, f"one entry may be at most {LONGEST_ENTRY:,} characters long")
            return []
        reading = read_items(entry.text, self.known, lists=lists)
        for fault in reading.faults:
            self.problem(entry._replace(text=fault.text), fault.cause)
        for guess in reading.guesses:
            self.note(entry._replace(text=guess), "guess")
        if not reading.items and not reading.faults:
            self.problem(entry, "this is not the name of a counter")
        return reading.items

    def _strays(self, lines: Sequence[Line], *, prose: bool = False) -> None:
        """Lines that belong to no entry. One that may have been meant as a placement is always a problem."""
        sentence = False
        for line in lines:
            setting = _SETTING.fullmatch(line.text)
            self.in_prose = self.in_prose or bool(_PROSE_HEADING.match(line.text))
            wordy = len(re.findall(r"\b(?:the|is|are|of|for|to|in|not|can)\b", line.text, re.I)) > 1
            if NUMBERED_LABEL.match(line.text):
                self.problem(line, _why_no_hex(line.text))
            elif _FOR_PEOPLE.match(line.text) or sentence or (wordy and (prose or self.in_prose)):
                sentence = line.text[-1] not in ".:!" and not NAMES_A_PIECE.search(line.text)
                self.note(line, "prose")
            elif NAMES_A_PIECE.search(line.text) and not (line.heading or self.in_prose or line.text.endswith(":")):
                self.problem(line, _why_no_hex(line.text))
            elif setting:
                self.note(line._replace(text=setting[1].strip()), "setting", setting[2])
            elif line.heading or _HEADING.fullmatch(line.text) or _PROSE_HEADING.match(line.text):
                self.note(line, "heading")
            elif self.in_prose:
                self.note(line, "prose")
            else:
                self.problem(line, _why_no_hex(line.text))

    def note(self, line: Line, kind: Literal["heading", "setting", "prose", "guess"], value: str | None = None) -> None:
        self.setup.notes.append(Note(line=line.number, kind=kind, text=line.text, value=value, side=self.side))

    def problem(self, line: Line, cause: str) -> None:
        name = re.split(r"[(\[]|, ", re.sub(r"^[^:(]{1,20}:", "", line.text[:200]))[0]
        text = line.text if len(line.text) <= 120 else f"{line.text[:117]}..."
        nearest = self.known.nearest_piece(name) if len(self.setup.problems) < MOST_SUGGESTIONS else None
        self.setup.problems.append(Problem(line=line.number, text=text, cause=cause, nearest=nearest))


def _why_no_hex(text: str) -> str:
    if label := re.match(r"([^:(]{1,20}):", text):
        return f"{label[1].strip()} is not a hex number such as C38.26"
    return "it does not start with a hex and a colon, as in C38.26:, and does not carry on the line before"


def _formation_and_members(text: str) -> tuple[str | None, str]:
    """`9 Inf Div (1/39, 2/39 Inf Bn)`, whose last bracket the printer may have lost."""
    found = _FORMATION_LIST.fullmatch(text[:LONGEST_ENTRY].rstrip(".")) if len(text) <= LONGEST_ENTRY else None
    if not found or re.search(r"\b(?:Bn|Co|TF|Tm|HQ|Trains)$|\]$", found[1], re.I):
        return None, text
    members = found[2]
    return found[1].strip(), members.removesuffix(")") if members.count(")") > members.count("(") else members
