"""A world that looks the same to one seat, with all that it cannot know dealt afresh."""

from collections.abc import Callable
from random import Random

from msgspec import structs

from hexside.engine.chain import Chain
from hexside.engine.dice import Dice, fresh_seed
from hexside.engine.events import UMPIRE, Event, told_to
from hexside.engine.flow import resume, with_no_past
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match, Moment, Notice
from hexside.engine.steps import TOGETHER, Step


def resample(match: Match, seat: str, seed: int) -> Match:
    """The future dice, the secrets and other seats' picks are new. The log is the seat's own; undo is gone."""
    now, chance = match.now, Random(f"deal {seed}")
    dealt = match.setup.title.redeal(match.situation, seat, chance)
    unchanged = dealt.state is now.state and dealt.step is None
    lanes = tuple(_lane(lane, seat, dealt.step, unchanged) for lane in now.lanes)
    log = Chain(lambda: [_for_the_umpire_too(event) for event in told_to(seat, now.log)])
    world = with_no_past(Moment(dealt.state, lanes, log, Chain(), now.result))
    dice = Dice(Random(f"dice {seed}").getrandbits(128), match.dice.typed)
    attention = {seat: match.attention[seat]} if seat in match.attention else {}
    notices = tuple(Notice(notice.text) for notice in match.notices) if match.setup.title.has_secrets else match.notices
    return resume(Match(match.setup, dice, world, notices, attention))


def record_of(match: Match, seat: str) -> Match:
    """What a seat may take away from a game that is still being played."""
    return structs.replace(resample(match, seat, fresh_seed()), record_of=seat)


def _lane(lane: Lane, seat: str, rewrite: Callable[[Step], Step] | None, unchanged: bool) -> Lane:
    if lane.question is None:
        return Lane(lane.name, tuple(_rewritten(step, rewrite) for step in lane.stack))
    first, asked = lane.stack[0], lane.question.seat
    if asked == seat and unchanged:
        return structs.replace(lane, rolls=0)
    answers = first.answers
    while asked != seat and answers and answers[-1].key == asked:
        answers = answers[:-1]
    stack = (Step(first.rule, first.args, answers).afresh(), *lane.stack[1:])
    return Lane(lane.name, tuple(_rewritten(step, rewrite) for step in stack))


def _rewritten(step: Step, rewrite: Callable[[Step], Step] | None) -> Step:
    if rewrite is None:
        return step
    if step.rule == TOGETHER:
        lanes = tuple((key, tuple(_rewritten(inner, rewrite) for inner in steps)) for key, steps in step.args)
        return Step(TOGETHER, lanes)
    return rewrite(step)


def _for_the_umpire_too(event: Event) -> Event:
    if event.audience is None or UMPIRE in event.audience:
        return event
    return structs.replace(event, audience=(*event.audience, UMPIRE))
