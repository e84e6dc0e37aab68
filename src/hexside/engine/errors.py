"""What can go wrong, by whose fault it is."""


class IllegalAction(ValueError):
    """The rules do not allow this now. The game is unchanged."""


class BadFile(ValueError):
    """A file cannot be read. The message names the cause; the file is untouched."""


class BadValue(ValueError):
    """Something in a data file is wrong. Its keys lead there from the top of the file."""

    def __init__(self, cause: str, *keys: str | int) -> None:
        super().__init__(cause)
        self.keys = keys


class RuleFault(RuntimeError):
    """A game's code broke the engine's contract."""


class Mismatch(RuleFault):
    """A stored answer does not fit the question that the rule now asks."""
