"""Where rolls come from. Rules never see a random generator."""

import secrets
from collections.abc import Mapping
from hashlib import blake2b

from msgspec import Struct

from hexside.engine.questions import Roll


def fresh_seed() -> int:
    return secrets.randbits(128)


class Dice(Struct, frozen=True):
    seed: int
    typed: bool = False
    logged: Mapping[tuple[str, int], str] | None = None
    """In a replay, what was rolled the first time, by lane and number."""

    def throw(self, lane: str, number: int, roll: Roll, purpose: str = "") -> tuple[int, ...]:
        """A keyed hash of the roll's place in the game, so that neither reloading nor another lane can change it."""
        if self.logged and (option := roll.options().get(self.logged.get((lane, number), ""))):
            return option.value
        left = int.from_bytes(blake2b(f"{self.seed}|{lane}|{number}".encode()).digest())
        faces = []
        for _ in range(roll.count):
            left, face = divmod(left, roll.sides)
            faces.append(face + 1)
        return tuple(faces)
