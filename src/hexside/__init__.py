"""Hexside plays WWII wargames and enforces their rules.

The names in `__all__` are the public interface (docs/python.md). `hexside.kit` is provisional; all else is private.
"""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from hexside.agents import agent
from hexside.content import catalogue
from hexside.engine import referee, save_files
from hexside.engine.dice import Dice, fresh_seed
from hexside.engine.errors import BadFile, IllegalAction
from hexside.engine.game import Game
from hexside.engine.loading import unpack
from hexside.engine.scenario import Scenario
from hexside.lab.extras import needing
from hexside.packs.checking import read_checked
from hexside.packs.pack import content_of, setup_with

if TYPE_CHECKING:
    from hexside.lab.environment import Environment

__all__ = ["BadFile", "Game", "IllegalAction", "agent", "env", "load", "new", "scenarios"]

_Packs = Iterable[str | PathLike[str]]


def scenarios(*, packs: _Packs = ()) -> list[Scenario]:
    """Every built-in scenario, and those of any packs."""
    read = read_checked(packs)
    games = (title.heading.id for title in catalogue.titles())
    return [scenario for game in games for scenario in catalogue.title(game, content_of(read, game)).scenarios()]


def new(
    scenario: str,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    dice: Literal["seeded", "typed"] = "seeded",
    packs: _Packs = (),
) -> Game:
    """Start a game. The same seed and the same actions give the same game. Each pack is a folder or a zip."""
    if dice not in ("seeded", "typed"):
        raise ValueError(f"dice must be 'seeded' or 'typed', not {dice!r}")
    if seed is not None and not hasattr(seed, "__index__"):
        raise ValueError(f"the seed must be a whole number, not {seed!r}")
    setup = setup_with(read_checked(packs), scenario, options)
    return Game(referee.begin(setup, Dice(fresh_seed() if seed is None else int(seed), dice == "typed")))


def load(path: str | PathLike[str]) -> Game:
    """Open a save. The file is only read."""
    try:
        return Game(unpack(save_files.read(Path(path), catalogue.INSTALLED), catalogue.INSTALLED))
    except BadFile as error:
        raise BadFile(f"Cannot open {path}: {error}.") from error


def env(
    scenario: str, options: Mapping[str, object] | None = None, *, packs: _Packs = (), render_mode: str | None = None
) -> "Environment":
    """The scenario as a PettingZoo AEC environment. It needs the extra `rl`."""
    with needing("rl", "hexside.env"):
        from hexside.lab.environment import Environment
    return Environment(setup_with(read_checked(packs), scenario, options), render_mode)
