"""Turn the tables in this folder into C initializers: tables.py OUTPUT...

Each output is named after the function that fills it. Rows hold no pointers, so that the tables
stay in flash and need no relocation at load time.
"""

import json
import re
import sys
from fractions import Fraction
from pathlib import Path
from typing import Callable, Iterator

FOLDER = Path(__file__).resolve().parent
SOURCES = {"dmt": "DMT", "vic": "CTA", "common": "COMMON", "alias": "ALIAS"}


def rows(name: str, columns: int) -> list[list[str]]:
    """A table's rows. The last column takes the rest of the line, and may be empty."""
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    found = [line.split(None, columns - 1) for line in lines if line and line[0] != "#"]
    return [row + [""] * (columns - len(row)) for row in found]


def braces(*values: object) -> str:
    words = [json.dumps(value) if isinstance(value, bool) else str(value) for value in values]
    return "{" + ", ".join(words) + "}"


def quoted(text: str) -> str:
    return json.dumps(text)


def axis(text: str, interlaced: bool) -> str:
    active, front, sync, back, total = map(int, text[:-1].split("/"))
    blank = front + sync + back
    if total - active not in ((2 * blank, 2 * blank + 1) if interlaced else (blank,)):
        sys.exit(f"modes.txt: {text} does not add up")
    return braces(active, front, sync, back, total, text[-1] == "+")


def mode_rows() -> Iterator[str]:
    for key, name, clock_hz, h, v, blanking, _, _ in rows("modes.txt", 8):
        source, _, number = key.partition(":")
        interlaced = bool(re.search(r"\di@", name))
        yield braces(
            quoted(name), clock_hz, axis(h, False), axis(v, interlaced),
            "VGK_MODE_" + SOURCES[source], number or 0, interlaced, blanking == "reduced",
        )


def mode_notes() -> Iterator[str]:
    for index, row in enumerate(rows("modes.txt", 8)):
        if row[7]:
            yield braces(index, quoted(row[7]))


def nickname_rows() -> Iterator[str]:
    keys = [row[0] for row in rows("modes.txt", 8)]
    for name, key in rows("nicknames.txt", 2):
        yield braces(quoted(name), keys.index(key))


def hertz(mhz: str) -> int:
    return int(Fraction(mhz) * 1_000_000)


def pll_rows() -> Iterator[str]:
    for name, *ranges, _, title in rows("plls.txt", 10):
        frequencies = [braces(*map(hertz, text.split("-"))) for text in ranges[:4]]
        factors = [braces(*text.split("-")) for text in ranges[4:]]
        yield f"[VGK_PLL_{name.upper()}] = " + braces(
            quoted(name), quoted(title), *frequencies, *factors
        )


def block_ram_rows() -> Iterator[str]:
    for name, title, bits, half, text in rows("block_rams.txt", 5):
        shapes = [braces(*shape.split("x")) for shape in text.split()]
        yield f"[VGK_RAM_{name.upper()}] = " + braces(
            quoted(title), bits, f"VGK_RAM_{half.upper()}", len(shapes),
            braces(*shapes or ["{0, 0}"]),
        )


def board_rows() -> Iterator[str]:
    for name, part, mhz, pll, tools, video, rgb, ram, count, *_, title in rows("boards.txt", 12):
        yield braces(
            quoted(name), quoted(title), quoted(part), hertz(mhz),
            "VGK_PLL_" + pll.removesuffix("pad").upper(),
            f"VGK_TOOLCHAIN_{tools.upper()}", f"VGK_VIDEO_{video.upper()}",
            f"VGK_RAM_{ram.upper()}", count, *rgb, pll.endswith("pad"),
        )


def port_rows() -> Iterator[str]:
    for index, board in enumerate(rows("boards.txt", 12)):
        widths = dict(zip(("red", "green", "blue"), map(int, board[6])))
        for owner, role, port, text, standard, _ in rows("pins.txt", 6):
            if owner != board[9]:
                continue
            pins = text.split(",")
            if len(pins) != widths.get(role, 1):
                sys.exit(f"pins.txt: {owner} {role} has another width in boards.txt")
            yield braces(index, braces(
                f"VGK_PORT_{role.upper()}", quoted(port.rstrip("#")), port.endswith("#"), len(pins),
                braces(*map(quoted, pins)), quoted(standard.strip("-").replace("_", " ")),
            ))


TABLES: list[Callable[[], Iterator[str]]] = [
    mode_rows, mode_notes, nickname_rows, pll_rows, block_ram_rows, board_rows, port_rows,
]

if __name__ == "__main__":
    for output in map(Path, sys.argv[1:]):
        table = next(table for table in TABLES if table.__name__ == output.stem)
        output.write_text("".join(f"{row},\n" for row in table()), encoding="utf-8")
