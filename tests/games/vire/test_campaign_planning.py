"""The clock, the choice of areas, patrols and support."""

import re
from collections import Counter
from itertools import product

import pytest

import hexside
from hexside.games.vire import clock
from hexside.games.vire.attack import bombard, order_attack
from hexside.games.vire.engagement import breaks_at
from tests.games.vire.sandbox import GERMAN, US, Campaign, time

D6 = range(1, 7)


def planning():
    return Campaign().aim("A1")


def by_day():
    """Pressing on to A2, at 0900."""
    return planning().fight().play("press on")


def wait_for(campaign, *actions, dice=()):
    before = campaign.platoon().waited
    return campaign.play(*actions, dice=dice).platoon().waited - before


def test_the_campaign_has_63_hours_of_daylight():
    campaign, starts = Campaign(), []
    while not campaign.game.result:
        starts.append((campaign.aim("A1").game.view(US)["heading"][:7], campaign.ready()))
        campaign.play("stand down")
    assert starts == [("11 July", "0700"), ("12 July", "0600"), ("13 July", "0600"), ("14 July", "0600")]
    assert clock.later(clock.START, 63 * 60 - 1) == time(14, 2159)


def test_the_light():
    hours = (600, 630, 700, 2100, 2130, 2200)
    assert [clock.light(time(12, hour)) for hour in hours] == ["twilight", "dawn", "day", "dusk", "twilight", "dark"]
    assert [clock.night_rules(time(12, hour)) for hour in hours[:5]] == [True, False, False, False, True]
    campaign = planning().play("stand down").aim("A1").play("attack")
    light = next(s for s in campaign.paper(US, "briefing-A1-us-1")["sections"] if s["heading"] == "Light")
    changes = re.findall(r"\((\d+)\) it is ([a-z ]+)", light["paragraphs"][0])
    assert changes == [("0600", "twilight"), ("0700", "full day"), ("2100", "dusk"), ("2200", "dark")]


def test_the_platoon_and_its_odds():
    campaign = Campaign()
    kinds = Counter("bar" if man.weapon == "bar" else man.rank for man in campaign.platoon().men)
    assert kinds == {"pl1": 1, "pl0": 1, "sl": 3, "bar": 3, "private": 31}
    prices = {name: int(price) for name, price, _ in campaign.paper(US, "prices")["sections"][2]["rows"]}
    worth = 31 * prices["Rifleman"] + 3 * 35 + 3 * prices["Squad leader"]
    worth += prices["Platoon leader +0"] + prices["Platoon leader +1"]
    garrisons = [Campaign().aim("A1", *dice).area("A1").points for dice in ([2, 3], [4, 3], [6, 1, 3], [6, 6, 3])]
    assert worth == 827
    assert [round(worth / points, 2) for points in garrisons] == [1.65, 1.18, 0.92, 0.75]


def two_platoons():
    campaign = Campaign(players=2).play("attack A1").play("attack B1", seat="us-2")
    return campaign.play("rely on battalion").play("rely on battalion", seat="us-2")


def test_the_earlier_capture_chooses_first_from_the_whole_next_row():
    campaign = two_platoons().fight("germans broke", 5).fight("germans broke", 3, seat="us-2")
    campaign.play("stop for the day").play("stop for the day", seat="us-2")
    assert campaign.game.waiting == ("us-2",)
    assert campaign.actions("us-2") == ["attack A2", "attack B2", "attack C2", "attack D2"]
    assert campaign.play("attack D2", seat="us-2").actions() == ["attack A2", "attack B2", "attack C2", "join D2"]


def test_a_taken_area_cannot_be_chosen_or_pressed_on_into():
    campaign = two_platoons().fight().fight("called off", seat="us-2")
    campaign.play("stop for the day").play("stop for the day", seat="us-2").play("attack B2")
    assert campaign.actions("us-2") == ["attack B1", "attack C1", "attack D1"]
    campaign.play("attack B1", "rely on battalion", seat="us-2").play("rely on battalion")
    campaign.fight().fight(seat="us-2")
    assert campaign.game.waiting == (US,)


def test_pressing_on_is_straight_ahead():
    campaign = Campaign().aim("C1").fight().play("press on").fight()
    assert campaign.platoon().secured == ("C1", "C2")
    assert campaign.actions() == ["press on", "stop for the day"]
    assert campaign.play("press on").platoon().target == "C3"


