"""Chapter 11: objectives, and who has won."""

from hexside.games.against_all_odds.setting import ADJECTIVE, PEOPLE
from hexside.games.against_all_odds.state import Play, Position, rule
from hexside.games.against_all_odds.units import hex_of, kit
from hexside.kit import Label, Next, Scorecard


def points(g: Position) -> int:
    return sum(g.setting.objectives[hex] for hex in g.state.taken)


def title_of(g: Position, hex: Label) -> str:
    name = g.board.hex(hex).name
    return f"{name} ({hex})" if name else hex


def _claimants(g: Position, hex: Label) -> set[str]:
    units = (unit for unit in g.state.units.values() if hex_of(g, unit) == hex)
    return {unit.side for unit in units if not (unit.broken or kit(g, unit).leader or kit(g, unit).tank)}


@rule("11.1")
def take_objectives(g: Play) -> Next:
    attacker = g.setting.attacker
    for hex in g.setting.objectives:
        holder = attacker if hex in g.state.taken else g.setting.defender
        if len(sides := _claimants(g, hex)) == 1 and (side := min(sides)) != holder:
            g.set(taken=tuple(sorted(set(g.state.taken) ^ {hex})))
            g.tell(f"{PEOPLE[side]} take {title_of(g, hex)}.", "objective", side=side, hexes=[hex])
    return []


def scorecard(g: Position) -> Scorecard:
    losses = {f"{ADJECTIVE[side]} {what} lost": 0.0 for side in ADJECTIVE for what in ("steps", "tanks")}
    for id, it in g.setting.kits.items():
        unit = g.state.units.get(id)
        lost = unit.hits if unit else 0 if id in g.state.due else it.counter.steps
        losses[f"{ADJECTIVE[it.formation.side]} {'tanks' if it.tank else 'steps'} lost"] += lost
    score = {f"{ADJECTIVE[g.setting.attacker]} points": float(points(g))}
    return Scorecard(length={"Turns": g.state.turn}, losses=losses, score=score)


def verdict(g: Position) -> tuple[str, str] | None:
    """The winner and the reason, at the end of a turn."""
    setting, state = g.setting, g.state
    attacker, defender, battle = setting.attacker, setting.defender, setting.battle
    if points(g) >= battle.needed:
        return attacker, f"{PEOPLE[attacker]} win on turn {state.turn}, with {points(g)} points of objectives."
    left = {setting.kits[id].formation.side for id in (*state.units, *state.due)}
    for loser, winner in ((attacker, defender), (defender, attacker)):
        if loser not in left:
            return winner, f"{PEOPLE[winner]} win on turn {state.turn}: no enemy is left."
    if state.turn >= battle.turns:
        short = f"the attack has {points(g)} of the {battle.needed} points that it needed"
        return defender, f"{PEOPLE[defender]} win: time is up, and {short}."
    return None
