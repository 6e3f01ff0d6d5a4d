import os
import re
import shlex
from pathlib import Path

import pytest
from support import BUILD, needs, run, vgakit

pytestmark = pytest.mark.outside

MANUAL = BUILD / "tools/manual"
COMMANDS = "rom preview mode clock sync signal check sim new play".split()


def options_of(command):
    section = vgakit(command, "--help").stdout.split("\nOptions:\n")[1]
    return re.findall(r"(?m)^  (?:-\w, |    )(--[\w-]+)", section)


def bash_offers(*words):
    script = """source "$0"; COMP_LINE="vgakit $*"; COMP_POINT=${#COMP_LINE}
                _vgakit vgakit "${*: -1}"; echo "${COMPREPLY[@]}" """
    return run("bash", "-c", script, MANUAL / "vgakit", *words).stdout.split()


def without_spaces(text):
    return "".join(text.split())


@needs("scdoc")
@pytest.mark.parametrize("command", COMMANDS)
def test_the_man_page_says_all_that_help_says(command):
    roff = (MANUAL / f"vgakit-{command}.1").read_text()
    page = without_spaces(re.sub(r"(?m)^\..*|\\f[BIR]|\\&|\\(?=[-\\])", "", roff))
    for line in vgakit(command, "--help").stdout.splitlines():
        if line not in ("Options:", "Examples:"):
            assert without_spaces(line.removeprefix("Usage:").replace("  # ", "")) in page


@needs("scdoc")
def test_the_main_page_leads_to_each_command():
    roff = (MANUAL / "vgakit.1").read_text().replace("\\-", "-")
    assert sorted(re.findall(r"vgakit-(\w+)\\fR\(1\)", roff)) == sorted(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_bash_offers_every_option(command):
    assert bash_offers(command, "--") == options_of(command)


def test_bash_offers_commands_and_choices_and_leaves_files_alone():
    assert sorted(bash_offers("si")) == ["signal", "sim"]
    assert bash_offers("signal", "--vsync-phase", "") == ["column0", "hsync"]
    assert bash_offers("play", "") == ["mole", "ship", "osmosis", "snake"]
    assert bash_offers("signal", "--picture", "") == []
    assert bash_offers("check", "") == []


# Types each line and a tab into an interactive shell, then has it print the line as it now stands.
SESSION = r"""
zmodload zsh/zpty
zpty shell $1
zpty -w shell $2
shift 2
for line; do
    zpty -w shell $line$'\t\x01echo is$((6*7)) '
    zpty -r shell reply '*is42 *'$'\n'
    print -r -- ${reply##*is42 }
done
"""
SHELLS = {
    "bash --norc": f"source {shlex.quote(str(MANUAL))}/vgakit",
    "zsh -f": f"fpath+=({shlex.quote(str(MANUAL))}); autoload compinit; compinit -u -D; bindkey -e",
}
COMPLETED = {
    "vgakit sig": "vgakit signal",
    "vgakit signal vga --vsync-ph": "vgakit signal vga --vsync-phase",
    "vgakit signal vga --vsync-phase h": "vgakit signal vga --vsync-phase hsync",
    "vgakit signal vga --to=p": "vgakit signal vga --to=png",
    "vgakit sync 1024x768@6": "vgakit sync 1024x768@60",
    "vgakit check --mode 800x600@5": "vgakit check --mode 800x600@56",
    "vgakit rom --board bas": "vgakit rom --board basys3",
    "vgakit play os": "vgakit play osmosis",
    "vgakit rom artw": "vgakit rom artwork.png",
} | {f"vgakit {command} --hel": f"vgakit {command} --help" for command in COMMANDS}


@needs("zsh")
@pytest.mark.parametrize("shell", SHELLS)
def test_a_real_shell_completes(shell):
    Path("artwork.png").touch()
    env = {"PATH": os.environ["PATH"], "HOME": os.getcwd(), "TERM": "xterm"}
    result = run("zsh", "-fc", SESSION, "zsh", shell, SHELLS[shell], *COMPLETED, env=env, timeout=60)
    lines = [line.strip() for line in result.stdout.splitlines() if line.strip()]
    assert lines == [*COMPLETED.values()]
