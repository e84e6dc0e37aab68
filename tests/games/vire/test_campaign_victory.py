"""The highway, the joint result and the individual winner."""

import pytest
from msgspec import structs

from hexside.games.vire.sequence import campaign_day, round_of_battles
from hexside.games.vire.victory import end_of_campaign, highway_awards
from tests.games.vire.sandbox import US, Campaign


def ending(players, areas, scores=(), bonus=0):
    start = Campaign(players=players)
    for column in "ABCD"[:areas]:
        start.arrange(start.area(f"{column}5"), taken_by=(US,))
    for seat, score in zip(start.state.platoons, scores, strict=False):
        start.arrange(start.platoon(seat), score=score, bonus=bonus)
    return start.at(end_of_campaign()).game.result


def grade(result):
    name = result.reason.split(":")[0].lower()
    assert result.winner == ("allied" if "american" in name else "german" if "german" in name else None)
    return name.removesuffix(" victory")


@pytest.mark.parametrize(
    ("players", "results", "downgraded"),
    [
        (1, "german, american", "german, draw"),
        (2, "german, draw, american", "german, german, draw"),
        (
            3,
            "major german, minor german, minor american, major american",
            "major german, major german, draw, minor american",
        ),
        (
            4,
            "major german, minor german, draw, minor american, major american",
            "major german, major german, minor german, draw, minor american",
        ),
    ],
)
def test_the_joint_result_and_its_downgrade(players, results, downgraded):
    assert [grade(ending(players, areas, [350], 350)) for areas in range(players + 1)] == results.split(", ")
    assert [grade(ending(players, areas, [349], 350)) for areas in range(players + 1)] == downgraded.split(", ")


def test_the_downgrade_looks_at_the_players_together():
    assert grade(ending(2, 2, [-500, 500])) == "american"


def test_the_best_score_wins_even_below_zero():
    assert "B Company has the individual victory, with -10 VP" in ending(3, 0, [-200, -10, -11]).reason
    assert "A and K Companies share the individual victory" in ending(3, 0, [5, -10, 5]).reason


def before_the_highway(*targets):
    start = Campaign(players=len(targets))
    platoons = {
        seat: structs.replace(platoon, secured=tuple(f"{column}{row}" for row in range(1, 5)), target=target)
        for (seat, platoon), target, column in zip(start.state.platoons.items(), targets, "ABCD", strict=False)
    }
    campaign = start.at(round_of_battles(), highway_awards(), campaign_day(), platoons=platoons)
    for seat in platoons:
        campaign.play("rely on battalion", seat=seat)
    return campaign


def test_the_first_to_the_highway_by_the_clock_scores_100_and_the_others_50():
    campaign = before_the_highway("A5", "B5").fight("germans broke", 6).fight("germans broke", 2, seat="us-2")
    assert [(p.score, p.bonus) for p in campaign.state.platoons.values()] == [(800, 100), (850, 150)]
    assert grade(campaign.game.result) == "american"


def test_a_shared_area_on_the_highway_counts_once():
    campaign = before_the_highway("A5", "A5").play("attack", seat="us-2").fight()
    assert [platoon.score for platoon in campaign.state.platoons.values()] == [425, 425]
    assert grade(campaign.game.result) == "draw"
