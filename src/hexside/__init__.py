"""Hexside plays WWII wargames and enforces their rules.

The names in `__all__` are the public interface (docs/python.md). `hexside.kit` is provisional; all else is private.
"""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from hexside.agents import agent
from hexside.content import catalogue
from hexside.content.catalogue import scenarios
from hexside.engine import referee, save_files
from hexside.engine.dice import Dice, fresh_seed
from hexside.engine.errors import BadFile, IllegalAction
from hexside.engine.game import Game
from hexside.engine.loading import unpack
from hexside.lab.extras import needing

if TYPE_CHECKING:
    from hexside.lab.environment import Environment

__all__ = ["BadFile", "Game", "IllegalAction", "agent", "env", "load", "new", "scenarios"]


def new(
    scenario: str,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    dice: Literal["seeded", "typed"] = "seeded",
) -> Game:
    """Start a game. The same seed and the same actions give the same game."""
    if dice not in ("seeded", "typed"):
        raise ValueError(f"dice must be 'seeded' or 'typed', not {dice!r}")
    if seed is not None and not hasattr(seed, "__index__"):
        raise ValueError(f"the seed must be a whole number, not {seed!r}")
    setup = catalogue.setup(scenario, options)
    return Game(referee.begin(setup, Dice(fresh_seed() if seed is None else int(seed), dice == "typed")))


def load(path: str | PathLike[str]) -> Game:
    """Open a save. The file is only read."""
    try:
        return Game(unpack(save_files.read(Path(path), catalogue.INSTALLED), catalogue.INSTALLED))
    except BadFile as error:
        raise BadFile(f"Cannot open {path}: {error}.") from error


def env(scenario: str, options: Mapping[str, object] | None = None, *, render_mode: str | None = None) -> "Environment":
    """The scenario as a PettingZoo AEC environment. It needs the extra `rl`."""
    with needing("rl", "hexside.env"):
        from hexside.lab.environment import Environment
    return Environment(catalogue.setup(scenario, options), render_mode)
