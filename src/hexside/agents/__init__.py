"""Players that are programs, and know no game."""

from collections.abc import Callable

from hexside.agents.budget import DECISIONS, Budget
from hexside.agents.random_player import RandomPlayer
from hexside.agents.rookie import Rookie
from hexside.agents.veteran import Veteran
from hexside.engine.dice import fresh_seed
from hexside.engine.game import Agent

AGENTS: dict[str, tuple[str, Callable[[int, Budget], Agent]]] = {
    "rookie": ("Computer: rookie", lambda seed, _: Rookie(seed)),
    "veteran": ("Computer: veteran", Veteran),
    "random": ("Computer: random moves", lambda seed, _: RandomPlayer(seed)),
}


def agent(name: str, seed: int | None = None, *, budget: int | None = None, seconds: float | None = None) -> Agent:
    """A player by name. With a seed, it makes the same choices each time, unless it is given `seconds`.

    For each plan that it makes, the veteran plays `budget` decisions ahead, or thinks for so many `seconds`.
    """
    if name not in AGENTS:
        raise ValueError(f"There is no agent {name!r}. Choose from {', '.join(AGENTS)}.")
    if budget is not None and seconds is not None:
        raise ValueError("Give an agent a budget or seconds, not both.")
    if budget is not None and not (hasattr(budget, "__index__") and budget >= 0):
        raise ValueError(f"The budget is a count of decisions, 0 or more, and not {budget!r}.")
    if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds < float("inf")):
        raise ValueError(f"The seconds must be a number above 0, and not {seconds!r}.")
    means = Budget(DECISIONS if budget is None else int(budget), seconds)
    return AGENTS[name][1](fresh_seed() if seed is None else seed, means)
