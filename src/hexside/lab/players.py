"""Who plays a seat in a batch: one of our agents, or a user's own class."""

import importlib
import inspect
import random
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from msgspec import Struct

from hexside.agents import AGENTS, agent
from hexside.engine.game import Agent, Game


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    """`rookie`, `bots.py:Charger` or `package.module:Charger`."""
    source: str = ""
    """The text of a user's module. One that is named as a file travels with the batch, so a worker needs no copy."""
    budget: int | None = None


def player(name: str, budget: int | None = None) -> Player:
    """Raises ValueError unless the name gives an agent that can play."""
    if name in AGENTS:
        return Player(name, budget=budget)
    where = name.rpartition(":")[0]
    if not where:
        raise ValueError(f"There is no agent {name!r}. Choose from {', '.join(AGENTS)}, or give FILE.py:CLASS.")
    if where.endswith(".py") and not Path(where).is_file():
        raise ValueError(f"There is no file {where}, for the agent {name}.")
    try:
        found = Player(name, _source(where))
        seated(found, 0)
    except Exception as error:
        raise ValueError(f"The agent {name} cannot be loaded: {type(error).__name__}: {error}") from error
    return found


def seated(who: Player, seed: int) -> Agent:
    if who.name in AGENTS:
        return agent(who.name, seed, budget=who.budget)
    where, _, name = who.name.rpartition(":")
    kind = getattr(_module(where, who.source), name)
    if not callable(getattr(kind, "choose", None)):
        raise TypeError(f"{name} has no method choose(self, game, seat)")
    # An agent that uses the `random` module then repeats too, except under Dask, which also draws from it.
    random.seed(seed)
    return _Blindfolded(kind(seed=seed) if "seed" in inspect.signature(kind).parameters else kind(), seed)


class _Blindfolded:
    """Hands a user's agent a resampled world, in which it can neither peek nor disturb the true game."""

    def __init__(self, inner: Agent, seed: int) -> None:
        self._inner, self._chance = inner, random.Random(seed)

    def choose(self, game: Game, seat: str) -> str:
        return self._inner.choose(game.resample(seat, self._chance.getrandbits(64)), seat)


def _source(where: str) -> str:
    file = where if where.endswith(".py") else _module(where, "").__file__
    return Path(file).read_text(encoding="utf-8-sig") if file else ""


@cache
def _module(where: str, source: str) -> ModuleType:
    is_file = where.endswith(".py")
    folder = str(Path(where).resolve().parent if is_file else Path.cwd())
    if folder not in sys.path:
        sys.path.append(folder)
    if not is_file:
        return importlib.import_module(where)
    module = ModuleType(f"agent_{sha256(source.encode()).hexdigest()[:12]}")
    module.__file__ = where
    sys.modules[module.__name__] = module
    exec(compile(source, where, "exec"), module.__dict__)
    return module
