"""Includes point one way."""

import re

import pytest
from support import ROOT

LIB = ROOT / "lib"
PUBLIC = LIB / "include/vgakit"

# The folders that each one builds on. It may also include what those build on, and FOUNDATION.
FOUNDATION = {"base", "os"}
BELOW = {
    "base": [],
    "os": [],
    "timing": [],
    "draw": ["timing"],
    "games": ["draw"],
    "image": ["draw"],
    "rom": ["image"],
    "hdl": ["rom", "timing"],
    "project": ["hdl"],
    "wave": [],
    "signal": ["image", "timing"],
    "monitor": ["image", "timing"],
    "probe": ["monitor"],
    "play": ["games", "rom", "wave"],
    "sim": ["hdl", "monitor", "wave"],
}


def within_reach(folder):
    return FOUNDATION.union([folder], *map(within_reach, BELOW[folder]))


def includes(file):
    return re.findall(r'(?m)^# *include ["<](\S+/\S+)[">]', file.read_text())


@pytest.fixture(scope="module")
def homes():
    """The folders that define each public header's functions. One with only types has none."""
    defined_in = {
        name: source.parent.name
        for source in LIB.glob("*/*.c")
        for name in re.findall(r"(?m)^(?!static)(?:\w[^(\n]*\b)?(vgk_\w+)\(", source.read_text())
    }
    return {
        header.name: {
            defined_in[name]
            for name in re.findall(r"VGK_API\b[^;(]*\b(vgk_\w+)\(", header.read_text())
        }
        for header in PUBLIC.iterdir()
    }


def test_the_library_includes_only_what_lies_below(homes):
    files = {file: {file.parent.name} for file in LIB.glob("*/*.[ch]")}
    files |= {PUBLIC / name: folders for name, folders in homes.items() if folders}
    wrong = []
    for file, folders in files.items():
        reach = set().union(*map(within_reach, folders))
        for path in includes(file):
            top, name = path.split("/", 1)
            needed = homes[name] if top == "vgakit" else {top} & {*BELOW, ".."}
            if needed and not needed & reach:
                wrong.append(f"{file.relative_to(ROOT)} includes {path}")
    assert wrong == []


def test_the_tools_and_the_public_headers_include_no_private_header():
    files = [*ROOT.glob("tools/**/*.[ch]"), *PUBLIC.iterdir()]
    paths = {path for file in files for path in includes(file)}
    assert "vgakit/monitor.h" in paths
    assert [path for path in paths if (LIB / path).exists() or "lib/" in path] == []
