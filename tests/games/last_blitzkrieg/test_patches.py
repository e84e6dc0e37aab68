"""Tables that share all but the banks of blown bridges with those of the whole map."""

import hexside
from hexside.engine.game import match_of
from hexside.games.last_blitzkrieg.patches import Patched, hex_by_hex
from hexside.games.last_blitzkrieg.road_net import road_net
from hexside.kit import Memo, flood


def test_only_the_banks_are_worked_out_again_and_the_whole_map_is_left_as_it_was():
    asked = []

    @hex_by_hex
    def summed(one, other, hex):
        asked.append(hex)
        return one[hex] + other[hex]

    ones, tens = Memo(lambda hex: 1), Memo(lambda hex: 10)
    assert [summed(ones, tens)[hex] for hex in "ab"] == [11, 11]
    patched = summed(Patched(ones, {"b"}, lambda hex: 2), Patched(tens, {"c"}, lambda hex: 20))
    assert [patched[hex] for hex in "abcd"] == [11, 12, 21, 11]
    assert asked == list("abbcd")
    assert [summed(ones, tens)[hex] for hex in "abcd"] == [11] * 4


def test_roads_by_number_reach_what_a_search_by_label_does_with_a_bridge_down():
    land = match_of(hexside.new("last-blitzkrieg/goose-egg", seed=1)).setup.setting.land
    whole = land.links(frozenset(), True, True)
    start = min(hex for hex in land.hexes if len(whole[hex]) > 2)
    closed = frozenset({(start, whole[start][0]), (whole[start][0], start)})
    reached = [road_net(land, down).within(start, 6) for down in (closed, frozenset())]
    assert reached == [list(flood(land.links(down, True, True), [start], 6)) for down in (closed, frozenset())]
    assert reached[0] != reached[1]
