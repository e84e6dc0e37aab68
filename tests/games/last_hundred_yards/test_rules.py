"""The rules that the example does not reach, each in a position of its own."""

from random import Random

import pytest

import hexside
from hexside.content import catalogue
from hexside.engine import referee
from hexside.engine.dice import Dice
from hexside.engine.game import Game, match_of
from hexside.games.last_hundred_yards import awareness, concealment, fire, forces, orders, picking
from hexside.games.last_hundred_yards.state import Mortar, Unit
from tests.games.last_hundred_yards.sandbox import HILL, Sandbox

VILLAGE, MILL = "last-hundred-yards/sankt-rochus", "last-hundred-yards/mill-bridge"


def shelling(*impacts, side="german"):
    return {side: Mortar(side, "extended", None, impacts)}


class TestManoeuvre:
    def test_the_side_without_the_initiative_has_2_points(self):
        box = Sandbox({"1/1": "J4", "a": "F9"}).play("pick 1/1", "move J5", "pick a")
        assert box.offered("move") >= {"F7", "H9"}
        assert "C9" not in box.offered("move")

    def test_two_hexes_are_allowed_whatever_they_cost(self):
        box = Sandbox({"g1/1": "H9", "mg": "A1"}, "german", MILL).play("pick g1/1")
        assert box.preview("move I11")["cost"] > 3

    def test_a_road_adds_a_point_unless_the_enemy_is_near(self):
        assert "F7" in Sandbox({"1/1": "E11", "a": "D2"}).play("pick 1/1").offered("move")
        box = Sandbox({"1/1": "E11", "a": "F5"}).play("pick 1/1")
        assert "F7" not in box.offered("move")
        assert "road bonus" in box.refusal("F7").text

    def test_a_move_cannot_pass_through_the_enemy_or_mortar_fire(self):
        assert "G6" in Sandbox({"1/1": "G9", "a": "A1"}).play("pick 1/1").offered("move")
        assert not {"G6", "G8"} & Sandbox({"1/1": "G9", "a": "G8"}).play("pick 1/1").offered("move")
        box = Sandbox({"1/1": "G9", "a": "A1"}, mortars=shelling("G8")).play("pick 1/1")
        assert "G8" in box.offered("move")
        assert "G6" not in box.offered("move")

    def test_a_full_hex_can_be_crossed_and_not_stopped_in(self):
        box = Sandbox({"1/1": "G9", "2/1": "G8", "3/1": "G8", "mg": "G8", "a": "A1"}).play("pick 1/1")
        assert "G6" in box.offered("move")
        assert box.refusal("G8").rule == "1.2"
        assert "G8" not in box.offered("move") | box.play("withdraw").offered("withdraw")

    def test_a_leader_takes_his_stack_and_can_leave_some_behind(self):
        units = {"murphy": "G9", "1/1": "G9", "2/1": "G9", "a": "A1"}
        box = Sandbox(units).play("pick murphy", "move G7")
        assert {box.unit(id).hex for id in ("murphy", "1/1", "2/1")} == {"G7"}
        box = Sandbox(units).play("pick murphy", "alone", "with 2/1", "move G7")
        assert [box.unit(id).hex for id in ("murphy", "1/1", "2/1")] == ["G7", "G9", "G7"]

    def test_a_withdrawal_goes_up_to_four_hexes_toward_home(self):
        box = Sandbox({"1/1": "G6 disrupted", "a": "A1"}).play("pick 1/1")
        assert {"G7", "G10", "K8"} <= box.offered("withdraw")
        assert not {"G5", "G11", "H5"} & box.offered("withdraw")
        assert not box.offered("move") | box.offered("fire")

    def test_a_move_that_reveals_or_meets_mortar_fire_is_amber(self):
        def amber(box):
            tones = {option["action"]: option["tone"] for option in box.game.prompt("allied")["options"]}
            return {hex for hex in box.offered("move") if tones[f"move {hex}"] == "far"}

        box = Sandbox({"1/1": "G12?", "a": "G4"}).play("pick 1/1")
        revealing = {
            hex for hex in box.offered("move") if "You will be revealed." in box.preview(f"move {hex}")["notes"]
        }
        assert amber(box) == revealing
        assert "G10" in revealing
        assert "G11" not in revealing
        assert amber(Sandbox({"1/1": "G9", "a": "G4"}, mortars=shelling("G8")).play("pick 1/1")) == {"G8"}

    def test_a_move_cites_the_rule_of_its_allowance(self):
        box = Sandbox({"1/1": "J4", "a": "F9"}).play("pick 1/1", "move J5", "pick a", "move F7")
        assert [event["rule"] for event in box.game.log("umpire") if event.get("kind") == "move"] == ["4.1", "4.2"]


