"""What one player asks of the others: a take-back, their side's resignation, or trust in typed dice."""

from msgspec import structs

from hexside.engine import consent
from hexside.engine.errors import IllegalAction
from hexside.engine.events import UMPIRE
from hexside.server.company import Forbidden, Matter, Proposal
from hexside.server.sitting import Sitting

_NAMES: dict[Matter, str] = {"take-back": "the take-back", "resignation": "resigning", "typed-dice": "typed dice"}


def asked(sitting: Sitting, seat: str, matter: Matter) -> Sitting:
    _check_player(sitting, seat)
    if matter == "typed-dice":
        raise IllegalAction("The dice are chosen when a game is made.")
    if sitting.to_answer(matter):
        raise IllegalAction("That has been asked already, and is waiting for an answer.")
    sitting = sitting.among(sitting.company.proposing(matter, Proposal(seat, (seat,))))
    if matter == "take-back":
        if not sitting.to_answer(matter):
            raise IllegalAction("A take-back needs another person's consent, and no other seat is a person's.")
        consent.take_back(sitting.match, seat)  # Nobody should be asked for what cannot be done.
    if not sitting.to_answer(matter):
        return _granted(sitting, matter)
    wish = "to take back an action" if matter == "take-back" else "their side to resign"
    return sitting.announcing(f"“{sitting.title(seat)}” asks {wish}.", notable=False)


def answered(sitting: Sitting, seat: str, matter: Matter, agrees: bool) -> Sitting:
    """Whoever asked may withdraw it, by saying no. To typed dice, anyone may say no at any time."""
    _check_player(sitting, seat)
    if matter == "typed-dice" and not agrees and sitting.typed:
        return _rolled_by_the_server(sitting).announcing(
            f"The server rolls the dice from now on, as “{sitting.title(seat)}” asked."
        )
    proposal, waiting = sitting.company.proposals.get(matter), sitting.to_answer(matter)
    if proposal is None or not (seat in waiting or (seat == proposal.by and not agrees)):
        raise IllegalAction(f"You are not being asked about {_NAMES[matter]}.")
    if agrees:
        sitting = sitting.among(sitting.company.proposing(matter, Proposal(proposal.by, (*proposal.agreed, seat))))
        sitting = sitting.announcing(f"“{sitting.title(seat)}” agrees to {_NAMES[matter]}.", notable=False)
        return sitting if sitting.to_answer(matter) else _granted(sitting, matter)
    text = f"“{sitting.title(seat)}” {'withdraws from' if seat == proposal.by else 'declines'} {_NAMES[matter]}."
    return sitting.among(sitting.company.proposing(matter, None)).announcing(text, notable=False)


def _rolled_by_the_server(sitting: Sitting) -> Sitting:
    company = sitting.company.proposing("typed-dice", None)
    try:
        match = consent.without_typed_dice(sitting.match)
    except IllegalAction:  # Rolls have been typed.
        match, company = sitting.match, structs.replace(company, server_rolls=True)
    return sitting.among(company).after(match, UMPIRE)


def _granted(sitting: Sitting, matter: Matter) -> Sitting:
    if matter == "typed-dice":
        return sitting  # It stays, so that anyone who joins later is asked too.
    deed = consent.take_back if matter == "take-back" else consent.resign
    # Like an umpire's ruling, it changes every seat's question.
    return sitting.after(deed(sitting.match, sitting.company.proposals[matter].by), UMPIRE)


def _check_player(sitting: Sitting, seat: str) -> None:
    if seat not in sitting.people:
        raise Forbidden("Only a person who plays a seat may do that.")
    if sitting.match.now.result:
        raise IllegalAction("The game is over.")
