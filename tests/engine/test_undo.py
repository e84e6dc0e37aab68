import pytest

from hexside import IllegalAction
from hexside.engine.game import match_of
from hexside.engine.views import table_view
from tests.engine.ambush import BLUE, RED, deployed, new, play


def refused(game, seat, reason):
    before = game.view("umpire")
    with pytest.raises(IllegalAction, match=reason):
        game.undo(seat)
    assert game.view("umpire") == before


def test_undo_goes_back_an_action_at_a_time():
    game = deployed()
    before = game.view("red"), game.log("red")
    play(game, "red: scout B1", "red: scout B2")
    game.undo("red")
    game.undo("red")
    assert (game.view("red"), game.log("red")) == before


def test_there_is_nothing_to_undo_at_the_start():
    refused(new(), "red", "nothing to take back")


def test_no_undo_past_a_roll():
    refused(play(new(), *RED, "red: test"), "red", "a roll")


def test_no_undo_past_a_draw():
    refused(play(deployed(), "red: pass", "red: fire"), "red", "draw")


def test_no_undo_past_a_revelation():
    refused(play(deployed(), "red: scout C1"), "red", "revealed")


def test_no_undo_past_another_seats_decision():
    game = play(deployed(), "red: pass", "red: fire", "blue: fire", "red: pass", "blue: pass")
    refused(game, "red", "Another player")


def test_typed_dice_bar_undo_only_once_they_are_entered():
    game = play(new(typed=True), *RED, "red: test")
    game.undo("red")
    play(game, "red: test").roll(1, 1)
    refused(game, "red", "a roll")


def test_a_seat_undoes_in_its_own_lane_and_the_others_roll_stands():
    game = play(new(), "red: use A1", *BLUE, "blue: test")
    told = game.log("blue")
    game.undo("red")
    assert "use A1" in game.actions("red")
    assert (game.waiting, game.log("blue")) == (("red",), told)


def test_no_undo_into_a_lane_once_another_seat_has_ended_the_wait():
    refused(deployed(), "red", "Another player")


def test_the_table_counts_picks_and_offers_the_first_again():
    game = play(new(), "red: use A1", "blue: use C1", "red: use A2")
    prompt = table_view(match_of(game), "red")["prompt"]
    assert (prompt["picks"], len(prompt["instead"])) == (2, 6)
    assert table_view(match_of(play(game, "red: gun in A1")), "red")["prompt"]["picks"] == 0
