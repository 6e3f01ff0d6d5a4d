"""`vgakit sim` runs beside a Verilator model of the same design that nothing watches, built with
the same optimizations. Frames a second are those of the whole command, with start-up, the verdict and a PNG,
and the best of three runs in turns. The model and the monitor are two processes, so the share on one
core is given as well. A first run starts with an empty cache, and neither side uses ccache."""

import os
import shutil
import time
from pathlib import Path
from typing import Iterator, Sequence

from harness import ROOT, SHARED, VGAKIT, Row, ms, output_of, seconds

HERE = Path(__file__).parent
RINGS = SHARED / "bench" / "rings.v"
FRAME_CLOCKS = 800 * 525
CLOCKS = 96 * FRAME_CLOCKS

Command = Sequence[object]


def once(argv: Command, cwd: Path) -> float:
    start = time.perf_counter()
    output_of(*argv, cwd=cwd)
    return time.perf_counter() - start


def best_in_turns(ours: Command, bare: Command, cwd: Path) -> tuple[float, float]:
    rounds = [(once(ours, cwd), once(bare, cwd)) for _ in range(3)]
    return min(times[0] for times in rounds), min(times[1] for times in rounds)


def design_rows(job: str, sources: list[Path], divider: int, scratch: Path) -> Iterator[Row]:
    top = sources[0].stem
    plain = ["env", "CCACHE_DISABLE=1", f"VGAKIT_CACHE={scratch}/{top}-cache"]
    sim = [*plain, VGAKIT, "sim", *sources, "-o", "frame.png"]
    build = [
        *[*plain, "verilator", "--cc", "--exe", "--build", "-j", os.cpu_count(), "-O3"],
        *["-Wno-fatal", "-Wno-lint", "--timescale", "1ns/1ps", "--prefix", "Vtop", "--Mdir", top],
        *["--top-module", top, "-MAKEFLAGS", "OPT_FAST=-O2", HERE / "sim/bare.cpp", *sources],
        *["-CFLAGS", "-std=c++23 -fno-tree-slp-vectorize"],
    ]
    built, first = once(build, scratch), once(sim, scratch)
    yield Row(f"{job}, first run", ms(first), f"build {ms(built)}", "+1 s", first <= built + 1)
    cached = seconds([*sim, "--frames", 1], cwd=scratch)
    yield Row(f"{job}, cached first frame", ms(cached), "", "300 ms", cached <= 0.3)
    for label, prefix, part in [("", [], 1), (", one core", ["taskset", "-c", "0"], 2)]:
        frames = CLOCKS // FRAME_CLOCKS // divider // part
        ours, bare = best_in_turns(
            [*prefix, *sim, "--frames", frames],
            [*prefix, f"{top}/Vtop", frames * FRAME_CLOCKS * divider],
            scratch,
        )
        target = ("", None) if label else ("90%", bare / ours >= 0.9)
        rate = f"{frames / ours:.1f} frames/s, {bare / ours:.0%}"
        yield Row(f"{job}{label}", rate, f"bare {frames / bare:.1f} frames/s", *target)


def run(scratch: Path) -> Iterator[Row]:
    shutil.copy(ROOT / "examples/rocket.png", scratch)
    output_of(VGAKIT, "rom", "rocket.png", "--sprite", "-o", "rocket_rom.v", cwd=scratch)
    divided = [HERE / "embed/divided.v", ROOT / "examples/rocket.v", scratch / "rocket_rom.v"]
    yield from design_rows("100 MHz design", divided, 4, scratch)
    if RINGS.exists():
        yield from design_rows("rings.v", [RINGS], 1, scratch)
