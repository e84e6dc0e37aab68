"""What a rule is handed: it asks or rolls, then writes, then returns the next steps."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain
from typing import Any, Protocol, TypeVar

from msgspec import UNSET, Struct, structs

from hexside.engine.dice import Dice
from hexside.engine.errors import Mismatch, RuleFault
from hexside.engine.events import SPECTATOR, UMPIRE, Event, Kind
from hexside.engine.forms import Filling, Form, Refuse, entry_action
from hexside.engine.menus import Offer, option_for
from hexside.engine.moment import Entry, Result
from hexside.engine.options import Option
from hexside.engine.questions import DICE, Input, Question, Roll, WhyNot
from hexside.engine.reasons import Preview, Total
from hexside.engine.scenario import Choice
from hexside.engine.steps import Answer
from hexside.engine.title import C, S, Setup, Situation

T = TypeVar("T")


class Identified(Protocol):
    @property
    def id(self) -> str: ...


R = TypeVar("R", bound=Identified)


class Pause(BaseException):
    """Unwinds a rule at a question that has no answer yet. Not an Exception, so that no rule can swallow it."""

    args: tuple[Question]


class Run(Struct):
    """The engine's side of one run of one rule: the answers that go in, and all that comes out."""

    number: str
    dice: Dice
    lane: str
    rolls: int
    answers: tuple[Answer, ...]
    entries: list[Entry]
    events: list[Event]
    """Both are added to. A run that is cut short has told nothing, since a rule asks before it writes."""
    asked: int = 0
    result: Result | None = None
    untold: tuple[int, ...] = ()
    """The dice that the next event will show."""
    sides: int | None = None
    """Of the first of them."""

    def knows_next(self) -> bool:
        """Whether the next answer is stored with its value, so that its options are not needed."""
        return self.asked < len(self.answers) and self.answers[self.asked].value is not UNSET

    def stored(self, key: str, options: Iterable[Offer[T]]) -> T:
        answer = self.answers[self.asked]
        if answer.key != key:
            raise Mismatch(f"rule {self.number} asks {key}, and the stored answer {answer.action!r} is {answer.key}'s")
        if answer.value is UNSET:
            option = option_for(answer.action, options)
            if option is None:
                raise Mismatch(f"rule {self.number} does not offer {answer.action!r}")
            answer = Answer(key, answer.action, option.value)
            self.answers = (*self.answers[: self.asked], answer, *self.answers[self.asked + 1 :])
        self.asked += 1
        value: T = answer.value
        return value

    def settled(self, key: str, action: str, value: T) -> T:
        self.answers += (Answer(key, action, value),)
        self.asked += 1
        return value


