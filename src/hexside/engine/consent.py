"""What the players of any game may settle among themselves: a take-back, a resignation, and whose dice to use."""

from msgspec import structs

from hexside.engine import rulings
from hexside.engine.dice import Dice, fresh_seed
from hexside.engine.errors import IllegalAction
from hexside.engine.flow import resume
from hexside.engine.moment import Match, Result
from hexside.engine.questions import DICE
from hexside.engine.referee import settle
from hexside.engine.rulings import Ruling
from hexside.engine.umpire import rewound


def reseeded(match: Match) -> Match:
    """The same game, with other dice to come. The record has the rolls so far, so it still replays."""
    return structs.replace(match, dice=Dice(fresh_seed(), match.dice.typed))


def take_back(match: Match, seat: str) -> Match:
    """The seat's last action and all that followed. Nobody is to know a roll to come, so the dice are new."""
    _check_running(match)
    try:
        before, _ = rewound(match, seat)
    except IllegalAction as error:
        # Its cause may quote another seat's secret action.
        cause = "later play rests on it" if error.__cause__ else "you have not acted yet"
        raise IllegalAction(f"There is no action of yours that can be taken back: {cause}.") from None
    text = f"By consent, the last action of {match.setup.seats[seat].title} is taken back, with all that followed."
    return settle(rulings.enter(reseeded(before), Ruling(text, text, kind="note")))


def resign(match: Match, seat: str) -> Match:
    _check_running(match)
    side, sides = match.setup.seats[seat].side, match.setup.title.heading.sides
    winner = next((other for other in sides if other != side), None)
    text = f"The {sides.get(side, side)} resigned."
    return rulings.enter(match, Ruling(text, text, kind="result", result=Result(winner, text)))


def without_typed_dice(match: Match) -> Match:
    """The program rolls from now on. A record has one kind of roll, so none may have been typed yet."""
    if any(entry.seat == DICE and entry.number is None for entry in match.now.record):
        raise IllegalAction("Rolls have already been typed in this game, so it cannot change its dice.")
    lanes = tuple(structs.replace(lane, asked_on=None) for lane in match.now.lanes)
    now = structs.replace(match.now, lanes=lanes, link=None)
    return settle(resume(structs.replace(match, dice=Dice(fresh_seed()), now=now)))


def _check_running(match: Match) -> None:
    if match.now.result:
        raise IllegalAction("The game is over.")
