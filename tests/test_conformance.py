"""Every installed scenario, through the conformance suite. `hexside soak` plays many more games."""

from importlib.metadata import entry_points
from pathlib import Path

import pytest

import hexside
from hexside.content import catalogue, lessons
from hexside.engine.conformance import check_game, check_rules
from hexside.engine.game import match_of
from hexside.kit import Nonconformance
from hexside.lab.soak import keep

GAMES = sorted(point.name for point in entry_points(group="hexside.games"))
CASES = [
    (scenario.id, player, seed)
    for scenario in hexside.scenarios()
    for player, seed in [("random", 1), ("rookie", 3), *[("random", 2)] * (not scenario.long)]
]


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_are_sound_and_the_lessons_play(game):
    title = catalogue.title(game)
    check_rules(title)
    assert title.scenarios()
    for path in lessons.lesson_files(title).values():
        assert all(chapter["frames"] for chapter in lessons.stage(path)["chapters"])


@pytest.mark.parametrize(("scenario", "player", "seed"), CASES)
def test_scenario(scenario, player, seed):
    setup = catalogue.setup(scenario)

    def first_turn_is_over(game):
        return setup.scenario.long and setup.title.turn(match_of(game).situation) > 1

    try:
        probes = 6 if setup.scenario.long else 20
        game = check_game(setup, seed, player=hexside.agent(player, seed), probes=probes, until=first_turn_is_over)
    except Nonconformance as failure:
        pytest.fail(f"{failure}{keep(failure, Path('failures') / scenario / f'{player}-{seed}.json')}")
    assert game.result or first_turn_is_over(game)
    scorecard = setup.title.scorecard(match_of(game).situation)
    assert scorecard.losses or scorecard.score
