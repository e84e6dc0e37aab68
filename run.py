"""Run Hexside from this checkout, with nothing installed but Python.

    python run.py            play; any further words go to the `hexside` command
    python run.py test       run the tests; any further words go to pytest

The first run makes `.venv` and installs the versions pinned in `uv.lock`.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def call(*command: object) -> None:
    if subprocess.run([str(word) for word in command], cwd=ROOT, stdout=subprocess.DEVNULL).returncode:
        sys.exit(f"Hexside could not be installed: `{' '.join(map(str, command))}` failed.")


def install(group: str, *flags: str) -> None:
    wanted = hashlib.sha256(
        b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "uv.lock")) + bytes(ROOT)
    )
    stamp = VENV / f"installed-{group}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print("Installing into .venv; this happens once.", file=sys.stderr, flush=True)
    call(sys.executable, "-m", "venv", VENV)
    call(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv")
    uv, pins = (PYTHON, "-m", "uv", "--quiet"), VENV / "pins.txt"
    call(*uv, "export", "--frozen", "--no-emit-project", *flags, "--output-file", pins)
    call(*uv, "pip", "install", "--python", PYTHON, "--requirements", pins)
    call(*uv, "pip", "install", "--python", PYTHON, "--no-deps", "--reinstall", "--editable", ROOT)
    stamp.write_text(wanted.hexdigest())


def main(words: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Hexside needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if words[:1] == ["test"]:
        install("test", "--dev", "--all-extras")
        os.chdir(ROOT)
        command = [
            str(PYTHON),
            "-m",
            "pytest",
            "--numprocesses=auto",
            "--maxprocesses=4",
            "--dist=worksteal",
            *words[1:],
        ]
    else:
        install(*(("lab", "--no-dev", "--extra=lab") if words[:1] == ["simulate"] else ("play", "--no-dev")))
        command = [str(PYTHON), "-m", "hexside", *words]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child.
    sys.exit(subprocess.run(command).returncode)


if __name__ == "__main__":
    main(sys.argv[1:])
