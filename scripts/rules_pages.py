"""Write docs/rules/GAME.md from each game's rules.toml and tables.toml.

python scripts/rules_pages.py [GAME ...]
"""

import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hexside.content import catalogue
from hexside.engine.sources import Table, cell_text
from hexside.kit import Title

FOLDER = Path(__file__).parents[1] / "docs" / "rules"
MARKS = (
    "Each rule is in our words and marked with its source. **text**: the publication states it. **derived**: it "
    "follows from that. **reported**: a public secondary source has it. **house**: it is ours, and not the publisher's."
)


def page(title: Title[Any, Any]) -> str:
    return "\n\n".join(_blocks(title)) + "\n"


def _blocks(title: Title[Any, Any]) -> Iterator[str]:
    yield "<!-- Written by scripts/rules_pages.py from the game's data/rules.toml and data/tables.toml. -->"
    yield f"# {title.heading.title}"
    yield from _paragraphs(title.heading.credit, title.reference.introduction, MARKS)
    for chapter in title.reference.chapters:
        yield f"## {chapter.title}"
        for rule in chapter.rules:
            yield f"### {rule.id} {rule.title} ({rule.source})"
            yield from _paragraphs(rule.text, rule.note and f"*{rule.note.strip()}*")
    if title.reference.tables:
        yield "## Tables"
    for table in title.reference.tables:
        yield f"### {table.title}"
        yield "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in _rows(table))


def _paragraphs(*texts: str) -> Iterator[str]:
    for text in texts:
        for paragraph in filter(None, text.strip().split("\n\n")):
            lines = paragraph.splitlines()
            yield "\n".join(textwrap.fill(line, 120, break_on_hyphens=False) for line in lines)


def _rows(table: Table) -> Iterator[list[str]]:
    headings = ["", *table.columns.values(), "Source", "Note"]
    yield headings
    yield ["---"] * len(headings)
    for row in table.rows:
        yield [row.id, *(cell_text(row.cells.get(key)) for key in table.columns), row.source, row.note]


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for game in [catalogue.title(name) for name in sys.argv[1:]] or catalogue.titles():
        (FOLDER / f"{game.heading.id}.md").write_text(page(game), encoding="utf-8")
