"""The manual stays true: its examples run, its links lead somewhere, and its rules pages are current."""

import re
from pathlib import Path

import pytest
import typer.main

from hexside.cli import app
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
    def leads_somewhere(file, heading):
        target = path.parent / file if file else path
        return target.exists() and (not heading or heading in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(*link)] == []


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_commands_flags_and_files_that_a_page_names_exist(path):
    text = path.read_text(encoding="utf-8").replace("\\\n", " ")
    for line in re.findall(r"(?:^|`|\$ )hexside ([a-z-][^`#\n]*)", text, re.MULTILINE):
        command, words = typer.main.get_command(app), line.split()
        while words and not words[0].startswith("-") and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        assert {word for word in words if word.startswith("--")} <= flags, line
    files = re.findall(r"\b(?:benchmarks|scripts|tests|engine|agents)/[\w/]+\.py", text)
    assert [file for file in files if not (ROOT / file).exists() and not (ROOT / "src/hexside" / file).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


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
