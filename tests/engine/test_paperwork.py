"""Forms, matters that wait side by side, and questions that the game answers for itself."""

import pytest

from hexside import IllegalAction
from hexside.engine.conformance import check_game
from hexside.engine.game import match_of
from hexside.kit import Field, Form, Option, Rulebook, together
from tests.engine.ambush import new, play, setup_of, with_rules

rule = Rulebook()
REPORT = Form(
    "Report",
    (
        Field("killed", "Killed", (0, 1, 2, 3), 0),
        Field("routed", "Routed", (0, 1, 2, 3), 0),
        Field("won", "Won", (False, True)),
    ),
)


def too_many(key, value, given):
    return "there were only three men." if key == "routed" and given["killed"] + value > 3 else None


@rule("1")
def report(g):
    g.tell(f"{g.matter[0]}: {list(g.form('red', REPORT, refuse=too_many).values())}")
    return []


@rule("1")
def reply(g):
    g.tell(g.ask("blue", "Well?", [Option("yes", "agreed"), Option("no", "denied")]))
    return []


@rule("1")
def end(g):
    g.finish(None, "Filed.")
    return []


def office(**attributes):
    return with_rules(together({"north": [report(), reply()], "south": [report()]}), end(), rulebook=rule, **attributes)


def told(game):
    return [event["text"] for event in game.log("red")]


@pytest.fixture
def game():
    return new(title=office())


def test_a_form_is_a_series_of_small_choices_that_skips_the_forced(game):
    assert game.prompt("red")["input"] == "form"
    assert play(game, "red: killed: 3").actions("red") == ["won: no", "won: yes"]
    assert game.prompt("red")["form"]["given"] == {"killed": 3, "routed": 0}


def test_a_whole_form_takes_defaults_and_does_not_spill_into_the_next(game):
    game.play("red", {"routed": 2, "won": True})
    assert told(game) == ["north: [0, 2, True]"]
    assert game.prompt("red")["form"]["given"] == {}


def test_a_whole_form_replaces_fields_already_given(game):
    play(game, "red: killed: 3").play("red", {"killed": 1, "routed": 1, "won": False})
    assert told(game) == ["north: [1, 1, False]"]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"killed": 3, "routed": 1, "won": True}, "Routed: there were only three men"),
        ({"killed": 9, "won": True}, "Killed: it cannot be 9"),
        ({"won": 1}, "Won: it cannot be 1"),
        ({}, "Won: it needs an answer"),
        ({"wounded": 1}, "no field 'wounded'"),
    ],
)
def test_an_impossible_form_is_refused_whole(game, values, cause):
    with pytest.raises(IllegalAction, match=cause):
        game.play("red", values)
    assert game.prompt("red")["form"]["given"] == {}


def test_a_seat_may_turn_to_any_matter_that_waits_for_it(game):
    assert [other["action"] for other in game.prompt("red")["elsewhere"]] == ["turn to south"]
    play(game, "red: turn to south").play("red", {"won": True})
    assert told(game) == ["south: [0, 0, True]"]


def test_an_automatic_question_reaches_no_player_and_is_recorded():
    game = new(title=office(automatic=lambda self, g, seat: seat == "blue" and g.matter == ("north",)))
    game.play("red", {"won": True})
    assert (game.waiting, told(game)[-1]) == (("red",), "denied")
    assert list(match_of(game).now.record)[-1].automatic


@pytest.mark.parametrize("automatic", ["nobody", "blue"])
def test_all_of_this_conforms(automatic):
    setup = setup_of(office(automatic=lambda self, g, seat: seat == automatic))
    assert all(check_game(setup, seed).result for seed in range(10))
