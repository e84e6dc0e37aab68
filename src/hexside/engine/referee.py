"""Taking an action in any of its forms, and then playing on through all that needs no player."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec import structs

from hexside.engine import flow, umpire
from hexside.engine.dice import Dice
from hexside.engine.errors import IllegalAction
from hexside.engine.events import UMPIRE
from hexside.engine.forms import complete, entry_action
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match
from hexside.engine.questions import DICE
from hexside.engine.scripted import scripted_choice
from hexside.engine.title import Setup
from hexside.engine.undo import undo

Action = str | Mapping[str, Any]
"""One of a prompt's actions; or a whole form, or an umpire's ruling."""


def begin(setup: Setup, dice: Dice) -> Match:
    return settle(flow.begin(setup, dice))


def play(match: Match, seat: str, action: Action, proxy: bool = False) -> Match:
    """With `proxy`, the umpire is acting for the seat, and the log says so."""
    if seat == UMPIRE:
        return _ruling(match, action)
    if not isinstance(action, str):
        return settle(_fill(match, seat, action, proxy))
    if len(match.now.lanes) > 1 and (lane := match.elsewhere(seat).get(action)):
        return structs.replace(match, attention=match.attention | {seat: lane.name})
    return settle(flow.play(match, seat, action, proxy=proxy))


def roll(match: Match, faces: tuple[int, ...]) -> Match:
    if not match.dice.typed:
        raise IllegalAction("The program rolls the dice in this game.")
    question = flow.asked(match, DICE)[1]
    wanted = question.roll
    assert wanted is not None
    if len(faces) != wanted.count or not all(type(face) is int and 1 <= face <= wanted.sides for face in faces):
        numbers = "one number" if wanted.count == 1 else f"{wanted.count} numbers"
        raise IllegalAction(f"{question.text}: give {numbers} from 1 to {wanted.sides}.")
    return play(match, DICE, wanted.action(faces))


def settle(match: Match) -> Match:
    """Answer the questions that the game has left to its own scripted player. They are recorded like any others."""
    if not match.setup.title.has_automatic:
        return match
    memories: dict[str, dict[str, Any]] = {}
    while lane := _automatic(match):
        assert lane.question is not None
        seat = lane.question.seat
        chance = Random(f"{match.dice.seed}|{lane.name}|{lane.rolls}|{lane.question.text}")
        action = scripted_choice(match, seat, lane, chance, memories.setdefault(seat, {}))
        match = match.at(flow.play(match, seat, action, lane=lane.name).now)
    return match


def _automatic(match: Match) -> Lane | None:
    for lane in match.now.lanes:
        if match.setup.is_automatic(match.now.state, lane):
            return lane
    return None


def _fill(match: Match, seat: str, values: Mapping[str, Any], proxy: bool) -> Match:
    """A whole form is its fields played in turn, so that the record has only one kind of action."""
    lane, question = flow.asked(match, seat)
    if question.filling is None:
        raise IllegalAction(f"This question is not a form: {question.text}")
    try:
        entered = complete(question.filling, values)
    except ValueError as error:
        raise IllegalAction(str(error)) from None
    while question.filling and any(entered[key] != value for key, value in question.filling.given.items()):
        match = undo(match, seat)
        question = flow.asked(match, seat)[1]
    form, reached = question.filling.form if question.filling else None, -1
    while (here := match.asking(seat)) and here.name == lane.name and here.question:
        filling = here.question.filling
        if filling is None or filling.form != form or len(filling.given) <= reached:
            break
        reached = len(filling.given)
        match = flow.play(match, seat, entry_action(filling.field, entered[filling.field.key]), proxy=proxy)
    return match


def _ruling(match: Match, ruling: Action) -> Match:
    reason = "" if isinstance(ruling, str) else str(ruling.get("reason", ""))
    match ruling:
        case {"for": str(seat), "action": str() | {} as action} if seat != UMPIRE:
            return play(match, seat, action, proxy=True)
        case {"correct": [*path], "value": value}:
            return settle(umpire.correct(match, path, value, reason))
        case {"take_back": str(seat)}:
            return settle(umpire.take_back(match, seat, reason))
    raise IllegalAction('The umpire plays {"for", "action"}, {"correct", "value"} or {"take_back"}, with any "reason".')
