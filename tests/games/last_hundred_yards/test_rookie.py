"""The rookie's habits. `hexside simulate` measures its strength."""

import hexside
from tests.games.last_hundred_yards.sandbox import Sandbox


def orders_of(box, side):
    """All that the rookie does until the word passes to someone else."""
    rookie, given = hexside.agent("rookie", seed=1), []
    while box.seat == side:
        given.append(rookie.choose(box.game, side))
        box.play(given[-1])
    return given


def test_it_suppresses_before_it_assaults():
    box = Sandbox({"murphy": "C7", "2/1": "C7", "3/1": "C7", "mg": "C10", "b": "C5"}, improved=("C5",))
    given = orders_of(box, "allied")
    assert given.index("fire C5") < given.index("assault C5")


def test_it_does_not_assault_at_poor_odds():
    box = Sandbox({"us-a": "C7", "lang": "C5", "a": "C5", "b": "C5"}, improved=("C5",))
    assert "assault C5" not in orders_of(box, "allied")


def test_it_closes_in_through_cover():
    box = Sandbox({"1/1": "K4", "b": "G4?", "c": "G4?"}, improved=("G4",), mortar=True)
    orders_of(box, "allied")
    hex, board = box.unit("1/1").hex, box.game.board
    assert board.distance(hex, "G4") < board.distance("K4", "G4")
    assert board.hex(hex).terrain == "woods" or not box.game.sight("G4", hex).clear


def test_it_presses_on_when_time_is_short():
    def distance_left(minutes):
        box = Sandbox({"1/1": "C10", "b": "C5?", "c": "D4?"}, improved=("C5", "D4"), minutes=minutes, mortar=True)
        orders_of(box, "allied")
        return box.game.board.distance(box.unit("1/1").hex, "C5")

    assert distance_left(25) < distance_left(0)


def test_a_defender_holds_its_fire_for_the_platoon_still_to_come():
    box = Sandbox({"1/1": "C7", "1/2": "J11", "b": "D4?"}, improved=("D4",)).play("pick 1/2", "move J9")
    assert orders_of(box, "german") == ["pass"]
    assert "fire C6" in orders_of(box.play("pick 1/1", "move C6"), "german")


def test_a_defender_who_was_driven_off_the_hill_goes_back():
    box = Sandbox({"1/1": "N14", "a": "A1", "b": "G4 spent"}, "german")
    orders_of(box, "german")
    assert box.game.board.distance(box.unit("a").hex, "C4") < box.game.board.distance("A1", "C4")


def test_a_leader_stays_with_the_men_who_can_fight():
    box = Sandbox({"murphy": "B11", "1/1": "B12 disrupted spent", "2/1": "B9 spent", "a": "D3"})
    orders_of(box, "allied")
    assert box.unit("murphy").hex == "B9"
