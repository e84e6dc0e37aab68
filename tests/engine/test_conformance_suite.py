"""The suite must pass a sound game, and catch each kind of fault in a broken one."""

import pytest
from msgspec import structs

from hexside.engine.conformance import check_game, check_rules
from hexside.kit import UMPIRE, Nonconformance, Redeal, Rulebook
from tests.engine import ambush
from tests.engine.ambush import Ambush, setup_of, with_rules

careless = Rulebook()


@careless("1")
def forgetful(g):
    forgetful()
    return []


def test_a_sound_game_passes():
    check_rules(Ambush())
    assert all(check_game(setup_of(), seed).result for seed in range(30))


def leaky_redeal(self, g, seat, chance):
    return Redeal(structs.replace(g.state)) if chance.random() < 0.5 else Ambush.redeal(self, g, seat, chance)


def meddling_faults(self, g):
    g.state.nerve["meddled"] = g.state.nerve.get("meddled", 0) + 1
    return []


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        ({"scene": lambda self, g, viewer: Ambush.scene(self, g, UMPIRE)}, "view differs in a resampled world"),
        ({"redeal": leaky_redeal}, "cannot know"),
        ({"secrets": lambda self, g, seat: set(), "redeal": lambda *args: Ambush().redeal(*args[1:])}, "be undone"),
        ({"faults": lambda self, g: ["too many"] if len(g.state.counters) > 2 else []}, "broken invariant"),
        ({"faults": meddling_faults}, "in place"),
    ],
)
def test_a_broken_game_is_caught(broken, fault):
    with pytest.raises(Nonconformance, match=fault) as failure:
        for seed in range(30):
            check_game(setup_of(with_rules(**broken)), seed)
    assert failure.value.game.seats == ambush.SEATS


def test_a_rule_that_is_called_and_not_returned_is_caught():
    with pytest.raises(Nonconformance, match=r"forgetful\(\) is called and not returned"):
        check_rules(with_rules(rulebook=careless))


def test_a_rule_that_the_reference_lacks_is_caught():
    rules = Rulebook()
    rules("99")(ambush.end.function)
    with pytest.raises(Nonconformance, match=r"end\(\): rule 99 is cited"):
        check_rules(with_rules(rulebook=rules))
