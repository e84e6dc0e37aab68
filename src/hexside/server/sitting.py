"""A game as the server holds it: the match, who sits where, and each seat's counter."""

from functools import cached_property

from msgspec import Struct, field, structs

from hexside.agents import AGENTS
from hexside.engine import referee, views
from hexside.engine.chain import Chain
from hexside.engine.dice import Dice, fresh_seed
from hexside.engine.events import SPECTATOR, UMPIRE
from hexside.engine.moment import Match, Notice
from hexside.engine.questions import DICE
from hexside.engine.title import Setup
from hexside.server.company import Company, Matter, Remark, timestamp

PERSON = "person"
DEPUTY = "rookie"


class Sitting(Struct, frozen=True, kw_only=True, dict=True):
    id: str
    match: Match
    players: dict[str, str]
    local: bool
    """Played at one screen: the lobby lists it, and may open any of its seats. Claiming a seat ends that."""
    at: dict[str, int]
    """A counter for each seat, and for the umpire if there is one."""
    company: Company
    talk: Chain[Remark] = field(default_factory=Chain)
    sequence: int = 0
    original: bytes | None = None
    """The save as it was stored, if opening it had to play moves again. The next change keeps a copy."""

    def after(self, match: Match, actor: str) -> "Sitting":
        """A seat's counter rises only with its own actions and prompts, so it tells nothing of others' secrets."""
        while self.company.server_rolls and (question := match.question(DICE)) and (roll := question.roll):
            match = referee.roll(match, Dice(fresh_seed()).throw("", 0, roll))
        at = {
            seat: count + (seat == actor or UMPIRE in (seat, actor) or _asked(match, seat) != _asked(self.match, seat))
            for seat, count in self.at.items()
        }
        company = self.company
        for matter, proposal in company.proposals.items():
            # Whoever plays on has withdrawn what they asked for.
            if matter != "typed-dice" and (actor in (proposal.by, UMPIRE) or match.now.result):
                company = company.proposing(matter, None)
        return structs.replace(self, match=match, at=at, company=company)

    def noting(self, notice: Notice) -> "Sitting":
        match = structs.replace(self.match, notices=tuple(dict.fromkeys([*self.match.notices, notice])))
        return structs.replace(self, match=match)

    def among(self, company: Company) -> "Sitting":
        return structs.replace(self, company=company)

    def announcing(self, text: str, notable: bool = True) -> "Sitting":
        return structs.replace(self, talk=self.talk.plus([Remark(text, timestamp(), notable=notable)]))

    def reseated(self, players: dict[str, str]) -> "Sitting":
        seated = seat_players(self.match.setup, self.players | players)
        at = {seat: count + (seated.get(seat) != self.players.get(seat)) for seat, count in self.at.items()}
        company = self.company.proposing("take-back", None).proposing("resignation", None)
        return structs.replace(self, players=seated, at=at, company=company)

    def player(self, seat: str) -> str:
        """Who answers the seat's present question: a person may have left it to the computer."""
        match, seated = self.match, self.players.get(seat, PERSON)
        asked = seated == PERSON and seat in self.players and match.asking(seat)
        return DEPUTY if asked and match.setup.title.delegated(match.seen_by(seat), seat) else seated

    def title(self, role: str) -> str:
        seats = self.match.setup.seats
        return seats[role].title if role in seats else role.capitalize()

    @property
    def typed(self) -> bool:
        """The players roll their own dice."""
        return self.match.dice.typed and not self.company.server_rolls

    @property
    def people(self) -> list[str]:
        return [seat for seat, player in self.players.items() if player == PERSON]

    @property
    def computer_to_play(self) -> str | None:
        return next((seat for seat in self.match.now.waiting if self.player(seat) != PERSON), None)

    def to_answer(self, matter: Matter) -> list[str]:
        """The people who have yet to agree: to a resignation, those of its side; to anything else, everyone."""
        proposal, seats = self.company.proposals.get(matter), self.match.setup.seats
        if proposal is None or len(self.people) < 2 or self.match.now.result:
            return []
        asked = (seat for seat in self.people if matter != "resignation" or seats[seat].side == seats[proposal.by].side)
        return [seat for seat in asked if seat not in proposal.agreed]

    @property
    def calls(self) -> set[tuple[str, str]]:
        """Each person for whom the game is waiting, and for what. Anyone may type in a roll."""
        waiting = self.match.now.waiting
        to_play = {seat for seat in self.people if seat in waiting and self.player(seat) == PERSON}
        to_roll = self.people if DICE in waiting and not self.to_answer("typed-dice") else ()
        asked = ((seat, matter) for matter in self.company.proposals for seat in self.to_answer(matter))
        return {*asked, *((seat, "play") for seat in (*to_play, *to_roll))}

    @property
    def called(self) -> list[str]:
        seats = {seat for seat, _ in self.calls}
        return [seat for seat in self.people if seat in seats]

    def view(self, viewer: str) -> views.Json:
        """To be encoded, and never changed: everyone who looks as this viewer is given the same one."""
        if viewer not in self._views:
            self._views[viewer] = self._view(viewer, self.match, present=True)
        return self._views[viewer]

    def past_view(self, viewer: str, past: Match) -> views.Json:
        return self._view(viewer, past, present=False)

    @cached_property
    def _views(self) -> dict[str, views.Json]:
        return {}

    def _view(self, viewer: str, match: Match, present: bool) -> views.Json:
        view = views.unencoded_table_view(match, viewer)
        if not present or self.player(viewer) != PERSON:
            view |= {"prompt": None, "undo": {"allowed": False, "reason": "This is not your move to take back."}}
        if not present or viewer == SPECTATOR or self.to_answer("typed-dice"):
            view["roll"] = None
        if viewer == UMPIRE and present:
            asked = (lane.question for lane in match.now.lanes if lane.question)
            view["pending"] = [{"seat": question.seat, "text": question.topic} for question in asked]
        requests = [
            {"matter": matter, "by": proposal.by, "waiting": waiting}
            for matter, proposal in self.company.proposals.items()
            if (waiting := self.to_answer(matter))
        ]
        return view | {
            "seats": [structs.asdict(seat) | {"player": self.players[seat.id]} for seat in view["seats"]],
            "at": self.at.get(viewer, 0),
            "actions": [option["action"] for option in view["prompt"]["options"]] if view["prompt"] else [],
            "local": self.local,
            "umpire": UMPIRE in self.at,
            "names": self.company.names,
            "requests": requests,
            "contact": self.company.contacts.get(viewer),
        }


def seat_players(setup: Setup, players: dict[str, str]) -> dict[str, str]:
    for seat, player in players.items():
        if seat not in setup.seats:
            raise ValueError(f"There is no seat {seat!r}. The seats are {', '.join(setup.seats)}.")
        if player != PERSON and player not in AGENTS:
            raise ValueError(f"There is no player {player!r}. Choose from {', '.join([PERSON, *AGENTS])}.")
    return dict.fromkeys(setup.seats, PERSON) | players


def _asked(match: Match, seat: str) -> object:
    """Every seat is shown a roll that is to be typed. Two in a row may read alike, so its place counts too."""
    return views.prompt(match, seat), match.question(DICE) and len(match.now.record)
