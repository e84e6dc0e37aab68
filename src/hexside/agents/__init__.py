"""Players that are programs, and know no game."""

from collections.abc import Callable

from hexside.agents.random_player import RandomPlayer
from hexside.agents.rookie import Rookie
from hexside.engine.dice import fresh_seed
from hexside.engine.game import Agent

AGENTS: dict[str, tuple[str, Callable[[int], Agent]]] = {
    "rookie": ("Computer: rookie", Rookie),
    "random": ("Computer: random moves", RandomPlayer),
}


def agent(name: str, seed: int | None = None) -> Agent:
    """A player by name. With a seed, it makes the same choices each time."""
    if name not in AGENTS:
        raise ValueError(f"There is no agent {name!r}. Choose from {', '.join(AGENTS)}.")
    return AGENTS[name][1](fresh_seed() if seed is None else seed)
