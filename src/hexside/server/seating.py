"""Who holds each seat of a game: invitations, claims, replaced links, and seats that go to the computer."""

import secrets

from msgspec import structs

from hexside.engine.consent import reseeded
from hexside.engine.events import SPECTATOR, UMPIRE
from hexside.engine.moment import Match
from hexside.server.company import HOST, Company, Forbidden, Proposal, new_tokens
from hexside.server.sitting import PERSON, Sitting, seat_players

_UMPIRE = "This game has an umpire's link. Whoever holds it sees everything, and may act for any seat."
_BEGUN_IN_THE_OPEN = "This game was begun at one screen, where any seat could be looked at."
_PEEKED = " Its invitation had been used to look at it before."


def new_sitting(match: Match, players: dict[str, str], local: bool, umpire: bool) -> tuple[Sitting, dict[str, str]]:
    """With a token for each seat, for the umpire if there is one, for spectators and for the host."""
    seated = seat_players(match.setup, players)
    at = dict.fromkeys([*seated, UMPIRE] if umpire else seated, 0)
    tokens = new_tokens([*at, SPECTATOR, HOST])
    company = Company().admitting(tokens)
    sitting = Sitting(id=secrets.token_hex(8), match=match, players=seated, local=local, at=at, company=company)
    return sitting if local else _by_link(sitting, agreed=()), tokens


def _by_link(sitting: Sitting, agreed: tuple[str, ...]) -> Sitting:
    if sitting.typed:
        sitting = sitting.among(sitting.company.proposing("typed-dice", Proposal(HOST, agreed)))
    return structs.replace(sitting.announcing(_UMPIRE) if UMPIRE in sitting.at else sitting, local=False)


def opened(sitting: Sitting, role: str) -> Sitting:
    return sitting.among(structs.replace(sitting.company, opened=(*sitting.company.opened, role)))


def claimed(sitting: Sitting, role: str, name: str, token: str) -> Sitting:
    """From now on only this token opens the seat."""
    if role not in sitting.at or role in sitting.company.names:
        raise Forbidden("This link is not an invitation, so there is nothing to claim.")
    if sitting.local:
        # Its seed may have been exported, or have come from a file that a player wrote.
        sitting = _by_link(structs.replace(sitting, match=reseeded(sitting.match)), agreed=tuple(sitting.players))
        sitting = sitting.announcing(_BEGUN_IN_THE_OPEN) if sitting.match.setup.title.has_secrets else sitting
    # The host must not look over the computer's shoulder either.
    unheld = [seat for seat in sitting.players if seat not in sitting.people and seat not in sitting.company.names]
    company = _vacated(sitting.company, role).revoking(*unheld).admitting({role: token})
    text = f"The seat “{sitting.title(role)}” has been taken{f' by {name}' if name else ''}."
    if peeked := role in sitting.company.opened:
        text += _PEEKED
    company = structs.replace(company, names=company.names | {role: name})
    return sitting.among(company).announcing(text, notable=peeked or role == UMPIRE)


def relinked(sitting: Sitting, by: str, role: str, token: str) -> Sitting:
    """A player's new link is their own, as the old one was. One that the host makes is an invitation."""
    if role not in (*sitting.at, SPECTATOR, HOST):
        raise ValueError(f"There is no seat {role[:80]!r}. The seats are {', '.join(sitting.at)}.")
    if by == SPECTATOR or by not in (HOST, role):
        raise Forbidden("Only the host, or the player who holds a link, may replace it.")
    company = sitting.company.revoking(role) if by == role else _vacated(sitting.company, role)
    who = "its holder" if by == role else "the host"
    text = f"The link for “{sitting.title(role)}” has been replaced by {who}. The old one no longer works."
    text += _PEEKED * (role in sitting.company.opened)
    return sitting.among(company.admitting({role: token})).announcing(text)


def _vacated(company: Company, role: str) -> Company:
    """Nothing that the last holder chose or agreed to binds the next."""
    proposals = {
        matter: Proposal(proposal.by, tuple(seat for seat in proposal.agreed if seat != role))
        for matter, proposal in company.proposals.items()
        if proposal.by != role
    }
    return structs.replace(
        company.revoking(role),
        names={key: name for key, name in company.names.items() if key != role},
        opened=tuple(key for key in company.opened if key != role),
        contacts={key: contact for key, contact in company.contacts.items() if key != role},
        proposals=proposals,
    )


def reseated(sitting: Sitting, by: str, players: dict[str, str]) -> Sitting:
    """By link, who plays a seat is up to its holder or the umpire; and, until it is claimed, the host."""
    after = sitting.reseated(players)
    changed = [seat for seat in players if players[seat] != sitting.players[seat]]
    for seat in changed:
        hosts = by == HOST and seat not in sitting.company.names
        if not (by in (seat, UMPIRE) or hosts or (sitting.local and by != SPECTATOR)):
            raise Forbidden("In a game by link, only a seat's own player may hand it to the computer or take it back.")
        if not sitting.local:
            player = "a person" if players[seat] == PERSON else "the computer"
            text = f"The seat “{sitting.title(seat)}” is now played by {player}."
            if players[seat] != PERSON and seat not in sitting.company.names:
                # Or the host could look over the computer's shoulder.
                after, text = (
                    after.among(_vacated(after.company, seat)),
                    text + _PEEKED * (seat in after.company.opened),
                )
            after = after.announcing(text)
    return after if changed else sitting
