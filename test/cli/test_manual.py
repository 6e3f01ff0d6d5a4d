import re

import pytest
from support import BUILD, needs, run, vgakit

MANUAL = BUILD / "tools/manual"
COMMANDS = "rom preview mode clock sync signal check sim new play".split()


def options_of(command):
    section = vgakit(command, "--help").stdout.split("\nOptions:\n")[1]
    return re.findall(r"(?m)^  (?:-\w, |    )(--[\w-]+)", section)


def bash_offers(*words):
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _vgakit vgakit "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    return run("bash", "-c", script, MANUAL / "vgakit", "vgakit", *words).stdout.split()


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
    assert bash_offers("signal", "--to", "=", "p") == ["png"]
    assert bash_offers("signal", "--picture", "") == []
    assert bash_offers("check", "") == []


# Types a line and a tab into an interactive zsh, then has it print the line as it now stands.
ZSH_SESSION = r"""
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; bindkey -e"
shift
for line; do
    zpty -w shell $line$'\t\x01print -r -- is$((6*7)) '
    zpty -r shell reply '*is42 *'$'\n'
    print -r -- ${reply##*is42 }
done
"""


@needs("zsh")
def test_zsh_completes_in_a_real_shell(tmp_path):
    (tmp_path / "artwork.png").touch()
    completed = {
        "vgakit sig": "vgakit signal",
        "vgakit signal vga --vsync-ph": "vgakit signal vga --vsync-phase",
        "vgakit signal vga --vsync-phase h": "vgakit signal vga --vsync-phase hsync",
        "vgakit rom artw": "vgakit rom artwork.png",
    } | {f"vgakit {command} --hel": f"vgakit {command} --help" for command in COMMANDS}
    result = run("zsh", "-fc", ZSH_SESSION, "zsh", MANUAL, *completed, timeout=120)
    assert [line.strip() for line in result.stdout.splitlines() if line.strip()] == [
        *completed.values()
    ]
