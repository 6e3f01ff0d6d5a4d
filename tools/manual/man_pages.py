"""Write a man page for vgakit and for each command: man_pages.py VGAKIT SCDOC FOLDER."""

import re
import subprocess
import sys
from pathlib import Path
from typing import Iterator

from help_text import Option, Page, output_of, read_pages


def plain(text: str) -> str:
    """Text with scdoc's markup escaped, including what is markup only at the start of a line."""
    return re.sub(r"[\\*_+`]|^[-#.\[|\];:]", r"\\\g<0>", text)


def name_of(page: Page) -> str:
    return f"vgakit-{page.command}" if page.command else "vgakit"


def option_entry(option: Option) -> str:
    names = ", ".join(f"*{name}*" for name in option.names)
    value = f" _{plain(option.value)}_" if option.value else ""
    return f"{names}{value}\n\t{plain(option.help)}"


def blocks(page: Page, others: list[Page], version: str) -> Iterator[str]:
    yield f'{name_of(page)}(1) "{version}"'
    yield from ["# NAME", f"{name_of(page)} - {plain(page.summary)}"]
    yield from ["# SYNOPSIS", f"*{name_of(page).replace('-', ' ')}* {plain(page.usage)}"]
    yield from ["# DESCRIPTION", *map(plain, page.paragraphs)]
    yield from ["# OPTIONS", *map(option_entry, page.options)]
    for heading, rows in page.tables.items():
        yield f"# {heading.upper()}"
        yield from (f"*{term}*\n\t{plain(meaning)}" for term, meaning in rows)
    yield "# EXAMPLES"
    for line, meaning in page.examples:
        yield f"*{plain(line)}*" + (f"\n\t{plain(meaning)}" if meaning else "")
    yield from ["# SEE ALSO", ", ".join(f"*{name_of(other)}*(1)" for other in others)]


def main(vgakit: str, scdoc: str, folder: str) -> None:
    pages = read_pages(vgakit)
    version = output_of(vgakit, "--version").strip()
    for page in pages:
        others = pages[:1] if page.command else pages[1:]
        source = "\n\n".join(blocks(page, others, version)) + "\n"
        roff = subprocess.run([scdoc], input=source.encode(), check=True, stdout=subprocess.PIPE)
        Path(folder, f"{name_of(page)}.1").write_bytes(roff.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