def test_of_three_platoons_only_two_act_together():
    path = "scenarios/hill-192.toml"
    third = '[platoons.third]\nname = "3rd Platoon"\nside = "allied"\ncolour = "#ffffff"\nat = { brandt = "N14" }\n'
    text = (catalogue.title("last-hundred-yards").data / path).read_text(encoding="utf-8")
    game = Game(referee.begin(catalogue.setup(HILL, {}, {path: text + third}), Dice(0, typed=True)))
    game.roll(8)
    game.play("allied", "activate third")
    game.play("allied", "activate first")
    assert {"pick brandt", "pick murphy"} <= set(game.actions("allied"))
    assert "pick cherry" not in game.actions("allied")


@pytest.mark.parametrize("scenario", [HILL, VILLAGE, MILL])
def test_the_short_cuts_offer_exactly_the_units_that_have_an_order(scenario):
    game, chance, refused = hexside.new(scenario, seed=2), Random(2), 0
    while game.waiting:
        seat, g = game.waiting[0], match_of(game).situation
        if g.state.turn and (able := forces.free(g, seat)):
            groups = {picking.handle(unit): [(unit,), picking.natural_group(g, unit, True)] for unit in able}
            listed = [word for word, ways in groups.items() if any(list(orders.orders(g, way, True)) for way in ways)]
            assert list(picking.with_orders(g, able, True)) == listed
            refused += len(able) - len(listed)
        game.play(seat, chance.choice(game.actions(seat)))
    assert refused


class TestReactions:
    def test_reactions_go_back_and_forth_until_a_side_passes(self):
        box = Sandbox({"1/1": "G9", "1/2": "H9", "a": "G4", "b": "F4"})
        box.play("pick 1/1", "move G8", "pick a", "fire G8", "pass")
        assert box.seat == "allied"
        box.play("pick 1/2")
        assert box.offered("fire") == {"G4"}
        assert box.refusal("F4").rule == "3.2"
        box.play("fire G4", "pick b", "fire H9")
        assert box.state.phase == "fire"

    def test_what_was_seen_is_forgotten_at_the_next_activation(self):
        box = Sandbox({"1/1": "G9", "1/2": "H9", "a": "G4"})
        box.play("pick 1/1", "move G8", "pass", "pick 1/2", "move H8", "pick a")
        assert box.offered("fire") == {"H8"}

    def test_a_leader_can_move_his_men_without_having_seen_anything(self):
        box = Sandbox({"1/1": "N14", "lang": "B2", "a": "B2", "b": "A2"}).play("done")
        assert box.offered("pick") == {"lang", "a"}
        box.play("pick lang")
        assert box.offered("move")
        assert not box.offered("fire")

    @pytest.mark.parametrize(("die", "hex"), [(6, "G2"), (7, "G4")])
    def test_withdrawing_unprompted_needs_a_roll(self, die, hex):
        box = Sandbox({"1/1": "G7", "a": "G4"}).play("done", "pick a")
        assert box.odds("withdraw G2") == {"withdraws": "3/5", "stays": "2/5"}
        assert box.play("withdraw G2", die).unit("a").hex == hex

    def test_a_neighbour_may_join_the_defence(self):
        box = Sandbox({"1/1": "G5", "a": "G4", "b": "G3"}).play("pick 1/1", "assault G4", "pick b", "reinforce G4")
        assert box.unit("b").hex == "G4"
        assert "2 against 2" in box.play(5).log

    def test_a_side_with_no_leader_forfeits_the_initiative(self):
        box = Sandbox({"1/1": "N14", "a": "D3"}, "german", leaders_due={"outpost": 20}).to_the_dice().play(1)
        assert box.state.initiative == "allied"
        assert "forfeit" in box.log

    def test_tied_initiative_is_rolled_again(self):
        box = Sandbox({"1/1": "N14", "a": "D3"}).to_the_dice().play(1, 3, 5)
        assert box.question == "American initiative"


