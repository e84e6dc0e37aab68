"""Undo, derived: back to the last roll, revelation or other seat's decision."""

from hexside.engine.errors import IllegalAction
from hexside.engine.flow import play
from hexside.engine.moment import Link, Match, Moment
from hexside.engine.questions import DICE

_ROLLED = "The dice have been rolled, or a draw made, since your last action."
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
    if not all(_independent(own, link, match.now) for link, _ in later):
        raise IllegalAction(_ROLLED if any(link.seat == DICE for link, _ in later) else _ANSWERED)
    if _revealed(match, own.before, after):
        raise IllegalAction("That action revealed something.")
    undone = match.at(own.before)
    for link, outcome in later:
        undone = _again(undone, link, outcome)
    return undone


def picks(now: Moment, seat: str) -> list[Link]:
    """The seat's latest actions that have changed nothing yet, the last one first."""
    found: list[Link] = []
    asking = now.asking(seat)
    while asking and (link := now.link):
        if link.lane == asking.name:
            if link.seat != seat or link.rolled or link.before.state is not now.state or link.before.log is not now.log:
                break
            found.append(link)
        elif not _apart(link.lane, asking.name):
            break
        now = link.before
    return found


def _last_action(now: Moment, seat: str) -> tuple[Link, Moment, list[tuple[Link, Moment]]]:
    """The seat's last action and the moment after it; then the actions since, in order, each with its outcome."""
    later: list[tuple[Link, Moment]] = []
    while now.link and now.link.seat != seat:
        later.insert(0, (now.link, now))
        now = now.link.before
    if now.link:
        return now.link, now, later
    acted = any(entry.seat == seat for entry in now.record.since(max(0, len(now.record) - 200)))
    raise IllegalAction(_ROLLED if acted else "There is nothing to take back.")


def _apart(a: str, b: str) -> bool:
    return a != b and not a.startswith(b + "/") and not b.startswith(a + "/")


def _independent(own: Link, other: Link, now: Moment) -> bool:
    fork = own.lane.rpartition(":")[0] + ":"
    return _apart(own.lane, other.lane) and any(lane.name.startswith(fork) for lane in now.lanes)


def _revealed(match: Match, before: Moment, after: Moment) -> bool:
    setup = match.setup
    then, now = setup.situation(before.state), setup.situation(after.state)
    return before.state is not after.state and any(
        setup.title.secrets(then, seat) - setup.title.secrets(now, seat) for seat in setup.seats
    )


def _again(match: Match, link: Link, outcome: Moment) -> Match:
    """Repeat another lane's action, which must come out just as it did."""
    try:
        redone = play(match, link.seat, link.action)
    except IllegalAction:
        raise IllegalAction(_ANSWERED) from None
    if redone.now.log.since(len(match.now.log)) != outcome.log.since(len(link.before.log)):
        raise IllegalAction(_ANSWERED)
    return redone
