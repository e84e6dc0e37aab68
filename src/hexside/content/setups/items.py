"""The list of counters after a hex or an entry area, with the statuses in their brackets."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from hexside.content.setups.known import Known
from hexside.content.setups.model import Item, Kind
from hexside.content.setups.text import ENDINGS, SIZES

DATE = r"\d{1,2}(?:st|nd|rd|th)?[ -](?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?(?:[ -]'?\d{2,4})?"
ARTY = r"(\d{1,3}) ?Art(?:y|illery)? (?:Asset )?Points?"
MOST_MARKERS = 6
"""In one hex: one for each hexside."""


class _Status(NamedTuple):
    example: str
    pattern: str
    kind: Kind
    field: str
    value: Callable[[str], Any] = bool


_STATUSES = (
    _Status("HQ is Used", r"(?:HQ is )?(Used|Done)", "hq", "activation", str.lower),
    _Status("Fat-1 marker", r"Fat(?:igue)?(?: ?- ?| )?([0-4])(?: marker)?", "hq", "fatigue", int),
    _Status("Fresh marker", r"(Fresh)(?: marker)?", "hq", "fatigue", str.lower),
    _Status("2 Arty Asset Points", ARTY, "hq", "arty_points", int),
    _Status("Prepared Defense", r"(Prep(?:ared)? Def(?:en[sc]e)?)(?: marker)?", "hq", "prepared_defense"),
    _Status("Coordination marker", r"(Co-?ordination)(?: marker)?", "hq", "coordination"),
    _Status("MSR Blocked 1", r"MSR Blocked[ -]?([12])(?: marker)?", "hq", "msr_blocked", int),
    _Status("Ghost", r"(Ghost)", "trains", "ghost"),
    _Status("Support", r"(?:in )?(Support)", "unit", "support"),
    _Status("Move Side", r"(Move[ -]Side)", "unit", "move_side"),
    _Status("Indy", r"(Indy|Independent)", "unit", "independent"),
    _Status("Assigned to 2 Inf", r"Assigned to (.+?)(?: HQ)?", "unit", "assigned_to", str),
    _Status("Unassigned", r"(?:must remain )?(Unassigned)(?: this turn)?", "unit", "unassigned"),
    _Status("17 Dec 44", f"({DATE})", "marker", "date", str),
)
_KINDS = {"unit": "a unit", "hq": "an HQ", "trains": "combat trains", "marker": "a marker"}
_STATUS_WORDS = re.compile(r"\b(?:markers?|fat|arty|points?|hq|msr|assigned|each|side|steps?)\b|[\[\]]", re.I)
_HQ_STATUS = "|".join(status.pattern for status in _STATUSES if status.kind == "hq")
_COMMA_OMITTED = re.compile(rf"(\bHQ|\)) (?=(?:{_HQ_STATUS})(?:$|[,)]))", re.I)
_BRACKET = re.compile(r"\((?! ?- ?\))([^()]*)\)|\[([^\[\]]*)\]")
_EACH = re.compile(r"each ?\[ ?([1-9]\d?) ?\]", re.I)
_NAME = re.compile(r"(?=.*\w)(?:[\w /,.'\"+&#-]|\( ?- ?\))+")
_TYPED = re.compile(rf" (?:{ENDINGS})\b", re.I)
_ENDS = re.compile(rf"(?:[)\]]|\b(?:{ENDINGS}))$", re.I)
_TWO_NAMES = re.compile(rf"\S (?:(?:Bn|Co|TF|Tm|Trains|HQ|markers?)|(?:{SIZES})(?= \S*\d)) .*\b(?:{ENDINGS})\b", re.I)
_RUNS_ON = re.compile(r"\S \S+ (?:Bn|Co|TF|Tm|Trains|HQ|markers?) (?!\( ?- ?\)$)", re.I)


class Unreadable(ValueError):
    def __init__(self, text: str, cause: str) -> None:
        super().__init__(cause)
        self.text, self.cause = text, cause


class Reading(NamedTuple):
    items: list[Item]
    faults: list[Unreadable]
    guesses: list[str]


def read_items(text: str, known: Known, *, lists: bool) -> Reading:
    """`lists` is true among arrivals, where `1, 2, 3 Inf Bn` is three counters unless a game knows it as one."""
    reading = Reading([], [], [])
    try:
        parts = _split(_COMMA_OMITTED.sub(r"\1, ", text))
    except Unreadable as fault:
        return Reading([], [fault], [])
    bare: list[str] = []
    for part in parts:
        if not _status(part) and _is_bare(part) and not known.pieces(_name(part)):
            bare.append(part)
            continue
        try:
            if _status(part) and reading.items and not bare:
                _apply(part, reading.items[-1], part)
            else:
                reading.items.extend(_counters(bare, part, known, lists, reading.guesses))
        except Unreadable as fault:
            reading.faults.append(fault)
        bare = []
    for part in bare:
        try:
            reading.items.extend(_item(part))
        except Unreadable as fault:
            reading.faults.append(fault)
    _spread_formations(reading.items)
    return reading


def _split(text: str) -> list[str]:
    """At each comma outside brackets that has a space after it or a finished name before it."""
    parts, start, closers = [], 0, []
    for index, letter in enumerate(text):
        if letter in "([":
            closers.append(")" if letter == "(" else "]")
        elif letter in ")]":
            if not closers or closers.pop() != letter:
                raise Unreadable(text, f"the bracket {letter} was never opened")
        elif letter in ",;" and not closers and (text[index + 1 : index + 2] in " " or _ENDS.search(text[start:index])):
            parts.append(text[start:index])
            start = index + 1
    if closers:
        raise Unreadable(text, f"a closing bracket {closers[-1]} is missing")
    return [part for piece in [*parts, text[start:]] if (part := piece.strip().removesuffix(".").strip())]


def _name(part: str) -> str:
    return " ".join(_BRACKET.sub(" ", part).split())


def _is_bare(part: str) -> bool:
    """A designation alone, such as `1/26` or `Irzyk [5]`."""
    return " " not in _name(part) and "(" not in part


def _counters(bare: list[str], part: str, known: Known, lists: bool, guesses: list[str]) -> list[Item]:
    """Designations before a typed name either share its type or are the start of its own designation."""
    each = _EACH.search(part)
    if each:
        part = re.sub(rf"\( ?{_EACH.pattern} ?\)", "", part, flags=re.I)
    if bare and not known.pieces(_name(part)) and known.pieces(_name(one := f"{bare[-1]} {part}")):
        bare, part = bare[:-1], one  # A comma that the printer added.
    elif bare and not each and not re.search(r"[/\[]", bare[-1]) and len(bare[-1]) <= 4:
        one = f"{bare[-1]}, {part}"
        if known.pieces(_name(one)) or (not known.pieces(_name(part)) and "/" in part.split()[0]):
            bare, part = bare[:-1], one
        elif len(bare) == 1 and not known.pieces(_name(part)) and not bare[0].istitle():
            guesses.append(f"{_name(one)} was read as {'two counters' if lists else 'one counter'}")
            bare, part = (bare, part) if lists else ([], one)
    last = _item(part)
    shared_type = last[0].name.partition(" ")[2]
    items = [item for designation in bare for item in _item(f"{designation} {shared_type}")] + last
    for item in items:
        if each and item.steps is None:
            item.steps = int(each[1])
    return items


def _item(part: str) -> list[Item]:
    """More than one only for `2x Bridge Blown markers`."""
    name, count = _name(part), 1
    if (times := re.fullmatch(r"(\d{1,3}) ?[x×] (.* markers?)", name, re.I)) is not None:
        name, count = times[2], int(times[1])
        if not 1 <= count <= MOST_MARKERS:
            raise Unreadable(part, f"a hex takes from 1 to {MOST_MARKERS} of a marker")
    if not _NAME.fullmatch(name) or _status(name):
        raise Unreadable(part, "this is not the name of a counter")
    if _TWO_NAMES.search(name):
        raise Unreadable(part, "this looks like two counters with no comma between them")
    if _RUNS_ON.search(name):
        raise Unreadable(part, "words follow the end of the name: a status goes in ( ), and steps in [ ]")
    item = Item(name=name, steps=None, kind=_kind(name))
    for steps, statuses in ((found[2], found[1]) for found in _BRACKET.finditer(part)):
        if statuses is None:
            _set_steps(part, item, steps.strip())
        else:
            for status in filter(None, map(str.strip, re.split("[,;]", statuses))):
                _apply(part, item, status)
    if not _TYPED.search(name) and len(name.split()) > 4:
        raise Unreadable(part, "this is not the name of a counter, which ends in a word such as Bn, HQ or Trains")
    return [item] * count


def _kind(name: str) -> Kind:
    words = name.lower().removesuffix("(-)").split() or [""]
    kinds: dict[str, Kind] = {"hq": "hq", "train": "trains", "marker": "marker"}
    return kinds.get(words[-1].removesuffix("s"), "unit")


def _set_steps(part: str, item: Item, steps: str) -> None:
    if not re.fullmatch(r"0?[1-9]|[1-9][0-9]", steps):
        raise Unreadable(part, f"[{steps}] is not a number of steps from 1 to 99")
    if item.kind != "unit":
        raise Unreadable(part, f"only a unit has steps, and this is {_KINDS[item.kind]}")
    if item.steps is not None:
        raise Unreadable(part, "its steps are given twice")
    item.steps = int(steps)


def _status(text: str) -> tuple[_Status, str] | None:
    for status in _STATUSES:
        if found := re.fullmatch(status.pattern, text, re.I):
            return status, found[1]
    return None


def _apply(part: str, item: Item, text: str) -> None:
    """What is not a status is the formation, unless it looks like a status mistyped."""
    if found := _status(text):
        status, value = found
        if status.kind != item.kind:
            raise Unreadable(part, f"{text} is for {_KINDS[status.kind]}, and {item.name} is {_KINDS[item.kind]}")
        before = getattr(item, status.field)
        if (before or (status.field == "fatigue" and before is not None)) and before != status.value(value):
            raise Unreadable(part, f"{text} contradicts an earlier status")
        setattr(item, status.field, status.value(value))
        return
    examples = [status.example for status in _STATUSES if status.kind == item.kind]
    nearest, likeness, _ = process.extractOne(text, examples, scorer=fuzz.ratio, processor=str.lower) or ("", 0, 0)
    if likeness >= 75 or item.formation or (item.kind in ("hq", "marker") and not _same_number(text, item.name)):
        raise Unreadable(part, f"{text} is not a status; the nearest is {nearest}")
    if _STATUS_WORDS.search(text) or not _NAME.fullmatch(text) or len(text.split()) > 5 or re.fullmatch(r"\d", text):
        raise Unreadable(part, f"({text}) is neither a formation nor a status; steps go in square brackets")
    item.formation = text


def _same_number(tag: str, name: str) -> bool:
    """An HQ may carry its own formation's tag."""
    return tag.lower().split()[0] in name.lower().split()


def _spread_formations(items: list[Item]) -> None:
    """One tag at the end covers the untagged units before it, never those after."""
    formation = None
    for item in reversed(items):
        if item.kind == "marker":
            continue
        if item.kind != "unit" or item.formation or item.independent or item.assigned_to:
            formation = item.formation if item.kind == "unit" else None
        else:
            item.formation = formation
