"""Any scenario as a PettingZoo environment, of the kind in which agents act one at a time."""

import operator
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from hexside.engine import referee
from hexside.engine.dice import Dice, fresh_seed
from hexside.engine.errors import IllegalAction
from hexside.engine.events import SPECTATOR
from hexside.engine.game import Game, match_of
from hexside.engine.options import Option
from hexside.engine.title import Setup
from hexside.lab.arrays import FEATURES, MOST, SLOTS, STATUS, Arrays

Observation = dict[str, Any]
Slots = list[Sequence[Option[Any]]]


class Environment(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """The action `n` is the nth legal one. Where there are more than SLOTS, one step picks a group of them."""

    metadata = {"name": "hexside_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012
    game: Game

    def __init__(self, setup: Setup, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode must be 'ansi' or None, not {render_mode!r}")
        self.render_mode, self.possible_agents = render_mode, list(setup.seats)
        self._setup, self._arrays, self._seeds = setup, Arrays(setup), Random(fresh_seed())
        self.planes = self._arrays.planes
        self.action_spaces = {seat: spaces.Discrete(SLOTS) for seat in setup.seats}
        self.observation_spaces = {seat: self._space() for seat in setup.seats}
        self.reset()

    def _space(self) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=spaces.Box(0, 255, self._arrays.shape, np.uint8),
            status=spaces.Box(0, MOST, (len(STATUS),), np.int16),
            actions=spaces.Box(-1, MOST, (SLOTS, len(FEATURES)), np.int16),
            action_mask=spaces.Box(0, 1, (SLOTS,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A scenario's options are given to `hexside.env`, since they can change the seats and the map."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(seed := operator.index(seed))
        self.game = Game(referee.begin(self._setup, Dice(seed)))
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.agent_selection = self.agents[0]
        self._turn_to_the_next()

    def observe(self, agent: str) -> Observation:
        return self._arrays.observe(match_of(self.game), agent, self._slots if agent == self.agent_selection else [])

    def step(self, action: int | None) -> None:
        seat = self.agent_selection
        if not self.agents:
            raise IllegalAction("The game is over. Call reset.")
        if self.terminations[seat]:
            self._was_dead_step(action)
            return
        if action is None or not hasattr(action, "__index__") or not 0 <= action < len(self._slots):
            raise IllegalAction(f"{seat} may play 0 to {len(self._slots) - 1}, not {action!r}. See its action_mask.")
        chosen = self._slots[action]
        if len(chosen) > 1:
            self._offer(chosen)
        else:
            self.game.play(seat, chosen[0].action)
            self._turn_to_the_next()

    def render(self) -> str | None:
        """The public log."""
        return "\n".join(event["text"] for event in self.game.log(SPECTATOR)) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def _turn_to_the_next(self) -> None:
        game, winner = self.game, self.game.result and self.game.result.winner
        self.rewards = {seat: 0 if not winner else 1 if game.side(seat) == winner else -1 for seat in self.agents}
        self.terminations = dict.fromkeys(self.agents, not game.waiting)
        self._accumulate_rewards()
        self.agent_selection = game.waiting[0] if game.waiting else self.agent_selection
        question = match_of(game).question(self.agent_selection)
        self._offer(list(question.options.values()) if question else [])

    def _offer(self, options: Sequence[Option[Any]]) -> None:
        size = max(1, -(-len(options) // SLOTS))
        self._slots: Slots = [options[start : start + size] for start in range(0, len(options), size)]
        named = [" | ".join(option.action for option in slot) for slot in self._slots]
        self.infos = {seat: {"actions": named if seat == self.agent_selection else []} for seat in self.agents}
