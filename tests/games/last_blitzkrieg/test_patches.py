"""Tables that share all but the banks of blown bridges with those of the whole map."""

from hexside.games.last_blitzkrieg.patches import Patched, hex_by_hex
from hexside.kit import Memo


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
