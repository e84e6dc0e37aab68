import copy
import gzip
import json
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import structs

import hexside
from hexside.content.catalogue import INSTALLED
from hexside.engine import save_files, saves
from hexside.engine.game import Game, match_of
from hexside.engine.loading import unpack, verify
from hexside.engine.replay import look_back
from hexside.kit import Option, Rulebook
from tests.engine import ambush
from tests.engine.ambush import RED, Shelf, deployed, new, play, with_rules


def reopened(game, title=None):
    data = save_files.encode(saves.pack(match_of(game)))
    return Game(unpack(save_files.decode(data, Shelf(title)), Shelf(title)))


def amended(*replacements, without=(), **attributes):
    """Ambush, as a later release might have it."""
    rules = Rulebook()
    functions = {rule.name: rule.function for rule in ambush.rule} | {new.__name__: new for new in replacements}
    for name, function in functions.items():
        if name not in without:
            rules("1", boundary=name in ("battle", "scout"))(function)
    return with_rules(rulebook=rules, **attributes)


def played(scenario, actions, seed=3):
    game, chance = hexside.new(scenario, seed=seed), Random(seed)
    for _ in range(actions):
        game.play(game.waiting[0], chance.choice(game.actions(game.waiting[0])))
    return game


@pytest.fixture
def saved(tmp_path):
    played("d-day/omaha", 60).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def test_reloading_does_not_change_the_next_roll():
    game = play(new(seed=11), *RED)
    assert play(reopened(game), "red: test").log("red") == play(game, "red: test").log("red")


def test_undo_survives_a_save():
    game = reopened(play(new(), "red: use A1", "blue: use C1"))
    game.undo("red")
    assert (len(game.actions("red")), len(game.actions("blue"))) == (6, 5)


def test_a_save_made_in_mid_combat_opens(tmp_path):
    game = hexside.new("d-day/examples", dice="typed")
    play(game, "dice: draw US regiment", "allied: pick US-2", "allied: close combat in 0710")
    play(game, "allied: go in with 1 support", "dice: roll 6").save(tmp_path / "fight.json")
    loaded = hexside.load(tmp_path / "fight.json")
    assert loaded.view("allied")["roll"]["text"] == "Offensive close fire by US-2, factor 5"


def test_after_a_rule_is_tightened_the_game_goes_on_with_a_notice():
    def scout(g):
        hex = g.may("red", "Scout a hex?", [Option("scout C1", "C1")])
        return [ambush.scout()] if hex else []

    game = play(deployed(), "red: scout B1", "red: scout B2")
    loaded = reopened(game, amended(scout, revision=2))
    assert loaded.log("red") == game.log("red")
    assert loaded.actions("red") == ["scout C1", "pass"]
    assert "scout B1" not in str(loaded.view("blue"))
    corrected, diverged = loaded.view("umpire")["notices"]
    assert "corrected since" in corrected
    assert "entry 9 (red: scout B1)" in diverged
    assert play(loaded, "red: pass", "red: pass").result


def test_a_pending_step_that_no_longer_exists_is_reached_again_by_replay():
    def duel(g, seat: str):
        return [] if g.may(seat, "Fire?", [Option("fire", True)]) is None else [ambush.duel(seat)]

    game = play(deployed(typed=True), "red: scout B1", "red: pass", "red: fire")
    loaded = reopened(game, amended(duel, without=["shoot"]))
    assert "no rule named shoot" in loaded.view("umpire")["notices"][0]
    assert (loaded.waiting, loaded.log("red")) == (("red",), game.log("red"))


def test_a_replay_names_the_entry_that_it_cannot_repeat():
    def duel(g, seat: str):
        return [] if g.may(seat, "Fire?", [Option("shoot", True)]) is None else [ambush.duel(seat)]

    game = play(deployed(typed=True), "red: pass", "red: fire")
    loaded = reopened(game, amended(duel, without=["shoot"]))
    assert "resumes before entry 10 (red: fire)" in loaded.view("umpire")["notices"][0]
    assert loaded.actions("red") == ["shoot", "pass"]


def test_a_save_from_newer_rules_names_both_revisions():
    with pytest.raises(hexside.BadFile, match=r"revision 3 .* has revision 1"):
        reopened(new(title=with_rules(revision=3)))


@pytest.mark.parametrize(
    "tamper",
    [
        lambda save: {
            "record": tuple(structs.replace(e, action=e.action.replace("roll 1", "roll 6")) for e in save.record)
        },
        lambda save: {"record": tuple(structs.replace(e, action="nonsense") for e in save.record), "checkpoints": ()},
    ],
)
def test_verifying_catches_an_altered_record(tamper):
    save = saves.pack(match_of(played("d-day/omaha", 120)))
    assert verify(save, INSTALLED).now.waiting
    with pytest.raises(hexside.BadFile, match=r"replay|another position"):
        verify(structs.replace(save, **tamper(save)), INSTALLED)


@pytest.mark.parametrize(("old", "new"), [(b'"hits"', b'"wounds"'), (b'"game_turn"', b'"round"')])
def test_a_renamed_field_or_rule_loses_nothing(saved, old, new):
    before = hexside.load(saved).view("allied")
    assert old in saved.read_bytes()
    saved.write_bytes(saved.read_bytes().replace(old, new))
    after = hexside.load(saved).view("allied")
    assert "played again" in after["notices"][0]
    assert after | {"notices": []} == before


