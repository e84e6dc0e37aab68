"""The examples of docs/importing.md."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/importing.md").read_text(encoding="utf-8")
SET_UP, SESSION, REFUSAL, SHEET = re.findall(r"```(?:text|console)\n(.*?)```", PAGE, re.DOTALL)


def test_the_set_up_is_read_as_the_page_shows(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command, _, shown = SESSION.partition("\n")
    words = command.split()[2:]
    (tmp_path / "st-vith.txt").write_text(SET_UP)
    assert run(*words) == (0, shown, "")
    (tmp_path / "st-vith.txt").write_text(SET_UP + re.search('"(.*)"', REFUSAL)[1])
    assert run(*words)[::2] == (2, REFUSAL)


def test_the_spreadsheet_changes_a_counter(run, tmp_path):
    (tmp_path / "mine.csv").write_text(SHEET)
    status, printed, _ = run("import", "counters", tmp_path / "mine.csv", "--game", "last-blitzkrieg")
    assert (status, "→ 6" in printed) == (0, True)