class TestStandingOrders:
    def holding(self):
        box = Sandbox({"1/1": "G11", "1/2": "H9", "a": "G4"})
        return box.play("pick 1/1", "move G9", "hold until 3")

    def test_the_program_passes_until_the_enemy_is_close(self):
        assert self.holding().play("pick 1/2", "move H8").question == "Time lapse"
        assert self.holding().play("pick 1/2", "move G7").seat == "german"

    def test_it_lasts_into_later_turns_and_can_be_lifted(self):
        box = self.holding().play("done", 1, 1, 10)
        assert box.game.view("german")["panels"][-1]["rows"] == [{"label": "Hold fire until they are within 3"}]
        box.play("lift hold")
        assert box.seat == "german"
        assert "lift hold" not in box.actions

    def test_passing_for_a_turn_ends_with_the_turn(self):
        box = Sandbox({"1/1": "G11", "1/2": "H9", "a": "G4"}).play("pick 1/1", "move G9", "hold this turn")
        box.play("pick 1/2", "move G7", 1, 10, 1, 1, "pick 1/1", "move G8")
        assert box.seat == "german"

    def test_the_enemy_cannot_tell_it_from_passing_nor_probe_it_with_undo(self):
        held = self.holding().play("pick 1/2", "move H8")
        asked = Sandbox({"1/1": "G11", "1/2": "H9", "a": "G4"}).play("pick 1/1", "move G9", "pass")
        asked.play("pick 1/2", "move H8", "pass")
        for viewer in ("allied", "spectator"):
            assert (held.game.view(viewer), held.game.log(viewer)) == (asked.game.view(viewer), asked.game.log(viewer))
        with pytest.raises(ValueError, match="revealed"):
            held.game.undo("allied")


