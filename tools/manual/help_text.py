"""Reads the --help of vgakit and of its commands."""

import re
import subprocess
from dataclasses import dataclass

HEADING = re.compile(r"^([A-Z][a-z]*(?: [a-z]+)?):\n", re.MULTILINE)
OPTION = re.compile(r"^  (?:(-\w), |    )(--[\w-]+)(?: (\S+))?(.*(?:\n {8,}.*)*)", re.MULTILINE)


@dataclass
class Option:
    names: list[str]
    value: str  # "FILE", "hex|bin", or empty for a flag
    help: str


@dataclass
class Page:
    command: str  # empty for vgakit itself
    summary: str
    usage: str  # what follows the command's name
    paragraphs: list[str]
    options: list[Option]
    examples: list[tuple[str, str]]  # a command line, and what it does
    tables: dict[str, list[tuple[str, str]]]  # the other sections, by heading


def output_of(*argv: str) -> str:
    return subprocess.run(argv, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def unwrap(text: str) -> list[str]:
    """A paragraph ends at a line that had room for the next word."""
    lines = text.strip().splitlines()
    width = max(map(len, lines))
    paragraphs, before = [], ""
    for line in lines:
        if line and before and len(f"{before} {line.split()[0]}") > width:
            paragraphs[-1] += f" {line}"
        elif line:
            paragraphs.append(line)
        before = line
    return paragraphs


def parse_options(section: str) -> list[Option]:
    return [
        Option([letter, name] if letter else [name], value, " ".join(text.split()))
        for letter, name, value, text in OPTION.findall(section)
    ]


def read_page(program: str, command: str, summary: str) -> Page:
    opening, *rest = HEADING.split(output_of(program, *command.split(), "--help"))
    sections = dict(zip(rest[::2], rest[1::2]))
    usage, description = opening.split("\n", 1)
    examples = [line.strip().partition("  # ") for line in sections.pop("Examples").splitlines()]
    return Page(
        command=command,
        summary=summary,
        usage=usage.removeprefix(f"Usage: vgakit {command}").strip(),
        paragraphs=unwrap(description),
        options=parse_options(sections.pop("Options")),
        examples=[(line.strip(), meaning) for line, _, meaning in examples if line],
        tables={name: re.findall(r"  (\S+) +(.*)", rows) for name, rows in sections.items()},
    )


def read_pages(program: str) -> list[Page]:
    """The page of vgakit itself, then one for each command."""
    overview = read_page(program, "", "VGA timing, sprite ROMs and a virtual monitor")
    return [overview] + [read_page(program, *row) for row in overview.tables["Commands"]]
