"""Commands that play many games."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.progress import track

from hexside.agents import agent
from hexside.cli.output import AsJson, console, emit
from hexside.content import catalogue
from hexside.engine.conformance import check_rules
from hexside.engine.scenario import Choice
from hexside.engine.title import Setup
from hexside.lab import batch
from hexside.lab.batch import Batch, Outcome

Games = Annotated[int, typer.Option(min=1, help="How many games.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games.")]
Options = Annotated[list[str] | None, typer.Option("--option", metavar="KEY=VALUE", help="A scenario's option.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="How many processes. By default, one a core.")]


def simulate(
    scenario: str,
    games: Games = 100,
    seed: Seed = 0,
    seats: Annotated[
        list[str] | None, typer.Option("--seat", metavar="SEAT=AGENT", help="By default, rookie plays each seat.")
    ] = None,
    options: Options = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Have the computer play a scenario many times, and count the wins."""
    setup = _setup(scenario, options)
    players = dict.fromkeys(setup.seats, "rookie")
    for seat, name in _pairs(seats, "--seat", "SEAT=AGENT").items():
        if seat not in players:
            raise ValueError(f"{scenario} has no seat {seat!r}. Its seats are {', '.join(players)}.")
        agent(name)
        players[seat] = name
    outcomes = batch.simulate(Batch(scenario, setup.options, games, seed), players, jobs or os.cpu_count() or 1)
    _report(setup, outcomes, games, as_json)


def soak(
    scenario: str,
    games: Games = 200,
    seed: Seed = 0,
    player: Annotated[str | None, typer.Option(help="An agent to play every seat, in place of random moves.")] = None,
    failures: Annotated[Path, typer.Option(help="The folder in which to save games that fail.")] = Path("failures"),
    options: Options = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Put many games through the conformance suite. For a game's author."""
    setup = _setup(scenario, options)
    check_rules(setup.title)
    if player:
        agent(player)
    outcomes = batch.soak(Batch(scenario, setup.options, games, seed), player, failures, jobs or os.cpu_count() or 1)
    _report(setup, outcomes, games, as_json)


def _pairs(given: list[str] | None, flag: str, form: str) -> dict[str, str]:
    for text in given or ():
        if "=" not in text:
            raise ValueError(f"{flag} takes {form}, not {text!r}")
    return {key.strip(): value.strip() for key, _, value in (text.partition("=") for text in given or ())}


def _setup(scenario: str, options: list[str] | None) -> Setup:
    known = catalogue.setup(scenario).scenario.options
    typed: dict[str, Choice] = {}
    for name, text in _pairs(options, "--option", "KEY=VALUE").items():
        choices = (known[name].choices or (False, True)) if name in known else ()
        typed[name] = next((choice for choice in choices if str(choice).lower() == text.lower()), text)
    return catalogue.setup(scenario, typed)


def _report(setup: Setup, outcomes: Iterable[Outcome], games: int, as_json: bool) -> None:
    progress = console(stderr=True)
    played = list(track(outcomes, "Playing", games, console=progress, transient=True, disable=not progress.is_terminal))
    errors = [outcome.error for outcome in played if outcome.error]
    for error in errors:
        typer.echo(error, err=True)
    summary = {
        "scenario": setup.scenario.id,
        "games": games,
        "wins": {side: sum(outcome.winner == side for outcome in played) for side in setup.title.heading.sides},
        "draws": sum(not outcome.winner and not outcome.error for outcome in played),
        "errors": len(errors),
    }
    emit(summary, as_json, _summary_text)
    if errors:
        raise typer.Exit(1)


def _summary_text(summary: dict[str, Any]) -> str:
    counts = {f"{side} wins": wins for side, wins in summary["wins"].items()}
    counts |= {"draws": summary["draws"], "errors": summary["errors"]}
    lines = [f"  {name:<14}{count:>6}{count / summary['games']:>7.0%}" for name, count in counts.items()]
    return "\n".join([f"{summary['scenario']}: {summary['games']} games", *lines])
