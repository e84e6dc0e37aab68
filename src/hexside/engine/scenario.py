"""What a player chooses before a game starts: the scenario, its options and a seat."""

from collections.abc import Mapping

from msgspec import Struct, field

Choice = bool | int | str


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    side: str
    title: str


class GameOption(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    default: Choice
    help: str = ""
    choices: tuple[Choice, ...] | None = None
    """None for an option that is true or false."""


class Scenario(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    seats: tuple[str, ...]
    options: dict[str, GameOption] = field(default_factory=dict)
    summary: str = ""
    briefing: str = ""
    playable: bool = True
    long: bool = False
    """Too long to play out in a quick test."""


def settle_options(scenario: Scenario, given: Mapping[str, object]) -> dict[str, Choice]:
    """Every option's value, with defaults filled in."""
    if unknown := [name for name in given if name not in scenario.options]:
        known = ", ".join(scenario.options) or "none"
        raise ValueError(f"{scenario.id} has no option {unknown[0]!r}. Its options: {known}")
    settled = {}
    for name, option in scenario.options.items():
        value, allowed = given.get(name, option.default), option.choices or (False, True)
        matches = [choice for choice in allowed if choice == value and type(choice) is type(value)]
        if not matches:
            raise ValueError(f"the option {name} must be one of {', '.join(map(repr, allowed))}, not {value!r}")
        settled[name] = matches[0]
    return settled
