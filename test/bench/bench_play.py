"""The C API rows are medians of five runs in CPU time, on one core. The beam rows sweep the ship's
raster a clock at a time, with its flame lit. The frame rows advance a game by a sixtieth of a second
and fill an ARGB frame. Beside them, Verilator runs `rings.v` at its best settings with no trace, and
both sides count visible pixels. In the round, all sixteen switches flip twice a second. The command
rows are wall times, start-up included. Pillow makes its GIF from the same frames, already in memory."""

import shutil
import time
from pathlib import Path
from typing import Iterator

from harness import BUILD, ROOT, SHARED, VGAKIT, Row, ms, output_of, seconds
from PIL import Image

RINGS = SHARED / "bench" / "rings.v"
SIZES = {"mole": 640 * 480, "ship": 1024 * 768, "osmosis": 640 * 480, "snake": 640 * 480}
FRAME_TIMER = """
#include "Vrings.h"
#include <cstdio>
#include <ctime>

int main() {
    const int frames = 60;
    Vrings top;
    clock_t start = clock();
    for (int i = 0; i < frames * 800 * 525; i++) {
        top.rst = i == 0;
        top.clk = 0;
        top.eval();
        top.clk = 1;
        top.eval();
    }
    printf("%g\\n", frames * (double)CLOCKS_PER_SEC / (double)(clock() - start));
}
"""


def verilator_fps(scratch: Path) -> float | None:
    if not RINGS.exists() or not shutil.which("verilator"):
        return None
    (scratch / "timer.cpp").write_text(FRAME_TIMER)
    options = "--cc --exe --build -j 2 -O3 --x-assign fast --x-initial fast -Wno-fatal".split()
    optimize = "-MAKEFLAGS", "OPT_FAST=-O3 OPT_GLOBAL=-O3"
    output_of("verilator", *options, *optimize, RINGS, "timer.cpp", cwd=scratch)
    return sorted(float(output_of(scratch / "obj_dir" / "Vrings")) for _ in range(3))[1]


def beam_row(job: str, clock_hz: float) -> Row:
    return Row(f"C API, {job}", f"{clock_hz / 1e6:.0f} M clocks/s", "", "65 M", clock_hz >= 65e6)


def frames_row(system: str, pixel_hz: float, peer_fps: float | None) -> Row:
    row = Row(
        f"C API, frames of {system}",
        f"{pixel_hz / 1e6:.0f} Mpx/s, {pixel_hz / SIZES[system]:.0f} frames/s",
        "Verilator or rings.v is absent",
        "10x",
    )
    if peer_fps:
        peer_hz = peer_fps * 640 * 480
        row.peer = f"Verilator {peer_hz / 1e6:.1f} Mpx/s, {peer_fps:.0f} frames/s"
        row.met = pixel_hz >= 10 * peer_hz
    return row


def library(scratch: Path) -> Iterator[Row]:
    peer_fps = verilator_fps(scratch)
    lines = output_of(BUILD / "test" / "time-play").splitlines()
    figures = {name: float(figure) for name, figure in map(str.split, lines)}
    assert figures["round_score"] == 53
    yield beam_row("beam and ship pixel", figures["beam_hz"])
    yield beam_row("beam, ship pixel and ship model", figures["beam_and_model_hz"])
    for system in SIZES:
        yield frames_row(system, figures[f"{system}_px_hz"], peer_fps)
    round_s = figures["round_s"]
    yield Row("C API, a round of mole", ms(round_s), "", "10 ms", round_s < 0.01)


def play(scratch: Path, system: str, until: str, *options: object, runs: int = 3) -> float:
    script = ROOT / "examples" / f"{system}_keys.txt"
    argv = [VGAKIT, "play", system, "--script", script, "--until", until, *options]
    return seconds(argv, runs=runs, cwd=scratch)


def pillow_gif_s(scratch: Path) -> float:
    first, *rest = [Image.open(path).copy() for path in sorted(scratch.glob("f??.png"))]
    start = time.perf_counter()
    first.save(scratch / "peer.gif", save_all=True, append_images=rest, duration=20)
    return time.perf_counter() - start


def commands(scratch: Path) -> Iterator[Row]:
    round_s = play(scratch, "mole", "93.5s", "--json", runs=15)
    yield Row("a round of mole, JSON", ms(round_s), "", "10 ms", round_s < 0.01)
    yield Row("ship, one PNG", ms(play(scratch, "ship", "1s", "-o", "frame.png")))
    yield Row("ship, 1 s as 61 PNGs", ms(play(scratch, "ship", "1s", "-o", "f%02d.png")))
    gif_s = play(scratch, "ship", "1s", "-o", "run.gif")
    peer_s = pillow_gif_s(scratch)
    yield Row("ship, 1 s as a GIF", ms(gif_s), f"Pillow {ms(peer_s)}", "2x", 2 * gif_s <= peer_s)
    yield Row("osmosis, 20 s as a GIF", ms(play(scratch, "osmosis", "20s", "-o", "run.gif")))
    yield Row("ship, 5 s as a WAV", ms(play(scratch, "ship", "5s", "-o", "run.wav")))
    yield Row("ship, 1 s as a VCD", ms(play(scratch, "ship", "1s", "-o", "run.vcd")))


def run(scratch: Path) -> Iterator[Row]:
    yield from library(scratch)
    yield from commands(scratch)
