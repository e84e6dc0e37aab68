"""What a person typed in one cell, as a value."""

import re
import unicodedata
from typing import Any

from hexside.content.corrections import Column
from hexside.engine.sources import cell_text
from hexside.packs.dates import before_it_was_a_date, not_a_date

EMPTY = ("-", "–", "—", "none")
"""These empty a cell, where a blank leaves it as it is."""

_YES = ("yes", "y", "true", "x", "1", "ja", "wahr", "oui", "vrai")
_NO = ("no", "n", "false", "0", "nein", "falsch", "non", "faux")
_FRACTIONS = str.maketrans({"½": ".5", "¼": ".25", "¾": ".75", "−": "-", "–": "-"})


def number(text: str) -> int | float | None:
    """None if it is not one. Raises ValueError if it could be either of two."""
    plain = unicodedata.normalize("NFKC", text[:40].translate(_FRACTIONS))
    if len(text) > 40 or not re.fullmatch(
        r"[-+]?(?:[0-9]{1,15}(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+][0-9]{2})?", plain
    ):
        return None
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}[.,](?!000)[0-9]{3}|[-+]?[1-9][0-9]{0,2},000", plain):
        raise ValueError(f"{text} could be thousands or a fraction. Write it with no separator, or with more decimals")
    value = float(plain.replace(",", "."))
    return int(value) if value.is_integer() else value


def hexes(text: str) -> str:
    """With the leading zero that a spreadsheet drops from `0611`, and the last from `6.10`."""
    if whole := re.fullmatch(r"([0-9]{3,4})[.,]0+", text):
        text = whole[1]
    if sheet := re.fullmatch(r"([A-Za-z]?[0-9]{1,2})[.,]([0-9]{1,2})", text):
        if len(sheet[2]) == 1 and not sheet[1].isdigit():
            raise ValueError(f"{text} could be row 0{sheet[2]} or row {sheet[2]}0. Write both digits")
        return f"{sheet[1].upper()}.{sheet[2]:0<2}"
    return " ".join(label.zfill(4) if re.fullmatch("[0-9]{3}", label) else label.upper() for label in text.split())


def value_of(text: str, column: Column, present: object) -> Any:
    """None for a cell that is emptied. `present` is what the cell holds now."""
    if text.casefold() == cell_text(present).casefold() or present in before_it_was_a_date(text):
        return present
    if text.casefold() in EMPTY and text.casefold() not in column.words:
        return [] if column.listed and column.length is None else None
    value = [_item(item, column) for item in _items(text, column)] if column.listed else _item(text, column)
    column.check(value)
    return value


def _items(text: str, column: Column) -> list[str]:
    if float not in column.kinds:
        return [item.strip() for item in re.split("[,;]", text) if item.strip()]
    items = [item for item in re.split(r"[;|/\s]+|,(?![0-9])|(?<![0-9]),", text) if item]
    # With nothing else between the values, or in a column of whole numbers, a comma is not a decimal one.
    parted = not column.fractions or (len(items) == 1 and column.length != 1)
    return [part for item in items for part in item.split(",")] if parted and column.length != len(items) else items


def _item(text: str, column: Column) -> object:
    word = re.sub(r"[\s_]", "-", text.casefold())
    if bool in column.kinds and word in (*_YES, *_NO) and column.kinds != {bool, float, str}:
        return word in _YES
    if float in column.kinds and (value := number(text)) is not None:
        return value
    known = [each for each in column.words if re.sub(r"[\s_]", "-", each.casefold()) == word]
    return text if text in known else known[0] if known else not_a_date(text)
