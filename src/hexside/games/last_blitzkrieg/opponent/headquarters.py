"""Where the HQ and the trains go: in reach of the units, on a road that leads home, and out of harm's way."""

from hexside.games.last_blitzkrieg.forces import army, commands
from hexside.games.last_blitzkrieg.opponent.plan import Outlook, members
from hexside.games.last_blitzkrieg.position import Situation, Unit, active_command, deeds
from hexside.games.last_blitzkrieg.series.hq_orders import hq_can_act
from hexside.games.last_blitzkrieg.series.lines import lines
from hexside.games.last_blitzkrieg.series.movement import allowance, hq_destinations, hq_routes, why_no_move
from hexside.games.last_blitzkrieg.series.sites import Sites
from hexside.games.last_blitzkrieg.series.supply import OPTIMAL, Msr, msr
from hexside.games.last_blitzkrieg.series.trains import may_move_trains
from hexside.kit import Label, path_in

DANGER = {1: 4.0, 2: 2.6, 3: 1.2, 4: 0.5, 5: 0.2}
"""To an HQ, by the distance to the enemy."""
LEFT_BEHIND, CUT_OFF = 2.5, 12.0
SNAFU_POINT = 1.2
"""What a point on the formation's next roll is worth."""
STAND_OFF = 2.0
"""The movement points by which an HQ stays behind its leading unit."""


def hq_site(g: Situation, outlook: Outlook, *, foreseen: bool) -> Label:
    """With `foreseen`, the units have yet to move, and are trusted to keep up."""
    command, distance = active_command(g), g.setting.land.distance
    here, radius, buddies = command.hq, command.formation.hq.radius, command.formation.buddies
    assert here
    if not hq_can_act(g, command):
        return here
    slope, network, friends = outlook.slope("tac"), lines(g, command.side).network, army(g, command.side).stacks
    units = [(at, unit) for unit in members(g) if (at := unit.hex or unit.entry) and not unit.arriving]
    tethers = [(at, radius + foreseen * _could_cover(g, unit), min(1, unit.steps / 3)) for at, unit in units]
    van = 0 if foreseen or outlook.defending else min((slope[at] for at, _ in units), default=0)
    others = (one for one in commands(g, command.side) if one.id != command.id and one.id not in buddies)
    streams = {hex for other in others for hex in other.route}
    tracks = _track_penalty(g)
    inertia = 3.0 if command.prepared_defense else 0.4

    def rough_merit(hex: Label) -> float:
        gap = slope[hex] - van - STAND_OFF
        danger = outlook.temper.hq_caution * DANGER.get(outlook.enemy_within(hex), 0) * (0.6 if hex in friends else 1)
        place = (-0.3 * max(gap, 0)) if outlook.defending else -0.7 * abs(gap)
        stranded = sum(weight for at, length, weight in tethers if distance(at, hex) > length)
        awkward = tracks * (hex not in network) + 0.7 * ((hex in outlook.neighbours_ground) + (hex in streams))
        return place - danger - LEFT_BEHIND * stranded - SNAFU_POINT * awkward + inertia * (hex == here)

    best, most = here, float("-inf")
    for merit, hex in sorted(((rough_merit(hex), hex) for hex in [here, *_sites(g)]), reverse=True):
        if merit <= most:
            break
        if (merit := merit - CUT_OFF * (not _leads_home(g, hex))) > most:
            best, most = hex, merit
    return best


def _track_penalty(g: Situation) -> float:
    return -g.setting.charts.snafu_modifiers["tracks-in-mud" if g.state.ground == "mud" else "tracks"].value


def _sites(g: Situation) -> list[Label]:
    return hq_destinations(g, hq_routes(g, active_command(g)))


def _could_cover(g: Situation, unit: Unit) -> int:
    """The hexes that it can be relied on to go yet."""
    if why_no_move(g, unit) or deeds(g, unit.id).started:
        return 0
    face = unit.counter.face(True)
    return int(allowance(g, unit.side, face.moves, face.allowance))


def _leads_home(g: Situation, hex: Label) -> bool:
    open_ = lines(g, active_command(g).side)
    return hex in open_.network or not open_.network.keys().isdisjoint(open_.spread(hex, True, OPTIMAL[-1], None))


def better_trains_site(g: Situation, outlook: Outlook) -> Msr | None:
    """Trains that move are Ghost for one activation, which is worth it to be rid of a lasting fault."""
    command = active_command(g)
    route, network = msr(g, command), lines(g, command.side).network

    def faults(site: Msr) -> float:
        exposed = outlook.enemy_within(site.end) <= 3
        return 2 * (not site.optimal) + site.tracks * _track_penalty(g) + site.crosses + exposed

    def merit(site: Msr) -> tuple[float, int]:
        """A site that is nearer to the source than the HQ is, and so behind it, is worth a small fault."""
        nearest = next(hex for hex in site.stretch if hex in network)
        gained = len(path_in(network, nearest)) - len(path_in(network, site.end))
        return faults(site) + 1.5 * (gained < 0), site.length

    if not may_move_trains(g, command) or (route and not faults(route)):
        return None
    best = min((site for site in Sites(g, command).ranked if site.end != command.trains), key=merit, default=None)
    return best if best and (route is None or faults(best) < faults(route)) else None
