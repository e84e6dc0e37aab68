"""Names such as `1/8`, which a spreadsheet turns into dates."""

import re
from datetime import date, timedelta

_MONTHS = (
    "january januar januari janvier janeiro enero gennaio jänner",
    "february februar februari février fevereiro febrero febbraio",
    "march märz mrz maart mrt mars março marzo",
    "april avril abril aprile",
    "may mai mei maio mayo maggio",
    "june juni juin junho junio giugno",
    "july juli juillet julho julio luglio",
    "august augustus août agosto",
    "september septembre setembro septiembre settembre",
    "october oktober octobre outubro octubre ottobre",
    "november novembre novembro noviembre",
    "december dezember décembre dezembro diciembre dicembre",
)
_MONTH_OF = {
    name[:length]: month
    for month, names in enumerate(_MONTHS, 1)
    for name in names.split()
    for length in (3, 4, 5, len(name))
}
_NAMED = re.compile(r"(?:(?P<day>\d\d?)[-./ ] ?)?(?P<month>[^\W\d_]{3,})\.?(?:[-./ ] ?(?P<last>\d\d?|\d{4}))?")
_TIME = r"(?:[ T][\d:]+(?: ?[AP]M)?)?"
_YEAR_FIRST = re.compile(rf"(?P<year>(?:19|20)\d\d)[-/](?P<one>\d\d?)[-/](?P<other>\d\d?){_TIME}")
# A year of two digits is one of our own time, so that a battalion's `1/8/4` stays a name.
_YEAR_LAST = re.compile(rf"(?P<one>\d\d?)[-./](?P<other>\d\d?)[-./](?P<year>(?:19|20)\d\d|[23]\d){_TIME}")
_DAY_COUNT, _DAY_ZERO = re.compile(r"4[3-9][0-9]{3}"), date(1899, 12, 30)
"""What is left of a date of our own time once its cell is made text."""


def before_it_was_a_date(text: str) -> list[str]:
    """The names that a spreadsheet may have turned into this date. Empty if it is no date."""
    if _DAY_COUNT.fullmatch(text):
        text = (_DAY_ZERO + timedelta(int(text))).isoformat()
    if (found := _NAMED.fullmatch(text.lower())) and found["month"] in _MONTH_OF and (found["day"] or found["last"]):
        one, other = _MONTH_OF[found["month"]], int(found["day"] or found["last"])
        year = found["last"] if found["day"] else None
    elif found := _YEAR_FIRST.fullmatch(text) or _YEAR_LAST.fullmatch(text):
        one, other, year = int(found["one"]), int(found["other"]), found["year"]
        if min(one, other) > 12 or max(one, other) > 31:
            return []
    else:
        return []
    # `1/66` becomes the first day of January 1966.
    whole_month = [f"{max(one, other)}/{int(year) % 100}"] if year and 1 in (one, other) else []
    return list(dict.fromkeys([f"{one}/{other}", f"{other}/{one}", *whole_month]))


def not_a_date(text: str) -> str:
    if names := before_it_was_a_date(text):
        raise ValueError(
            f"a spreadsheet has made the date {text} of a name such as {' or '.join(names[:2])}. "
            "Type the name again, with an apostrophe before it"
        )
    return text
