"""The exact odds of the campaign's tables, found by throwing every face through the real rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from hexside.engine.game import match_of
from hexside.games.vire.attack import order_attack
from hexside.games.vire.intelligence import night_patrol
from hexside.games.vire.resistance import roll_resistance, vary_resistance
from tests.games.vire.sandbox import US, Campaign

D6, D10 = range(1, 7), range(1, 11)
LEVELS = ("weak", "light", "medium", "heavy", "armour")
LADDER = (360, 380, 400, 420, 440, 450, 475, 500, 525, 550, 630, 665)
LADDER += (700, 720, 735, 770, 810, 880, 900, 990, 1080, 1100, 1210, 1320)
NORMAL = (1, 1, 2, 1, 1, 17, 17, 34, 17, 17, 12, 12, 24, 4, 12, 12, 4, 2, 8, 6, 4, 4, 2, 2)
LONE = (0, 0, 0, 0, 0, 12, 12, 24, 12, 12, 12, 12, 24, 8, 12, 12, 8, 4, 16, 12, 8, 8, 4, 4)


@cache
def garrisons(area, partner):
    """The area after each of the 216 throws. Where no die is thrown again, the middle one is left out."""
    start = Campaign(players=2)
    start.arrange(start.platoon(), target=area).arrange(start.platoon("us-2"), target=partner)
    found = []
    for first, again, variation in product(D6, D6, D6):
        thrown = start.at(roll_resistance(area), order_attack(US), dice=[first, again, variation])
        if thrown.dice.queue:
            thrown = start.at(roll_resistance(area), order_attack(US), dice=[first, variation])
        found.append(thrown.area(area))
    return found


@pytest.mark.parametrize(
    ("area", "partner", "levels", "mean", "ladder"),
    [
        ("B2", "C2", (1, 17, 12, 4, 2), Fraction(1925, 3), NORMAL),
        ("B2", "B2", (1, 17, 12, 4, 2), Fraction(1925, 3), NORMAL),
        ("B1", None, (1, 17, 12, 4, 2), Fraction(1925, 3), NORMAL),
        ("B2", "C1", (0, 12, 12, 8, 4), Fraction(6500, 9), LONE),
        ("B2", None, (0, 12, 12, 8, 4), Fraction(6500, 9), LONE),
    ],
)
def test_resistance_with_company_and_in_a_lone_advance(area, partner, levels, mean, ladder):
    found = garrisons(area, partner)
    assert tuple(Fraction(sum(each.level == level for each in found), 6) for level in LEVELS) == levels
    assert Fraction(sum(each.points for each in found), 216) == mean
    assert Counter(each.points for each in found) == +Counter(dict(zip(LADDER, ladder, strict=True)))


@pytest.mark.parametrize(
    ("dice", "level", "points"),
    [
        ([1, 1], "weak", 400),
        *(([1, again], "light", 500) for again in range(2, 7)),
        *(([first], "light", 500) for first in (2, 3)),
        *(([first], "medium", 700) for first in (4, 5)),
        *(([6, again], "heavy", 900) for again in range(1, 5)),
        *(([6, again], "armour", 1100) for again in (5, 6)),
    ],
)
def test_the_level_and_its_variation(dice, level, points):
    step, start = points // (10 if points >= 900 else 20), Campaign()
    start.arrange(start.platoon(), target="A1")
    found = [start.at(roll_resistance("A1"), order_attack(US), dice=[*dice, die]).area("A1") for die in D6]
    assert {area.level for area in found} == {level}
    assert [area.points for area in found] == [points + steps * step for steps in (-2, -1, 0, 0, 1, 2)]


def test_after_a_failure_the_variation_is_thrown_at_minus_one_but_for_a_six():
    start = Campaign().play("attack A1", dice=[4, 4])
    thrown = [start.at(vary_resistance("A1", True), order_attack(US), dice=[die]).area("A1").points for die in D6]
    assert thrown == [630, 630, 665, 700, 700, 770]
    assert start.play("rely on battalion").fight("called off", dice=[3]).area("A1").points == 665


def patrol(start, men, hours, dice):
    night = start.at(night_patrol(US), order_attack(US))
    orders = (f"patrol for {hours} hour{'s' * (hours > 1)}", f"send {men} men") if men else ("rely on battalion",)
    return night.play(*orders, dice=dice)


@pytest.mark.parametrize(
    ("men", "hours", "row", "modifiers", "errors", "mean", "size"),
    [
        (0, 0, "none", (-5, -4, -3, -2, -1, 0), (21, 6, 6, 4, 6, 5, 6, 6), -38.6, 83.8),
        (3, 1, "A", (-1, 0, 1, 1, 2, 2), (3, 6, 6, 6, 23, 6, 6, 4), -6.2, 44.8),
        (4, 1, "B", (0, 1, 1, 2, 2, 3), (1, 5, 6, 6, 27, 6, 6, 3), -2.5, 37.2),
        (3, 3, "C", (1, 1, 2, 2, 3, 3), (0, 4, 6, 6, 30, 6, 6, 2), -0.9, 31.6),
        (5, 2, "D", (1, 2, 2, 3, 3, 4), (0, 3, 6, 6, 33, 6, 5, 1), -2.5, 26.7),
        (7, 1, "E", (2, 2, 3, 3, 4, 4), (0, 2, 6, 6, 36, 6, 4, 0), -4.1, 21.9),
        (6, 3, "F", (2, 3, 3, 4, 4, 5), (0, 1, 5, 6, 39, 6, 3, 0), -2.7, 17.9),
        (8, 2, "G", (3, 3, 4, 4, 5, 6), (0, 0, 4, 6, 43, 5, 2, 0), -1.9, 13.3),
        (8, 3, "H", (4, 4, 5, 5, 6, 6), (0, 0, 2, 6, 48, 4, 0, 0), -3.0, 8.0),
    ],
)
def test_how_far_out_a_report_is(men, hours, row, modifiers, errors, mean, size):
    start = Campaign().play("attack A1", dice=[4, 4])
    reports = {dice: patrol(start, men, hours, dice).platoon().reports["A1"] for dice in product(D6, D10)}
    rungs = {dice: LADDER.index(report.points) - LADDER.index(700) for dice, report in reports.items()}
    assert {report.row for report in reports.values()} == {row}
    assert tuple(list(rungs.values()).count(out) for out in range(-4, 4)) == errors
    by_total = {1: -4, 2: 3, 3: -3, 4: 2, 5: -2, 6: 1, 7: -1}
    assert rungs == {(d6, d10): by_total.get(max(1, d10 + modifiers[d6 - 1]), 0) for d6, d10 in rungs}

    reported = match_of(start.game).setup.setting.charts.reported
    misses = [reported(area.points, out) - area.points for area in garrisons("B1", None) for out in rungs.values()]
    assert sum(misses) / len(misses) == pytest.approx(mean, abs=0.05)
    assert sum(map(abs, misses)) / len(misses) == pytest.approx(size, abs=0.05)


def test_each_man_and_each_hour_is_a_row_better():
    start = Campaign().play("attack A1")
    rows = [
        "".join(patrol(start, men, hours, ()).platoon().reports["A1"].row for hours in (1, 2, 3)) for men in range(3, 9)
    ]
    assert rows == ["ABC", "BCD", "CDE", "DEF", "EFG", "FGH"]


def test_the_printed_example_reports_630_as_550():
    campaign = Campaign().play("attack B1", dice=[4, 1]).play("patrol for 2 hours", "send 5 men", dice=[3, 5])
    assert campaign.game.view("umpire")["areas"]["B1"]["points"] == 630
    assert "630 in B1 is reported as 550: row D, D6 3 gives +2, D10 5 makes 7" in campaign.told("umpire")
    assert "The patrol reports about 550 points in B1" in campaign.told()
    assert "630" not in campaign.told() + str(campaign.game.view(US))


def test_a_report_stops_at_the_ends_of_the_ladder():
    assert (
        Campaign()
        .play("attack A1", dice=[1, 1, 1])
        .play("rely on battalion", dice=[6, 1])
        .platoon()
        .reports["A1"]
        .points
        == 360
    )
    assert (
        Campaign()
        .play("attack A1", dice=[6, 6, 6])
        .play("rely on battalion", dice=[6, 2])
        .platoon()
        .reports["A1"]
        .points
        == 1320
    )
