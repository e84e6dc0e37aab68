"""The conformance suite, for an installed scenario."""

from collections.abc import Mapping

from hexside.content import catalogue
from hexside.engine.conformance import PROBES, check_game, check_rules
from hexside.engine.game import Agent, Game


def check_scenario(
    scenario: str,
    seed: int = 0,
    options: Mapping[str, object] | None = None,
    *,
    player: Agent | None = None,
    probes: int = PROBES,
) -> Game:
    """Check the game's rules, and one whole game of it, played at random or by `player`. Raises Nonconformance."""
    setup = catalogue.setup(scenario, options)
    check_rules(setup.title)
    return check_game(setup, seed, player=player, probes=probes)
