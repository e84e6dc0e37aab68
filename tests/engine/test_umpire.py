import pytest

import hexside
from hexside.engine import saves
from hexside.engine.game import match_of
from hexside.engine.loading import verify
from tests.engine.ambush import BLUE, RED, deployed, new, play


@pytest.fixture
def examples():
    return play(hexside.new("d-day/examples", dice="typed"), "dice: draw US regiment")


def replayed(match):
    return verify(saves.pack(match), match.setup.catalogue)


def last_told(game, viewer):
    return game.log(viewer)[-1]["text"]


def steps(game, id):
    return next((piece["steps"] for piece in game.view("umpire")["pieces"] if piece["id"] == id), 0)


def test_acting_for_a_seat_is_logged_once_it_does_something(examples):
    before = examples.log("german")
    examples.play("umpire", {"for": "allied", "action": "pick US-2"})
    assert examples.log("german") == before
    examples.play("umpire", {"for": "allied", "action": "move to 0811"})
    assert examples.log("german")[-2]["text"] == "The umpire acts for Allies."
    assert list(replayed(match_of(examples)).now.log) == list(match_of(examples).now.log)


def test_a_correction_takes_effect_is_logged_and_replays(examples, tmp_path):
    play(examples, "allied: pick US-1").play(
        "umpire", {"correct": ["units", "US-1", "hits"], "value": 0, "reason": "oops"}
    )
    assert examples.preview("allied", "full fire at 0610")["totals"][0]["value"] == 2
    assert last_told(examples, "german") == "The umpire corrects units › US-1 › hits from 2 to 0: oops"
    examples.save(tmp_path / "game.json")
    loaded = hexside.load(tmp_path / "game.json")
    assert (loaded.view("allied"), replayed(match_of(loaded)).now.state) == (
        examples.view("allied"),
        match_of(examples).now.state,
    )


def test_in_a_game_with_secrets_only_the_umpire_is_told_which_number():
    game = deployed()
    game.play("umpire", {"correct": ["counters", "C2", "shots"], "value": 5})
    assert last_told(game, "red") == "The umpire corrects a number."
    assert "C2 › shots from 2 to 5" in last_told(game, "umpire")


@pytest.mark.parametrize(
    ("ruling", "cause"),
    [
        ({"correct": ["units", "US-1", "name"], "value": 1}, "no number at"),
        ({"correct": ["units", "US-1", "hits"], "value": "two"}, "takes a whole number"),
        ({"correct": ["units", "US-1", "hits"], "value": 1.5}, "takes a whole number"),
        ({"correct": ["support", "allied"], "value": -1}, "would break the rules"),
        ({"correct": ["units", "US-1", "hits"], "value": -4}, "would break the rules"),
        ({"correct": ["turn"], "value": 99}, "cannot go on"),
        ({"take_back": "german"}, "has made no entry"),
        ({"take_back": "french"}, "no seat"),
        ("pick US-1", "The umpire plays"),
    ],
)
def test_a_ruling_that_cannot_stand_changes_nothing(examples, ruling, cause):
    before = examples.view("umpire"), examples.log("umpire")
    with pytest.raises(hexside.IllegalAction, match=cause):
        examples.play("umpire", ruling)
    assert (examples.view("umpire"), examples.log("umpire")) == before


def test_a_take_back_goes_past_a_roll(examples):
    play(examples, "allied: pick US-1", "allied: close combat in 0610", "allied: go in", "dice: roll 1")
    assert steps(examples, "US-1") == 0
    examples.play("umpire", {"take_back": "allied"})
    assert (steps(examples, "US-1"), examples.actions("allied")[0]) == (1, "go in")
    assert "takes back “go in” by Allies" in last_told(examples, "german")
    assert replayed(match_of(examples)).now.state == match_of(examples).now.state


def test_a_take_back_leaves_other_lanes_as_they_were():
    game = play(new(), *RED, *BLUE, "red: test", "blue: test")
    blues_roll = last_told(game, "blue")
    game.play("umpire", {"take_back": "red"})
    assert (game.waiting, game.actions("red")) == (("red",), ["test", "pass"])
    assert [event["text"] for event in game.log("blue") if "nerve" in event["text"]] == [blues_roll]
