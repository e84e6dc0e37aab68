"""What a human umpire may do in any game: correct a number, or take back an entry."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import structs

from hexside.engine import rulings
from hexside.engine.errors import IllegalAction, RuleFault
from hexside.engine.events import UMPIRE
from hexside.engine.lanes import apart
from hexside.engine.moment import Entry, Match
from hexside.engine.replay import Diverged, as_logged, play_entry, replay
from hexside.engine.rulings import Ruling

LARGEST = 10**6
LONGEST_REASON = 500


def correct(match: Match, path: Sequence[object], value: object, reason: str) -> Match:
    """Refused if it would break one of the game's invariants, or leave a position that cannot be shown."""
    if match.now.result:
        raise IllegalAction("The game is over. Take back its last entry first.")
    name = " › ".join(map(str, path))
    found = next(((way, old) for way, old in rulings.numbers(match.now.state) if list(way) == list(path)), None)
    if found is None:
        raise IllegalAction(f"The game has no number at {name}.")
    way, old = found
    if isinstance(value, bool) or not isinstance(value, int | type(old)) or not abs(value) <= LARGEST:
        raise IllegalAction(f"{name} takes a {'whole ' * isinstance(old, int)}number, of {LARGEST:,} at most.")
    why, title = _because(reason), match.setup.title
    public, detail = f"The umpire corrects a number{why}", f"The umpire corrects {name} from {old} to {value}{why}"
    try:
        corrected = rulings.enter(match, Ruling(public, detail, way, type(old)(value)))
        faults = set(title.faults(corrected.situation)) - set(title.faults(match.situation))
        title.scene(corrected.situation, UMPIRE)
    except Exception as error:
        raise IllegalAction(f"The game cannot go on with {name} at {value}.") from error
    if faults:
        raise IllegalAction(f"That would break the rules: {min(faults)}.")
    return corrected


def take_back(match: Match, seat: str, reason: str) -> Match:
    before, entry = rewound(match, seat)
    who, why = match.setup.seats[seat].title, _because(reason)
    public = f"The umpire takes back the last entry of {who}, and what followed from it{why}"
    return rulings.enter(before, Ruling(public, f"The umpire takes back “{entry.action}” by {who}{why}"))


def rewound(match: Match, seat: str) -> tuple[Match, Entry]:
    """Undo a seat's last entry and all that followed from it, rolls included. Other lanes keep what they did."""
    if seat not in match.setup.seats:
        raise IllegalAction(f"There is no seat {seat!r}. The seats are {', '.join(match.setup.seats)}.")
    record = list(match.now.record)
    index = next((n for n in reversed(range(len(record))) if record[n].seat == seat and not record[n].automatic), None)
    if index is None:
        raise IllegalAction(f"{seat} has made no entry.")
    entry = record[index]
    start = next(point for point in reversed(match.now.checkpoints) if len(point.moment.record) <= index)
    try:
        *_, before = takewhile(lambda pause: len(pause.now.record) <= index, replay(match, start, record))
        before = structs.replace(before, dice=as_logged(match.dice, record[index:]))
        for later in record[index + 1 :]:
            if _stands(later, entry):
                before = play_entry(before, later)
    except (Diverged, IllegalAction, RuleFault) as error:
        raise IllegalAction(f"That entry cannot be taken back, as later play rests on it: {error}") from error
    return match.at(before.now), entry


def _stands(later: Entry, taken_back: Entry) -> bool:
    """The program's own rolls need no repeating: they come again by themselves."""
    return later.number is None and (later.seat == UMPIRE or apart(later.lane, taken_back.lane))


def _because(reason: str) -> str:
    if len(reason) > LONGEST_REASON:
        raise IllegalAction(f"A reason may have {LONGEST_REASON} characters at most.")
    return f": {reason.strip()}" if reason.strip() else "."
