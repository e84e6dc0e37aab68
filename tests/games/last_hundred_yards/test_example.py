"""The four turns of the published example, played on the real map through the public interface.

The moves and dice are those of the lesson, so the lesson is held to the text too.
"""

import re
from pathlib import Path

import pytest

import hexside
from hexside.content.lessons import read_lesson
from hexside.games import last_hundred_yards

LESSON = Path(last_hundred_yards.__file__).parent / "data" / "lessons" / "hill-192.toml"


class Replay:
    def __init__(self, **options):
        game = hexside.new("last-hundred-yards/hill-192", dice="typed", options={"example_positions": True, **options})
        self.moments = []
        """The turn, the move, and the game just before it."""
        self.events, self.ends = {}, {}
        for turn, chapter in enumerate(read_lesson(LESSON).chapters, 1):
            told = len(game.log("umpire")) if turn > 1 else 0
            for line in (line for beat in chapter.beats for line in beat.play):
                self.moments.append((turn, line, game.clone()))
                game.play(*line.split(": "))
            self.events[turn], self.ends[turn] = game.log("umpire")[told:], game.clone()

    def before(self, turn, line, nth=0):
        return [game for at, move, game in self.moments if (at, move) == (turn, line)][nth].clone()

    def after(self, turn, line, nth=0):
        game = self.before(turn, line, nth)
        game.play(*line.split(": "))
        return game

    def event(self, turn, pattern):
        (found,) = [event for event in self.events[turn] if re.search(pattern, event["text"])]
        return found


@pytest.fixture(scope="module")
def example():
    return Replay()


def piece(game, name, viewer="umpire"):
    return next((piece for piece in game.view(viewer)["pieces"] if piece.get("name") == name), None)


def states(game, name):
    face = piece(game, name)["face"]
    return {badge["text"] for badge in face.get("badges", ())}


def values(total):
    return [term["value"] for term in total["terms"]]


def score(game):
    return int(game.view("spectator")["panels"][0]["rows"][0]["value"])


def test_the_initiative_carries_over_only_for_the_americans(example):
    assert example.event(1, "start with the initiative")["side"] == "allied"
    assert example.event(2, "Germans win the initiative: American 3 \\+ 2 against German 8")
    assert example.event(3, "Americans win the initiative: American 6 against German 5")
    assert example.event(4, "Americans win the initiative: American 6 \\+ 2 against German 7")


@pytest.mark.parametrize(("die", "how"), [(7, "one platoon at a time"), (8, "1st Platoon and 2nd Platoon together")])
def test_coordination_needs_an_8(example, die, how):
    game = example.before(1, "dice: roll 5")
    game.roll(die)
    assert how in game.log("umpire")[-1]["text"]
    game.play("allied", "pick 3/2")
    game.play("allied", "move G11")
    assert ("pick 1/1" in game.actions("allied")) == (die == 8)


def test_an_active_unit_has_3_points_or_2_hexes(example):
    game = example.before(1, "allied: move G11")
    assert game.preview("allied", "move G11")["cost"] == 1.5
    assert example.before(1, "allied: move J9").preview("allied", "move J9")["cost"] == 3
    assert "move J8" not in example.before(1, "allied: move J9").actions("allied")
    assert "move I13" in game.actions("allied")  # Two hexes of woods.
    assert "move J13" not in game.actions("allied")


@pytest.mark.parametrize(
    ("turn", "line", "name", "seen"),
    [
        (1, "allied: move G11", "Squad 3/2", False),
        (1, "allied: move I9", "Squad 2/2", True),
        (1, "allied: move J9", "Lt. Cherry", True),
        (1, "german: fire J9", "German Section c", False),
        (1, "allied: fire C5", "US MG Section", False),
        (1, "german: fire C7", "German Section b", True),
        (2, "german: fire J9", "German Section c", False),
        (3, "german: fire G7", "German Section c", True),
    ],
)
def test_concealment(example, turn, line, name, seen):
    enemy = "german" if line.startswith("allied") else "allied"
    assert not piece(example.before(turn, line), name, enemy)
    assert bool(piece(example.after(turn, line), name, enemy)) == seen


