import json

import pytest

import hexside
from hexside.engine.game import match_of
from tests.engine.ambush import RED, deployed, new, play


def all_that_is_shown(game, viewer):
    shown = [game.view(viewer), game.log(viewer)]
    if viewer in game.seats:
        shown += [game.preview(viewer, action) for action in game.actions(viewer)]
        with pytest.raises(hexside.IllegalAction) as refusal:
            game.play(viewer, "scout C9")
        shown.append(str(refusal.value))
    return json.dumps(shown)


def blue_gun(game):
    return next(piece["hex"] for piece in game.view("umpire")["pieces"] if piece["name"] == "blue gun")


@pytest.mark.parametrize("viewer", ["red", "spectator"])
def test_games_that_differ_only_in_a_secret_look_alike(viewer):
    assert all_that_is_shown(deployed("C1", seed=1), viewer) == all_that_is_shown(deployed("C2", seed=2), viewer)


def test_the_umpire_is_told_the_secrets_and_not_the_cover_stories():
    assert [event["text"] for event in deployed().log("umpire")] == ["The red gun is in A1.", "The blue gun is in C2."]
    assert [event["text"] for event in deployed().log("red")] == ["The red gun is in A1.", "blue has deployed."]


def test_resampling_deals_secrets_afresh_from_the_seed_alone():
    dealt = {gun: [blue_gun(deployed(gun).resample("red", seed=seed)) for seed in range(12)] for gun in ("C1", "C2")}
    assert dealt["C1"] == dealt["C2"]
    assert set(dealt["C1"]) == {"C1", "C2"}


def test_a_resampled_world_has_only_the_seats_log_and_no_undo():
    game = play(deployed(), "red: scout B1")
    world = game.resample("red", seed=1)
    assert world.log("umpire") == game.log("red")
    with pytest.raises(hexside.IllegalAction):
        world.undo("red")


def test_resampling_drops_another_seats_picks():
    world = play(new(), "blue: use C1", "red: use A1").resample("red", seed=1)
    assert (len(world.actions("blue")), len(world.actions("red"))) == (6, 5)


def test_resampling_deals_the_future_dice_afresh():
    game = play(new(), *RED)
    rolls = {tuple(play(game.resample("red", seed=seed), "red: test").log("red")[-1]["dice"]) for seed in range(10)}
    assert len(rolls) > 3


def test_the_rookie_cannot_peek():
    def choices(gun):
        return [hexside.agent("rookie", seed).choose(deployed(gun), "red") for seed in range(12)]

    assert choices("C1") == choices("C2")
    assert set(choices("C1")) == {"scout C1", "scout C2"}


def test_a_seats_record_holds_neither_secrets_nor_the_seed(tmp_path):
    game = deployed(seed=987654321)
    game.save(tmp_path / "red.json", seat="red")
    text = (tmp_path / "red.json").read_text()
    assert "The red gun is in A1" in text
    assert not any(secret in text for secret in ("The blue gun", "gun in C2", str(match_of(game).dice.seed)))
