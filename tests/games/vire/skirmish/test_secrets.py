"""Nothing that a seat is sent, or asked, betrays a hidden German or another's cards."""

from random import Random

import pytest

import hexside
from hexside.content import catalogue
from hexside.engine.conformance import check_game
from hexside.games.vire.skirmish.battle import Works
from tests.games.vire.skirmish.sandbox import bare, below, de, position, us

HEDGE = bare(below(6))


def known(table):
    game = table.game
    previews = [game.preview("us-1", action) for action in game.actions("us-1")]
    refusals = [table.refusal(hex) for hex in game.board.hexes] if table.seat == "us-1" else []
    return game.view("us-1"), game.log("us-1"), game.view("spectator"), game.log("spectator"), previews, refusals


def test_two_garrisons_look_alike_until_they_are_found():
    works = {"1007": Works("foxhole", 6, 0)}
    one = position(HEDGE, a=us("1004"), b=de("1007", hidden=True), works=works, break_point=25)
    other = position(HEDGE, a=us("1004"), far_off=False, c=de("0310", 9, hidden=True))
    for action in ("pick a", "move to 1005", "end turn"):
        assert known(one) == known(other)
        one.play(action), other.play(action)
    one.play("pick b", "move to 1009", "discard", "discard Hero")
    assert known(one) == known(other)
    assert known(one.play("end turn")) == known(other.play("new hand"))


def test_groups_are_named_in_the_order_in_which_they_are_found():
    def found(**garrison):
        return known(position(HEDGE, a=us("1004"), **garrison).play("pick a", "move to 1006"))

    near, far = de("1007", hidden=True), de("0310", hidden=True)
    assert found(b=near) == found(c=far, d=near)


def test_an_unseen_move_is_not_shown_when_the_group_is_found_later():
    table = position(HEDGE, a=us("1005"), b=de("1009", hidden=True), turn="german")
    table.play("pick b", "move to 1008", "end turn", "pick a", "move to 1007")
    assert table.seen_by("us-1") == {"1008"}
    assert "1009" not in str(table.game.view("us-1")) + str(table.game.log("us-1"))


def test_a_move_that_finds_nobody_cannot_be_taken_back():
    table = position(HEDGE, a=us("1004")).play("pick a", "move to 1006")
    with pytest.raises(hexside.IllegalAction, match="revealed"):
        table.game.undo("us-1")


def test_a_hand_is_shown_to_its_holder_alone():
    hands = {"us-1": ("Fire 2",), "us-2": ("Fire 3",), "german": ("Fire 7",)}
    game = position(HEDGE, a=us("1004"), c=us("1404", seat="us-2"), hands=hands).game
    for viewer in (*hands, "spectator"):
        assert [seat for seat, (card,) in hands.items() if card in str(game.view(viewer))] == [viewer] * (
            viewer in hands
        )


def test_a_resampled_world_keeps_nothing_of_the_hidden_garrison():
    works = {"1007": Works("foxhole", 6, 0)}
    one = position(HEDGE, a=us("1004"), b=de("1007", hidden=True), works=works, break_point=25)
    other = position(HEDGE, a=us("1004"), far_off=False, c=de("0310", 9, hidden=True))
    one.game, other.game = one.game.resample("us-1", 1), other.game.resample("us-1", 1)
    assert one.battle == other.battle


class Stubborn:
    """Plays at random, but never calls off, and leans toward the enemy, so that every kind of fight is met."""

    def __init__(self, seed):
        self.chance = Random(seed)

    def choose(self, game, seat):
        actions = [action for action in game.actions(seat) if action not in ("call off", "return")]
        fights = [action for action in actions if action.startswith(("fire", "assault"))]
        moves = sorted((action for action in actions if action.startswith("move")), key=lambda action: action[-2:])
        onward = moves[-4:] if seat != "german" else moves
        return self.chance.choice(self.chance.choice([each for each in (actions, fights, onward) if each]))


@pytest.mark.parametrize(
    "options",
    [
        {"area": "B1", "resistance": "heavy with armour", "support": "everything", "players": 2, "start": "1600"},
        {"area": "B2", "patrol": True, "start": "0600"},
    ],
    ids=["joint", "patrol"],
)
def test_a_battle_that_is_fought_out_conforms(options):
    game = check_game(catalogue.setup("vire/battle", options), 1, player=Stubborn(1), probes=8)
    assert game.result and "fires at" in str(game.log("spectator"))
