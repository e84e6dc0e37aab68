"""Arrivals that an owner may write, and that no printed scenario has."""

import pytest
from msgspec import structs

from hexside.content import catalogue
from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.counters import armies
from hexside.games.last_blitzkrieg.editing.pasting import paste
from hexside.games.last_blitzkrieg.geography import ardennes
from hexside.games.last_blitzkrieg.schedule import Arrival, AtHQ, InLegalHex, Listed, Placed, Schedule
from hexside.games.last_blitzkrieg.series.sequence import reinforcements
from hexside.kit import setups
from tests.games.last_blitzkrieg.sandbox import VG, plain

TRAINS = "12 VG Combat Trains"


def arrival(way, piece):
    return Arrival(date=december(21), way=way, pieces=(Listed(piece=piece),))


def test_trains_can_be_put_down_round_a_hex():
    table = plain({}).formation(VG, trains=None, trains_due=december(21))
    setting = table.setup.setting
    german = structs.replace(setting.scenario.german, arrivals=(arrival(Placed(("B30.28",), 1), TRAINS),))
    scenario = structs.replace(setting.scenario, german=german)
    table.setup = structs.replace(table.setup, setting=structs.replace(setting, scenario=scenario))
    command = table.start(reinforcements("german")).play("place in B30.29").command()
    assert (command.trains, command.trains_due) == ("B30.29", None)


@pytest.mark.parametrize(
    ("way", "piece", "cause"), [(AtHQ(), TRAINS, "only a unit"), (InLegalHex(), "I/48 Inf Bn", "only trains")]
)
def test_a_way_of_arriving_that_the_piece_cannot_use_is_refused(way, piece, cause):
    with pytest.raises(ValueError, match=f"{cause} can arrive .* and {piece} is none"):
        Schedule(arrivals=(arrival(way, piece),)).check(armies())


def test_a_pasted_arrival_may_come_along_an_edge():
    known = catalogue.file_title("last-blitzkrieg").drafting().known()
    text = "Allied Reinforcements:\n26 Dec 44\nAny hex on the south edge, B55.13 to D9.13: Abrams Arm TF"
    draft = {"last_turn": december(26), "allied": {}, "german": {}}
    setups.check(setup := setups.read_setup(text, known), known, [ardennes()])
    assert not list(paste(draft, setup, armies(), known))
    assert draft["allied"]["arrivals"][0]["way"] == {"by": "edge", "edge": "south", "between": ["B55.13", "D9.13"]}
