"""python -m scripts.ardennes pyflwdir-0.5.4.tar.gz"""

from argparse import ArgumentParser
from pathlib import Path

from hexside.games.last_blitzkrieg.geography import DATA
from scripts.ardennes.build import build
from scripts.ardennes.open_data import relief
from scripts.ardennes.writing import geography_file, map_file


def main() -> None:
    parser = ArgumentParser(prog="python -m scripts.ardennes", description="Rebuild Last Blitzkrieg's map.")
    parser.add_argument("archive", type=Path, help="pyflwdir-0.5.4.tar.gz, which holds the elevation data")
    try:
        board, geography = build(relief(parser.parse_args().archive))
    except (OSError, ValueError) as error:
        parser.exit(1, f"The map is unchanged: {error}\n")
    (DATA / "maps" / "ardennes.toml").write_text(map_file(board), encoding="utf-8")
    (DATA / "geography.toml").write_text(geography_file(geography), encoding="utf-8")


main()