def test_a_deep_copy_is_a_clone():
    game = played("d-day/omaha", 150)
    assert copy.deepcopy(game).view("allied") == game.view("allied")


def test_looking_back_gives_the_position_as_it_was():
    game, chance, first_seen = hexside.new("d-day/omaha", seed=2), Random(2), {}
    while game.waiting:
        first_seen.setdefault(len(game.log("german")), game.view("german")["pieces"])
        game.play(game.waiting[0], chance.choice(game.actions(game.waiting[0])))
    for events in list(first_seen)[::7]:
        assert Game(look_back(match_of(game), "german", events)).view("german")["pieces"] == first_seen[events]


def edited(**changes):
    return lambda data: json.dumps(json.loads(data) | changes).encode()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: data[:-3], "cut off"),
        (lambda data: data[:12], "cut off"),
        (lambda data: data[:5000] + bytes(4096), "cut off"),
        (lambda data: b"", "empty"),
        (lambda data: gzip.compress(data)[:-20], "cut off"),
        (lambda data: gzip.compress(data)[:40] + bytes(999), "(damaged|cut off)"),
        (lambda data: gzip.compress(b"a shopping list"), "not a Hexside save"),
        (lambda data: b'{"name": "a shopping list"}', "not a Hexside save"),
        (lambda data: b"[1, 2]", "not a Hexside save"),
        (lambda data: b"PK\x03\x04\xff\xfe" * 9, "not a Hexside save"),
        (lambda data: b'{"a":' * 100_000, "not a Hexside save"),
        (edited(format=2), "newer Hexside, in format 2, and this one reads up to format 1"),
        (edited(format=0), "format version is 0, and this Hexside reads format 1"),
        (edited(scenario="d-day/anzio"), "no scenario 'd-day/anzio'"),
        (edited(options={"fog": True}), "no option 'fog'"),
        (edited(seed="seven"), "damaged.*seed"),
        (edited(record=[]), "damaged"),
        (edited(present=None), "damaged"),
        (lambda data: b"```json\n" + data + b"```", "other text before"),
        (edited(revision=9, options={"weather": True}, events=7), "newer Hexside, under revision 9"),
    ],
)
def test_a_bad_save_is_named_for_what_it_is_and_left_untouched(saved, spoil, cause):
    saved.write_bytes(spoiled := spoil(saved.read_bytes()))
    with pytest.raises(hexside.BadFile, match=rf"game\.json.*{cause}"):
        hexside.load(saved)
    assert saved.read_bytes() == spoiled


def test_a_save_named_gz_is_compressed_and_opens_up_to_the_limit(saved, monkeypatch):
    game, small = hexside.load(saved), saved.with_suffix(".json.gz")
    game.save(small)
    assert small.stat().st_size < saved.stat().st_size / 3
    assert hexside.load(small).log("umpire") == game.log("umpire")
    monkeypatch.setattr(save_files, "MOST_BYTES", saved.stat().st_size // 2)
    with pytest.raises(hexside.BadFile, match="too large"):
        hexside.load(small)


def test_an_oversized_save_is_refused_unread(saved):
    with saved.open("ab") as file:
        file.truncate(save_files.MOST_BYTES + 1)
    with pytest.raises(hexside.BadFile, match=r"too large.*128 MiB"):
        hexside.load(saved)
    assert saved.stat().st_size == save_files.MOST_BYTES + 1


@pytest.mark.parametrize(("name", "cause"), [("missing.json", "no such file"), (".", "directory|permission")])
def test_a_path_that_is_no_file(tmp_path, name, cause):
    with pytest.raises(hexside.BadFile, match=cause):
        hexside.load(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_has_rewritten_opens(saved, encoding):
    before = hexside.load(saved).view("allied")
    saved.write_text(json.dumps(json.loads(saved.read_bytes()), indent=2), encoding=encoding, newline="\r\n")
    assert hexside.load(saved).view("allied") == before


@pytest.mark.parametrize("spoil", [edited(format=2), edited(revision=99)])
def test_a_file_that_does_not_open_is_never_overwritten(saved, spoil):
    saved.write_bytes(spoiled := spoil(saved.read_bytes()))
    with pytest.raises(hexside.BadFile, match="not overwritten"):
        hexside.new("d-day/omaha").save(saved)
    assert saved.read_bytes() == spoiled


def test_a_failed_write_keeps_the_old_save(saved, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        hexside.new("d-day/omaha").save(saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_any_one_value_changed_gives_a_clear_error_or_a_game_that_can_be_shown(data):
    node = document = json.loads(save_files.encode(saves.pack(match_of(played("d-day/examples", 9)))))
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (node[key] and isinstance(node[key], dict | list) and data.draw(st.integers(0, 9))):
            break
        node = node[key]
    node[key] = data.draw(st.sampled_from([None, -1, 99, "", "9999", [], {}]))
    try:
        game = Game(unpack(save_files.decode(json.dumps(document).encode(), INSTALLED), INSTALLED))
    except hexside.BadFile as error:
        assert str(error).startswith("it")
    else:
        assert game.view("allied")["pieces"] is not None
        assert game.waiting or game.result