def test_a_unit_that_saw_nothing_or_is_in_an_assault_may_not_react(example):
    def picks(game):
        return {action.split()[1] for action in game.actions("german") if action.startswith("pick")}

    assert picks(example.before(3, "german: pick a")) == {"a", "c", "d", "lang"}
    assert picks(example.before(4, "german: pass")) == {"a", "c"}


def test_the_mortar_lands_at_plus_2_and_scatters_to_h8_at_0(example):
    pieces = example.after(1, "dice: roll 6").view("allied")["pieces"]
    markers = {it["hex"]: it["face"]["values"] for it in pieces if it.get("name") == "Mortar fire"}
    assert markers == {"I9": "+2", "H8": "0"}
    assert piece(example.after(1, "dice: roll 6"), "Mortar observer")["hex"] == "G4"


@pytest.mark.parametrize(
    ("turn", "shot", "terms"),
    [
        (1, "Section c fires at Lt. Cherry", [1, -3, -1]),
        (1, "MG Section fires at a concealed unit in C5", [1, -1, -2, -1]),
        (1, "Section b fires at Squad 1/1", [1, -1, 1]),
        (2, "Section b fires at Squad 1/1", [1]),
        (2, "MG Section fires at German Section b", [1, -1, -2]),
        (2, "Section a fires at Squad 3/2", [0, -3]),
        (3, "MG Section fires at German Section a", [1, -3, -2]),
        (3, "Section a fires at Squad 1/1", [0, -2, -1]),
        (3, "Section c fires at Squad 3/2", [1, -1, -1]),
        (4, "MG Section fires at German Section c", [1, -3, -2]),
        (4, "Section a fires at Squad 3/2", [0, 1]),
        (4, "Section c fires at Lt. Cherry", [1, -1, 1]),
    ],
)
def test_each_marker(example, turn, shot, terms):
    (marker,) = example.event(turn, shot)["totals"]
    assert (values(marker), marker["value"]) == (terms, sum(terms))


@pytest.mark.parametrize(
    ("turn", "attack", "outcome"),
    [
        (1, "Mortar fire on Squad 2/2", "8 + 2 = 10 against cohesion 6, casualty."),
        (2, "Mortar fire on US Section b", "5 + 2 = 7 against cohesion 6, disrupted again: casualty."),
        (2, "Fire on Squad 1/1", "7 + 1 = 8 against cohesion 8, no effect."),
        (2, "Fire on German Section b", "9 − 2 = 7 against cohesion 6, disrupted."),
        (2, "Fire on Squad 3/2", "5 − 3 = 2 against cohesion 6, no effect."),
        (2, "Fire on Lt. Cherry", "6 − 4 = 2 against cohesion 5, no effect."),
        (3, "Fire on Squad 1/1", "10 − 3 = 7 against cohesion 6, disrupted."),
        (3, "Fire on Squad 3/2", "6 − 1 = 5 against cohesion 6, no effect."),
        (3, "Fire on German Section a", "9 − 4 = 5 against cohesion 6, no effect."),
        (4, "Fire on Lt. Cherry", "3 + 1 = 4 against cohesion 5, no effect."),
        (4, "Fire on Squad 3/2", "6 + 1 = 7 against cohesion 6, disrupted."),
        (4, "Fire on German Section c", "3 − 4 = −1 against cohesion 5, no effect."),
    ],
)
def test_each_fire_result(example, turn, attack, outcome):
    assert example.event(turn, attack)["text"].endswith(outcome)


def test_when_the_best_unit_disrupts_the_others_check(example):
    game = example.before(1, "dice: roll 5", nth=1)
    game.roll(9)
    assert game.prompt("dice")["text"] == "Cohesion check in J9"
    game.roll(8)
    assert states(game, "Squad 1/2") == states(game, "Lt. Cherry") == {"DIS"}


@pytest.mark.parametrize(
    ("turn", "hex", "attackers", "defenders", "words"),
    [
        (2, "C5", [2, 3], [0, 1, 1], "5 against 2 is +3, for a total of 8. Defenders retreat."),
        (3, "C5", [1, 1], [1, 1, 1], "2 against 3 is −1, for a total of 7. Defenders retreat."),
        (4, "C5", [2, 3, 1, 2, 1], [1, 1, 1, 1, -1], "9 against 3 is +4, for a total of 14. Defenders routed"),
        (4, "D4", [2, 3, 1], [1, 1], "6 against 2 is +4, for a total of 8. Defenders retreat."),
    ],
)
def test_each_assault(example, turn, hex, attackers, defenders, words):
    event = example.event(turn, f"^Assault on {hex}")
    assert [sorted(values(total)) for total in event["totals"]] == [sorted(attackers), sorted(defenders)]
    assert words in event["text"]


