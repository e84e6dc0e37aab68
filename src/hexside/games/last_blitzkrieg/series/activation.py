"""One activation, from Preparation to the try for a second (S3)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec import Struct, structs

from hexside.games.last_blitzkrieg.delegation import HandOver, hand_over, hand_over_option
from hexside.games.last_blitzkrieg.forces import army, entry_is_open
from hexside.games.last_blitzkrieg.position import (
    EXHAUSTED,
    FRESH,
    Active,
    Command,
    Situation,
    Turn,
    active,
    active_command,
    note,
    rule,
)
from hexside.games.last_blitzkrieg.series.activities import activities, make_for_spa
from hexside.games.last_blitzkrieg.series.blobs import entangle, mixed_with
from hexside.games.last_blitzkrieg.series.command import in_command, isolation, may_prepare
from hexside.games.last_blitzkrieg.series.fatigue import failure_flip, fatigue, may_recover, recover
from hexside.games.last_blitzkrieg.series.objectives import place_objectives
from hexside.games.last_blitzkrieg.series.reinforcements import place_on_activation
from hexside.games.last_blitzkrieg.series.snafu import after_supply_check, snafu_preview
from hexside.games.last_blitzkrieg.series.support import review_support
from hexside.games.last_blitzkrieg.series.trains import move_trains, settle_trains
from hexside.games.last_blitzkrieg.series.withdrawals import withdraw_formation
from hexside.games.last_blitzkrieg.special.air_supply import ask_for_air_supply
from hexside.games.last_blitzkrieg.special.greif import greif_against_snafu
from hexside.games.last_blitzkrieg.special.options import denied_second_activation, must_dig_in
from hexside.games.last_blitzkrieg.special.tigers import breakdowns
from hexside.games.last_blitzkrieg.special.victory import claims
from hexside.kit import Next, Option, Preview, chances


class Stance(Struct, frozen=True):
    """The decisions of Preparation."""

    prepared: bool
    recovers: bool


@rule("S3", boundary=True)
def activate(g: Turn, formation: str) -> Next:
    command = g.state.commands[formation]
    g.set(active=Active(formation, command.side), deeds={})
    g.tell(formation, "phase", side=command.side, hexes=[command.hq] if command.hq else [])
    if command.hq is None:
        return [*place_on_activation(g, command), second_activation(False), stand_down()]
    if command.activation == "used":
        return [second_activation(True), stand_down()]
    g.change(command, activation="used")
    return [*_steps(g), second_activation(False), stand_down()]


def _steps(g: Turn) -> Next:
    return [*breakdowns(g), check_supply(), operate(), clean_up(), fatigue(), isolation()]


@rule("S3.1")
def check_supply(g: Turn) -> Next:
    before = active_command(g)
    if before.waiting and before.hq and entry_is_open(g, before.side, before.hq):
        before = structs.replace(before, waiting=False)
    command = after_supply_check(g, before)
    air = ask_for_air_supply(g, command)
    if before.trains and not command.trains:
        g.tell(f"{command.id} has no supply route, and its trains leave the map.", rule="S6.1", side=command.side)
    if air:
        command = structs.replace(command, msr_blocked=0)
        g.set(air_points=g.state.air_points - air)
        g.tell(f"Aircraft drop supplies to {command.id}.", rule="3.2", side=command.side)
    if command.msr_blocked != before.msr_blocked:
        state = f"is at MSR Blocked {command.msr_blocked}" if command.msr_blocked else "is no longer MSR Blocked"
        g.tell(f"{command.id} {state}.", side=command.side)
    if command != active_command(g):
        g.put(command)
    return [choose_stance(air)]


def stances(g: Situation, command: Command, air: int) -> Iterator[Option[Stance | HandOver]]:
    """What it has now comes first."""
    was, allowed = command.prepared_defense, may_prepare(command, active(g).second)
    postures = [False] if not allowed else [True] if must_dig_in(g, command) else [was, not was]
    for recovers in (False, True)[: 1 + may_recover(g, command)]:
        for prepared in postures:
            verb = "Rest" if recovers else "Roll"
            labels = {
                (False, False): "Rest, and recover" if recovers else "Roll for SNAFU",
                (False, True): f"Dig in and {verb.lower()}",
                (True, False): f"{verb}, no longer dug in",
                (True, True): f"{verb}, still dug in",
            }
            action = f"{'recover' if recovers else 'roll'}{' in prepared defense' * prepared}"
            stance = Stance(prepared, recovers)
            yield Option(
                action, stance, labels[was, prepared], preview=partial(_stance_preview, g, command, stance, air)
            )
    if len(postures) > 1 or may_recover(g, command):
        yield from hand_over_option(command)


def _stance_preview(g: Situation, command: Command, stance: Stance, air: int) -> Preview:
    notes = [
        "Prepared Defense gives deployed units +1 in defence and −1 in attack, until the HQ moves."
    ] * stance.prepared
    if stance.recovers:
        notes += ["It loses a level of fatigue, and does nothing else this turn."]
        return Preview(f"{command.id} rests", notes=tuple(notes), rule="S5.1")
    return snafu_preview(g, structs.replace(command, prepared_defense=stance.prepared), air, False, *notes)


@rule("S3.1")
def choose_stance(g: Turn, air: int) -> Next:
    command = active_command(g)
    text = f"Choose how {command.id} spends this activation. Its SNAFU roll will set how much it can do."
    stance = g.ask(command.side, text, stances(g, command, air), focus=[command.formation.hq.name])
    if isinstance(stance, HandOver):
        return [hand_over(), choose_stance(air)]
    if stance.prepared != command.prepared_defense:
        g.change(command, prepared_defense=stance.prepared)
        change = "takes up a" if stance.prepared else "is no longer in"
        g.tell(f"{command.id} {change} Prepared Defense.", rule="S7.4", side=command.side)
    entangle(g, command, mixed_with(g, command))
    return [recover()] if stance.recovers else [greif_against_snafu(air), failure_flip()]


@rule("S3.2")
def operate(g: Turn) -> Next:
    now = active(g)
    if now.recovered:
        return []
    members = army(g, now.side).members(now.formation)
    note(g, strays=tuple(unit.id for unit in members if not in_command(g, unit)))
    review_support(g, members, regain=True)
    return [place_objectives(), make_for_spa(), activities(), move_trains(True)]


@rule("S3.3")
def clean_up(g: Turn) -> Next:
    now, command = active(g), active_command(g)
    note(g, objectives=(), scouted=(), traffic=(), dropped=(), against=None)
    for unit in [g.state.units[id] for id in now.dropped if id in g.state.units]:
        g.change(unit, dropped=None)
    g.put(
        *(
            structs.replace(unit, arriving=False)
            for unit in army(g, now.side).members(command.id)
            if unit.arriving and unit.hex and in_command(g, unit)
        )
    )
    members = army(g, now.side).members(command.id)
    review_support(g, members, regain=True)
    return [*claims(g, members), settle_trains()]


def second_needs(command: Command) -> int:
    """The least die that earns a Second Activation."""
    return command.formation.hq.activation - (command.fatigue == FRESH)


def may_try_again(g: Situation, command: Command) -> bool:
    return command.fatigue < EXHAUSTED and second_needs(command) <= 6 and not denied_second_activation(g, command)


def second_preview(command: Command) -> Preview:
    chance = Fraction(min(6, max(0, 7 - second_needs(command))), 6)
    return Preview(
        f"Second Activation for {command.id}: {second_needs(command)} or more on one die",
        odds=chances(
            {"it activates": chance, "it does not": 1 - chance}, {"it activates": "good", "it does not": "plain"}
        ),
        notes=("It rolls for SNAFU again, is likelier to tire, and suffers isolation again.",),
        rule="S3.4",
    )


@rule("S3.4")
def second_activation(g: Turn, began_used: bool) -> Next:
    command = active_command(g)
    if command.hq is None or active(g).recovered or command.id in g.state.exited or not may_try_again(g, command):
        return []
    text = f"{command.id} {'is already Used' if began_used else 'has finished'}. Try for a Second Activation?"
    options = [
        Option("try again", True, f"Try: {second_needs(command)} or more", preview=partial(second_preview, command))
    ]
    if not g.may(command.side, text, options, decline="stand down", focus=[command.formation.hq.name]):
        return []
    granted = g.die(6, f"Second Activation for {command.id}") >= second_needs(command)
    g.tell(f"{command.id} {'gets a' if granted else 'gets no'} Second Activation.", side=command.side)
    if not granted:
        return []
    g.set(active=Active(command.id, command.side, second=True), deeds={})
    return _steps(g)


@rule("S3")
def stand_down(g: Turn) -> Next:
    command = active_command(g)
    if command.id in g.state.exited:
        withdraw_formation(g, command, "4.1", with_attachments=True)
    else:
        g.change(command, activation="done", delegated=None if command.delegated == "once" else command.delegated)
    g.set(active=None, deeds={})
    return []
