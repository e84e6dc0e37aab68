"""An answer is kept only while it is asked of the very same objects."""

from types import SimpleNamespace

from hexside.kit import latest, per_side


def test_the_latest_answer_serves_only_the_same_object():
    listed = latest(list)
    units = {"a": 1, "b": 2}
    assert listed(units) is listed(units)
    assert listed({"b": 2, "a": 1}) == ["b", "a"]


def test_a_sides_answer_is_worked_out_again_for_other_records_or_another_setting():
    @per_side("units")
    def strength(g, side):
        return [g.setting * g.state.units[side]]

    def position(units, setting, turn=1):
        return SimpleNamespace(state=SimpleNamespace(units=units, turn=turn), setting=setting)

    units = {"red": 1, "blue": 2}
    red = strength(position(units, 1), "red")
    assert strength(position(units, 1), "blue") == [2]
    assert strength(position(units, 1, turn=2), "red") is red
    assert strength(position(units, 3), "red") == [3]
    assert strength(position(units | {"red": 5}, 3), "red") == [15]
