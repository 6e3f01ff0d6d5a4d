"""Whichever allocation fails, or meets Ctrl-C, a command leaves its whole result or nothing."""

import os
import random
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from sim_support import ICARUS, MODE, cache, design, entity, write  # noqa: F401
from support import BUILD, ROOT, VGAKIT, needs, vgakit

SHIM = BUILD / "test/base/failing-malloc.so"
MOST_RUNS = int(os.environ.get("VGAKIT_ALLOCATIONS", 40))
TINY = "1 32 36 40 48 24 26 28 32 -hsync -vsync"
SIM = [*ICARUS, "--mode", MODE, "--frames", "1", "-o", "out/a.png"]

pytestmark = [pytest.mark.outside, pytest.mark.skipif(not SHIM.exists(), reason="needs glibc")]

RUNS = [
    ["mode", "cvt:800x480@60", "-o", "out/a.svg", "-o", "out/a.vh", "--json"],
    ["clock", "vga", "--board", "icebreaker", "-o", "out/a.v", "--json"],
    ["sync", "vga", "-o", "out/a.v", "-o", "out/a.vhd"],
    ["new", "out/pong", "--board", "icebreaker"],
    ["rom", "rocket.png", "--sprite", "-o", "out/a.v", "-o", "out/a.coe", "--json"],
    ["rom", "rocket.png", "--colors", "4", "--tile", "8x8", "--dedupe", "-o", "out/a.mem"],
    ["rom", "rocket.png", "--palette", "words.mem", "-o", "out/a.mem"],
    ["rom", "bits.mem", "--color", "mask", "--size", "8x2", "-o", "out/a.coe"],
    ["preview", "rocket.mif", "-o", "out/a.png"],
    ["preview", "words.mem", "--color", "gray4", "-o", "out/a.png"],
    ["signal", TINY, "-o", "out/a.vcd", "-o", "out/a.png"],
    ["check", "tiny.vcd", "--mode", TINY, "-o", "out/f%d.png", "--expect", "tiny.png", "--json"],
    ["play", "mole", "--script", "mole_keys.txt", "--until", "1ms", "-o", "out/a.wav", "--json"],
    ["play", "osmosis", "--until", "20ms", "-o", "out/a.gif"],
    pytest.param(["sim", "top.v", *SIM], marks=needs("iverilog")),
    pytest.param(["sim", "top.vhd", *SIM], marks=needs("iverilog", "ghdl")),
]


def attempt(argv, **settings):
    shutil.rmtree("out", ignore_errors=True)
    Path("out").mkdir()
    environment = {**os.environ, "LD_PRELOAD": str(SHIM), **settings}
    result = subprocess.run([VGAKIT, *argv], env=environment, capture_output=True, timeout=60)
    return result, {path: path.is_file() and path.read_bytes() for path in Path("out").rglob("*")}


@pytest.mark.parametrize("argv", RUNS, ids=lambda argv: argv[0])
def test_a_run_may_end_at_any_allocation(argv):
    for name in ("rocket.png", "mole_keys.txt"):
        shutil.copy(ROOT / "examples" / name, name)
    Path("words.mem").write_text("00\n15\n2a\n3f\n")
    Path("bits.mem").write_text("10\n01\n")
    vgakit("rom", "rocket.png", "-o", "rocket.mif")
    vgakit("signal", TINY, "--frames", 3, "-o", "tiny.vcd", "-o", "tiny.png")
    write({"top.v": design()} if "top.v" in argv else {"top.vhd": entity()})
    attempt(argv)  # so that every run below finds the same cache
    whole, files = attempt(argv)
    assert whole.returncode == 0 and files, whole.stderr
    count = int(whole.stderr.split()[-1])

    refusals = 0
    for number in random.Random(1).sample(range(1, count + 1), min(count, MOST_RUNS)):
        result, written = attempt(argv, FAIL_AT=str(number))
        context = f"allocation {number} of {count}: {result.stderr}"
        if result.returncode == 0:
            assert (result.stdout, written) == (whole.stdout, files), context
        else:
            assert result.returncode == 2 and b"memory" in result.stderr, context
            assert written in ({}, files), context
            refusals += 1
    assert refusals > 0

    interrupts = [count * fifth // 5 for fifth in range(1, 5)]
    for number in filter(None, interrupts):
        result, written = attempt(argv, FAIL_AT=str(number), INTERRUPT="1")
        assert result.returncode == -signal.SIGINT and written in ({}, files), f"at {number}"
