"""Commands that play many games."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from msgspec import structs
from rich.progress import MofNCompleteColumn, Progress

from hexside.agents import agent
from hexside.cli.output import AsJson, console, emit
from hexside.cli.packing import Packs
from hexside.content import catalogue
from hexside.engine.conformance import PROBES, Nonconformance, check_rules
from hexside.engine.scenario import Choice, Seat, settle_options
from hexside.engine.title import Setup
from hexside.lab import spread
from hexside.lab.batch import Batch, Outcome, Variant, fingerprint, play
from hexside.lab.extras import needing
from hexside.lab.journal import Journal
from hexside.lab.players import Player, player
from hexside.lab.rates import Rate, count
from hexside.lab.results import Arm, arms, write_csv
from hexside.lab.soak import check
from hexside.lab.workers import cores
from hexside.packs.checking import read_checked
from hexside.packs.pack import setup_with

T = TypeVar("T")

Games = Annotated[int, typer.Option(min=1, max=10**6, help="How many games.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games.")]
Options = Annotated[list[str] | None, typer.Option("--option", metavar="KEY=VALUE", help="A scenario's option.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="How many processes. By default, one a core.")]
Seats = Annotated[
    list[str] | None,
    typer.Option("--seat", metavar="SEAT=AGENT", help="For a seat or a side; by default rookie. Yours: FILE.py:CLASS."),
]
Budget = Annotated[int | None, typer.Option(min=0, help="The decisions that a veteran plays ahead for each plan.")]
Compared = Annotated[
    list[str] | None,
    typer.Option("--compare", metavar="KEY[=A,B]", help="Play the games again with each value of this option."),
]
Out = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write a report, a CSV and every game's save there.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]


def simulate(
    scenario: str,
    games: Games = 100,
    seed: Seed = 0,
    seats: Seats = None,
    budget: Budget = None,
    options: Options = None,
    packs: Packs = None,
    compared: Compared = None,
    out: Out = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Have the computer play a scenario many times, and count the wins. If it is interrupted, run it again to go on."""
    usual = setup_with(read_checked(packs), scenario)
    variants = _variants(usual, _options(usual, options), compared or ())
    setups = [catalogue.setup(scenario, variant.options, usual.content) for variant in variants]
    scenario, sides = setups[0].scenario.id, list(setups[0].title.heading.sides)
    players = _players(scenario, {id: seat for setup in setups for id, seat in setup.seats.items()}, seats, budget)
    batch = Batch(
        scenario=scenario,
        variants=variants,
        players=players,
        seed=seed,
        rules=fingerprint(scenario),
        content=dict(usual.content),
    )
    if out:
        with needing("lab", "The report of --out"):
            from hexside.lab.report import write_report

    journal, numbers = Journal(batch, out), range(1, games * len(variants) + 1)
    left, job = [number for number in numbers if number not in journal.outcomes], partial(play, batch, bool(out))
    if len(left) < len(numbers):
        typer.echo(f"{len(numbers) - len(left)} of the {len(numbers)} games have been played already.", err=True)
    playing = spread.on_cluster(job, left, scheduler) if scheduler else spread.on_cores(job, left, jobs or cores())
    try:
        for played in _with_progress(playing, len(numbers), len(numbers) - len(left)):
            journal.add(played)
    except KeyboardInterrupt:
        typer.echo(f"Stopped after {len(journal.outcomes)} games. Run the same command to go on.", err=True)
        raise typer.Exit(130) from None
    outcomes = [journal.outcomes[number] for number in numbers]
    journal.close()
    if out:
        write_csv(out / "games.csv", outcomes)
        write_report(out / "report.html", batch, outcomes)
        typer.echo(f"The report is {out / 'report.html'}", err=True)
    _conclude(scenario, sides, outcomes, arms(batch, outcomes, sides) if compared else [], as_json)


