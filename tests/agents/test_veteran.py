"""The search agent. How strong it is stands in docs/balance.md."""

import time
from random import Random

import pytest
from msgspec import structs

import hexside
from hexside.agents.advice import advise
from hexside.agents.budget import Budget
from hexside.agents.look_ahead import PairedDice
from hexside.agents.search import search
from hexside.agents.veteran import Veteran
from hexside.content import catalogue
from hexside.engine.game import match_of
from hexside.engine.questions import Roll
from hexside.engine.tactics import Plan, leaning

SCENARIOS = [
    "d-day/omaha",
    "last-hundred-yards/hill-192",
    "against-all-odds/causeway",
    "vire/battle",
    "last-blitzkrieg/goose-egg",
]


def under_way(scenario, decisions=40, **options):
    """Rookies play until some seat has a plan to make."""
    game, rookie = hexside.new(scenario, seed=5, options=options), hexside.agent("rookie", seed=1)
    while True:
        seat, match = game.waiting[0], match_of(game)
        if decisions <= 0 and match.setup.title.tactics.has_the_move(match.seen_by(seat), seat):
            return game, seat
        game.play(seat, rookie.choose(game, seat))
        decisions -= 1


@pytest.mark.parametrize("scenario", [*SCENARIOS, "vire/campaign"])
def test_its_advice_is_the_same_in_any_world_that_looks_the_same(scenario):
    game, seat = under_way(scenario)
    worlds = [game, game.resample(seat, seed=8)]
    first, second = (advise(Veteran(3, Budget(350)), match_of(world), seat) for world in worlds)
    assert len(first.prospects) > 1
    assert first == second
    assert "forward" in first.grounds
    choices = {hexside.agent("veteran", seed=3, budget=40).choose(world, seat) for world in worlds}
    assert len(choices) == 1
    for step in first.steps:
        game.play(seat, step["action"])


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_doctrine_fits_the_game_as_it_is(scenario):
    game, seat = under_way(scenario, 0)
    match = match_of(game)
    tactics, g = match.setup.title.tactics, match.seen_by(seat)
    assert tactics.doctrine.weights.keys() == tactics.signs(g).keys()
    for side in match.setup.title.heading.sides:
        role = tactics.role(g, side)
        tempers = [tactics.usual(role), *(leaning(tactics.usual(role), by) for by in tactics.leanings[role].values())]
        assert len({tactics.rookie, *tempers}) == len(tempers) + 1


@pytest.mark.parametrize("scenario", SCENARIOS[:4])
def test_two_veterans_finish_a_game(scenario):
    game, veteran = hexside.new(scenario, seed=2), hexside.agent("veteran", seed=1, budget=25)
    while game.waiting:
        game.play(game.waiting[0], veteran.choose(game, game.waiting[0]))
    assert game.result.reason


def test_it_leaves_its_usual_plan_for_one_that_does_clearly_better(monkeypatch):
    game, seat = under_way("last-hundred-yards/hill-192", 0)
    match = match_of(game)
    tactics = match.setup.title.tactics
    monkeypatch.setattr(tactics, "evaluate", lambda g, _: tactics.signs(g)["the way that the attackers have to go"])
    sound, idle = tactics.rookie, structs.replace(tactics.rookie, haste=-1)
    for plans in ([Plan("idle", idle), Plan("sound", sound)], [Plan("sound", sound), Plan("idle", idle)]):
        chosen, trials = search(match, match.asking(seat), plans, {}, Random(1), Budget(600))
        assert chosen.plan.title == "sound"
        assert len(trials[0].sequels) == len(trials[1].sequels) > 2


def test_in_a_game_with_no_tactics_it_tries_single_actions(monkeypatch):
    monkeypatch.setattr(catalogue.title("d-day"), "tactics", None)
    monkeypatch.setattr("hexside.games.d_day.DDay.rookie", lambda _, decision: decision.options[-1])
    game = hexside.new("d-day/examples", seed=1)
    seat = game.waiting[0]
    advice = advise(Veteran(1, Budget(400)), match_of(game), seat)
    assert len(advice.prospects) == len(game.actions(seat))
    assert advice.steps[0]["action"] in game.actions(seat)


def test_plans_meet_the_same_luck_however_their_rolls_are_ordered():
    purposes = ["Initiative", "Fire at A", "Fire at B", "Fire at A"]

    def thrown(order):
        dice = PairedDice(9)
        return sorted((purpose, dice.throw("", number, Roll(1, 1000), purpose)) for number, purpose in enumerate(order))

    assert thrown(purposes) == thrown(reversed(purposes))
    assert len({faces for _, faces in thrown(purposes)}) == len(purposes)


def test_a_budget_is_a_count_unless_it_is_a_time(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    counted, timed = Budget(4), Budget(seconds=2)
    for budget in (counted, timed):
        budget.spend()
    now[0] = 1
    assert (counted.used, timed.used) == (0.25, 0.5)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"budget": -1}, "0 or more"),
        ({"budget": 2.5}, "a count"),
        ({"seconds": 0}, "above 0"),
        ({"budget": 5, "seconds": 1}, "not both"),
    ],
)
def test_a_bad_budget_is_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        hexside.agent("veteran", **given)
