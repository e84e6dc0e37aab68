"""One suite that every scenario of every game must pass."""

import ast
import inspect
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import msgspec

from hexside.engine import referee, save_files, saves, views
from hexside.engine.dice import Dice
from hexside.engine.errors import IllegalAction, RuleFault
from hexside.engine.events import SPECTATOR, UMPIRE, shown
from hexside.engine.game import Agent, Game
from hexside.engine.loading import unpack, verify
from hexside.engine.moment import Match
from hexside.engine.questions import DICE
from hexside.engine.resample import resample
from hexside.engine.scene import Scene
from hexside.engine.title import Content, Setup, Title
from hexside.engine.undo import undo

MOST_ACTIONS = 2_000_000
PROBES = 20
"""At how many pauses of a game its saves, views, secrets and undo are tried."""
_ONWARD = 8
"""How many actions a probe plays to see that two games go on alike."""


class Nonconformance(AssertionError):
    """Carries the game as it stood, to be saved and opened in the browser."""

    def __init__(self, message: str, game: Game | None = None) -> None:
        super().__init__(message)
        self.game = game


class _Only:
    """A catalogue of the one set-up under test, which need not be installed."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def title(self, game: str) -> Title[Any, Any]:
        return self._setup.title

    def setup(self, scenario: str, options: object, content: Content) -> Setup:
        return self._setup


def check_rules(title: Title[Any, Any]) -> None:
    """Every rule is in `rules.toml`, and none is called without being returned, which would do nothing."""
    names = {rule.name for rule in title.rulebook}
    for rule in title.rulebook:
        try:
            title.reference.rule(rule.number)
        except RuleFault as fault:
            raise Nonconformance(f"{rule.name}(): {fault}") from None
    for module in {inspect.getmodule(rule.function) for rule in title.rulebook}:
        assert module is not None
        for node in ast.walk(ast.parse(inspect.getsource(module))):
            match node:
                case ast.Expr(ast.Call(ast.Name(name))) if name in names:
                    raise Nonconformance(f"{module.__name__}, line {node.lineno}: {name}() is called and not returned")


def check_game(
    setup: Setup,
    seed: int,
    *,
    player: Agent | None = None,
    probes: int = PROBES,
    until: Callable[[Game], bool] | None = None,
) -> Game:
    """Play one game, at random unless a `player` is given, to its end or `until`. Probe it at some of its pauses."""
    chance = Random(seed)
    match = referee.begin(setup, Dice(seed))
    sampled: list[tuple[Match, bytes]] = []
    try:
        for count in range(MOST_ACTIONS):
            _require(not (faults := list(setup.title.faults(match.situation))), f"broken invariant: {faults}")
            if match.now.result or (until and until(Game(match))):
                break
            # Reservoir sampling: each pause is as likely as any other to be probed.
            if (slot := count if count < probes else chance.randrange(count + 1)) < probes:
                sampled[slot : slot + 1] = [(match, _position(match))]
            match = _act(match, chance, player)
        else:
            raise Nonconformance(f"the game has not ended after {MOST_ACTIONS} actions")
        last = match
        for match, position in [*sampled, (last, _position(last))]:
            _require(_position(match) == position, "later play changed this position in place, and so every clone")
            _probe(match, chance)
        _require(
            list(verify(saves.pack(last), _Only(setup)).now.log) == list(last.now.log), "a replay tells another story"
        )
    except Exception as error:
        cause = str(error) if isinstance(error, Nonconformance) else f"{type(error).__name__}: {error}"
        raise Nonconformance(f"{setup.scenario.id}, seed {seed}: {cause}", Game(match)) from error
    return Game(last)


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Nonconformance(fault)


def _position(match: Match) -> bytes:
    return msgspec.json.encode(saves.snapshot(match.setup, 0, match.now))


def _act(match: Match, chance: Random, player: Agent | None = None) -> Match:
    _require(match.now.waiting, "a dead end: nobody is to play, and there is no result")
    game, seat = Game(match), chance.choice(match.now.waiting)
    actions = game.actions(seat)
    _require(len(set(actions)) == len(actions), f"{seat} is offered the same action twice")
    return referee.play(match, seat, player.choose(game, seat) if player else chance.choice(actions))


def _probe(match: Match, chance: Random) -> None:
    _check_views(match)
    _check_save(match, chance.getrandbits(32))
    for seat in match.setup.seats:
        _check_secrets(match, seat, chance.getrandbits(32))
    for seat in match.now.waiting:
        _check_undo(match, seat, chance)


def _check_views(match: Match) -> None:
    for viewer in (*match.setup.seats, UMPIRE, SPECTATOR):
        view = views.view(match, viewer)
        board = match.setup.inset(view["board"]).board
        ids = [piece["id"] for piece in view["pieces"]]
        _require(len(set(ids)) == len(ids), f"{viewer} is shown two pieces with one id")
        _require(all(not piece["hex"] or piece["hex"] in board for piece in view["pieces"]), "a piece is in no hex")
        for option in view["prompt"]["options"] if view["prompt"] else ():
            anchored = option.get("piece") in (None, *ids) and ("hex" not in option or option["hex"] in board)
            _require(anchored, f"{option['action']!r} is anchored to something that {viewer} is not shown")


def _check_save(match: Match, seed: int) -> None:
    only = _Only(match.setup)
    loaded = unpack(save_files.decode(save_files.encode(saves.pack(match)), only), only)
    _require(not loaded.notices, f"a fresh save opens with a notice: {loaded.notices}")
    for seat in match.setup.seats:
        _require(views.table_view(loaded, seat) == views.table_view(match, seat), f"a save looks different to {seat}")
    ends = []
    for game in (match, loaded):
        chance = Random(seed)
        for _ in range(_ONWARD):
            game = game if game.now.result else _act(game, chance)
        ends.append(game.now)
    told = [end.log.since(len(match.now.log)) for end in ends]
    _require(told[0] == told[1] and saves.same_position(match.setup, *ends), "a save does not go on as the game does")


def _known(match: Match, seat: str, seed: int) -> Iterator[tuple[str, object]]:
    """All that a seat can find out without acting."""
    chance, view = Random(seed), views.view(match, seat)
    yield "view", view
    yield "log", shown(seat, match.now.log)
    for id in view["papers"]:
        yield f"paper {id}", views.paper(match, seat, id)
    actions, hexes = Game(match).actions(seat), match.setup.inset(view["board"]).board.hexes
    for action in chance.sample(actions, min(len(actions), 12)):
        yield f"preview of {action!r}", views.preview(match, seat, action)
    for piece in chance.sample(view["pieces"], min(len(view["pieces"]), 4)) if actions else ():
        yield f"why-not for {piece['id']}", views.why_not(match, seat, piece["hex"], piece["id"])
    for hex in chance.sample(hexes, min(len(hexes), 3)) if actions else ():
        yield f"why-not for {hex}", views.why_not(match, seat, hex, None)


def _check_secrets(match: Match, seat: str, seed: int) -> None:
    world = resample(match, seat, seed)
    for (what, true), (_, dealt) in zip(_known(match, seat, seed), _known(world, seat, seed), strict=True):
        _require(true == dealt, f"{seat}'s {what} differs in a resampled world")
    _require(not (faults := list(match.setup.title.faults(world.situation))), f"a resampled world is broken: {faults}")
    once, twice = resample(match, seat, seed + 1), resample(world, seat, seed + 1)
    _require(_position(once) == _position(twice), f"resampling for {seat} depends on what {seat} cannot know")
    chance = Random(seed)
    for _ in range(_ONWARD):
        world = world if world.now.result else _act(world, chance)


def _check_undo(match: Match, seat: str, chance: Random) -> None:
    action = chance.choice(Game(match).actions(seat))
    after = referee.play(match, seat, action)
    rolled = any(entry.seat == DICE for entry in after.now.record.since(len(match.now.record)))
    try:
        back = undo(after, seat)
    except IllegalAction:
        return
    _require(not rolled, f"{action!r} led to a roll, and could be undone")
    _require(_position(back) == _position(match), f"undoing {action!r} does not restore the position")
    for viewer in match.setup.seats:
        # A piece that is only on another map than the one that the viewer is looking at is not hidden.
        hidden = _named(match, UMPIRE) - _named(match, viewer) if _same_map(match, after, viewer) else set()
        _require(not hidden & _named(after, viewer), f"{action!r} showed {viewer} a hidden piece, and could be undone")


def _scene(match: Match, viewer: str) -> Scene:
    return match.setup.title.scene(match.seen_by(viewer), viewer)


def _same_map(before: Match, after: Match, viewer: str) -> bool:
    return _scene(before, UMPIRE).board == _scene(before, viewer).board == _scene(after, viewer).board


def _named(match: Match, viewer: str) -> set[str]:
    pieces = _scene(match, viewer).pieces
    return {f"{piece.side} {piece.name}" for piece in pieces if piece.name and piece.kind != "marker"}
