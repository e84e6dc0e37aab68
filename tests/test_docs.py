"""The manual stays true: its examples run, its links lead somewhere, and its rules pages are current."""

import re
from pathlib import Path

import pytest

from hexside.content import catalogue
from scripts.rules_pages import FOLDER, page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("title", catalogue.titles(), ids=lambda title: title.heading.id)
def test_the_rules_page_is_current(title):
    written = (FOLDER / f"{title.heading.id}.md").read_text(encoding="utf-8")
    assert written == page(title), "run scripts/rules_pages.py"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []


@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_the_python_example_plays_a_game(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.DOTALL)[1], names)
    assert names["game"].result.reason


def test_the_research_examples_run(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs/research.md").read_text(encoding="utf-8")
    bot, loop = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    (tmp_path / "bots.py").write_text(bot, encoding="utf-8")
    status, printed, _ = run(*re.search(r"```sh\nhexside (.*)", text)[1].split(), "--games", 2, "--jobs", 1)
    assert (status, "2 games" in printed) == (0, True)
    exec(loop, names := {})
    assert names["env"].game.result.reason


def test_the_examples_of_packs_run(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = re.search(r"```sh\n(.*?)```", (ROOT / "docs/packs.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    assert [run(*line.split()[1:])[0] for line in commands.splitlines()] == [0, 0, 0]
    formats = (ROOT / "docs/formats.md").read_text(encoding="utf-8").partition("## Corrections")[2]
    (tmp_path / "my-box/last-blitzkrieg").mkdir()
    (tmp_path / "my-box/last-blitzkrieg/tables.toml").write_text(re.search(r"```toml\n(.*?)```", formats, re.DOTALL)[1])
    assert run("pack", "check", "my-box")[0] == 0


@pytest.mark.parametrize("name", ["uv.lock", "package-lock.json"])
def test_lock_files_pin_versions_and_leave_the_registry_to_the_installer(name):
    addresses = re.findall(r'(?:registry =|\{ url =|"resolved":) "https?://', (ROOT / name).read_text(encoding="utf-8"))
    assert not addresses, "run scripts/lock.py"
