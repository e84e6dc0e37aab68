"""Undo, derived: back to the last roll, revelation or other seat's decision."""

from msgspec import structs

from hexside.engine.errors import IllegalAction
from hexside.engine.flow import play
from hexside.engine.lanes import apart
from hexside.engine.moment import Link, Match, Moment
from hexside.engine.questions import DICE

_ROLLED = "There has been a roll, a draw or a ruling since your last action."
_ANSWERED = "Another player has acted since."


def undo(match: Match, seat: str) -> Match:
    """Take back the seat's last action. What other seats did meanwhile in lanes of their own is kept."""
    if seat not in match.setup.seats:
        raise IllegalAction(f"There is no seat {seat!r}. The seats are {', '.join(match.setup.seats)}.")
    if match.now.result:
        raise IllegalAction("The game is over.")
    own, after, later = _last_action(match.now, seat)
    if own.rolled:
        raise IllegalAction(_ROLLED)
    if own.entry.automatic:
        raise IllegalAction("The computer has played for you since.")
    if not all(_independent(own, link, match.now) for link, _ in later):
        raise IllegalAction(_ROLLED if any(link.entry.seat == DICE for link, _ in later) else _ANSWERED)
    if _revealed(match, own.before, after):
        raise IllegalAction("That action revealed something.")
    undone = match.at(own.before)
    for link, outcome in later:
        undone = _again(undone, link, outcome)
    return structs.replace(undone, attention=match.attention | {seat: own.entry.lane})


def picks(match: Match, seat: str) -> list[Link]:
    """The seat's latest actions that have changed nothing yet, the last one first."""
    found: list[Link] = []
    now, asking = match.now, match.asking(seat)
    while asking and (link := now.link):
        if link.entry.lane == asking.name:
            if (
                link.entry.seat != seat
                or link.rolled
                or link.before.state is not now.state
                or link.before.log is not now.log
            ):
                break
            found.append(link)
        elif link.entry.seat == seat or not apart(link.entry.lane, asking.name):
            break
        now = link.before
    return found


def _last_action(now: Moment, seat: str) -> tuple[Link, Moment, list[tuple[Link, Moment]]]:
    """The seat's last action and the moment after it; then the actions since, in order, each with its outcome."""
    later: list[tuple[Link, Moment]] = []
    while now.link and now.link.entry.seat != seat:
        later.insert(0, (now.link, now))
        now = now.link.before
    if now.link:
        return now.link, now, later
    acted = any(entry.seat == seat for entry in now.record.since(max(0, len(now.record) - 200)))
    raise IllegalAction(_ROLLED if acted else "There is nothing to take back.")


def _independent(own: Link, other: Link, now: Moment) -> bool:
    fork = own.entry.lane.rpartition(":")[0] + ":"
    return apart(own.entry.lane, other.entry.lane) and any(lane.name.startswith(fork) for lane in now.lanes)


def _revealed(match: Match, before: Moment, after: Moment) -> bool:
    setup = match.setup
    then, now = setup.situation(before.state), setup.situation(after.state)
    return before.state is not after.state and any(
        setup.title.secrets(then, seat) - setup.title.secrets(now, seat) for seat in setup.seats
    )


def _again(match: Match, link: Link, outcome: Moment) -> Match:
    """Repeat another lane's action, which must come out just as it did."""
    try:
        redone = play(match, link.entry.seat, link.entry.action, lane=link.entry.lane, proxy=link.entry.proxy)
    except IllegalAction:
        raise IllegalAction(_ANSWERED) from None
    if redone.now.log.since(len(match.now.log)) != outcome.log.since(len(link.before.log)):
        raise IllegalAction(_ANSWERED)
    return redone
