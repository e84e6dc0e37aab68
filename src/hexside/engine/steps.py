"""Flow as data: a rule is a plain function, and a step is a call to it that has not been made yet."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Concatenate, Generic, ParamSpec, get_type_hints

import msgspec
from msgspec import UNSET, Struct

from hexside.engine.errors import Mismatch, RuleFault

P = ParamSpec("P")
TOGETHER = "together"


class Answer(Struct, frozen=True):
    key: str
    """Who was asked, or which dice were rolled."""
    action: str
    value: Any = UNSET
    """What the action stood for, kept so that running the rule again need not list the options again."""


class Step(Struct, frozen=True, gc=False):
    rule: str
    args: tuple[Any, ...]
    answers: tuple[Answer, ...] = ()

    def afresh(self) -> "Step":
        """For a position that has changed under it: each answer will be checked against today's options."""
        return Step(self.rule, self.args, tuple(Answer(answer.key, answer.action) for answer in self.answers))


Next = Sequence[Step]


def together(lanes: Mapping[str, Next]) -> Step:
    """Run these at the same time, each with its own dice and undo. Play goes on when all have ended."""
    if any("/" in name or ":" in name for name in lanes):
        raise RuleFault(f"a lane's key may hold neither / nor a colon: {list(lanes)}")
    return Step(TOGETHER, tuple((name, tuple(steps)) for name, steps in lanes.items()))


class Rule(Generic[P]):
    """Calling a rule does nothing but make its step. Its name and its arguments' names are part of the save format."""

    def __init__(self, number: str, function: Callable[Concatenate[Any, P], Next], boundary: bool) -> None:
        self.number, self.function, self.boundary = number, function, boundary
        self.name = function.__name__

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Step:
        return Step(self.name, tuple(self.named(args, kwargs).values()) if kwargs else args)

    def named(self, args: Sequence[Any], kwargs: Mapping[str, Any] | None = None) -> dict[str, Any]:
        bound = self._signature.bind(*args, **(kwargs or {}))
        bound.apply_defaults()
        return dict(bound.arguments)

    def restore(self, saved: Mapping[str, Any]) -> tuple[Any, ...]:
        try:
            typed = {name: msgspec.convert(value, self._types[name]) for name, value in saved.items()}
            return tuple(self.named((), typed).values())
        except (KeyError, TypeError, msgspec.ValidationError) as error:
            raise Mismatch(f"the rule {self.name} no longer takes {', '.join(saved) or 'no arguments'}") from error

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.Signature(list(inspect.signature(self.function).parameters.values())[1:])

    @cached_property
    def _types(self) -> dict[str, Any]:
        return get_type_hints(self.function)


class _Rules(dict[str, "Rule[...]"]):
    def __missing__(self, name: str) -> "Rule[...]":
        raise Mismatch(f"there is no rule named {name}")


class Rulebook:
    """One game's rules. Use it as a decorator: `@rule("7.2")`."""

    def __init__(self) -> None:
        self.by_name = _Rules()

    def __call__(self, number: str, boundary: bool = False) -> Callable[[Callable[Concatenate[Any, P], Next]], Rule[P]]:
        """A `boundary` starts a phase or an activation: a save can be replayed from there if the rules change."""

        def register(function: Callable[Concatenate[Any, P], Next]) -> Rule[P]:
            rule = Rule(number, function, boundary)
            if rule.name in self.by_name or rule.name == TOGETHER:
                raise RuleFault(f"there is already a rule named {rule.name}")
            self.by_name[rule.name] = rule
            return rule

        return register

    def __iter__(self) -> Iterator["Rule[...]"]:
        return iter(self.by_name.values())
