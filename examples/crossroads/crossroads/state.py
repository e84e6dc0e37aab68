"""What changes in a game, and what does not."""

from typing import Annotated

from msgspec import Meta, Struct

from hexside.kit import Label, Router, Situation, Turn

SIDES = {"allied": "American", "german": "German"}


class Squad(Struct, frozen=True):
    id: str
    side: str
    hex: Label
    steps: int = 2


class State(Struct, frozen=True):
    squads: dict[str, Squad]
    turn: int = 0


class Terrain(Struct, frozen=True):
    """A row of the terrain table."""

    cost: int
    fire: int


class Meeting(Struct, frozen=True, forbid_unknown_fields=True):
    """This game's own keys of a scenario's file."""

    turns: Annotated[int, Meta(ge=1)]
    objective: Label
    squads: dict[str, list[Label]]


class Setting(Struct, frozen=True):
    meeting: Meeting
    terrain: dict[str, Terrain]
    router: Router


Position = Situation[State, Setting]
Play = Turn[State, Setting]
