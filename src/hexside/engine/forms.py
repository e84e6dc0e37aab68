"""A form: many small choices, made one at a time through `actions`, or all at once."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from hexside.engine.scenario import Choice


class Field(Struct, frozen=True, omit_defaults=True):
    key: str
    label: str
    choices: tuple[Choice, ...]
    """Whole numbers make a number box; False and True, a tick box; words, a row of buttons or a list."""
    default: Choice | None = None
    group: str = ""
    """A heading for this field and the like ones that follow."""
    help: str = ""
    price: int = 0
    """Of each one ordered, for the running total. Only `refuse` enforces a budget."""


class Form(Struct, frozen=True):
    title: str
    fields: tuple[Field, ...]
    submit: str = "Submit"
    budget: int | None = None


Refuse = Callable[[str, Choice, Mapping[str, Choice]], str | None]
"""Why a field cannot take a value, given the fields before it. It must always leave some value open."""


class Filling(Struct, frozen=True):
    form: Form
    given: Mapping[str, Choice]
    refuse: Refuse | None

    @property
    def field(self) -> Field:
        """The one that is being asked."""
        return self.form.fields[len(self.given)]


def entry_action(field: Field, value: Choice) -> str:
    return f"{field.key}: {('no', 'yes')[value] if isinstance(value, bool) else value}"


def complete(filling: Filling, values: Mapping[str, object]) -> dict[str, Choice]:
    """Every field's value, with defaults for those left out. Raises ValueError at the first that is refused."""
    fields = filling.form.fields
    if unknown := values.keys() - {field.key for field in fields}:
        raise ValueError(f"The form has no field {min(map(str, unknown))!r}.")
    given: dict[str, Choice] = {}
    for field in fields:
        value = values.get(field.key, field.default)
        choice = next((each for each in field.choices if each == value and type(each) is type(value)), None)
        if choice is None:
            raise ValueError(
                f"{field.label}: " + ("it needs an answer." if value is None else f"it cannot be {value!r}.")
            )
        if filling.refuse and (reason := filling.refuse(field.key, choice, given)):
            raise ValueError(f"{field.label}: {reason}")
        given[field.key] = choice
    return given
