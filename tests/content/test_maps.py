import re
from pathlib import Path

import pytest

from hexside import BadFile
from hexside.content.files import opened
from hexside.content.maps import board_in

MANUAL = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
COVE = re.search(r"## Maps\n\n```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def read(tmp_path, text):
    (tmp_path / "cove.toml").write_text(text, encoding="utf-8")
    return board_in(opened(tmp_path / "cove.toml"), "")


def test_the_manuals_map(tmp_path):
    cove = read(tmp_path, COVE)
    assert [cove.hex(label).terrain for label in ("0101", "0102", "0103")] == ["swamp", "beach", "sea"]
    assert (cove.hex("0301").name, cove.hex("0301").height, cove.hex("0201").features) == (
        "Le Bourg",
        1,
        ("fortified",),
    )
    assert (cove.side("0201", "0202"), cove.side("0101", "0201")) == ({"road"}, {"river"})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("s . t .", "s . x .", "'x' in 0301 is not in the legend"),
        ("s . t .", "s . t", "row 1 of `terrain` has 3 hexes"),
        ("b b b b\n", "", "has 2 rows"),
        ("0 1 1 1", "0 1 H 1", "height 'H' in 0301"),
        ("0202 0201 0301", "0202 0301", "jumps from 0202 to 0301"),
        ("0101/0201", "0101/0401", "not two neighbouring hexes"),
        ('"0301" =', '"0909" =', "no hex '0909'"),
        ("format = 1", "format = 2", "format 2"),
        ("names =", "nmaes =", "there is no key `nmaes`"),
        ("names =", "names", "line 15"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, old, new, cause):
    with pytest.raises(BadFile, match=rf"cove\.toml, (line \d+: .*)?{re.escape(cause)}"):
        read(tmp_path, COVE.replace(old, new))
