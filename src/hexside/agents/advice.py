"""The hint: what the veteran would do in a player's place, and why."""

from statistics import fmean
from typing import Any

from msgspec import Struct

from hexside.agents.look_ahead import Memory
from hexside.agents.search import Trial
from hexside.agents.veteran import Resolve, Veteran
from hexside.engine import flow, views
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match
from hexside.engine.scripted import choice_in, imagined
from hexside.engine.title import Situation

MOST_PICKS = 12
NOTABLE = 0.1
"""The least change in a figure of the scorecard that is worth a mention."""


class Prospect(Struct, frozen=True):
    plan: str
    percent: int
    """Its estimate of the chance to win."""


class Advice(Struct, frozen=True):
    steps: list[dict[str, Any]]
    """The options to take, in order: any picks, and then the order itself."""
    preview: dict[str, Any]
    """Of the last."""
    plan: str
    reason: str
    prospects: list[Prospect]


def advise(veteran: Veteran, match: Match, seat: str) -> Advice:
    world, lane = imagined(match, seat, flow.asked(match, seat)[0], veteran.chance)
    resolve = veteran.resolve(world, lane, seat)
    steps, preview = _whole_order(veteran, world, lane, resolve)
    usual = resolve.trials[0]
    prospects = [
        # Plans that dropped out met fewer worlds, so each is set beside the first in the worlds that both met.
        Prospect(trial.plan.title, round(100 * min(max(_chance(usual) + fmean(trial.gains(usual)), 0), 1)))
        for trial in resolve.trials
        if trial.sequels
    ]
    return Advice(steps, preview, resolve.chosen.plan.title, _reason(resolve, lane), prospects)


def _whole_order(
    veteran: Veteran, world: Match, lane: Lane, resolve: Resolve
) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """It starts with no memory, since the player need not have followed the last hint."""
    assert lane.question is not None
    seat, plan, steps = lane.question.seat, resolve.chosen.plan, list[dict[str, Any]]()
    memory: Memory = {}
    while True:
        action = plan.opening or choice_in(world, lane, veteran.chance, memory, plan.temper)
        prompt = views.prompt(world, seat)
        assert prompt is not None
        steps.append(next(option for option in prompt["options"] if option["action"] == action))
        after = flow.play(world, seat, action, lane=lane.name)
        following, link = after.asking(seat), after.now.link
        picking = link and not link.rolled and len(after.now.log) == len(world.now.log) and steps[-1]["tone"] != "done"
        if plan.opening or not (picking and following and following.name == lane.name and len(steps) < MOST_PICKS):
            return steps, views.preview(world, seat, action)
        world, lane = after, following


def _chance(trial: Trial) -> float:
    return fmean(sequel.chance for sequel in trial.sequels)


def _reason(resolve: Resolve, lane: Lane) -> str:
    chosen, others = resolve.chosen, len(resolve.trials) - 1
    if not others:
        return "This is what it prices highest of the choices. It looks ahead only where it has a plan to make."
    if not chosen.sequels:
        return "This is what it prices highest of the choices. It had too little time to play any plan forward."
    times = "once" if len(chosen.sequels) == 1 else f"{len(chosen.sequels)} times"
    verdict = "No other plan did clearly better" if chosen is resolve.trials[0] else "It did best of the plans"
    before = _figures(resolve.world, resolve.world.setup.situation(resolve.world.now.state, lane.name))
    afters = [_figures(resolve.world, sequel.g) for sequel in chosen.sequels]
    changes = {name: fmean(after.get(name, then) - then for after in afters) for name, then in before.items()}
    expected = [f"{name} {change:+.1f}".replace("-", "−") for name, change in changes.items() if abs(change) >= NOTABLE]
    outlook = f" In the near term it expects: {'; '.join(expected)}." if expected else ""
    return f"It played this plan forward {times}, with other dice each time. {verdict}.{outlook}"


def _figures(world: Match, g: Situation[Any, Any]) -> dict[str, float]:
    scorecard = world.setup.title.scorecard(g)
    return scorecard.score | scorecard.losses
