"""A guided lesson: words, and the moves and dice that go with them, played through the real rules."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from hexside.content import catalogue
from hexside.content.file_title import FileTitle
from hexside.content.files import blaming, read
from hexside.engine import referee, views
from hexside.engine.dice import Dice
from hexside.engine.events import shown
from hexside.engine.moment import Match
from hexside.engine.scenario import Choice
from hexside.engine.title import Title


class Beat(Struct, frozen=True, forbid_unknown_fields=True):
    say: str
    play: tuple[str, ...] = ()
    """Each is `SEAT: ACTION`. The learner makes those of the chapter's seat; the rest play by themselves."""
    seat: str | None = None
    """Where the learner changes seats."""


class Chapter(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    title: str
    scenario: str
    seat: str
    options: dict[str, Choice] = field(default_factory=dict)
    before: tuple[str, ...] = ()
    """Played unseen, to reach the chapter's position."""
    continues: bool = False
    """Start where the last chapter ended."""
    beats: tuple[Beat, ...]


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    summary: str
    chapters: tuple[Chapter, ...]


def lesson_files(title: Title[Any, Any]) -> dict[str, Path]:
    return title.lesson_files() if isinstance(title, FileTitle) else {}


def read_lesson(path: Path) -> Lesson:
    return read(path, Lesson)


def stage(path: Path) -> views.Json:
    """Every frame of the lesson, for the browser to step through."""
    lesson, chapters = read_lesson(path), []
    match: Match | None = None
    with blaming(path):
        for chapter in lesson.chapters:
            if match is None or not chapter.continues:
                match = referee.begin(catalogue.setup(chapter.scenario, chapter.options), Dice(seed=0, typed=True))
            for line in chapter.before:
                match = referee.play(match, *_move(line))
            staged = list(_frames(chapter, match))
            match = staged[-1][1]
            frames = [frame for frame, _ in staged]
            chapters.append({"title": chapter.title, "scenario": chapter.scenario, "frames": frames})
    return {"title": lesson.title, "chapters": chapters}


def _frames(chapter: Chapter, match: Match) -> Iterator[tuple[views.Json, Match]]:
    """Each frame, with the game as it stands after it."""
    seat, told = chapter.seat, 0
    for beat in chapter.beats:
        seat = beat.seat or seat
        for line in beat.play or [None]:
            events, told = shown(seat, match.now.log.since(told)), len(match.now.log)
            frame = {"say": beat.say.strip(), "view": views.table_view(match, seat), "events": events, "next": None}
            if line:
                mover, action = _move(line)
                yours = mover == seat
                preview = views.preview(match, seat, action) if yours else None
                frame["next"] = {"action": action, "yours": yours, "preview": preview}
                match = referee.play(match, mover, action)
            yield frame, match


def _move(line: str) -> tuple[str, str]:
    seat, _, action = line.partition(": ")
    return seat, action
