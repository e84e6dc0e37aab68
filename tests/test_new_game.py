"""docs/new-game.md is true of the game under examples/."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests.example import EXAMPLE, lay_out

PAGE = (Path(__file__).parents[1] / "docs/new-game.md").read_text(encoding="utf-8")
EXPLAINING, _, TESTING = PAGE.partition("## Testing it")


def blocks(text, kind):
    found = re.findall(rf"```(?:{kind})\n(.*?)```", text, re.DOTALL)
    assert found
    return found


def test_the_page_quotes_the_example_as_it_is():
    whole = "".join(path.read_text(encoding="utf-8") for path in [*EXAMPLE.rglob("*.py"), EXAMPLE / "pyproject.toml"])
    assert [block for block in blocks(EXPLAINING, "python|toml") if block not in whole] == []


def test_the_example_conforms_and_the_pages_commands_and_tests_pass(tmp_path):
    lay_out(tmp_path)
    commands = [shlex.split(line) for line in blocks(PAGE, "sh")[0].splitlines() if line.startswith("hexside")]
    for words in [*(["-m", *command, "--jobs=1"] for command in commands), ["-c", "".join(blocks(TESTING, "python"))]]:
        done = subprocess.run([sys.executable, *words], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


def test_a_copy_that_is_only_half_renamed_is_told_so(tmp_path):
    lay_out(tmp_path)
    points = next(tmp_path.glob("*.dist-info/entry_points.txt"))
    points.write_text(points.read_text().replace("crossroads =", "ford ="))
    done = subprocess.run([sys.executable, "-m", "hexside", "rules", "ford"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, b"whose id is 'crossroads'" in done.stderr) == (2, True)