class TestFire:
    def test_the_odds_are_exact(self):
        box = Sandbox({"1/1": "G6", "a": "G8"}).play("pick 1/1")
        assert box.odds("fire G8") == {"casualty": "1/5", "disrupted": "3/10", "no effect": "1/2"}

    def test_the_marker_shows_its_value_and_odds(self):
        box = Sandbox({"1/1": "G6", "a": "G8"}).play("pick 1/1", "fire G8")
        (marker,) = [piece for piece in box.game.view("german")["pieces"] if piece["face"].get("symbol") == "fire"]
        assert (marker["hex"], marker["face"]["values"], marker["face"]["label"]) == ("G8", "+1", "50%")

    def test_only_the_best_terrain_counts(self):
        box = Sandbox({"1/1": "G6", "a": "G4"}, improved=("G4",)).play("pick 1/1")
        assert box.terms("fire G4") == {"Small-arms value": 1, "Improved position": -2}

    def test_orchards_and_mortar_fire_hinder(self):
        box = Sandbox({"1/1": "M10", "a": "M6"}, mortars=shelling("M7", "M8")).play("pick 1/1")
        assert box.terms("fire M6")["Through orchard or mortar fire"] == -3

    def test_a_hopeless_shot_is_refused_with_its_reason(self):
        box = Sandbox({"1/1": "C10", "a": "D4?"}, improved=("D4",)).play("pick 1/1")
        assert not box.offered("fire")
        assert box.refusal("D4").text == "The marker would be −5, and the weakest allowed is −4."

    def test_two_markers_can_disrupt_and_then_destroy(self):
        box = Sandbox({"murphy": "G6", "1/1": "G6", "2/1": "G6", "a": "G8"}).play("pick murphy", "fire G8")
        assert not box.unit("murphy").spent
        assert box.to_the_dice().play(6).unit("a").disrupted
        assert box.play(5).unit("a") is None

    @pytest.mark.parametrize(("die", "concealed"), [(5, True), (6, False)])
    def test_a_result_equal_to_cohesion_reveals(self, die, concealed):
        box = Sandbox({"1/1": "G6", "a": "G8?"}).play("pick 1/1", "fire G8").to_the_dice().play(die)
        assert (box.unit("a").concealed, box.unit("a").disrupted) == (concealed, False)

    def test_fire_spotting_and_the_sight_tool_agree_on_every_pair_of_hexes(self):
        game = Sandbox({"mg": "A1", "a": "N14"}).game
        g, hexes = match_of(game).situation, game.board.hexes
        for n, a in enumerate(hexes):
            for b in hexes[n + 1 :]:
                us, them = Unit("us", "allied", "first", "mg", a), Unit("them", "german", "outpost", "a", b, trail=(b,))
                there = g.supposing(units={"us": us, "them": them})
                sight = game.sight(a, b)
                assert bool(awareness.seen_acting(there, us)) == sight.clear
                if sight.range <= concealment.SEEN_IN_COVER:
                    assert concealment.gives_away(there, "german", [b]) == sight.clear
                in_reach = sight.clear and sight.range <= 12 and fire.marker(there, us, (them,)).value >= -4
                assert bool(fire.shots(there, (us,), (them,))) == in_reach


class TestRecovery:
    @pytest.mark.parametrize(
        ("die", "disrupted", "spent"), [(1, False, False), (6, False, True), (7, True, True), (10, True, True)]
    )
    def test_with_no_enemy_near(self, die, disrupted, spent):
        box = Sandbox({"2/1": "N14 disrupted", "3/1": "A14", "a": "D3"}).play("pick 2/1", "recover", die)
        assert (box.unit("2/1").disrupted, box.unit("2/1").spent) == (disrupted, spent)

    def test_a_leader_helps(self):
        box = Sandbox({"2/1": "G8 disrupted", "murphy": "G8", "a": "G4"}).play("pick 2/1")
        assert box.odds("recover") == {"becomes heroic": "1/10", "rallies": "1/5", "recovers": "1/2", "fails": "1/5"}

    def test_a_hero_assaults_from_three_hexes_and_loses_a_step_in_place_of_disrupting(self):
        box = Sandbox({"2/1": "G7 disrupted", "a": "G4", "b": "F5"}).play("pick 2/1", "recover", 10, "pick 2/1")
        assert "G4" in box.offered("assault")
        assert not box.offered("fire")
        box.play("move G6", "pick b", "fire G6").to_the_dice().play(9, "draw us-c")
        assert (box.unit("us-c").heroic, box.unit("us-c").disrupted) == (True, False)

    def test_one_roll_regroups_the_hex_and_leaves_it_free_to_act(self):
        box = Sandbox({"1/1": "G8 regrouping", "2/1": "G8 regrouping", "a": "G4"}).play("pick 1/1")
        assert not box.offered("move") | box.offered("assault")
        assert box.terms("fire G4")["Firer regrouping"] == -1
        assert box.play("regroup", 6).offered("pick") == {"1/1", "2/1"}
        assert not box.unit("2/1").regrouping

    def test_a_new_leader_comes_to_a_stack_with_room(self):
        units = {"1/1": "N14", "2/1": "N14", "3/1": "N14", "mg": "M14", "us-a": "L14", "1/2": "K14", "a": "D3"}
        box = Sandbox(units, minutes=5, leaders_due={"first": 8}).to_the_dice().play(4)
        assert box.offered("place") == {"M14", "L14"}
        assert box.play("place L14").unit("leader-first").hex == "L14"
        assert not box.state.leaders_due


