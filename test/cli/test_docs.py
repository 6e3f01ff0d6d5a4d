"""Runs what the manual shows, in a copy of examples/ and against the installed package.

A page's ```sh blocks run in order as one script, and each command must succeed, unless its line
ends in a comment with the words "exit 1" or "exit 2". Each ```c or ```cpp block is a file. A block
under "<!-- from PATH -->" quotes that file, which other tests run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from installed import STRICT, copy_examples
from support import ROOT, vgakit

pytestmark = pytest.mark.outside

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
COMMANDS = re.findall(r"(?m)^  (\w+) ", vgakit("--help").stdout.split("\n\n")[2])
COMPILERS = {"c": ["cc", "-std=c23"], "cpp": ["c++", "-std=c++23"]}
OUTSIDE_PROGRAMS = "iverilog vvp verilator ghdl yosys nextpnr-ice40 cmake make fst2vcd".split()
OUTPUT_OPTIONS = {"-o", "--output", "--raster", "--diff", ">"}


def blocks(page, language):
    return re.findall(rf"(?ms)^ *```{language}\n(.*?)^ *```$", page.read_text())


def pages_with(*languages):
    pages = [page for page in PAGES if any(blocks(page, language) for language in languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def run_script(package, script):
    missing = [name for name in OUTSIDE_PROGRAMS if name in script.split() and not shutil.which(name)]
    if missing:
        pytest.skip(f"not installed: {', '.join(missing)}")
    expecting = re.sub(
        r"(?m)^(.*\S) +# .*\bexits? ([12])\b.*$", r"\1 && exit 1 || test $? = \2", script
    )
    package.run("bash", "-e", "-x", "-o", "pipefail", "-c", expecting, input="")


@pages_with("sh")
def test_commands_run(package, page):
    copy_examples()
    run_script(package, re.sub(r"(?m)^(\./)?tools/setup/.*", "", "".join(blocks(page, "sh"))))


@pages_with(*COMPILERS)
def test_code_compiles(package, page):
    for language, compiler in COMPILERS.items():
        for code in blocks(page, language):
            Path(f"block.{language}").write_text(code)
            linking = package.flags("--libs", "vgakit") if "int main(" in code else ["-c"]
            lenient = ["-Wno-unused-function", "-Wno-missing-field-initializers"]
            flags = [*STRICT, *lenient, *package.flags("--cflags", "vgakit"), *linking]
            package.run(*compiler, f"block.{language}", *flags)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text())
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_quotations_match_their_files():
    text = "".join(page.read_text() for page in PAGES)
    quotations = re.findall(r"(?ms)^<!-- from (\S+) -->\n```\S*\n(.*?)^```$", text)
    assert quotations
    for path, lines in quotations:
        assert lines in (ROOT / path).read_text()


def can_run(words):
    """Its inputs are here, and it opens no window."""
    named = [
        word
        for before, word in zip(words, words[1:])
        if re.search(r"\.[a-z]\w*$|/$", word) and before not in OUTPUT_OPTIONS
    ]
    opens_window = "--window" in words or (words[1] == "play" and "--until" not in words)
    return not opens_window and all(any(Path().glob(name.rstrip("/"))) for name in named)


@pytest.mark.parametrize("command", ["", *COMMANDS], ids=lambda command: command or "vgakit")
def test_help_examples(package, command):
    copy_examples()
    examples = vgakit(*command.split(), "--help").stdout.split("\nExamples:\n")[1].splitlines()
    assert examples
    for example in examples:
        words = shlex.split(example, comments=True)
        if can_run(words):
            run_script(package, example)
        else:
            # --help comes last, so every option before it must still be known.
            run_script(package, shlex.join(words[words.index("vgakit") :]) + " --help")
