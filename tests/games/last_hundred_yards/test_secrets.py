"""Nothing that a seat is sent, nor being asked, nor the order or ids of pieces, betrays a concealed unit."""

import json
from collections import Counter
from random import Random

import pytest

import hexside
from tests.games.last_hundred_yards.sandbox import HILL, Sandbox

VILLAGE = "last-hundred-yards/sankt-rochus"
MISSIONS = [HILL, VILLAGE, "last-hundred-yards/mill-bridge"]


def sent(game, seat):
    previews = [game.preview(seat, action) for action in game.actions(seat)]
    return json.dumps([game.view(seat), game.log(seat), previews], ensure_ascii=False)


def where(game, side):
    return {it["name"]: it["hex"] for it in game.view("umpire")["pieces"] if (it["side"], it["kind"]) == (side, "unit")}


def test_a_concealed_enemy_is_a_blank():
    blanks = [piece for piece in hexside.new(HILL, seed=1).view("allied")["pieces"] if piece["side"] == "german"]
    assert sorted(piece["hex"] for piece in blanks) == ["C5", "D3", "D3", "D4", "G4"]
    assert all(piece.keys() == {"id", "side", "kind", "hex", "face"} for piece in blanks)
    assert all(piece["face"] == {"nation": "german"} for piece in blanks)


def test_the_deal_on_hill_192_varies_and_the_americans_see_no_difference():
    games = [hexside.new(HILL, seed=seed, dice="typed") for seed in range(30)]
    assert {where(game, "german")["German Section b"] for game in games} == {"C5", "D3", "D4", "G4"}
    for viewer, side in ("allied", "german"), ("german", "allied"):
        assert len({json.dumps([it for it in g.view(viewer)["pieces"] if it["side"] == side]) for g in games}) == 1
    leaders = {it["id"] for game in games for it in game.view("umpire")["pieces"] if it["name"] == "Feldwebel Lang"}
    assert len(leaders) == 2


def test_the_attacker_sees_nothing_of_a_secret_set_up_until_it_is_done_and_then_only_blanks():
    hexes, seen = ["F6", "H4", "F4", "J4", "H6", "F6", "E5", "J6", "D7"], []
    for order in hexes, hexes[::-1]:
        game = hexside.new(VILLAGE, seed=1, dice="typed")
        start = sent(game, "allied"), sent(game.resample("allied", 1), "allied")
        for hex in order:
            game.play("german", f"place {hex}")
            assert (sent(game, "allied"), sent(game.resample("allied", 1), "allied")) == start
        game.play("german", "ready")
        seen.append((game.view("allied"), game.log("allied"), game.view("spectator")))
    assert seen[0] == seen[1]


def test_a_secret_set_up_cannot_overstack_or_leave_its_area():
    game = hexside.new(VILLAGE, seed=1)
    for _ in range(3):
        game.play("german", "place F6")
    assert not {"place F6", "place G12"} & set(game.actions("german"))
    game.play("german", "place the rest")
    assert max(Counter(it["hex"] for it in game.view("german")["pieces"]).values()) == 3


@pytest.mark.parametrize("hidden", ["a", "lang", "decoy"])
def test_the_enemy_is_asked_whatever_his_counter_is(hidden):
    box = Sandbox({"1/1": "G11", hidden: "G6?"}, scenario=VILLAGE).play("pick 1/1", "move G9")
    assert box.seat == "german"


def test_previews_and_refusals_do_not_depend_on_what_is_concealed():
    def known(near, far):
        box = Sandbox({"1/1": "G8", near: "G6?", far: "A1?"}, scenario=VILLAGE).play("pick 1/1")
        return sent(box.game, "allied"), box.refusal("A1"), box.actions

    assert known("mg42", "decoy") == known("decoy", "mg42") == known("lang", "d")


def test_a_unit_that_hides_again_has_a_new_id_and_no_name():
    box = Sandbox({"1/1": "N14", "a": "D3"})
    assert "German Section a" in json.dumps(box.game.view("allied"))
    view = box.to_the_dice().play(1).game.view("allied")
    assert "German Section a" not in json.dumps(view)
    assert "u2" not in [piece["id"] for piece in view["pieces"]]


def test_resampling_respects_what_a_marker_has_shown():
    box = Sandbox({"1/1": "G9", "b": "G4?", "c": "D3?", "a": "B2?", "lang": "A1?"}, "german", improved=("G4",))
    box.play("pick b", "fire G9")
    worlds = [where(box.game.resample("allied", seed), "german") for seed in range(30)]
    assert {name for world in worlds for name, hex in world.items() if hex == "G4"} == {
        "German Section b",
        "German Section c",
    }


def test_a_move_that_reveals_cannot_be_undone():
    box = Sandbox({"1/1": "G8", "2/1": "A14", "a": "G4?"}).play("pick 1/1", "move G7")
    box.game.undo("allied")
    with pytest.raises(hexside.IllegalAction, match="revealed"):
        box.play("move G5").game.undo("allied")


@pytest.mark.parametrize("scenario", MISSIONS)
def test_no_byte_sent_to_a_seat_names_a_unit_that_has_never_been_seen(scenario):
    game, chance, seen, checked = hexside.new(scenario, seed=4), Random(4), {"Decoy"}, 0
    for _ in range(60):
        units = [piece for piece in game.view("umpire")["pieces"] if piece["kind"] == "unit"]
        seen |= {piece["name"] for piece in units if not piece["face"].get("concealed")}
        for seat in game.seats:
            text = sent(game, seat)
            hidden = [piece["name"] for piece in units if piece["side"] != seat and piece["name"] not in seen]
            checked += len(hidden)
            assert not [name for name in hidden if name in text]
        if game.waiting:
            game.play(game.waiting[0], chance.choice(game.actions(game.waiting[0])))
    assert checked
