"""What the style sheets must not do to the map's speed."""

import re
from pathlib import Path

import hexside

ANY_ELEMENT_AFTER_HAS = re.compile(r":has\((?:[^()]|\([^()]*\))*\)[^\s,{]*\s+(?:[>+~]\s+)?[:*].*")


def test_no_rule_styles_any_element_at_all_by_what_an_ancestor_has():
    """One such rule makes Chromium restyle every counter whenever one is drawn, if any `:has` lies above the map."""
    sheets = list((Path(hexside.__file__).parent / "web").rglob("*.css"))
    on_screen = "".join(sheet.read_text(encoding="utf-8").partition("@media print")[0] for sheet in sheets)
    assert ":has(" in on_screen
    assert ANY_ELEMENT_AFTER_HAS.findall(on_screen) == []
    assert ANY_ELEMENT_AFTER_HAS.search(".entry:has(small) > :nth-child(2) {")