class TestMortars:
    def test_it_hits_friends_too(self):
        box = Sandbox({"1/1": "G8", "a": "G7"}, "german", mortar=True).play("pick a", "mortar G8", 1)
        box.to_the_dice().play(1, 7)
        assert box.unit("a").disrupted

    def test_the_secondary_can_fall_off_the_map(self):
        box = Sandbox({"1/1": "A7", "a": "C5"}, "german", mortar=True).play("pick a", "mortar A7", 5)
        assert box.state.mortars["german"].impacts == ("A7",)

    @pytest.mark.parametrize(("die", "hex"), [(4, "G6"), (5, "G8")])
    def test_a_unit_disrupted_as_it_leaves_stays(self, die, hex):
        box = Sandbox({"1/1": "G8", "a": "A1"}, mortars=shelling("G8")).play("pick 1/1", "move G6", die)
        assert box.unit("1/1").hex == hex
        assert ("Squad 1/1 stays in G8." in box.log) == (hex == "G8")

    def test_a_disrupted_observer_cannot_extend(self):
        box = Sandbox({"1/1": "G9", "a": "G6"}, "german", mortar=True).play("pick a", "mortar G9", 4)
        box.play("pick a", "fire G9", "pick 1/1", "fire G6").to_the_dice().play(1, 1, 9)
        assert box.unit("a").disrupted
        assert box.state.mortars["german"].status == "pending"


class TestAssault:
    def assault(self, units, hex="G8", **changes):
        return Sandbox(units, **changes).play("pick 1/1", f"assault {hex}").to_the_dice()

    def test_the_odds_are_exact(self):
        box = Sandbox({"1/1": "F9", "a": "F8"}).play("pick 1/1")
        assert box.odds("assault F8") == {
            "Defenders retreat, with a casualty": "1/10",
            "Defenders retreat": "1/2",
            "Attackers retreat": "2/5",
        }

    def test_attackers_go_round_a_wall_if_they_can(self):
        assert Sandbox({"1/1": "H9", "a": "H8"}).play("pick 1/1").terms("assault H8", 1)["Wall"] == 1
        box = Sandbox({"1/1": "G9", "a": "H8"}).play("pick 1/1")
        assert box.preview("assault H8")["path"] == ["G9", "G8", "H8"]
        assert "Wall" not in box.terms("assault H8", 1)

    def test_a_concealed_defender_adds_one(self):
        assert "2 against 2" in self.assault({"1/1": "F9", "a": "F8?"}, "F8").play(1).log

    def test_beaten_attackers_retreat_and_do_not_regroup(self):
        box = self.assault({"1/1": "F9", "a": "F8"}, "F8").play(4, "retreat F10", 6)
        assert (box.unit("1/1").hex, box.unit("1/1").regrouping, box.unit("a").hex) == ("F10", False, "F8")

    def test_a_retreat_avoids_the_enemy_full_hexes_and_mortar_fire(self):
        units = {"1/1": "F9", "2/1": "F7 spent", "a": "F8", "b": "D7 spent", "c": "D7 spent", "d": "D7 spent"}
        box = self.assault(units, "F8", mortars=shelling("H7", "H6")).play(6)
        assert {"E7", "G6", "C7"} <= box.offered("retreat")
        assert not {"F6", "F7", "D7", "H7", "H6", "I7", "F10"} & box.offered("retreat")

    def test_at_its_own_edge_a_unit_retreats_any_way_that_it_can(self):
        assert "G3" in self.assault({"1/1": "F1", "a": "G1"}, "G1").play(6).offered("retreat")

    def test_a_unit_that_is_boxed_in_is_eliminated(self):
        box = self.assault({"1/1": "A2", "2/1": "A2 spent", "3/1": "B1 spent", "a": "A1", "b": "D3"}, "A1").play(6)
        assert box.unit("a") is None
        assert box.state.steps_lost["german"] == 1

    def test_a_lone_leader_is_overrun_and_cannot_start_an_assault(self):
        box = self.assault({"1/1": "G9", "lang": "G8", "a": "D3"})
        assert (box.unit("lang"), box.unit("1/1").regrouping, box.state.steps_lost["german"]) == (None, False, 0)
        assert not Sandbox({"murphy": "G9", "a": "G8"}).play("pick murphy").offered("assault")

    def test_the_log_says_when_fire_has_left_nobody_to_attack(self):
        box = Sandbox({"mg": "F9", "a": "F8", "b": "G8"}).play("pick mg", "assault F8", "pick b", "fire F8", 10)
        assert "Nobody is left to fight for F8." in box.log

    def test_a_follow_up_is_nothing_to_react_to_in_the_next_turn(self):
        units = {"murphy": "F9", "2/1": "F9", "3/1": "F9", "mg": "N14", "d": "F8", "a": "F7 spent", "b": "G4"}
        box = Sandbox(units).play("pick murphy", "assault F8").to_the_dice().play(10, 1, "assault F7", 2)
        box.play(box.actions[0], 1, 1, 10, 1, "done")
        picks = [option for option in box.game.prompt("german")["options"] if option["tone"] == "pick"]
        assert (box.state.turn, {option.get("note") for option in picks}) == (2, {"limited"})

    def test_a_decoy_vanishes(self):
        box = Sandbox({"1/1": "F8", "decoy": "F6?", "a": "A1?"}, scenario=VILLAGE).play("pick 1/1", "assault F6")
        assert (box.unit("decoy"), box.state.assaults, box.state.taken) == (None, {}, ("F6",))


