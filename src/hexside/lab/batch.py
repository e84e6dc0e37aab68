"""A batch of games between agents. Each game depends only on the batch and its own number."""

import inspect
from collections import Counter
from functools import cache
from hashlib import sha256
from pathlib import Path
from random import Random
from threading import Lock

from msgspec import Struct, field, structs

from hexside.content import catalogue
from hexside.engine import referee, save_files, saves
from hexside.engine.dice import Dice
from hexside.engine.events import UMPIRE, told_to
from hexside.engine.game import Game, match_of
from hexside.engine.moment import Match
from hexside.engine.scenario import Choice
from hexside.engine.title import Scorecard
from hexside.lab.players import Player, seated

_BLOWS = ("fire", "loss")
_ONE_AT_A_TIME = Lock()
"""A Dask worker has threads, and games share their map's caches."""


class Variant(Struct, frozen=True):
    name: str
    """The options in which it differs from the others; empty when nothing is compared."""
    options: dict[str, Choice]


class Batch(Struct, frozen=True, kw_only=True):
    scenario: str
    variants: tuple[Variant, ...]
    players: dict[str, Player]
    seed: int
    rules: str
    """The `fingerprint` of the program that planned it."""
    content: dict[str, str] = field(default_factory=dict)
    """What it needs of any packs. It travels with the batch, so a worker needs no copy."""

    def place(self, number: int) -> tuple[Variant, int]:
        """The variant and the seed of a game, numbered from 1. The variants take turns, on the same seeds."""
        round, variant = divmod(number - 1, len(self.variants))
        return self.variants[variant], game_seed(self.seed, round)


class Outcome(Struct, frozen=True, kw_only=True, omit_defaults=True):
    number: int
    variant: str = ""
    seed: int
    winner: str | None = None
    reason: str = ""
    error: str = ""
    decisions: int = 0
    scorecard: Scorecard = field(default_factory=Scorecard)
    map: str = ""
    """The inset on which it ended, if not the scenario's own map."""


class Played(Struct, frozen=True):
    outcome: Outcome
    save: bytes | None = None


def game_seed(seed: int, round: int) -> int:
    """The round-th draw of one generator. Each earlier draw used up two of its 32-bit words."""
    chance = Random(seed)
    chance.getrandbits(64 * round)
    return chance.getrandbits(48)


@cache
def fingerprint(scenario: str) -> str:
    """Of all the code and data that decide how this scenario's games go."""
    package = Path(__file__).parents[1]
    title = catalogue.title(scenario.partition("/")[0])
    folders = [package / name for name in ("agents", "board", "content", "engine")]
    own = Path(inspect.getfile(type(title)))
    files = [path for folder in folders for path in sorted(folder.rglob("*.py"))]
    files += sorted(own.parent.rglob("*")) if own.stem == "__init__" else [own]
    digest = sha256()
    for path in files:
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def play(batch: Batch, keep: bool, number: int) -> Played:
    """With `keep`, the game's save comes back too, even if the game failed."""
    if fingerprint(batch.scenario) != batch.rules:
        raise ValueError("A worker has another version of Hexside or of this game. Install the same one everywhere.")
    variant, seed = batch.place(number)
    game, decisions, error = None, 0, ""
    with _ONE_AT_A_TIME:
        setup = catalogue.setup(batch.scenario, variant.options, batch.content)
        try:
            agents = {seat: seated(batch.players[seat], seed + place) for place, seat in enumerate(setup.seats, 1)}
            game = Game(referee.begin(setup, Dice(seed)))
            while game.waiting:
                seat = game.waiting[0]
                game.play(seat, agents[seat].choose(game, seat))
                decisions += 1
        except Exception as fault:
            error = f"{type(fault).__name__}: {fault}"
        if game is None:
            return Played(Outcome(number=number, variant=variant.name, seed=seed, error=error))
        match, result = match_of(game), game.result
        inset = setup.title.scene(match.situation, UMPIRE).board
        outcome = Outcome(
            number=number,
            variant=variant.name,
            seed=seed,
            winner=result.winner if result else None,
            reason=result.reason if result else "",
            error=error,
            decisions=decisions,
            scorecard=_scorecard(match, inset),
            map=inset,
        )
        return Played(outcome, save_files.encode(saves.pack(match), compressed=True) if keep else None)


def _scorecard(match: Match, inset: str) -> Scorecard:
    scorecard = match.setup.title.scorecard(match.situation)
    if scorecard.fighting is not None:
        return scorecard
    board = match.setup.inset(inset).board
    struck = (event.hexes[-1] for event in told_to(UMPIRE, match.now.log) if event.kind in _BLOWS and event.hexes)
    return structs.replace(scorecard, fighting=dict(Counter(hex for hex in struck if hex in board)))