def test_partners_share_the_points_pay_apart_and_wait_side_by_side():
    campaign = Campaign(players=2).play("attack A1").play("join A1", seat="us-2").play("agree", dice=[4, 5])
    campaign.play("rely on battalion").play("rely on battalion", seat="us-2")
    campaign.play("support", "call tank", "finish calling support", "attack", dice=[1])
    campaign.play("support", "call radio5", "finish calling support", "attack", seat="us-2", dice=[3])
    (engagement,) = campaign.state.engagements.values()
    assert (engagement.seats, engagement.start) == ((US, "us-2"), time(11, 1000))
    campaign.deploy("A1").result()
    assert (campaign.score(), campaign.score("us-2")) == (785 // 2 - 418, 785 // 2 - 50)


def test_a_platoon_that_is_turned_away_chooses_elsewhere():
    campaign = Campaign(players=2).play("attack A1").play("join A1", seat="us-2").play("refuse")
    assert campaign.actions("us-2") == ["attack B1", "attack C1", "attack D1"]


def test_a_patrol_is_three_men_or_more_for_one_to_three_hours():
    campaign = Campaign().play("attack A1")
    assert campaign.actions() == ["rely on battalion", "patrol for 1 hour", "patrol for 2 hours", "patrol for 3 hours"]
    assert campaign.play("patrol for 1 hour").actions() == [f"send {men} men" for men in range(3, 9)]


def test_men_who_patrol_for_two_hours_rest_until_0800():
    def tired(order):
        campaign = planning().play("stand down", "attack A1", "patrol for 2 hours", "send 5 men")
        assert campaign.actions()[:3] == ["attack", "attack at 0700", "attack at 0800"]
        (part,) = campaign.play(order).state.engagements["A1"].platoons
        return len(part.tired), part.rest

    assert [tired(order) for order in ("attack", "attack at 0700", "attack at 0800")] == [(5, 2), (5, 1), (0, 0)]


def test_delays_add_up_and_the_clock_stops_at_night():
    assert (
        planning().play("support", "call tank", "call radio6", "finish calling support", dice=[1, 5]).ready() == "1100"
    )
    late = planning().fight("germans broke", 8).play("press on")
    assert late.ready() == "1930"
    assert late.play("support", "call tank", dice=[1]).actions() == ["stand down"]
    late.play("stand down").aim("B2")
    assert (late.ready(), [item.kind for item in late.platoon().support]) == ("0630", ["tank"])


def test_daylight_left_over_goes_toward_the_next_days_support():
    campaign = planning().fight("germans broke", 7).play("stop for the day").aim("A2")
    assert campaign.play("support", "call tank", "finish calling support", dice=[1]).ready() == "0600"
    assert campaign.play("support", "call tank", "finish calling support", dice=[3]).ready() == "0700"


@pytest.mark.parametrize(
    ("calls", "price", "figures"),
    [
        (["call radio5"], 50, 0),
        (["call radio6"], 100, 0),
        (["call radio7"], 150, 0),
        (["call tank"], 418, 0),
        (["call at-gun"], 161 + 4 * 16, 4),
        (["call mmg", "crew of 4"], 115 + 4 * 16, 5),
        (["call mortar", "crew of 2"], 61 + 2 * 16, 3),
        (["call bazooka"], 52 + 16, 2),
        (["call flamethrower"], 52, 0),
        (["call charge"], 50, 0),
    ],
)
def test_prices(calls, price, figures):
    campaign = planning().play("support", *calls)
    assert (campaign.score(), campaign.platoon().support[0].figures) == (-price, figures)


def test_limits():
    limits = {"tank": 2, "at-gun": 2, "mmg": 1, "mortar": 1, "bazooka": 2, "flamethrower": 2, "charge": 4, "radio5": 9}
    for kind, limit in limits.items():
        campaign = planning().play("support")
        for _ in range(limit):
            campaign.play(f"call {kind}", *["crew of 2"] * (kind in ("mmg", "mortar")))
        assert (f"call {kind}" in campaign.actions()) == (kind == "radio5")


def bombarded(die):
    campaign = planning().play("support", "call bombardment", dice=[die])
    while "wait another hour" in campaign.actions():
        campaign.play("wait another hour")
    return campaign


def test_the_wait_for_a_bombardment():
    found = [(c.platoon().waited, c.platoon().bombardment, c.score()) for c in map(bombarded, D6)]
    assert found == [(360, 3, -450), (300, 2, -450), (240, 1, -450), (180, 0, -450), (150, 0, -450), (120, 0, -450)]


@pytest.mark.parametrize("kind", ["radio7", "tank", "at-gun"])
def test_the_wait_for_artillery_tanks_and_guns(kind):
    assert [wait_for(planning(), "support", f"call {kind}", dice=[die]) for die in D6] == [180, 150, 120, 90, 60, 30]


def test_company_support_and_the_second_bazooka():
    assert wait_for(planning(), "support", "call bazooka", "call charge", "call flamethrower") == 0
    start = by_day()
    for die, minutes in zip(D6, (60, 30, 30, 0, 0, 0), strict=True):
        assert wait_for(planning().play("support", "call bazooka"), "call bazooka", dice=[die]) == minutes
        day = start.at(order_attack(US), order_attack(US))
        assert wait_for(day, "support", "call bazooka", dice=[die]) == minutes
        assert wait_for(day, "call bazooka", dice=[die]) == 2 * minutes


def test_a_cancelled_bombardment_costs_the_time_and_no_points():
    campaign = planning().play("support", "call bombardment", "wait another hour", dice=[1])
    assert "6 hours" not in campaign.told() + str(campaign.game.view(US))
    with pytest.raises(hexside.IllegalAction):
        campaign.game.undo(US)
    campaign.play("cancel the bombardment", "finish calling support")
    assert (campaign.ready(), campaign.score(), campaign.platoon().bombardment) == ("0900", 0, None)


def test_what_a_bombardment_does():
    effects = {}
    for d6 in D6:
        start = bombarded(d6).play("finish calling support", "attack")
        for d10 in range(1, 11):
            defence = start.at(bombard("A1"), order_attack(US), dice=[d10]).state.engagements["A1"].defence
            effects[d6, d10] = "green" if defence.green and defence.break_point == 50 else defence.break_point
    assert [effects[6, d10] for d10 in range(1, 11)] == [45, 45, 40, 40, 35, 35, 30, 30, 25, "green"]
    assert Counter(effects[dice] for dice in product(D6, range(1, 11))) == {
        45: 7,
        40: 11,
        35: 12,
        30: 12,
        25: 6,
        "green": 12,
    }
    green = bombarded(6).play("finish calling support", "attack").deploy("A1", dice=[10])
    assert "green, and each platoon leader is a level lower" in str(green.paper(GERMAN, "briefing-A1-german"))
    assert "green" not in green.told() + str(green.paper(US, "briefing-A1-us-1"))


def test_break_points():
    assert [breaks_at(21, per_cent) for per_cent in (50, 45, 40, 35, 30, 25)] == [11, 9, 8, 7, 6, 5]


def test_pressing_on_keeps_on_table_support_for_a_delay_and_nothing_else():
    campaign = planning().play(
        "support", "call tank", "call tank", "call radio5", "finish calling support", dice=[6, 6, 6]
    )
    score = campaign.fight(**{"A/tank-2": False}).play("press on").score()
    assert "support" in campaign.actions() and not campaign.platoon().reports.get("A2")
    assert campaign.ready() == "1030"
    assert "call radio5" in campaign.play("support").actions()
    campaign.play("keep tank", dice=[3])
    assert (campaign.score(), "keep tank" in campaign.actions()) == (score, False)
    campaign.play("call radio5", "finish calling support", dice=[6])
    assert (campaign.score(), campaign.ready()) == (score - 50, "1300")


def test_a_club_can_put_in_its_own_prices():
    campaign = Campaign(club_prices=True).play({"us tank": 300, "german rifleman": 20}, seat=GERMAN).aim("A1")
    assert campaign.play("support", "call tank", "finish calling support").score() == -300
    fields = campaign.play("attack").game.prompt(GERMAN)["form"]["fields"]
    assert next(field["price"] for field in fields if field["key"] == "rifleman") == 20
    assert ["Sherman", "300", "the club's"] in campaign.paper(US, "prices")["sections"][3]["rows"]


def test_a_battle_is_fought_another_way_only_if_the_german_agrees():
    refused = planning().play("another way", "fight on the screen").play("refuse", seat=GERMAN)
    assert "another way" not in refused.actions()
    assert refused.play("attack").state.engagements["A1"].mode == "table"
    agreed = planning().play("another way", "fight on the screen").play("agree", seat=GERMAN)
    assert agreed.play("attack").state.engagements["A1"].mode == "screen"
    assert "another way" not in Campaign(mixed=False).aim("A1").actions()
