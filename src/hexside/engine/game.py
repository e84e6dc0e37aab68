"""A game in progress, as outside programs see it."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

from hexside.board.board import Board
from hexside.board.sight import Sight
from hexside.engine import referee, save_files, saves, views
from hexside.engine.dice import fresh_seed
from hexside.engine.events import UMPIRE, shown
from hexside.engine.menus import actions_in
from hexside.engine.moment import Match, Result
from hexside.engine.questions import DICE
from hexside.engine.resample import record_of, resample
from hexside.engine.undo import undo


class Game:
    """Made by `hexside.new` or `hexside.load`."""

    __slots__ = ("_match",)

    def __init__(self, match: Match) -> None:
        self._match = match

    def __repr__(self) -> str:
        status = self.result.reason if self.result else f"waiting for {', '.join(self.waiting)}"
        return f"<Game {self._match.setup.scenario.id}: {status}>"

    def __deepcopy__(self, _: object) -> "Game":
        return self.clone()

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self._match.setup.seats)

    @property
    def waiting(self) -> tuple[str, ...]:
        """The seats that must decide now, and `dice` if a roll must be typed. Empty only when the game is over."""
        return self._match.now.waiting

    @property
    def result(self) -> Result | None:
        return self._match.now.result

    @property
    def board(self) -> Board:
        return self._match.setup.board

    def side(self, seat: str) -> str:
        self._check_seat(seat)
        return self._match.setup.seats[seat].side

    def prompt(self, seat: str) -> dict[str, Any] | None:
        """The question's `text`, `rule`, `input` and `options`, or None if the seat is not waited for."""
        if seat != DICE:
            views.check_viewer(self._match, seat)
        return views.prompt(self._match, seat)

    def actions(self, seat: str) -> list[str]:
        question = self._match.question(seat)
        if question is not None:
            return actions_in(question.offers)
        if seat != DICE:
            views.check_viewer(self._match, seat)
        return []

    def preview(self, seat: str, action: str) -> dict[str, Any]:
        """The action's path and cost, or its odds and modifiers."""
        return views.preview(self._match, seat, str(action))

    def play(self, seat: str, action: str | Mapping[str, Any]) -> None:
        """One of the seat's actions; or a mapping, which is a whole form or an umpire's ruling."""
        whole = type(action) is not str and isinstance(action, Mapping)
        self._match = referee.play(self._match, seat, action if whole else str(action))

    def roll(self, *faces: int) -> None:
        """Enter dice from a real table."""
        self._match = referee.roll(self._match, faces)

    def undo(self, seat: str) -> None:
        self._match = undo(self._match, seat)

    def view(self, seat: str) -> dict[str, Any]:
        """What a seat, the `umpire` or a `spectator` sees."""
        return views.view(self._match, seat)

    def log(self, seat: str) -> list[dict[str, Any]]:
        views.check_viewer(self._match, seat)
        return shown(seat, self._match.now.log)

    def sight(self, start: str, end: str) -> Sight:
        setup = self._match.setup
        return setup.sightlines(setup.title.surveyed(self._match.situation)).between(start, end)

    def clone(self) -> "Game":
        """An independent game, with the same future dice."""
        return Game(self._match)

    def resample(self, seat: str, seed: int | None = None) -> "Game":
        """A game that looks the same to the seat, with the secrets and the future dice dealt afresh."""
        self._check_seat(seat)
        return Game(resample(self._match, seat, fresh_seed() if seed is None else seed))

    def save(self, path: str | PathLike[str], seat: str | None = None) -> None:
        """The whole game, or with `seat` only what that seat knows."""
        match = self._match
        if seat is not None and seat != UMPIRE:
            self._check_seat(seat)
            match = record_of(match, seat)
        save_files.write(Path(path), saves.pack(match), match.setup.catalogue)

    def _check_seat(self, seat: str) -> None:
        if seat not in self._match.setup.seats:
            raise ValueError(f"There is no seat {seat!r}. The seats are {', '.join(self.seats)}.")


class Agent(Protocol):
    """A player that is a program."""

    def choose(self, game: Game, seat: str) -> str:
        """One of `game.actions(seat)`."""


def match_of(game: Game) -> Match:
    """The engine's own view of a game, for Hexside's packages."""
    return game._match
