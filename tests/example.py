"""The game under examples/, made visible to a process as an installer would make it."""

import shutil
import tomllib
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "examples" / "crossroads"


def lay_out(folder):
    """For a process that has this folder on its path. scripts/check_install.py installs it with a real installer."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    shutil.copytree(EXAMPLE / "crossroads", folder / "crossroads")
    (about := folder / "hexside_crossroads-1.0.dist-info").mkdir()
    (about / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    points = "".join(f"{name} = {target}\n" for name, target in project["entry-points"]["hexside.games"].items())
    (about / "entry_points.txt").write_text(f"[hexside.games]\n{points}")
