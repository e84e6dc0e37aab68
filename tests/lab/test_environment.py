import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import hexside
from hexside.content import catalogue
from hexside.lab import environment

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

ONE_OF_EACH_GAME = [
    min((each for each in title.scenarios() if each.playable), key=lambda each: len(each.options)).id
    for title in catalogue.titles()
]


@pytest.mark.parametrize("scenario", sorted({*ONE_OF_EACH_GAME, "vire/campaign"}))
def test_pettingzoo_accepts_it(scenario):
    api_test(hexside.env(scenario), num_cycles=60)
    seed_test(lambda: hexside.env(scenario), num_cycles=30)


def play_out(env):
    rewards = {}
    for seat in env.agent_iter():
        seen, rewards[seat], over, _, _ = env.last()
        env.step(None if over else np.flatnonzero(seen["action_mask"])[-1])
    return rewards


def test_the_winner_is_rewarded_and_pettingzoo_accepts_a_whole_game():
    env = hexside.env("d-day/examples", render_mode="ansi")
    api_test(env, num_cycles=10_000)
    env.reset(seed=3)
    rewards = play_out(env)
    assert rewards[env.game.result.winner] == 1
    assert sorted(rewards.values()) == [-1, 1]
    assert env.render().endswith(env.game.result.reason)
    with pytest.raises(hexside.IllegalAction, match="Call reset"):
        env.step(0)


def test_the_arrays_show_the_seats_own_view():
    env = hexside.env("d-day/omaha")
    env.reset(seed=1)
    seat = env.agent_selection
    seen, _, _, _, info = env.last()
    assert info["actions"] == env.game.actions(seat) == hexside.new("d-day/omaha", seed=1).actions(seat)
    assert seen["action_mask"].sum() == len(info["actions"])
    units = [piece for piece in env.game.view(seat)["pieces"] if piece["kind"] == "unit" and piece["hex"]]
    totals = dict(zip(env.planes, seen["observation"].sum(axis=(0, 1)), strict=True))
    assert totals["own units"] == sum(unit["side"] == seat for unit in units)
    assert totals["enemy units"] == sum(unit["side"] != seat for unit in units)
    assert totals["terrain beach"] == sum(env.game.board.hex(hex).terrain == "beach" for hex in env.game.board.hexes)
    _, row, column, *_ = seen["actions"][0]
    assert seen["observation"][row, column, env.planes.index("choices")]


def test_the_arrays_are_the_same_whatever_the_secrets_are():
    env = hexside.env("last-hundred-yards/hill-192")
    env.reset(seed=1)
    true, seen = env.game, env.observe("allied")
    assert seen["observation"][..., env.planes.index("enemy concealed")].any()
    for seed in range(4):
        env.game = true.resample("allied", seed)
        assert all(np.array_equal(array, seen[key]) for key, array in env.observe("allied").items())


def test_a_choice_with_more_options_than_slots_takes_two_steps(monkeypatch):
    monkeypatch.setattr(environment, "SLOTS", 2)
    env = hexside.env("d-day/examples")
    env.reset(seed=1)
    seat = env.agent_selection
    while len(env.game.actions(seat)) <= 2:
        env.step(0)
        seat = env.agent_selection
    expected = env.game.clone()
    assert " | ".join(env.infos[seat]["actions"]).split(" | ") == expected.actions(seat)
    while " | " in env.infos[seat]["actions"][0]:
        env.step(0)
        assert env.game.view(seat) == expected.view(seat)
    env.step(0)
    expected.play(seat, expected.actions(seat)[0])
    assert env.game.view(seat) == expected.view(seat)


@pytest.mark.parametrize("action", [-1, 511, None, "done", 0.5])
def test_an_action_outside_the_mask_is_refused(action):
    with pytest.raises(hexside.IllegalAction, match="action_mask"):
        hexside.env("d-day/examples").step(action)
