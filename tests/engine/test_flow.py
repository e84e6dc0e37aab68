from collections import Counter

import pytest

from hexside import IllegalAction
from hexside.engine.chain import Chain
from hexside.engine.dice import Dice
from hexside.engine.errors import RuleFault
from hexside.engine.game import match_of
from hexside.engine.moment import thinned
from hexside.engine.questions import Roll
from hexside.kit import Option, Rulebook, menu, together
from tests.engine.ambush import BLUE, RED, deployed, new, play, with_rules


def one_rule(function):
    rule = Rulebook()
    return new(title=with_rules(rule("1")(function)(), rulebook=rule))


def test_a_reply_is_settled_before_the_first_firer_decides_again():
    game = play(deployed(), "red: pass", "red: fire", "blue: fire", "red: pass")
    assert game.waiting == ("blue",)
    assert play(game, "blue: pass").waiting == ("red",)


@pytest.mark.parametrize(
    ("seat", "action", "cause"),
    [("blue", "pass", "waiting for red"), ("green", "pass", "no seat 'green'"), ("red", "scout Z9", "Nearest: 'scout")],
)
def test_an_illegal_action_names_its_cause_and_changes_nothing(seat, action, cause):
    game = deployed()
    before = game.view("umpire"), game.log("umpire")
    with pytest.raises(IllegalAction, match=cause):
        game.play(seat, action)
    assert (game.view("umpire"), game.log("umpire")) == before


def test_nothing_is_played_after_the_end():
    game = play(deployed(), "red: pass", "red: pass")
    assert (game.waiting, game.result.winner, game.actions("red")) == ((), "red", [])
    with pytest.raises(IllegalAction, match="over"):
        game.play("red", "pass")


def test_a_pick_is_absent_from_the_log():
    assert play(new(), *RED[:2]).log("umpire") == []


def test_a_clone_goes_its_own_way_with_the_same_dice():
    game = play(new(), *RED)
    clone = play(game.clone(), "red: test")
    assert game.actions("red") == ["test", "pass"]
    assert play(game, "red: test").log("red") == clone.log("red")


def test_seats_that_decide_at_once_cannot_reorder_the_rolls():
    def nerve(*order):
        return match_of(play(new(seed=5), *RED, *BLUE, *order)).now.state.nerve

    assert nerve("red: test", "blue: test") == nerve("blue: test", "red: test")
    assert nerve("red: pass", "blue: test")["blue"] == nerve("red: test", "blue: test")["blue"]


def test_a_pick_that_another_seat_takes_is_asked_again():
    game = play(new(), "blue: use C1", "blue: use A1", *RED)
    assert game.actions("blue") == ["use B1", "use B2", "use C2"]


def test_lanes_nest_and_each_has_dice_of_its_own():
    rule = Rulebook()

    @rule("1")
    def throw(g):
        g.tell(str(g.die(10**9, "Luck")))
        return []

    @rule("1")
    def end(g):
        g.finish(None, "Done.")
        return []

    pair = together({"a": [throw()], "b": [throw()]})
    game = new(title=with_rules(together({"a": [pair], "b": [pair]}), pair, end(), rulebook=rule))
    assert len({event["text"] for event in game.log("umpire")[:-1]}) == 6


def test_typed_dice_wait_and_are_checked():
    game = play(new(typed=True), *RED, *BLUE, "red: test")
    assert set(game.waiting) == {"dice", "blue"}
    assert game.view("blue")["roll"] == {"text": "Nerve", "rule": "2", "count": 2, "sides": 6}
    assert len(game.actions("dice")) == 36
    for faces in [(4,), (4, 7), (0, 1), (4, "2"), (True, 2)]:
        with pytest.raises(IllegalAction, match="2 numbers from 1 to 6"):
            game.roll(*faces)
    game.roll(4, 2)
    assert game.log("blue")[-1]["dice"] == [4, 2]


def test_a_typed_draw_is_recorded_by_meaning():
    game = play(deployed(typed=True), "red: pass", "red: fire")
    game.roll(3)
    assert list(match_of(game).now.record)[-1].action == "draw jam"


