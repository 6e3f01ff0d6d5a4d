"""Print a shell's completion script: completion.py VGAKIT bash|zsh TEMPLATE."""

import re
import sys
from pathlib import Path
from shlex import quote
from typing import Iterator

from help_text import Option, Page, read_pages


def bash_cases(page: Page) -> Iterator[str]:
    for option in page.options:
        if option.value:
            patterns = " | ".join(quote(f"{page.command} {name}") for name in option.names)
            yield f"{patterns}) words={quote(' '.join(option.choices))} ;;"
    names = " ".join(name for option in page.options for name in option.names)
    yield f"'{page.command} '*) [[ $current == -* ]] && words={quote(names)} ;;"


def zsh_specs(option: Option) -> Iterator[str]:
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", option.help)
    action = f"({' '.join(option.choices)})" if option.choices else "_files"
    value = ":" + option.value.replace(":", r"\:") + f":{action}" if option.value else ""
    for name in option.names:
        joiner = "=" if value and name.startswith("--") else ""
        yield quote(f"*{name}{joiner}[{text}]{value}")


def zsh_cases(page: Page) -> Iterator[str]:
    yield f"{page.command})"
    yield "    _arguments -S \\"
    yield from (f"        {spec} \\" for option in page.options for spec in zsh_specs(option))
    yield "        '*:file:_files' ;;"


def main(vgakit: str, shell: str, template: str) -> None:
    pages = read_pages(vgakit)[1:]
    cases = bash_cases if shell == "bash" else zsh_cases
    fields = {
        "commands": " ".join(page.command for page in pages),
        "summaries": "\n        ".join(quote(f"{page.command}:{page.summary}") for page in pages),
        "cases": "\n    ".join(line for page in pages for line in cases(page)),
    }
    print(re.sub(r"@(\w+)@", lambda tag: fields[tag[1]], Path(template).read_text()), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
