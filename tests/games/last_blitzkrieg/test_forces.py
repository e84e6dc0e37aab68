"""What is carried on from one position to the next is what would be worked out afresh."""

from random import Random

import hexside
from hexside.engine.game import match_of
from hexside.games.last_blitzkrieg.counters import SIDES
from hexside.games.last_blitzkrieg.forces import Army, army
from hexside.games.last_blitzkrieg.series.lines import lines


def summary(force, hosts):
    filed = [(force.members(host), force.in_support(host)) for host in hosts]
    zones = force.zoc, force.armour_zoc, force.av_zoc, force.screen_zone, force.engagement_zone[2]
    return list(force.stacks.items()), force.held, filed, zones


def test_armies_and_legal_hexes_do_not_depend_on_the_positions_before():
    game, chance = hexside.new("last-blitzkrieg/goose-egg", seed=3), Random(3)
    for _ in range(150):
        game.play(game.waiting[0], chance.choice(game.actions(game.waiting[0])))
        g = match_of(game).situation
        for side in SIDES:
            afresh = Army(g.setting.land, [unit for unit in g.state.units.values() if unit.side == side])
            assert summary(army(g, side), [None, *g.state.commands]) == summary(afresh, [None, *g.state.commands])
    for open_ in (lines(g, side) for side in SIDES):
        assert set(filter(open_.is_legal, sorted(g.setting.land.hexes))) == open_.network.keys()