def test_seeded_dice_cannot_be_typed():
    with pytest.raises(IllegalAction, match="program rolls"):
        new().roll(1)


def test_seeded_dice_are_fair_and_never_change():
    counts = Counter(Dice(7).throw("", number, Roll(2, 6)) for number in range(36_000))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert len(counts) == 36
    assert chi_squared < 66  # 35 degrees of freedom, p = 0.001
    # Saved games keep their future dice only while this holds.
    assert [Dice(7).throw("", number, Roll(1, 6))[0] for number in range(8)] == [1, 1, 4, 6, 5, 6, 3, 5]


def test_a_question_after_a_write_is_refused():
    def careless(g):
        g.tell("Too soon.")
        return [g.die(6, "Late")]

    with pytest.raises(RuleFault, match="after it has written"):
        one_rule(careless)


@pytest.mark.parametrize(("options", "fault"), [([], "no answer"), ([Option("a", 1), Option("a", 2)], "twice")])
def test_a_question_needs_distinct_answers(options, fault):
    with pytest.raises(RuleFault, match=fault):
        one_rule(lambda g: g.ask("red", "Well?", options)).prompt("red")


def test_a_menu_makes_only_the_option_that_is_played_or_shown():
    made = []

    def options(words):
        made.extend(words)
        return [Option(f"back {word}", word) for word in words]

    def choose(g):
        g.finish(g.may("red", "Well?", menu("back", ["red", "blue"], options)), "Backed.")
        return []

    game = one_rule(choose)
    assert (game.actions("red"), made) == (["back red", "back blue", "pass"], [])
    for wrong in ("back green", "blue", "back "):
        with pytest.raises(IllegalAction):
            game.play("red", wrong)
    played = game.clone()
    played.play("red", "back blue")
    assert (played.result.winner, made) == ("blue", ["blue"])
    assert [option["action"] for option in game.prompt("red")["options"]] == game.actions("red")


def test_a_menus_tones_are_worked_out_to_show_it_and_not_to_play_it():
    toned = []

    def options(words):
        toned.extend(words)
        return [Option(f"back {word}", word, tone="far") for word in words]

    offers = menu("back", ["red", "blue"], options, plain=lambda words: [Option(f"back {it}", it) for it in words])
    game = one_rule(lambda g: g.finish(g.ask("red", "Well?", offers), "Backed.") or [])
    played = game.clone()
    played.play("red", "back blue")
    assert (played.result.winner, toned) == ("blue", [])
    assert [option["tone"] for option in game.prompt("red")["options"]] == ["far", "far"]


def test_a_menu_whose_options_have_other_actions_is_a_fault():
    offers = menu("go", ["a", "b"], lambda words: [Option(f"went {word}", word) for word in words])
    with pytest.raises(RuleFault, match="other actions"):
        one_rule(lambda g: g.ask("red", "Well?", offers)).prompt("red")


def test_a_forced_choice_takes_no_click_unless_being_asked_is_needed():
    def forced(always):
        return lambda g: g.finish(g.ask("red", "Well?", [Option("go", "red")], always=always), "Gone.") or []

    assert one_rule(forced(False)).result.winner == "red"
    assert one_rule(forced(True)).actions("red") == ["go"]


def test_a_game_that_runs_out_of_steps_is_a_fault():
    with pytest.raises(RuleFault, match="no rule has finished"):
        one_rule(lambda g: [])


def test_checkpoints_thin_with_age():
    checkpoints = ()
    for _ in range(5000):
        checkpoints = thinned(checkpoints, None)
    numbers = [point.number for point in checkpoints]
    assert (numbers[0], numbers[-4:]) == (0, [4996, 4997, 4998, 4999])
    assert len(numbers) < 30


def test_a_long_chain_shares_its_past():
    root = Chain()
    for number in range(50_000):
        root = root.plus([number])
    left, right = root.plus(["a", "b"]), root.plus(["c"]).plus(["d"])
    assert (left.shared_with(right), right.shared_with(left), left.shared_with(Chain([1]))) == (50_000, 50_000, 0)
    assert (right.since(49_999), left.since(50_001), left.since(50_002)) == ([49_999, "c", "d"], ["b"], [])
