"""The hint: what the veteran would do in a player's place, and why."""

from statistics import fmean
from typing import Any

from msgspec import Struct

from hexside.agents.orders import whole_order
from hexside.agents.search import Trial
from hexside.agents.veteran import Resolve, Veteran
from hexside.engine import flow, views
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match
from hexside.engine.scripted import imagined
from hexside.engine.title import Situation
from hexside.engine.views import Json

NOTHING_TO_GAIN = "It sees nothing to be gained by any other choice."
BEST_OF_THEM = "It expects more of this than of your other choices."
NOTABLE = 0.1
"""The least change in a figure of the scorecard that is worth a mention."""


class Prospect(Struct, frozen=True):
    plan: str
    percent: int
    """Its estimate of the chance to win."""


class Advice(Struct, frozen=True):
    steps: list[Json]
    """The options to take, in order: any picks, and then the order itself."""
    preview: Json
    """Of the last."""
    reason: str
    plan: str
    grounds: str
    """For the plan. Empty where it did not look ahead."""
    prospects: list[Prospect]


def advise(veteran: Veteran, match: Match, seat: str) -> Advice:
    world, lane = imagined(match, seat, flow.asked(match, seat)[0], veteran.chance)
    resolve = veteran.resolve(world, lane, seat)
    picks, tactics = list(whole_order(world, lane, resolve.chosen.plan, veteran.chance)), match.setup.title.tactics
    steps = [views.offer(pick.option) for pick in picks]
    preview = views.preview(picks[-1].world, seat, picks[-1].option.action)
    purposes = (tactics.explain(pick.decision, pick.option.value) for pick in reversed(picks)) if tactics else ()
    purpose = next(filter(None, purposes), NOTHING_TO_GAIN if picks[0].option.tone == "done" else BEST_OF_THEM)
    usual = resolve.trials[0]
    prospects = [
        # Plans that dropped out met fewer worlds, so each is set beside the first in the worlds that both met.
        Prospect(trial.plan.title, round(100 * min(max(_chance(usual) + fmean(trial.gains(usual)), 0), 1)))
        for trial in resolve.trials
        if trial.sequels
    ]
    return Advice(steps, preview, purpose, resolve.chosen.plan.title, _grounds(resolve, lane), prospects)


def _chance(trial: Trial) -> float:
    return fmean(sequel.chance for sequel in trial.sequels)


def _grounds(resolve: Resolve, lane: Lane) -> str:
    """For the plan."""
    chosen = resolve.chosen
    if not chosen.sequels:
        return ""
    times = {1: "once", 2: "twice"}.get(len(chosen.sequels), f"{len(chosen.sequels)} times")
    verdict = "no other did clearly better" if chosen is resolve.trials[0] else "it did best"
    before = _figures(resolve.world, resolve.world.setup.situation(resolve.world.now.state, lane.name))
    afters = [_figures(resolve.world, sequel.g) for sequel in chosen.sequels]
    changes = {name: fmean(after.get(name, then) - then for after in afters) for name, then in before.items()}
    expected = [
        f"“{name}” went from {before[name]:g} to {before[name] + change:.1f}"
        for name, change in changes.items()
        if abs(change) >= NOTABLE
    ]
    outlook = f" On average, {'; '.join(expected)}." if expected else ""
    return f"It played this plan forward {times}, and {verdict}.{outlook}"


def _figures(world: Match, g: Situation[Any, Any]) -> dict[str, float]:
    scorecard = world.setup.title.scorecard(g)
    return scorecard.score | scorecard.losses
