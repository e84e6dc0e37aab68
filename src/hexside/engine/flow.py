"""Running steps until every lane waits for an answer."""

from difflib import get_close_matches

from msgspec import structs

from hexside.engine.chain import Chain
from hexside.engine.dice import Dice
from hexside.engine.errors import IllegalAction, Mismatch, RuleFault
from hexside.engine.events import Event
from hexside.engine.lanes import Lane, apart
from hexside.engine.menus import actions_in, option_for
from hexside.engine.moment import Checkpoint, Entry, Link, Match, Moment, thinned
from hexside.engine.options import Option
from hexside.engine.questions import DICE, Question
from hexside.engine.steps import TOGETHER, Answer, Step
from hexside.engine.title import Setup
from hexside.engine.turn import Pause, Run, Turn

_STEPS = range(1_000_000)
"""Between two pauses. Past these, the rules are going round in a circle."""
_CIRCLING = "the rules go on and on, and nobody is asked anything"


def begin(setup: Setup, dice: Dice) -> Match:
    return resume(Match(setup, dice, opening(setup)))


def opening(setup: Setup) -> Moment:
    state, steps = setup.title.opening(setup.setting)
    return with_no_past(Moment(state, (Lane("", tuple(steps)),), Chain(), Chain()))


def with_no_past(moment: Moment) -> Moment:
    """The same position, as the one from which a replay starts."""
    first = Moment(moment.state, moment.lanes, moment.log, Chain(), moment.result)
    return structs.replace(first, checkpoints=(Checkpoint(0, first),))


def resume(match: Match) -> Match:
    """Run on from a moment whose questions have not been worked out, as after loading."""
    return match.at(_Runner(match).run(match.now.link))


def asked(match: Match, seat: str, name: str | None = None) -> tuple[Lane, Question]:
    """The lane that waits for the seat, or why there is none."""
    lane = match.asking(seat) if name is None else next((lane for lane in match.now.lanes if lane.name == name), None)
    if lane and lane.question and lane.question.seat == seat:
        return lane, lane.question
    if seat != DICE and seat not in match.setup.seats:
        raise IllegalAction(f"There is no seat {seat!r}. The seats are {', '.join(match.setup.seats)}.")
    if match.now.result:
        raise IllegalAction("The game is over.")
    raise IllegalAction(f"The game is waiting for {' and '.join(match.now.waiting)}, not {seat}.")


def offered(question: Question, action: str) -> Option[object]:
    option = option_for(action, question.offers)
    if option is None:
        near = get_close_matches(action[:200], actions_in(question.offers), n=3, cutoff=0.4)
        hint = f" Nearest: {', '.join(map(repr, near))}." if near else ""
        raise IllegalAction(f"{action[:200]!r} does not answer the question: {question.text}{hint}")
    return option


def play(match: Match, seat: str, action: str, *, lane: str | None = None, proxy: bool = False) -> Match:
    here, question = asked(match, seat, lane)
    option = offered(question, action)
    step = here.stack[0]
    answer = Answer(question.roll.key if question.roll else seat, action, option.value)
    answered = Step(step.rule, step.args, (*step.answers, answer))
    automatic = match.setup.title.has_automatic and match.setup.is_automatic(match.now.state, here)
    entry = Entry(seat, action, here.name, None, proxy, automatic)
    runner = _Runner(match)
    runner.entries.append(entry)
    runner.lanes[here.name] = Lane(here.name, (answered, *here.stack[1:]), here.rolls)
    if proxy and seat != DICE:
        runner.preface = Event(f"The umpire acts for {match.setup.seats[seat].title}.", "umpire")
    runner.advance()
    rolled = runner.rolled or seat == DICE
    # While other lanes are open, their seats may still undo across this roll.
    barred = rolled and (len(runner.lanes) == 1 or not any(apart(name, here.name) for name in runner.lanes))
    moment = runner.moment(None if barred else Link(match.now, entry, rolled))
    attention = match.attention | {seat: here.name} if here.name else match.attention
    return Match(match.setup, match.dice, moment, match.notices, attention, match.record_of)


