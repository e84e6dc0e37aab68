"""The logistics roll that sets how much a formation can do (S4)."""

from fractions import Fraction

from msgspec import structs

from hexside.games.last_blitzkrieg.charts import read_off
from hexside.games.last_blitzkrieg.position import FRESH, Command, Situation, Turn, active, active_command, note, rule
from hexside.games.last_blitzkrieg.series.blobs import mixed_with
from hexside.games.last_blitzkrieg.series.supply import msr, stretch_of
from hexside.games.last_blitzkrieg.wording import signed
from hexside.kit import Next, Preview, Term, Tone, Total, chances, odds, total

_TONES: dict[str, Tone] = {"Full": "good", "Partial": "mixed", "Fail": "bad"}
MOST_BLOCKED = 2


def after_supply_check(g: Situation, command: Command) -> Command:
    """The formation as the first three steps of Preparation leave it (S3.1)."""
    if stretch := stretch_of(g, command):
        return structs.replace(command, msr_blocked=0, route=stretch)
    blocked = command.msr_blocked if command.trains else min(command.msr_blocked + 1, MOST_BLOCKED)
    return structs.replace(command, trains=None, route=(), msr_blocked=blocked)


def modifiers(g: Situation, command: Command, air: int = 0, greif: bool = False) -> Total:
    """For a formation whose supply has been checked."""
    charts, route, mixed = g.setting.charts, msr(g, command), bool(mixed_with(g, command))
    drm, tracks = charts.snafu_modifiers, "tracks-in-mud" if g.state.ground == "mud" else "tracks"
    if route:
        supply = [
            drm["optimal-distance"].term(route.optimal),
            drm["ghost"].term(command.ghost),
            drm["crossing"].term(route.crosses),
            drm[tracks].term(route.tracks),
        ]
    else:
        supply = [drm["no-trains"].term(), drm["blocked"].term(command.msr_blocked)]
    rested = drm["fresh"].term() if command.fatigue == FRESH else drm["fatigue"].term(command.fatigue)
    return total(
        "SNAFU modifier",
        Term(command.weariness, rested.value, rested.source),
        drm["coordination"].term(command.coordination or mixed),
        drm["mixed"].term(mixed),
        *supply,
        charts.dated_snafu(command.side, g.state.turn),
        drm["air-supply"].term(air),
        drm["greif"].term(greif),
    )


def result(g: Situation, roll: float, prepared: bool) -> str:
    row = read_off(g.setting.charts.snafu, roll)
    return "Partial" if prepared and row == "Full" else row


def snafu_odds(g: Situation, modifier: float, prepared: bool) -> dict[str, Fraction]:
    return odds(lambda a, b: result(g, a + b + modifier, prepared), dice=2)


def snafu_preview(g: Situation, command: Command, air: int = 0, greif: bool = False, *notes: str) -> Preview:
    modifier, prepared = modifiers(g, command, air, greif), command.prepared_defense
    return Preview(
        f"SNAFU for {command.id}: two dice {signed(modifier.value)}",
        totals=(modifier,),
        odds=chances(snafu_odds(g, modifier.value, prepared), _TONES),
        notes=(*["Prepared Defense allows no better than Partial."] * prepared, *notes),
        rule="S4",
    )


@rule("S4")
def roll_snafu(g: Turn, air: int, greif: bool) -> Next:
    command = active_command(g)
    modifier, mixed = modifiers(g, command, air, greif), bool(mixed_with(g, command))
    roll = sum(g.dice(2, 6, f"SNAFU for {command.id}")) + modifier.value
    row = result(g, roll, command.prepared_defense)
    note(g, snafu=row, arty=int(command.artillery * g.setting.charts.snafu[row].share))
    if command.coordination != mixed:
        g.change(command, coordination=mixed)
    g.tell(f"SNAFU for {command.id} comes to {roll}: {row}.", side=command.side, totals=[modifier])
    return []


def share(g: Situation) -> float:
    """Of its allowances and artillery that the active formation has. With none, it cannot fight either."""
    row = active(g).snafu
    return g.setting.charts.snafu[row].share if row else 0
