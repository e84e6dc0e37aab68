"""Campaign time, in minutes since midnight on the morning of 11 July 1944."""

from typing import Literal

HOUR = 60
DAY = 24 * HOUR
FIRST_LIGHT, DARK = 6 * HOUR, 22 * HOUR
DAYS = 4
START, END = 7 * HOUR, (DAYS - 1) * DAY + DARK

Light = Literal["twilight", "dawn", "day", "dusk", "dark"]
_LIGHT: tuple[tuple[int, Light], ...] = (
    (DARK, "dark"),
    (21 * HOUR + 30, "twilight"),
    (21 * HOUR, "dusk"),
    (7 * HOUR, "day"),
    (6 * HOUR + 30, "dawn"),
    (FIRST_LIGHT, "twilight"),
    (0, "dark"),
)


def light(time: int) -> Light:
    return next(name for since, name in _LIGHT if time % DAY >= since)


def night_rules(time: int) -> bool:
    return light(time) in ("twilight", "dark")


def day_of(time: int) -> int:
    """From 1 to 4."""
    return time // DAY + 1


def morning(day: int) -> int:
    return max(START, (day - 1) * DAY + FIRST_LIGHT)


def full_day(day: int) -> int:
    return (day - 1) * DAY + 7 * HOUR


def nightfall(day: int) -> int:
    return (day - 1) * DAY + DARK


def later(time: int, minutes: int) -> int:
    """The clock after so many minutes of daylight: it stands still from 2200 to 0600."""
    left = nightfall(day_of(time)) - time
    return time + minutes if minutes < left else later(morning(day_of(time) + 1), minutes - left)


def hour(time: int) -> str:
    return f"{time % DAY // HOUR:02}{time % HOUR:02}"


def date(day: int) -> str:
    return f"{10 + day} July"


def when(time: int) -> str:
    return f"{hour(time)} on {date(day_of(time))}"


def span(minutes: int) -> str:
    hours, rest = divmod(minutes, HOUR)
    if not hours:
        return f"{rest} minutes" if rest else "no time"
    return f"{hours}{'½' if rest else ''} hour{'' if minutes == HOUR else 's'}"
