"""After a battle: the area, the score, the roll call and the clock."""

from msgspec import structs

from hexside.games.vire import clock
from hexside.games.vire.campaign_map import anchor
from hexside.games.vire.deployment_points import call_reinforcements
from hexside.games.vire.diaries import confide, enter
from hexside.games.vire.engagement import ALLIED, GERMAN, Ending, Engagement, Outcome
from hexside.games.vire.intelligence import interrogate
from hexside.games.vire.resistance import vary_resistance
from hexside.games.vire.roster import fill_posts, rearmed, tested
from hexside.games.vire.state import Turn, dark, rule
from hexside.games.vire.support import off_table
from hexside.games.vire.wording import companies
from hexside.kit import Next, counted, together

AREA_BONUS = 50
_HELD: dict[Ending, str] = {
    "americans broke": "the Americans break",
    "called off": "the attack is called off",
    "nightfall": "night falls",
}


def regrouping(passages: int) -> int:
    return (passages + 1) * 30


def returning(routed: int) -> int:
    return -(-3 * routed // 4)


@rule("G1", boundary=True)
def after_battle(g: Turn, id: str) -> Next:
    engagement, outcome = g.state.engagements[id], g.state.outcomes[id]
    g.remove(g.state.battles[id])
    area = g.change(g.state.areas[engagement.area], engaged=True, mode=None, works=outcome.works)
    end, seats = engagement.time(outcome.passages), engagement.seats
    then = []
    if outcome.taken:
        _capture(g, engagement, end)
    elif outcome.attacked:
        g.change(area, assaults=area.assaults + 1)
        text = f"{area.id} holds: {_HELD[outcome.ending]} at {clock.hour(end)}."
        g.tell(text, rule="E7" if outcome.ending == "nightfall" else "E3", side=GERMAN, hexes=[anchor(area.id)])
        enter(g, (*seats, GERMAN), end, text)
        then = [call_reinforcements(area.id, True) if g.setting.active else vary_resistance(area.id, True)]
    else:
        g.change(area, garrison=engagement.defence.purchase)
        text = f"The patrol in {area.id} is over at {clock.hour(end)}."
        g.tell(text, rule="E4", side=ALLIED, hexes=[anchor(area.id)])
        enter(g, (*seats, GERMAN), end, text)
    enter(g, [GERMAN], end, f"We lost {counted(outcome.german_losses, 'figure')} in {area.id}.")
    if engagement.patrol and outcome.prisoners and not outcome.taken:
        then.append(interrogate(seats[0], area.id, outcome.prisoners))
    promotions = together({seat: [fill_posts(seat)] for seat in seats})
    return [*(roll_call(id, seat) for seat in seats), close_battle(id), *then, promotions, leave_area(seats)]


def _capture(g: Turn, engagement: Engagement, time: int) -> None:
    area, seats = g.state.areas[engagement.area], engagement.seats
    assert area.points is not None
    g.change(area, taken_by=seats, taken_at=time, garrison={}, works=())
    g.set(deployment_points=g.state.deployment_points - area.deployed)
    share = (area.points + AREA_BONUS) // len(seats)
    bonus = share - area.points // len(seats)
    for platoon in (g.state.platoons[seat] for seat in seats):
        g.change(platoon, score=platoon.score + share, bonus=platoon.bonus + bonus, secured=(*platoon.secured, area.id))
    text = f"{area.id} is taken at {clock.hour(time)}. It was held by {area.points} points"
    scored = f"{text}: {share} VP {'each ' * (len(seats) > 1)}to {companies(seats)}."
    g.tell(scored, "objective", rule="A2", side=ALLIED, hexes=[anchor(area.id)])
    enter(g, seats, time, f"{text}.", share)
    enter(g, [GERMAN], time, f"{text}.")


@rule("G1")
def roll_call(g: Turn, id: str, seat: str) -> Next:
    engagement, outcome, platoon = g.state.engagements[id], g.state.outcomes[id], g.state.platoons[seat]
    killed = [man.id for man in platoon.men if man.id in outcome.killed]
    back, missing = [man.id for man in platoon.men if man.id in outcome.routed], list[str]()
    for _ in range(len(back) - returning(len(back))):
        missing.append(g.draw("Who does not come back", back, secret=True))
        back.remove(missing[-1])
    fought = _in_action(engagement, outcome)
    men = tuple(
        structs.replace(
            tested(man) if man.id in fought else man, hero=(man.hero or man.id in outcome.heroes) and man.id not in back
        )
        for man in platoon.men
        if man.id not in killed and man.id not in missing
    )
    left = tuple(item for item in platoon.support if item.id in outcome.support and not off_table(item.kind))
    if outcome.attacked:
        g.change(platoon, support=(), spare=left, bombardment=platoon.bombardment if engagement.patrol else None)
    end, minutes = engagement.time(outcome.passages), regrouping(outcome.passages)
    regrouped = min(end + minutes, dark(g))
    g.change(
        platoon, men=rearmed(men), clock=regrouped, waited=0, score=platoon.score - platoon.bill, bill=0, order=None
    )
    heroes = [man.id for man in men if man.hero and man.id in outcome.heroes]
    lists = {"Killed or wounded": killed, "Routed, and missing": missing, "Routed, and back": back, "Heroes": heroes}
    told = " ".join(f"{what}: {', '.join(ids)}." for what, ids in lists.items() if ids) or "No losses."
    confide(g, seat, end, f"{told} {counted(len(men), 'man is', 'men are')} left.")
    done = f"by {clock.hour(regrouped)}" if regrouped < dark(g) else "after dark"
    g.tell(f"{platoon.name} takes {clock.span(minutes)} to regroup, and is done {done}.", rule="G4", side=ALLIED)
    return []


def _in_action(engagement: Engagement, outcome: Outcome) -> set[str]:
    return {
        man.id
        for part in engagement.platoons
        for man in part.men
        if man.id in part.scouts or (outcome.attacked and (man.id not in part.tired or part.rest <= outcome.passages))
    }


@rule("G1")
def close_battle(g: Turn, id: str) -> Next:
    g.remove(g.state.engagements[id])
    g.remove(g.state.outcomes[id])
    return []


@rule("G4")
def leave_area(g: Turn, seats: tuple[str, ...]) -> Next:
    for platoon in (g.state.platoons[seat] for seat in seats):
        g.change(platoon, fought=platoon.target, target=None, warned=None)
    return []
