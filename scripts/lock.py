"""Bring uv.lock up to date, keeping versions and hashes and no addresses.

    python scripts/lock.py [--upgrade]

The lock then installs from whichever index or mirror a machine is set up for, by way of `uv export --frozen`, as run.py
does. `uv sync` and `uv run` work too, and write their addresses back: run this again before committing.
"""

import re
import subprocess
import sys
from pathlib import Path

LOCK = Path(__file__).parents[1] / "uv.lock"

if __name__ == "__main__":
    subprocess.run([sys.executable, "-m", "uv", "lock", *sys.argv[1:]], cwd=LOCK.parent, check=True)
    text = LOCK.read_text(encoding="utf-8")
    text = re.sub(r'registry = "https?://[^"]*"', 'registry = "index"', text)
    text = re.sub(r'url = "https?://[^"]*/([^"/]*)"', r'path = "\1"', text)
    LOCK.write_text(re.sub(r', upload-time = "[^"]*"', "", text), encoding="utf-8")
