"""A game as the server holds it: the match, who sits where, and each seat's counter."""

from msgspec import Struct, structs

from hexside.agents import AGENTS
from hexside.engine import views
from hexside.engine.events import UMPIRE
from hexside.engine.moment import Match, Notice
from hexside.engine.questions import DICE
from hexside.engine.title import Setup

PERSON = "person"
DEPUTY = "rookie"


class Sitting(Struct, frozen=True, kw_only=True):
    id: str
    match: Match
    players: dict[str, str]
    local: bool
    """Played at this computer: the lobby lists it, and may open any of its seats."""
    at: dict[str, int]
    """A counter for each seat, and for the umpire if there is one."""
    sequence: int = 0
    original: bytes | None = None
    """The save as it was stored, if opening it had to play moves again. The next change keeps a copy."""

    def after(self, match: Match, actor: str) -> "Sitting":
        """A seat's counter rises only with its own actions and prompts, so it tells nothing of others' secrets."""
        at = {
            seat: count + (seat == actor or UMPIRE in (seat, actor) or _asked(match, seat) != _asked(self.match, seat))
            for seat, count in self.at.items()
        }
        return structs.replace(self, match=match, at=at, sequence=self.sequence + 1)

    def noting(self, notice: Notice) -> "Sitting":
        match = structs.replace(self.match, notices=tuple(dict.fromkeys([*self.match.notices, notice])))
        return structs.replace(self, match=match, sequence=self.sequence + 1)

    def reseated(self, players: dict[str, str]) -> "Sitting":
        seated = seat_players(self.match.setup, self.players | players)
        at = {seat: count + (seated.get(seat) != self.players.get(seat)) for seat, count in self.at.items()}
        return structs.replace(self, players=seated, at=at, sequence=self.sequence + 1)

    def player(self, seat: str) -> str:
        """Who answers the seat's present question: a person may have left it to the computer."""
        match, seated = self.match, self.players.get(seat, PERSON)
        asked = seated == PERSON and seat in self.players and match.asking(seat)
        return DEPUTY if asked and match.setup.title.delegated(match.seen_by(seat), seat) else seated

    @property
    def computer_to_play(self) -> str | None:
        return next((seat for seat in self.match.now.waiting if self.player(seat) != PERSON), None)

    def view(self, seat: str, of: Match | None = None) -> views.Json:
        """The present, or a past position `of` the same game, which offers nothing to do."""
        view = views.table_view(of or self.match, seat)
        if of is not None or self.player(seat) != PERSON:
            view |= {"prompt": None, "undo": {"allowed": False, "reason": "This is not your move to take back."}}
        if of is not None:
            view["roll"] = None
        for each in view["seats"]:
            each["player"] = self.players[each["id"]]
        actions = [option["action"] for option in view["prompt"]["options"]] if view["prompt"] else []
        if seat == UMPIRE and of is None:
            view["pending"] = [
                {"seat": lane.question.seat, "text": lane.question.topic}
                for lane in self.match.now.lanes
                if lane.question
            ]
        return view | {"at": self.at[seat], "actions": actions, "local": self.local, "umpire": UMPIRE in self.at}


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