def soak(
    scenario: str,
    games: Games = 200,
    seed: Seed = 0,
    player: Annotated[str | None, typer.Option(help="An agent to play every seat, in place of random moves.")] = None,
    probes: Annotated[
        int, typer.Option(min=0, help="At how many pauses of each game to try saves, secrets and undo.")
    ] = PROBES,
    failures: Annotated[Path, typer.Option(help="The folder in which to save games that fail.")] = Path("failures"),
    options: Options = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Put many games through the conformance suite. For a game's author."""
    setup = catalogue.setup(scenario, _options(catalogue.setup(scenario), options))
    try:
        check_rules(setup.title)
    except Nonconformance as failure:
        raise ValueError(str(failure)) from failure
    if player:
        agent(player)
    job = partial(check, scenario, setup.options, player, probes, failures, seed)
    outcomes = list(_with_progress(spread.on_cores(job, range(1, games + 1), jobs or cores()), games))
    _conclude(setup.scenario.id, list(setup.title.heading.sides), outcomes, [], as_json)


def _pairs(given: list[str] | None, flag: str, form: str) -> dict[str, str]:
    for text in given or ():
        if "=" not in text:
            raise ValueError(f"{flag} takes {form}, not {text!r}")
    return {key.strip(): value.strip() for key, _, value in (text.partition("=") for text in given or ())}


def _choices(usual: Setup, name: str) -> dict[str, Choice]:
    """An option's values, by how they are typed."""
    option = usual.scenario.options.get(name)
    return {str(choice).lower(): choice for choice in option.choices or (False, True)} if option else {}


def _options(usual: Setup, given: list[str] | None) -> dict[str, Choice]:
    typed = _pairs(given, "--option", "KEY=VALUE")
    return {name: _choices(usual, name).get(text.lower(), text) for name, text in typed.items()}


def _variants(usual: Setup, options: dict[str, Choice], compared: Iterable[str]) -> tuple[Variant, ...]:
    values: dict[str, list[Choice]] = {}
    for name, _, listed in (text.replace(" ", "").partition("=") for text in compared):
        if name in options:
            raise ValueError(f"{name} is given to both --option and --compare.")
        choices = _choices(usual, name)
        typed = listed.split(",") if listed or not choices else choices
        values[name] = list({choices.get(text.lower(), text): None for text in typed})
    variants = []
    for picked in (dict(zip(values, row, strict=True)) for row in product(*values.values())):
        name = ", ".join(f"{key}={str(value).lower()}" for key, value in picked.items())
        variants.append(Variant(name, settle_options(usual.scenario, options | picked)))
    return tuple(variants)


def _players(
    scenario: str, seats: Mapping[str, Seat], given: list[str] | None, budget: int | None
) -> dict[str, Player]:
    named = {key: player(name, budget) for key, name in _pairs(given, "--seat", "SEAT=AGENT").items()}
    for key in named.keys() - seats.keys() - {seat.side for seat in seats.values()}:
        raise ValueError(f"{scenario} has no seat {key!r}. Its seats are {', '.join(seats)}.")
    return {id: named.get(id) or named.get(seat.side) or Player("rookie") for id, seat in seats.items()}


def _with_progress(games: Iterable[T], total: int, done: int = 0) -> Iterator[T]:
    screen = console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # No refresh thread: worker processes are forked while the bar is up.
    with Progress(*columns, console=screen, transient=True, auto_refresh=False, disable=not screen.is_terminal) as bar:
        task = bar.add_task("Playing", total=total, completed=done)
        for game in games:
            yield game
            bar.update(task, advance=1, refresh=True)


def _conclude(scenario: str, sides: list[str], outcomes: list[Outcome], compared: Sequence[Arm], as_json: bool) -> None:
    failed = sorted((outcome for outcome in outcomes if outcome.error), key=lambda outcome: outcome.number)
    for outcome in failed:
        typer.echo(f"Game {outcome.number}, seed {outcome.seed}: {outcome.error}", err=True)
    summary = {"scenario": scenario, **structs.asdict(count(outcomes, sides))}
    if compared:
        summary["variants"] = [
            {"name": arm.name, "options": arm.options, **structs.asdict(arm.count), "changes": arm.changes}
            for arm in compared
        ]
    emit(summary, as_json, lambda summary: "\n".join(_lines(summary)))
    if failed:
        raise typer.Exit(1)


def _lines(summary: dict[str, Any]) -> Iterator[str]:
    for part in summary.get("variants", [summary]):
        yield f"{summary['scenario']}{', ' + part['name'] if 'name' in part else ''}: {part['games']} games"
        for side, wins in part["wins"].items():
            rate: Rate = part["rates"][side]
            line = f"  {side + ' wins':<14}{wins:>6}{rate.rate:>7.0%}  (95% interval {rate.low:.0%} to {rate.high:.0%})"
            if moved := part.get("changes", {}).get(side):
                line += f"  change {100 * moved.rate:+.0f} points ({100 * moved.low:+.0f} to {100 * moved.high:+.0f})"
            yield line
        yield from (f"  {name:<14}{part[name]:>6}" for name in ("draws", "errors"))
