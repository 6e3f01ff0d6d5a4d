"""Print a shell's completion script: completion.py VGAKIT bash|zsh TEMPLATE."""

import json
import re
import sys
from pathlib import Path
from shlex import quote
from typing import Iterator

from help_text import Option, Page, output_of, read_pages


def choices(value: str) -> str:
    """The words that a value such as "hex|bin|FILE" takes. The script defines the variables."""
    if value in ("MODE", "BOARD"):
        return f"${value.lower()}s"
    return " ".join(word for word in value.split("|") if word.islower() and "|" in value)


def option_choices(option: Option) -> str:
    return choices("BOARD" if "--board" in option.names else option.value)


def operand_choices(page: Page) -> str:
    return choices(page.usage.split()[0].strip("[]"))


def bash_cases(page: Page) -> Iterator[str]:
    for option in page.options:
        if option.value:
            patterns = " | ".join(quote(f"{page.command} {name}") for name in option.names)
            yield f'{patterns}) words="{option_choices(option)}" ;;'
    names = " ".join(name for option in page.options for name in option.names)
    words = f'words={quote(names)} || words="{operand_choices(page)}"'
    yield f"'{page.command} '*) [[ $current == -* ]] && {words} ;;"


def zsh_action(words: str) -> str:
    return f"{{compadd -- {words}}}" if words else "_files"


def zsh_specs(option: Option) -> Iterator[str]:
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", option.help)
    action = zsh_action(option_choices(option))
    value = ":" + option.value.replace(":", r"\:") + f":{action}" if option.value else ""
    for name in option.names:
        joiner = "=" if value and name.startswith("--") else ""
        yield quote(f"*{name}{joiner}[{text}]{value}")


def zsh_cases(page: Page) -> Iterator[str]:
    yield f"{page.command})"
    yield "    _arguments -S \\"
    yield from (f"        {spec} \\" for option in page.options for spec in zsh_specs(option))
    yield f"        '*:argument:{zsh_action(operand_choices(page))}' ;;"


def listed(vgakit: str, command: str, key: str) -> str:
    rows = json.loads(output_of(vgakit, command, "--list", "--json"))[key]
    return " ".join(sorted({row["name"] for row in rows}))


def main(vgakit: str, shell: str, template: str) -> None:
    pages = read_pages(vgakit)[1:]
    cases = bash_cases if shell == "bash" else zsh_cases
    fields = {
        "commands": " ".join(page.command for page in pages),
        "modes": listed(vgakit, "mode", "modes"),
        "boards": listed(vgakit, "new", "boards"),
        "summaries": "\n        ".join(quote(f"{page.command}:{page.summary}") for page in pages),
        "cases": "\n    ".join(line for page in pages for line in cases(page)),
    }
    print(re.sub(r"@(\w+)@", lambda tag: fields[tag[1]], Path(template).read_text()), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