class _Runner:
    """The working copy of a moment, between two pauses."""

    def __init__(self, match: Match) -> None:
        now = match.now
        self.setup, self.dice = match.setup, match.dice
        self.state, self.result, self.checkpoints = now.state, now.result, now.checkpoints
        self.log, self.record = now.log, now.record
        self.lanes = {"": now.lanes[0]} if len(now.lanes) == 1 else {lane.name: lane for lane in now.lanes}
        self.events: list[Event] = []
        self.entries: list[Entry] = []
        self.rolled = False
        self.preface: Event | None = None
        """Logged once the action changes or tells anything, so that a mere pick does not bring it."""

    def run(self, link: Link | None) -> Moment:
        self.advance()
        return self.moment(link)

    def moment(self, link: Link | None) -> Moment:
        self._write_up()
        lanes = () if self.result else tuple(self.lanes.values())
        return Moment(self.state, lanes, self.log, self.record, self.result, self.checkpoints, link)

    def _write_up(self) -> None:
        if self.events:
            self.log = self.log.plus(self.events)
            self.events.clear()
        if self.entries:
            self.record = self.record.plus(self.entries)
            self.entries.clear()

    def advance(self) -> None:
        lanes = self.lanes
        for _ in _STEPS:
            lane = None if self.result else lanes[""] if len(lanes) == 1 else self._runnable()
            if lane is None or (lane.question is not None and lane.asked_on is self.state):
                return
            if not lane.stack:
                self._close(lane)
            elif lane.stack[0].rule == TOGETHER:
                self._fork(lane)
            else:
                self._steps(lane)
        raise RuleFault(_CIRCLING)

    def _runnable(self) -> Lane | None:
        """The first lane that has no open children, and no question that is still good."""
        for lane in self.lanes.values():
            if lane.question is not None and lane.asked_on is self.state:
                continue
            if not any(name.startswith(lane.name + "/") for name in self.lanes):
                return lane
        return None

    def _close(self, lane: Lane) -> None:
        if not lane.name:
            raise RuleFault("the steps ran out, and no rule has finished the game")
        del self.lanes[lane.name]

    def _fork(self, lane: Lane) -> None:
        # A fork takes a roll's number, so that no two lanes of a game share a name, and so their dice.
        self.lanes[lane.name] = Lane(lane.name, lane.stack[1:], lane.rolls + 1)
        for key, steps in lane.stack[0].args:
            name = f"{lane.name}/{lane.rolls}:{key}"
            self.lanes[name] = Lane(name, steps)

    def _steps(self, lane: Lane) -> None:
        """Run the lane until it pauses; or, where there are others, for one step, since it may change what they ask."""
        name, stack, rolls, asked_before = lane.name, lane.stack, lane.rolls, lane.question is not None
        setup, lanes, events = self.setup, self.lanes, self.events
        rules, step = setup.title.rulebook.by_name, stack[0].afresh() if asked_before else stack[0]
        for _ in _STEPS:
            rule = rules[step.rule]
            if rule.boundary and not step.answers and not asked_before:
                lanes[name] = Lane(name, stack, rolls)
                self._checkpoint()
            told, before = len(events), self.state
            run = Run(rule.number, self.dice, name, rolls, step.answers, self.entries, events)
            g: Turn = Turn(before, setup, run)  # type: ignore[type-arg]
            try:
                following = rule.function(g, *step.args)
            except Pause as pause:
                if step is not stack[0] or run.answers is not step.answers:
                    stack = (Step(step.rule, step.args, run.answers), *stack[1:])
                lanes[name] = Lane(name, stack, run.rolls, pause.args[0], before)
                break
            except Mismatch:
                if not asked_before:
                    raise
                # Another lane has taken away what was picked here: ask again from that pick.
                shortened = Step(step.rule, step.args, run.answers[: run.asked])
                lanes[name] = Lane(name, (shortened, *stack[1:]), run.rolls)
                break
            if run.asked < len(run.answers) and not asked_before:
                raise Mismatch(f"rule {rule.number} no longer asks for {run.answers[run.asked].action!r}")
            if self.preface and (len(events) > told or g.state is not before):
                events.insert(told, self.preface)
                self.preface = None
            self.state, stack, rolls, asked_before = g.state, (*following, *stack[1:]), run.rolls, False
            if run.result or len(lanes) > 1 or not stack or (step := stack[0]).rule == TOGETHER:
                self.result, lanes[name] = run.result, Lane(name, stack, rolls)
                break
        else:
            raise RuleFault(_CIRCLING)
        if run.rolls != lane.rolls:
            self.rolled = True

    def _checkpoint(self) -> None:
        self._write_up()
        if len(self.record) > len(self.checkpoints[-1].moment.record):
            here = Moment(self.state, tuple(self.lanes.values()), self.log, self.record)
            self.checkpoints = thinned(self.checkpoints, here)
