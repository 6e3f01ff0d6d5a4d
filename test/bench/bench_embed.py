"""One Verilator testbench runs its model in turns: bare, reading the five pins into a sum, and with
`vgk_probe_clock`. The figures are the best of twenty runs of 27 million clocks, with the verdict and a
PNG included. The probe's second thread needs a free core, so the share with both threads on one core is
given as well. In Icarus, the cost is the least CPU time that `$vgakit_monitor` adds to a bare run, beside
what `$dumpvars` of the same pins adds. The core's size is that of every function and table linked for a
Cortex-M0 at `-Os`, with the compiler's helpers, and of a program that only runs the beam."""

import resource
import shlex
import shutil
from pathlib import Path
from typing import Iterator

from harness import BUILD, ROOT, SHARED, VGAKIT, Row, ms, output_of

HERE = Path(__file__).parent / "embed"
RINGS = SHARED / "bench" / "rings.v"
FRAMES = 64


def build_model(scratch: Path, top: str, *sources: Path) -> Path:
    libraries = shlex.join([f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib", "-lvgakit"])
    output_of(
        *["verilator", "--cc", "--exe", "--build", "-j", "2", "-O3", "-Wno-fatal", "-Wno-lint"],
        *["--timescale", "1ns/1ps", "--prefix", "Vtop", "--top-module", top, "--Mdir", top],
        *["-MAKEFLAGS", "OPT_FAST=-O2 OPT_GLOBAL=-O2", "-CFLAGS", f"-I{ROOT}/lib/include"],
        *["-CFLAGS", "-std=c++23"],
        *["-LDFLAGS", libraries, HERE / "testbench.cpp", *sources],
        cwd=scratch,
    )
    return scratch / top / "Vtop"


def verilator_rows(job: str, model: Path, clocks_per_pixel: int) -> Iterator[Row]:
    for label, prefix, part in [("", [], 1), (", one core", ["taskset", "-c", "0"], 4)]:
        frames = FRAMES // clocks_per_pixel // part
        argv = [*prefix, model, clocks_per_pixel, frames]
        bare, summed, probed = map(float, output_of(*argv, cwd=model.parent).split())
        ours = f"{frames / probed:.1f} frames/s, {bare / probed:.0%}"
        target = ("", None) if label else ("90%", bare / probed >= 0.9)
        beside = f"bare {frames / bare:.1f} frames/s, reading the pins {bare / summed:.0%}"
        yield Row(f"Verilator, {job}{label}", ours, beside, *target)


def cpu_seconds(*argv: object, cwd: Path) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output_of(*argv, cwd=cwd)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def icarus_row(scratch: Path) -> Row:
    output_of("iverilog", "-o", "tb.vvp", HERE / "testbench.v", RINGS, cwd=scratch)
    vvp = ["vvp", "-n", "-m", BUILD / "tools/glue/vgakit.vpi", "tb.vvp"]
    ways = ["+bare", "+monitor", "+dump"]
    rounds = [[cpu_seconds(*vvp, way, cwd=scratch) for way in ways] for _ in range(9)]
    bare, monitor, dump = map(min, zip(*rounds))
    return Row(
        f"Icarus, rings.v, one frame ({ms(bare)} bare)",
        f"{(monitor - bare) * 1000:+.0f} ms",
        f"dump {(dump - bare) * 1000:+.0f} ms",
        "less",
        monitor < dump,
    )


def size_row(job: str, scratch: Path, *inputs: object) -> Row:
    gcc = ["arm-none-eabi-gcc", "-mcpu=cortex-m0", "-mthumb", "-nostartfiles", "--specs=nano.specs"]
    output_of(*gcc, "-Wl,--entry=vgk_beam_tick", *inputs, "-o", "core.elf", cwd=scratch)
    sizes = output_of("arm-none-eabi-size", "core.elf", cwd=scratch).splitlines()[1].split()
    text, data, bss = map(int, sizes[:3])
    return Row(f"Cortex-M0, {job}", f"{text + data:,} bytes of flash, {data + bss} of static RAM")


def size_rows(scratch: Path) -> Iterator[Row]:
    cross = ["--cross-file", ROOT / "tools/setup/cortex-m0.ini", "-Dcore_only=true"]
    output_of("meson", "setup", *cross, scratch / "m0", ROOT)
    output_of("ninja", "-C", scratch / "m0")
    core = "m0/lib/libvgakit-core.a"
    yield size_row("all of the core", scratch, "-Wl,--whole-archive", core, "-Wl,--no-whole-archive")
    yield size_row("the beam alone", scratch, "-Wl,--gc-sections,-u,vgk_beam_init", core)


def run(scratch: Path) -> Iterator[Row]:
    shutil.copy(ROOT / "examples/rocket.png", scratch)
    output_of(VGAKIT, "rom", "rocket.png", "--sprite", "-o", "rocket_rom.v", cwd=scratch)
    divided = [HERE / "divided.v", ROOT / "examples/rocket.v", scratch / "rocket_rom.v"]
    yield from verilator_rows("100 MHz design", build_model(scratch, "divided", *divided), 4)
    if RINGS.exists():
        yield from verilator_rows("rings.v", build_model(scratch, "rings", RINGS), 1)
        yield icarus_row(scratch)
    yield from size_rows(scratch)
