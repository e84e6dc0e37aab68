"""The rookie, in positions where a person knows what to do. The one objective is the village, 0608."""

import pytest

import hexside
from hexside.games.d_day.setting import Prize
from tests.games.d_day.sandbox import arranged


def plays(table):
    """What the rookie does for the side that is asked, until the dice or the other side are wanted."""
    seat, rookie, done = table.seat, hexside.agent("rookie", seed=1), []
    while table.game.waiting == (seat,):
        done.append(rookie.choose(table.game, seat))
        table.play(done[-1])
    return done


def unit(at, **keys):
    return {"at": at, **keys}


def fort(at, **keys):
    return unit(at, type="garrison", **keys)


def test_it_leaves_the_beach_and_takes_an_empty_objective():
    table = arranged({"A": "0711"}, {"X": unit("0308", movement=0)})
    plays(table)
    assert table.state.holders["0608"] == "allied"


def test_it_marches_toward_an_objective_that_is_too_far_for_one_turn():
    table = arranged({"A": unit("0911", movement=3)}, {"X": unit("0308", movement=0)}, turns=7)
    plays(table)
    assert table.game.board.distance(table.unit("A")[0], "0608") < table.game.board.distance("0911", "0608")


def test_it_does_not_leave_a_threatened_objective():
    table = arranged({"A": "0908"}, {"X": "0608"}, active="German")
    assert plays(table) == ["end activation"]


def test_it_garrisons_a_threatened_objective():
    table = arranged({"A": "0711"}, {"X": "0408"}, active="German")
    plays(table)
    assert table.unit("X")[0] == "0608"


def test_weak_units_fire_together_at_a_target_that_neither_could_hurt():
    table = arranged({"A": "0610", "B": "0610"}, {"X": fort("0510"), "Y": fort("0511")}, active="German")
    assert plays(table)[1:3] == ["full fire at 0610", "add Y"]


def test_it_does_not_risk_a_damaged_unit_on_an_exchange():
    """Example A, which the text advises against."""
    table = arranged({"A": unit("0611", hits=2)}, {"X": "0511", "Y": "0610"})
    assert not any("fire" in action or "close combat" in action for action in plays(table))


def test_it_uses_close_combat_where_cover_would_spoil_its_fire():
    table = arranged({"A": "0609"}, {"X": "0608"}, ground={"0608": {"terrain": "city"}})
    assert "close combat in 0608" in plays(table)


def test_it_does_not_storm_a_much_stronger_unit():
    table = arranged({"A": unit("0608", strength=6)}, {"X": "0609"}, active="German", turns=7)
    assert "close combat in 0608" not in plays(table)


def test_it_spends_support_that_would_otherwise_be_lost():
    table = arranged({"A": "0609"}, {"X": "0608", "Y": "0608"}, support={"allied": 2})
    assert "fire with 2 support" in plays(table)


def test_it_spends_no_support_on_a_certain_hit():
    table = arranged({"A": unit("0609", strength=8)}, {"X": "0608", "Y": "0608"}, support={"allied": 2, "german": 1})
    assert plays(table.play("pick A", "full fire at 0608")) == ["fire"]


def test_it_retreats_from_heavy_fire_in_the_open():
    table = arranged({"A": unit("0809", strength=6)}, {"X": unit("0709", hits=2)}).play("pick A", "full fire at 0709")
    assert plays(table) == ["retreat X to 0608"]


def test_it_stands_under_fire_to_keep_an_objective():
    table = arranged({"A": "0609"}, {"X": "0608"}).play("pick A", "full fire at 0608")
    assert plays(table) == ["stand"]


def test_it_finishes_off_the_damaged_unit_in_a_stack():
    table = arranged({"A": "0609"}, {"X": fort("0608"), "Y": fort("0608", hits=2)})
    assert plays(table.play("pick A", "full fire at 0608", 1))[0] == "hit Y"


def test_it_gives_an_exchange_to_the_firer_that_can_bear_it():
    table = arranged({"A": unit("0609", hits=2), "B": unit("0609", strength=2)}, {"X": fort("0608")})
    assert plays(table.play("pick A", "full fire at 0608", "add B", 4))[0] == "hit B"


@pytest.mark.parametrize(("objective", "answer"), [("0608", "take another hit and stay"), ("0308", "retreat to 0609")])
def test_after_an_exchange_it_pays_to_stay_only_on_an_objective(objective, answer):
    table = arranged({"A": "0609"}, {"X": unit("0608", hits=2)}, objectives=(Prize(objective, 3),))
    assert plays(table.play("pick A", "close combat in 0608", 6, 4))[0] == answer


def test_it_lands_away_from_the_guns():
    table = arranged({"A": unit("0611 0811", by="beach")}, {"X": unit("0511", strength=4)}, active=None)
    assert plays(table) == ["land at 0811"]


def play_out(scenario, seed, **players):
    game = hexside.new(scenario, seed=seed)
    agents = {seat: hexside.agent(name, seed=seed) for seat, name in players.items()}
    while game.waiting:
        seat = game.waiting[0]
        game.play(seat, agents[seat].choose(game, seat))
    return game


@pytest.mark.parametrize("beach", ["utah", "omaha", "gold", "juno", "sword"])
def test_it_beats_random_play_from_either_side(beach):
    assert play_out(f"d-day/{beach}", 1, allied="rookie", german="random").result.winner == "allied"
    assert play_out(f"d-day/{beach}", 1, allied="random", german="rookie").result.winner == "german"


def test_it_needs_no_memory_to_carry_on_after_a_restart():
    game, rookie = hexside.new("d-day/examples", seed=2), hexside.agent("rookie", seed=1)
    while game.waiting:
        seat = game.waiting[0]
        action = rookie.choose(game, seat)
        assert hexside.agent("rookie", seed=9).choose(game, seat) == action
        game.play(seat, action)
