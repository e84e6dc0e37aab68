"""Close combat, man against man, and prisoners."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from hexside.games.vire.engagement import ALLIED, GERMAN
from hexside.games.vire.skirmish.battle import Battle, Figure, Group
from hexside.games.vire.skirmish.charts import SkirmishCharts, chance_of
from hexside.games.vire.skirmish.ground import Ground
from hexside.games.vire.skirmish.morale import Fate, suffer
from hexside.games.vire.skirmish.movement import held_down, on_wheels, overrun
from hexside.games.vire.skirmish.sighting import laid_bare, search
from hexside.games.vire.skirmish.table import report, table
from hexside.games.vire.state import Turn, rule
from hexside.games.vire.wording import head_count
from hexside.kit import Label, Next, Preview, Term, Total, chances, counted, total

DISARMS_BY = 3
PINNED = -2


class Duel(Struct, frozen=True):
    attacker: int
    defender: int
    """Their places in their groups."""
    edge: int
    """What the attacker adds to his die, less what the defender adds to his."""


def assailable(ground: Ground, battle: Battle, group: Group) -> Iterator[Group]:
    if group.kind in ("squad", "hq") and not held_down(group):
        for enemy in battle.known_enemies(group.seat):
            barred = group.seat == GERMAN and enemy.hex in ground.american_rows
            if not enemy.afv and not barred and ground.range(group.hex, enemy.hex) == 1:
                yield enemy


def _fight(charts: SkirmishCharts, man: Figure) -> int:
    arm = charts.small_arms.get(man.weapon)
    return charts.grades[man.grade].fight + (arm.fight if arm else 0) + man.hero + PINNED * man.pinned


def advantage(ground: Ground, battle: Battle, attacker: Group, defender: Group) -> Total:
    """What holds for every duel."""
    going, standing = len(attacker.men) - attacker.pinned, len(defender.men)
    works = battle.works.get(defender.hex)
    sheltered = defender.hex in ground.buildings or bool(works and works.known)
    return total(
        "Attacker's edge",
        Term(f"{going} men against {standing}", (going >= 2 * standing) - (standing >= 2 * going)),
        Term("Defending a building or works", -sheltered),
    )


def duels(ground: Ground, battle: Battle, attacker: Group, defender: Group) -> list[Duel]:
    """Unpinned attackers pair off with the defenders, each from the end of the list: leaders and gunners last."""
    charts, edge = ground.charts, int(advantage(ground, battle, attacker, defender).value)
    going = [place for place, man in enumerate(attacker.men) if not man.pinned]
    return [
        Duel(a, d, edge + _fight(charts, attacker.men[a]) - _fight(charts, defender.men[d]))
        for a, d in zip(reversed(going), reversed(range(len(defender.men))), strict=False)
    ]


def _carries(attacker: Group, defender: Group, lead: int) -> bool:
    """Whether the attackers win, having won this many more duels than they lost."""
    return lead > 0 or (lead == 0 and len(attacker.men) - attacker.pinned > len(defender.men))


def preview_assault(ground: Ground, battle: Battle, attacker: Group, defender: Group) -> Preview:
    fought = duels(ground, battle, attacker, defender)
    leads = {0: Fraction(1)}
    for duel in fought:
        win, lose = chance_of(1 - duel.edge), chance_of(1 + duel.edge)
        after: dict[int, Fraction] = defaultdict(Fraction)
        for lead, chance in leads.items():
            for change, part in ((1, win), (0, 1 - win - lose), (-1, lose)):
                after[lead + change] += chance * part
        leads = after
    wins = sum((chance for lead, chance in leads.items() if _carries(attacker, defender, lead)), Fraction())
    theirs, ours = (float(sum(chance_of(1 + sign * duel.edge) for duel in fought)) for sign in (-1, 1))
    return Preview(
        f"Assault {defender.name}",
        totals=(advantage(ground, battle, attacker, defender),),
        odds=chances({"Takes the hex": wins, "Thrown back": 1 - wins}, {"Takes the hex": "good", "Thrown back": "bad"}),
        notes=(
            f"Plays Move. {counted(len(fought), 'duel')}, at {', '.join(f'{it.edge:+}' for it in fought)}.",
            f"On average they lose {theirs:.1f} men, and you {ours:.1f}.",
        ),
        firers=(attacker.hex,),
        target=defender.hex,
        rule="S25",
    )


@rule("S25")
def assault_group(g: Turn, id: str, who: str, whom: str) -> Next:
    battle = g.state.battles[id]
    g.put(laid_bare(battle, battle.groups[whom].hex))
    return [fight_duels(id, who, whom)]


@rule("S25")
def fight_duels(g: Turn, id: str, who: str, whom: str) -> Next:
    ground, battle = table(g, id)
    attacker, defender = battle.groups[who], battle.groups[whom]
    beaten: dict[str, dict[int, int]] = {who: {}, whom: {}}
    fought = duels(ground, battle, attacker, defender)
    for number, duel in enumerate(fought, 1):
        first, second = g.dice(2, 6, f"Duel {number}: the attacker's die, then the defender's")
        if margin := first + duel.edge - second:
            beaten[whom if margin > 0 else who][duel.defender if margin > 0 else duel.attacker] = abs(margin)
    carried = _carries(attacker, defender, len(beaten[whom]) - len(beaten[who]))
    winner, loser = (attacker, defender) if carried else (defender, attacker)
    after, prisoners = battle, 0
    for group in (attacker, defender):
        engaged = [duel.attacker for duel in fought] if group is attacker else range(len(group.men))
        fates: dict[int, Fate] = dict.fromkeys(engaged, "pinned") if group is loser else {}
        for place, margin in beaten[group.id].items():
            captured = group is loser and group.seat == GERMAN and margin >= DISARMS_BY
            fates[place] = "captured" if captured else "killed"
            prisoners += captured
        after = suffer(after, group.but(cover=0), fates)
    if prisoners:
        after = after.having(after.groups[winner.id].but(prisoners=winner.prisoners + prisoners))
    g.put(after)
    score = f"the defenders lose {head_count(len(beaten[whom]))}, and the attackers {len(beaten[who])}"
    text = f"assaults {defender.name}, and {'wins' if carried else 'is thrown back'}: {score}."
    edge = advantage(ground, battle, attacker, defender)
    report(g, battle, attacker, text, "fire", hexes=[attacker.hex, defender.hex], totals=[edge])
    if prisoners:
        report(g, battle, winner, f"takes {counted(prisoners, 'prisoner')}.", rule="S26")
    if loser.id not in after.groups:
        report(g, battle, loser, "is wiped out.", "loss")
    if winner is attacker:
        _take_hex(g, ground, id, attacker, defender)
    return []


def _take_hex(g: Turn, ground: Ground, id: str, attacker: Group, defender: Group) -> None:
    battle = g.state.battles[id]
    if survivors := battle.groups.get(defender.id):
        if refuge := _refuge(ground, battle, survivors, attacker.hex):
            battle = battle.having(survivors.but(hex=refuge, trail=(), ranged=""))
            report(g, battle, survivors, f"falls back to {refuge}, pinned.", "move", hexes=[defender.hex, refuge])
        else:
            battle = suffer(battle, survivors, dict.fromkeys(range(len(survivors.men)), "routed"))
            report(g, battle, survivors, "has nowhere to go, and routs.", "loss")
    g.put(battle.having(battle.groups[attacker.id].but(hex=defender.hex, trail=(), ranged="")))
    report(g, battle, attacker, f"takes {defender.hex}.", "move", hexes=[attacker.hex, defender.hex])
    overrun(g, id, [american.hex for american in g.state.battles[id].on_table(ALLIED)])
    search(g, ground, id)


def _refuge(ground: Ground, battle: Battle, group: Group, threat: Label) -> Label | None:
    """The free neighbour that is furthest from the attacker, and then nearest its own edge."""
    german = group.seat == GERMAN
    closed = {other.hex for other in battle.groups.values()} | (ground.american_rows if german else frozenset())
    nears = [hex for hex in ground.board.neighbours(group.hex) if hex not in closed]
    free = [hex for hex in nears if ground.terrain[hex].tanks or not on_wheels(group)]
    homeward = 1 if german else -1
    return max(free, key=lambda hex: (ground.range(hex, threat), homeward * ground.point[hex][1]), default=None)