def test_turn_2_ends_with_the_hero_regrouping_in_the_position(example):
    game = example.ends[2]
    assert not piece(game, "US Section b")
    assert states(example.before(2, "allied: assault C5"), "Squad 1/1") == {"HERO"}
    assert (piece(game, "Squad 1/1")["hex"], states(game, "Squad 1/1")) == ("C5", {"RGP"})
    assert (piece(game, "German Section b")["hex"], states(game, "German Section b")) == ("B2", {"DIS"})
    assert example.event(2, "Section b passes a cohesion check against 5")["dice"] == [4]
    retreats = example.before(2, "german: retreat B2")
    assert {game.board.distance("C5", action.split()[1]) for action in retreats.actions("german")} == {2, 3, 4}


def test_turn_3_disruption_ends_regrouping_and_the_squad_breaks_down(example):
    assert states(example.after(3, "dice: roll 10"), "Squad 1/1") == {"DIS"}
    assert example.before(3, "dice: draw us-a").actions("dice") == ["draw us-a", "draw us-c", "draw us-e"]
    game = example.ends[3]
    section = piece(game, "US Section a")
    assert (section["hex"], section["group"], states(game, "US Section a")) == ("C8", "1st Platoon", {"DIS"})
    assert states(game, "Feldwebel Lang") == states(game, "German Section d") == {"RGP"}


def test_turn_4_the_envelopment_the_rout_and_the_follow_up(example):
    assert example.event(4, "Section a fails to recover against cohesion 5")["dice"] == [7]
    assert {"label": "Envelopment", "value": 2, "source": "text"} in (
        example.event(4, "^Assault on C5")["totals"][0]["terms"]
    )
    assert example.event(4, "Section d is eliminated")
    assert example.event(4, "Lang passes a leader loss check")
    assert example.event(4, "Murphy passes a leader loss check")
    rout = example.before(4, "german: retreat D1")
    assert {rout.board.distance("C5", action.split()[1]) for action in rout.actions("german")} == {4}
    game = example.ends[4]
    assert states(game, "German Section a") == {"DIS"}
    for name in ("Lt. Murphy", "Squad 2/1", "Squad 3/1"):
        assert (piece(game, name)["hex"], states(game, name)) == ("D4", {"RGP"})


def test_a_leader_lost_at_minute_12_is_replaced_at_19(example):
    game = example.after(4, "dice: roll 10")
    game.roll(9)
    assert game.log("allied")[-1]["text"].endswith("new leader at minute 19.")


def test_the_mortar_is_extended_once_and_comes_back_on_4_or_less(example):
    assert example.event(1, "keeps firing")
    assert example.event(2, "is pending")
    assert example.event(3, "fail to regain")["dice"] == [6]
    assert example.event(4, "fail to regain")["dice"] == [9]
    for die, words in (4, "Germans regain"), (5, "Germans fail to regain"):
        game = example.before(4, "dice: roll 9", nth=1)
        game.roll(die)
        assert words in game.log("allied")[-2]["text"]


@pytest.mark.parametrize(
    ("turn", "die", "minutes", "clock"), [(1, 7, 4, 4), (2, 4, 3, 7), (3, 9, 5, 12), (4, 7, 4, 16)]
)
def test_the_clock(example, turn, die, minutes, clock):
    assert example.event(turn, f"^{minutes} minutes pass. The clock is at {clock},")["dice"] == [die]
    assert example.ends[turn].view("german")["heading"] == f"Turn {turn + 1}, minute {clock}"


def test_the_score_by_the_stated_rule_and_the_mission_is_not_yet_won(example):
    assert [score(game) for game in example.ends.values()] == [8, 14, 22, 22]
    assert example.ends[4].result is None


def test_the_score_as_printed():
    assert [score(game) for game in Replay(printed_sums=True).ends.values()] == [7, 13, 21, 21]