class TestTheEnd:
    @pytest.mark.parametrize(("minutes", "winner"), [(28, "allied"), (29, "german")])
    def test_30_wins_and_31_does_not(self, minutes, winner):
        box = Sandbox({"1/1": "N14", "a": "A1"}, minutes=minutes).to_the_dice().play(1)
        assert box.game.result.winner == winner

    @pytest.mark.parametrize(("lost", "score"), [((1, 0), 6), ((2, 0), 9), ((3, 2), 5)])
    def test_each_sides_first_step_is_4_and_the_rest_are_3(self, lost, score):
        box = Sandbox({"1/1": "N14", "a": "D3"}, steps_lost=dict(zip(("allied", "german"), lost, strict=True)))
        assert f"the score is {score}." in box.to_the_dice().play(1).log

    @pytest.mark.parametrize(("minutes", "over"), [(39, False), (40, True)])
    def test_it_ends_as_soon_as_a_win_is_impossible(self, minutes, over):
        box = Sandbox({"1/1": "N14", "a": "D3"}, minutes=minutes).to_the_dice().play(1)
        assert bool(box.game.result) == over

    def test_a_place_can_be_retaken_but_not_by_a_decoy(self):
        units = {"1/1": "N13", "a": "F4?", "decoy": "F5?"}
        box = Sandbox(units, "german", VILLAGE, taken=("F6",)).play("pick decoy u3", "move F6")
        assert (box.unit("decoy"), box.state.taken) == (None, ("F6",))
        assert box.play("pick a", "move F6").state.taken == ()

    def test_taking_the_last_place_wins(self):
        box = Sandbox({"1/1": "F7", "a": "A1"}, scenario=VILLAGE, taken=("H4",)).play("pick 1/1", "move F6")
        assert box.to_the_dice().play(1).game.result.winner == "allied"