class Turn(Situation[S, C]):
    __slots__ = ("_run", "_setup", "_wrote")

    def __init__(self, state: S, setup: Setup, run: Run) -> None:
        self.state, self.setting, self.board = state, setup.setting, setup.board
        self._lane = run.lane
        self._setup, self._run, self._wrote = setup, run, False

    # Asking

    def ask(
        self,
        seat: str,
        text: str,
        options: Iterable[Offer[T]],
        *,
        rule: str | None = None,
        focus: Sequence[str] = (),
        preview: Callable[[], Preview] | None = None,
        foresee: Callable[[T], Preview | None] | None = None,
        why_not: WhyNot | None = None,
        always: bool = False,
        input: Input = "one",
    ) -> T:
        """The value of the option that the seat chooses.

        Pass a generator: it is not run again once the question has its answer. A lone option is taken without
        asking, unless `always`; set that where the number of options is itself a secret.
        """
        run = self._before_writing()
        if run.asked < len(run.answers):
            return run.stored(seat, options)
        if not (listed := list(options)):
            raise RuleFault(f"rule {run.number} asks {text!r} and offers no answer")
        if len(listed) == 1 and not always and isinstance(lone := listed[0], Option):
            return run.settled(seat, lone.action, lone.value)
        if seat not in self._setup.seats:
            raise RuleFault(f"rule {run.number} asks {seat!r}, which is not a seat")
        number = rule or run.number
        raise Pause(Question(seat, text, number, listed, input, tuple(focus), preview, why_not, None, None, foresee))

    def may(
        self, seat: str, text: str, options: Iterable[Offer[T]], *, decline: str = "pass", **details: Any
    ) -> T | None:
        """As `ask`, with a button to decline, which gives None. With no options, nobody is asked."""
        run = self._before_writing()
        if run.knows_next():
            return run.stored(seat, options)
        return self.ask(seat, text, chain(options, [Option(decline, None, "", "done")]), **details)

    def several(
        self, seat: str, text: str, options: Sequence[Option[T]], *, least: int = 0, most: int | None = None
    ) -> list[T]:
        """Between `least` and `most` of the options, picked one at a time."""
        picked: list[Option[T]] = []
        while len(picked) < min(len(options), len(options) if most is None else most):
            taken = {option.action for option in picked}
            left: list[Option[Any]] = [
                structs.replace(option, value=option) for option in options if option.action not in taken
            ]
            if len(picked) >= least:
                left.append(Option("done", None, tone="done"))
            focus = [option.piece for option in picked if option.piece]
            if (pick := self.ask(seat, text, left, focus=focus, input="several")) is None:
                break
            picked.append(pick)
        return [option.value for option in picked]

    def form(self, seat: str, form: Form, *, refuse: Refuse | None = None, **details: Any) -> dict[str, Choice]:
        """Each field's value. A field is asked with the values that `refuse` leaves open."""
        given: dict[str, Choice] = {}
        for field in form.fields:
            if self._run.knows_next():
                given[field.key] = self._before_writing().stored(seat, ())
                continue
            options = (
                Option(entry_action(field, value), value)
                for value in field.choices
                if not (refuse and refuse(field.key, value, given))
            )
            try:
                given[field.key] = self.ask(seat, f"{form.title}: {field.label}", options, input="form", **details)
            except Pause as pause:
                raise Pause(structs.replace(pause.args[0], filling=Filling(form, given, refuse))) from None
        return given

    # Rolling

    def die(self, sides: int, text: str, *, secret: bool = False) -> int:
        """The next event shows it. A secret roll is made by the program even when dice are typed in."""
        return self.dice(1, sides, text, secret=secret)[0]

    def dice(self, count: int, sides: int, text: str, *, secret: bool = False) -> tuple[int, ...]:
        faces = self._throw(Roll(count, sides), text, secret)
        run = self._run
        run.untold, run.sides = run.untold + faces, run.sides or sides
        return faces

    def draw(self, text: str, cup: Sequence[str], *, secret: bool = False) -> str:
        """One item, blind. The cup's order must not depend on a set."""
        if len(cup) == 1:
            return cup[0]
        return cup[self._throw(Roll(1, len(cup), tuple(cup)), text, secret)[0] - 1]

    def _throw(self, roll: Roll, text: str, secret: bool) -> tuple[int, ...]:
        run = self._before_writing()
        if run.asked < len(run.answers):
            return run.stored(roll.key, roll.options().values())
        if run.dice.typed and not secret:
            raise Pause(Question(DICE, text, run.number, list(roll.options().values()), "dice", roll=roll))
        faces = run.dice.throw(run.lane, run.rolls, roll, text)
        action = roll.action(faces)
        run.entries.append(Entry(DICE, action, run.lane, run.rolls))
        run.rolls += 1
        return run.settled(roll.key, action, faces)

    def _before_writing(self) -> Run:
        if self._wrote:
            raise RuleFault(f"rule {self._run.number} asks or rolls after it has written; make that a step of its own")
        return self._run

    # Writing

    def set(self, **changes: Any) -> None:
        """Replace fields of the state."""
        self.state, self._wrote = structs.replace(self.state, **changes), True

    def put(self, *records: Identified) -> None:
        """Add or replace records of one kind, in the dict of the state that holds that kind."""
        if records:
            home = self._setup.title.homes[type(records[0])]
            kept = getattr(self.state, home).copy()
            for record in records:
                kept[record.id] = record
            self.state, self._wrote = structs.replace(self.state, **{home: kept}), True

    def change(self, record: R, **changes: Any) -> R:
        """Change fields of the record as it now stands, and return it."""
        home = self._setup.title.homes[type(record)]
        kept = getattr(self.state, home).copy()
        changed: R = structs.replace(kept[record.id], **changes)
        kept[changed.id] = changed
        self.state, self._wrote = structs.replace(self.state, **{home: kept}), True
        return changed

    def remove(self, record: Identified) -> None:
        home = self._setup.title.homes[type(record)]
        records = getattr(self.state, home).copy()
        del records[record.id]
        self.set(**{home: records})

    def tell(
        self,
        text: str,
        kind: Kind = "note",
        *,
        rule: str | None = None,
        side: str | None = None,
        hexes: Sequence[str] = (),
        pieces: Sequence[str] = (),
        totals: Sequence[Total] = (),
        only: Collection[str] | None = None,
        others: str | Event | None = None,
    ) -> None:
        """Log an event, with the dice just rolled. With `only`, the rest are told `others`, or nothing."""
        run, self._wrote = self._run, True
        number = rule or run.number
        source = self._setup.title.reference.rule(number).source
        faces, sides, run.untold, run.sides = run.untold, run.sides, (), None
        audience = None if only is None else (*only, UMPIRE)
        run.events.append(
            Event(text, kind, number, source, faces, sides, tuple(totals), side, tuple(hexes), tuple(pieces), audience)
        )
        if only is not None and others is not None:
            rest = (*[seat for seat in self._setup.seats if seat not in only], SPECTATOR)
            cover = Event(others, side=side) if isinstance(others, str) else others
            run.events.append(structs.replace(cover, rule=number, source=source, audience=rest))

    def finish(self, winner: str | None, reason: str) -> None:
        """End the game, with the winning side or None for a draw."""
        self.tell(reason, "result", side=winner)
        self._run.result = Result(winner, reason)
