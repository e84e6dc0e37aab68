"""Victory hexes, and who wins (4.0, 5.2 to 5.10)."""

from hexside.games.last_blitzkrieg.forces import enemy_of
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Situation, Tally, Turn, Unit, rule
from hexside.games.last_blitzkrieg.series.command import in_command
from hexside.games.last_blitzkrieg.series.supply import msr
from hexside.games.last_blitzkrieg.victory_terms import ByHolding, OnPoints, Rung
from hexside.games.last_blitzkrieg.wording import SIDE_NAMES
from hexside.kit import Label, Next, Scorecard, listed

BASTOGNE = "D3.20"


def takes_control(g: Situation, unit: Unit) -> bool:
    """It must be in command and have a complete MSR, for which the hex itself counts as already taken."""
    holders = g.state.holders
    if not unit.hex or not unit.host or holders.get(unit.hex, unit.side) == unit.side or not in_command(g, unit):
        return False
    return msr(g.supposing(holders=holders | {unit.hex: unit.side}), g.state.commands[unit.host]) is not None


@rule("4.0")
def claim(g: Turn, id: str) -> Next:
    unit = g.state.units[id]
    if unit.hex and takes_control(g, unit):
        g.set(holders=g.state.holders | {unit.hex: unit.side})
        g.tell(f"{unit.id} takes {g.setting.land.name(unit.hex)}.", "objective", side=unit.side, hexes=[unit.hex])
    return []


def claims(g: Situation, units: list[Unit]) -> Next:
    return [claim(unit.id) for unit in units if unit.hex and g.state.holders.get(unit.hex, unit.side) != unit.side]


def held(g: Situation, scorer: Side, holder: Side) -> int:
    """How many of one side's victory hexes are in these hands."""
    return sum(scorer in one.sides and g.state.holders[one.hex] == holder for one in g.setting.victory_hexes)


def tally(g: Situation) -> Tally:
    return Tally(g.state.turn, held(g, "german", "german"), g.state.holders.get(BASTOGNE) == "german")


def german_best(g: Situation, terms: OnPoints) -> tuple[int, bool]:
    """The German score so far, and whether Bastogne was German on a turn that made it."""
    since = terms.german_best_from
    counting = [one for one in g.state.tallies if since and one.turn >= since] or [tally(g)]
    best = max(one.points for one in counting)
    exits = sum(name in terms.exits.units for name in g.state.exited) if terms.exits else 0
    return best + exits, any(one.bastogne for one in counting if one.points == best)


def scorecard(g: Situation) -> Scorecard:
    dead = [unit.side for unit in g.state.units.values() if not unit.steps]
    holders = list(g.state.holders.values())
    return Scorecard(
        length={"Days": (g.state.turn - g.setting.scenario.first_turn).days + 1},
        losses={f"{name} units dead": dead.count(side) for side, name in SIDE_NAMES.items()},
        score={f"Victory hexes in {name} hands": holders.count(side) for side, name in SIDE_NAMES.items()},
    )


@rule("4.0")
def declare_result(g: Turn) -> Next:
    g.finish(*verdict(g))
    return []


def verdict(g: Situation) -> tuple[Side | None, str]:
    """The result, were the game to end now."""
    terms = g.setting.scenario.victory
    if isinstance(terms, ByHolding):
        return _by_holding(g, terms)
    (german, bastogne), allied = german_best(g, terms), held(g, "allied", "allied")
    for rung in terms.ladder:
        if rung.best[0] <= german <= rung.best[1] and rung.bastogne in (None, bastogne):
            return _by_ladder(rung, german, held(g, "allied", "german"))
    winner: Side | None = None if german == allied else "german" if german > allied else "allied"
    return winner, f"The Germans score {german} and the Allies {allied}."


def _by_ladder(rung: Rung, best: int, taken: int) -> tuple[Side | None, str]:
    wins = rung.wins_with is not None and taken >= rung.wins_with
    winner: Side | None = "german" if wins else None if taken == rung.draws_with else "allied"
    return (
        winner,
        f"The Germans' best score is {best}, and they hold {taken} Allied victory hexes.",
    )


def _by_holding(g: Situation, terms: ByHolding) -> tuple[Side, str]:
    def holds(label: Label) -> bool:
        return g.state.holders[g.board.hex(label).label] == terms.side

    def name(label: Label) -> str:
        return g.board.hex(label).name or label

    who, count = "The Germans" if terms.side == "german" else "The Allies", sum(map(holds, terms.among))
    leaving = list(terms.exits.units) if terms.exits else []
    missing, staying = (
        [name(hex) for hex in terms.all_of if not holds(hex)],
        [formation for formation in leaving if formation not in g.state.exited],
    )
    lacks = [f"do not hold {' or '.join(missing)}"] * bool(missing)
    lacks += [f"hold {count} of the {terms.at_least} victory hexes that they need"] * (count < terms.at_least)
    lacks += [f"did not exit {' or '.join(staying)}"] * bool(staying)
    if lacks:
        return enemy_of(terms.side), f"{who} {listed(lacks)}."
    taken = [name(hex) for hex in (*terms.all_of, *terms.among) if holds(hex)]
    deeds = [f"hold {listed(taken)}"] * bool(taken) + [f"have exited {listed(leaving)}"] * bool(leaving)
    return terms.side, f"{who} {', and '.join(deeds) or 'had nothing to take'}."
