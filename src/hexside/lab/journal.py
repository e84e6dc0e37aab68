"""A run's folder. Each game is written down as it ends, so that an interrupted run goes on where it stopped."""

import shutil
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct
from platformdirs import user_cache_path

from hexside.lab.batch import Batch, Outcome, Played

PLAN, LINES, SAVES = "run.json", "games.jsonl", "games"
_DIFFERENCES = {
    "scenario": "of another scenario",
    "variants": "with other options",
    "players": "with other agents, or with yours as it was before an edit",
    "content": "with other packs, or with yours as it was before an edit",
    "seed": "with another seed",
    "rules": "made by another version of Hexside",
}


class _Plan(Struct, frozen=True):
    kind: str
    batch: Batch


class Journal:
    def __init__(self, batch: Batch, folder: Path | None) -> None:
        """With no folder it keeps no saves, and lives in the user's cache until the run is over."""
        plan = msgspec.json.encode(_Plan("hexside-run", batch))
        self.kept = folder is not None
        self.folder = folder or user_cache_path("hexside", appauthor=False) / "runs" / sha256(plan).hexdigest()[:20]
        if (self.folder / PLAN).exists():
            self._check(batch)
        elif self.folder.exists() and (not self.folder.is_dir() or (self.kept and any(self.folder.iterdir()))):
            raise ValueError(f"{self.folder} is in use for something else. Give --out a new or an empty folder.")
        else:
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / PLAN).write_bytes(plan)
        self.outcomes = self._read()

    def add(self, played: Played) -> None:
        """The save goes first, so that a game in the journal always has one."""
        outcome = played.outcome
        (self.folder / SAVES if played.save else self.folder).mkdir(parents=True, exist_ok=True)
        if played.save:
            (self.folder / save_of(outcome)).write_bytes(played.save)
        with (self.folder / LINES).open("ab") as file:
            file.write(b"\n" + msgspec.json.encode(outcome))
        self.outcomes[outcome.number] = outcome

    def close(self) -> None:
        """The run is over."""
        if not self.kept:
            shutil.rmtree(self.folder, ignore_errors=True)

    def _check(self, batch: Batch) -> None:
        try:
            earlier = msgspec.json.decode((self.folder / PLAN).read_bytes(), type=_Plan).batch
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise ValueError(
                f"{self.folder / PLAN} is not the plan of a run ({error}). Give --out a new folder."
            ) from None
        for key, words in _DIFFERENCES.items():
            if getattr(earlier, key) != getattr(batch, key):
                raise ValueError(f"{self.folder} holds a run {words}. Give --out a new folder.")

    def _read(self) -> dict[int, Outcome]:
        """A line that was cut off is passed over, and its game is played again."""
        path, outcomes = self.folder / LINES, {}
        for line in path.read_bytes().splitlines() if path.exists() else ():
            try:
                outcome = msgspec.json.decode(line, type=Outcome)
            except (msgspec.DecodeError, UnicodeError, RecursionError):
                continue
            outcomes[outcome.number] = outcome
        return outcomes


def save_of(outcome: Outcome) -> str:
    """Within the folder."""
    return f"{SAVES}/{outcome.number:04}.json.gz"
