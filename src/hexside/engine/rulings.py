"""Rulings as they stand in the record. Each is logged, and may change one number of the state or end the game."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct, structs

from hexside.engine.errors import IllegalAction
from hexside.engine.events import SPECTATOR, UMPIRE, Event, Kind
from hexside.engine.flow import resume
from hexside.engine.moment import Entry, Match, Result

Path = tuple[str | int, ...]


class Ruling(Struct, frozen=True, omit_defaults=True):
    public: str
    """What everyone is told."""
    detail: str
    """What the umpire is told; everyone, in a game without secrets."""
    path: Path = ()
    value: int | float = 0
    kind: Kind = "umpire"
    """Of its event. The players' own rulings, a take-back by consent or a resignation, are not the umpire's."""
    result: Result | None = None


def numbers(node: object, path: Path = ()) -> Iterator[tuple[Path, int | float]]:
    """Every number in a state, with the way to it."""
    if type(node) in (int, float):
        yield path, node  # type: ignore[misc]
    elif isinstance(node, Struct):
        for name in node.__struct_fields__:
            yield from numbers(getattr(node, name), (*path, name))
    elif isinstance(node, dict | tuple):
        for key, inner in node.items() if isinstance(node, dict) else enumerate(node):
            yield from numbers(inner, (*path, key))


def enter(match: Match, ruling: Ruling) -> Match:
    now, setup = match.now, match.setup
    events = [Event(ruling.detail, ruling.kind)]
    if setup.title.has_secrets:
        events = [
            Event(ruling.detail, ruling.kind, audience=(UMPIRE,)),
            Event(ruling.public, ruling.kind, audience=(*setup.seats, SPECTATOR)),
        ]
    ruled = structs.replace(
        now,
        state=_with(now.state, ruling.path, ruling.value) if ruling.path else now.state,
        log=now.log.plus(events),
        record=now.record.plus([Entry(UMPIRE, msgspec.json.encode(ruling).decode())]),
        result=ruling.result or now.result,
        link=None,
    )
    return resume(match.at(ruled))


def enter_again(match: Match, entry: Entry) -> Match:
    try:
        return enter(match, msgspec.json.decode(entry.action, type=Ruling))
    except (msgspec.DecodeError, LookupError, AttributeError, TypeError) as error:
        raise IllegalAction(f"the umpire's ruling no longer applies ({error})") from error


def _with(node: Any, path: Sequence[Any], value: int | float) -> Any:
    if not path:
        return value
    key, rest = path[0], path[1:]
    if isinstance(node, Struct):
        return structs.replace(node, **{key: _with(getattr(node, key), rest, value)})
    if isinstance(node, dict):
        return node | {key: _with(node[key], rest, value)}
    return (*node[:key], _with(node[key], rest, value), *node[key + 1 :])
