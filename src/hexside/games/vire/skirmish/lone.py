"""One battle by itself, with no campaign round it."""

from hexside.games.vire import clock
from hexside.games.vire.engagement import ALLIED, GERMAN, Contingent, Defence, Engagement, Support
from hexside.games.vire.forces import full_platoon, support_id
from hexside.games.vire.muster import muster
from hexside.games.vire.skirmish.deployment import deploy
from hexside.games.vire.skirmish.sequence import fight
from hexside.games.vire.skirmish.victory import ENDINGS
from hexside.games.vire.state import Turn, rule
from hexside.kit import Next

ID = "battle"
_COMPANY = ("mmg", "mortar", "bazooka", "flamethrower", "charge", "charge")
SUPPORT = {
    "none": (),
    "company weapons": _COMPANY,
    "artillery": ("radio7", "radio6"),
    "two tanks": ("tank", "tank"),
    "everything": (*_COMPANY, "radio7", "at-gun", "tank", "tank"),
}
_FIGURES = {"mmg": 3, "mortar": 3, "bazooka": 2, "at-gun": 4}
_SCOUTS = slice(3, 9)


def alone() -> Next:
    return [open_lone_battle(), muster(ID), deploy(ID), fight(ID), judge_lone_battle()]


@rule("S1")
def open_lone_battle(g: Turn) -> Next:
    options, platoons = g.setting.options, []
    for seat in g.setting.americans:
        men, support = full_platoon(seat), list[Support]()
        for kind in SUPPORT[options.support]:
            support.append(Support(support_id(seat, kind, support), kind, _FIGURES.get(kind, 0)))
        scouts = tuple(man.id for man in men[_SCOUTS]) if options.patrol else ()
        platoons.append(Contingent(seat, men, tuple(support), scouts=scouts))
    armour = options.resistance == "heavy with armour"
    defence = Defence(g.setting.charts.levels["armour" if armour else options.resistance].points, armour)
    start = clock.DAY + int(options.start[:2]) * clock.HOUR
    g.put(Engagement(ID, options.area, start, tuple(platoons), defence, patrol=options.patrol))
    return []


@rule("S28")
def judge_lone_battle(g: Turn) -> Next:
    outcome = g.state.outcomes[ID]
    if outcome.ending == "patrol back" and outcome.prisoners:
        g.finish(ALLIED, "The patrol is back, and not empty-handed: it has a prisoner to question.")
    else:
        g.finish(ALLIED if outcome.taken else GERMAN, ENDINGS[outcome.ending][0])
    return []
