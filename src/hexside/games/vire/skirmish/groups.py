"""Forming a platoon, its support and a German garrison into groups."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from hexside.games.vire.engagement import GERMAN, Contingent, Defence, Man, Support
from hexside.games.vire.forces import COMPANIES
from hexside.games.vire.skirmish.battle import Figure, Gear, Group, Kind
from hexside.games.vire.skirmish.ground import SOUTH

GERMAN_KINDS: dict[Kind, tuple[str, str]] = {
    "squad": ("squad", "Sqd"),
    "mmg": ("MMG", "MMG"),
    "mortar": ("mortar", "Mtr"),
    "afv": ("StuG", "StuG"),
}
GERMAN_SQUAD, GERMAN_CREW, AMERICAN_SQUAD = 6, 2, 12
"""The most men that the program puts in a German squad, beside a German gunner, and in a group of scouts."""
PLAIN_WEAPONS = ("rifle", "mauser", "smg")

_ORDINALS = ("1st", "2nd", "3rd")
_TEAMS: dict[str, tuple[Kind, str, str]] = {
    "mmg": ("mmg", "MMG", "MMG"),
    "mortar": ("mortar", "mortar", "Mtr"),
    "at-gun": ("at-gun", "AT gun", "AT"),
    "tank": ("afv", "Sherman", "M4"),
}
_GREEN = {"private": "green", "sl": "green-sl", "pl0": "green-pl", "pl1": "pl0"}


def american_groups(platoon: Contingent) -> list[Group]:
    """The scouts, if there are any; then the headquarters, the squads, the support teams and last night's patrol."""
    company, apart = COMPANIES[platoon.seat], {*platoon.scouts, *platoon.tired}

    def group(key: str, name: str, label: str, kind: Kind, men: Sequence[Figure]) -> Group:
        id = f"{company}-{key}".lower()
        return Group(id, platoon.seat, f"{company} Co {name}", f"{company} {label}", kind, tuple(men), facing=SOUTH)

    def parties(key: str, name: str, label: str, ids: Sequence[str]) -> Iterator[Group]:
        men = [_figure(man) for man in platoon.men if man.id in ids]
        count = -(-len(men) // AMERICAN_SQUAD)
        for number in range(count):
            mark = f" {number + 1}" if count > 1 else ""
            yield group(f"{key}{number + 1}", name + mark, label + mark, "squad", men[number::count])

    squads = []
    for number in range(4):
        if men := [_figure(man) for man in platoon.men if man.squad == number and man.id not in apart]:
            name = f"{_ORDINALS[number - 1]} Squad" if number else "HQ"
            squad = group(str(number or "hq"), name, name.split()[0], "squad" if number else "hq", men)
            squads.append(squad.but(radioman=not number))
    scouts = list(parties("scouts", "scouts", "Sct", platoon.scouts))
    tired = parties("patrol", "night patrol", "Ptl", [id for id in platoon.tired if id not in platoon.scouts])
    late = [party.but(rest=platoon.rest) for party in tired]
    teams = []
    for kind, (sort, name, label) in _TEAMS.items():
        items = [item for item in platoon.support if item.kind == kind]
        for number, item in enumerate(items, 1):
            mark = f" {number}" if len(items) > 1 else ""
            teams.append(group(f"{kind}{number}", name + mark, label + mark, sort, _crew(item)))
    _share_out(squads or scouts or late, [item for item in platoon.support if item.kind not in _TEAMS])
    return [*scouts, *squads, *teams, *late]


def _figure(man: Man) -> Figure:
    return Figure("acting" if man.acting and man.rank == "sl" else man.rank, man.weapon, man.id)


def _crew(item: Support) -> tuple[Figure, ...]:
    gunner = Figure("private", "sherman" if item.kind == "tank" else item.kind, support=item.id)
    return gunner, *(Figure("private", "rifle") for _ in range(item.figures - 1))


def _share_out(groups: list[Group], items: Sequence[Support]) -> None:
    """Radios go to the headquarters first, the best one first. The rest goes round the squads."""
    radios = cycle(range(len(groups)))
    others = cycle([place for place, group in enumerate(groups) if group.kind == "squad"] or range(len(groups)))
    for item in sorted(items, key=lambda item: item.kind, reverse=True) if groups else ():
        place = next(radios if item.kind.startswith("radio") else others)
        group = groups[place]
        if item.figures:
            groups[place] = group.but(men=group.men[:2] + _crew(item) + group.men[2:])
        else:
            groups[place] = group.but(gear=(*group.gear, Gear(item.kind, item.id)))


def german_groups(defence: Defence) -> list[Group]:
    """Each StuG, MMG and mortar is a group. The other men are dealt evenly into squads, and then what they carry."""
    bought = defence.purchase

    def men(item: str, grade: str, weapon: str) -> list[Figure]:
        return [Figure(_GREEN[grade] if defence.green else grade, weapon)] * bought.get(item, 0)

    riflemen = men("rifleman", "private", "mauser")
    formed: list[tuple[Kind, list[Figure]]] = [("afv", [stug]) for stug in men("stug", "private", "stug")]
    for gunner in men("mmg", "private", "mmg") + men("mortar", "private", "mortar81"):
        formed.append(("mmg" if gunner.weapon == "mmg" else "mortar", [gunner, *riflemen[:GERMAN_CREW]]))
        del riflemen[:GERMAN_CREW]
    rest = [man for grade in ("pl1", "pl0", "sl") for man in men(grade, grade, "smg")]
    rest += [man for weapon in ("lmg", "panzerschreck", "smg") for man in men(weapon, "private", weapon)] + riflemen
    squads = -(-len(rest) // GERMAN_SQUAD)
    formed[:0] = [("squad", rest[number::squads]) for number in range(squads)]
    groups = [hidden_group(number, kind, figures) for number, (kind, figures) in enumerate(formed)]
    bearers = cycle([place for place, group in enumerate(groups) if not group.afv][: squads or None])
    for weapon in ("radio7", "radio6", "radio5", "panzerfaust"):
        for _, place in zip(range(bought.get(weapon, 0)), bearers, strict=False):
            groups[place] = groups[place].but(gear=(*groups[place].gear, Gear(weapon)))
    return groups


def hidden_group(number: int, kind: Kind, men: Sequence[Figure]) -> Group:
    """Lettered, as only the German knows it."""
    letter, (name, short) = chr(ord("a") + number), GERMAN_KINDS[kind]
    title = f"{name[0].upper()}{name[1:]} {letter.upper()}"
    return Group(f"hidden-{letter}", GERMAN, title, f"{short} {letter.upper()}", kind, tuple(men), hidden=True)
