"""How a battle ends, and what it leaves for the campaign."""

from hexside.games.vire.engagement import ALLIED, GERMAN, Ending, Outcome, Work, breaks_at, wins_by_exit
from hexside.games.vire.skirmish.battle import Battle
from hexside.games.vire.skirmish.ground import Ground
from hexside.games.vire.skirmish.sighting import sightings
from hexside.kit import latest

ENDINGS: dict[Ending, tuple[str, str]] = {
    "germans broke": ("The Germans break, and the area is taken.", "S28"),
    "exited": ("The Americans are through in strength, and the area is taken.", "S29"),
    "americans broke": ("The Americans break, and the area is held.", "S28"),
    "called off": ("The attack is called off, and the area is held.", "S30"),
    "nightfall": ("Night falls, and the area is held.", "S7"),
    "patrol back": ("The patrol is over.", "S27"),
}


def german_break(battle: Battle) -> int:
    return breaks_at(battle.german_losses + sum([len(group.men) for group in battle.of(GERMAN)]), battle.break_point)


def american_break(battle: Battle) -> int:
    """Of the figures that have been on the table."""
    engaged = [len(it.men) for it in battle.groups.values() if it.seat != GERMAN and it.place != "waiting"]
    return breaks_at(battle.american_losses + sum(engaged))


def exited(battle: Battle) -> tuple[int, int]:
    """Figures, and AFVs."""
    gone = [group for group in battle.groups.values() if group.place == "exited"]
    if not gone:
        return 0, 0
    return sum(len(group.men) for group in gone if not group.afv), sum(group.afv for group in gone)


def out_of_sight(ground: Ground, battle: Battle, seat: str) -> bool:
    """Whether no known German sees any of the seat's groups, or has just seen one move."""
    enemies = battle.known_enemies(seat)
    return not any(sightings(ground, battle, enemy, group) for enemy in enemies for group in battle.of(seat))


@latest
def ending(battle: Battle) -> Ending | None:
    if battle.american_losses and battle.american_losses >= american_break(battle):
        return "americans broke"
    if battle.german_losses and battle.german_losses >= german_break(battle):
        return "germans broke"
    if wins_by_exit(*exited(battle)):
        return "exited"
    if not any(in_action(battle, seat) for seat in battle.americans):
        return "patrol back" if battle.patrol else "called off"
    return "nightfall" if battle.time >= battle.nightfall else None


def in_action(battle: Battle, seat: str) -> bool:
    places = ("table",) if battle.patrol else ("table", "waiting")
    for group in battle.groups.values() if seat not in battle.withdrawn else ():
        if group.seat == seat and group.place in places:
            return True
    return False


def works(battle: Battle) -> tuple[Work, ...]:
    return tuple(Work(each.kind, hex, each.size) for hex, each in sorted(battle.works.items()))


def outcome(battle: Battle, how: Ending) -> Outcome:
    groups = [group for group in battle.groups.values() if group.side == ALLIED]
    served = [man.support for group in groups for man in group.men]
    carried = [gear.support for group in groups for gear in group.gear]
    return Outcome(
        battle.id,
        how,
        battle.passages,
        battle.killed,
        battle.routed,
        heroes=tuple(id for id in battle.heroes if id not in battle.killed + battle.routed),
        support=tuple(sorted(filter(None, served + carried))),
        german_losses=battle.german_losses,
        prisoners=sum(group.prisoners for group in groups if group.place in ("home", "exited")),
        works=works(battle),
        attacked=not battle.patrol or how in ("germans broke", "exited"),
    )
