"""Chapter 10: the clock, the score and the end."""

from hexside.games.last_hundred_yards.forces import force
from hexside.games.last_hundred_yards.setting import ALLIED, GERMAN, PEOPLE
from hexside.games.last_hundred_yards.state import Play, Position, rule
from hexside.kit import Label, Next, Scorecard, Term, Total, total

FIRST_STEP, LATER_STEP = 4, 3


def casualty_points(g: Position, side: str, steps: int) -> int:
    """The example's own sums charge the attacker no more for his first step than for any other."""
    first = LATER_STEP if g.setting.printed_sums and side == g.setting.attacker else FIRST_STEP
    return first + LATER_STEP * (steps - 1) if steps else 0


def score(g: Position) -> Total:
    attacker, defender, lost = g.setting.attacker, g.setting.defender, g.state.steps_lost
    return total(
        "Score",
        Term("Minutes", g.state.minutes),
        Term("Attacker’s casualties", casualty_points(g, attacker, lost[attacker])),
        Term("Defender’s casualties", -casualty_points(g, defender, lost[defender])),
    )


def scorecard(g: Position) -> Scorecard:
    lost = g.state.steps_lost
    return Scorecard(
        length={"Minutes": g.state.minutes},
        losses={"American steps lost": lost[ALLIED], "German steps lost": lost[GERMAN]},
        score={"Attacker’s score (low is good)": score(g).value},
    )


def best_possible(g: Position) -> int:
    """The score if the attacker destroyed every defender in one short turn, without loss."""
    attacker, defender = g.setting.attacker, g.setting.defender
    paid = casualty_points(g, attacker, g.state.steps_lost[attacker])
    return (
        g.state.minutes
        + g.setting.charts.minutes[1]
        + paid
        - casualty_points(g, defender, g.setting.steps_of[defender])
    )


def wiped_out(g: Position, side: str) -> bool:
    return g.state.steps_lost[side] >= g.setting.steps_of[side]


def outstanding(g: Position) -> list[Label]:
    """The objective hexes that the attacker has still to clear or take."""
    if g.setting.mission.goal == "take":
        return [hex for hex in g.setting.objectives if hex not in g.state.taken]
    held = force(g, g.setting.defender).stacks
    return [hex for hex in g.setting.objectives if hex in held]


@rule("10.1")
def time_lapse(g: Play) -> Next:
    minutes = g.setting.charts.minutes[g.die(10, "Time lapse")]
    g.set(minutes=g.state.minutes + minutes)
    now = score(g)
    g.tell(f"{minutes} minutes pass. The clock is at {g.state.minutes}, and the score is {now.value}.", totals=[now])
    return [judge_mission()] if _decided(g) else []


def _decided(g: Position) -> bool:
    hopeless = best_possible(g) > g.setting.mission.limit
    return hopeless or not outstanding(g) or wiped_out(g, ALLIED) or wiped_out(g, GERMAN)


@rule("10.3")
def judge_mission(g: Play) -> Next:
    attacker, defender, mission = g.setting.attacker, g.setting.defender, g.setting.mission
    final = score(g).value
    deed = f"{mission.goal} {mission.objective_name}"
    if wiped_out(g, attacker):
        g.finish(defender, f"{PEOPLE[attacker]} have nobody left to {deed}.")
    elif not outstanding(g) or wiped_out(g, defender):
        if final <= mission.limit:
            g.finish(
                attacker, f"{PEOPLE[attacker]} {deed} with a score of {final}, within the {mission.limit} allowed."
            )
        else:
            g.finish(defender, f"{PEOPLE[attacker]} {deed}, but their score of {final} is over {mission.limit}.")
    else:
        g.finish(defender, f"At a score of {final}, it is too late to {deed} for {mission.limit} or less.")
    return []
