"""`vgakit signal` writes to a file, beside Icarus Verilog dumping the same pins from a pair of
counters, and beside `cp` of the result. The C API rows time `vgk_signal_generate` alone, with a sink
that discards. Noise is a picture whose every pixel differs from the one before."""

import os
from pathlib import Path
from typing import Iterator

from harness import BUILD, VGAKIT, Row, ms, output_of, seconds
from PIL import Image

COUNTERS = """
module counters;
  reg clk = 0, hsync, vsync;
  reg [7:0] red, green, blue;
  reg [9:0] x = 0, y = 0;
  always #20 clk = !clk;
  always @(posedge clk) begin
    x <= x == 799 ? 0 : x + 1;
    if (x == 799) y <= y == 524 ? 0 : y + 1;
    {hsync, vsync} <= {x < 656 || x >= 752, y < 490 || y >= 492};
    {red, green, blue} <= x < 640 && y < 480 ? {{8{x[6]}}, {8{x[7]}}, {8{x[8]}}} : 0;
  end
  initial begin
    $dumpvars(1, clk, hsync, vsync, red, green, blue);
    #(2 * 420000 * 40) $finish;
  end
endmodule
"""


def beside_icarus(scratch: Path) -> Row:
    (scratch / "counters.v").write_text(COUNTERS)
    output_of("iverilog", "-o", "counters.vvp", "counters.v", cwd=scratch)
    icarus = seconds(["vvp", "-n", "counters.vvp"], runs=1, cwd=scratch)
    ours = seconds([VGAKIT, "signal", "640x480", "-o", "out.vcd"], cwd=scratch)
    return Row("640x480, 2 frames", ms(ours), f"Icarus {ms(icarus)}", "2x", 2 * ours <= icarus)


def beside_cp(scratch: Path, job: str, *options: object) -> Row:
    ours = seconds([VGAKIT, "signal", *options, "-o", "out.vcd"], runs=3, cwd=scratch)
    copy = seconds(["cp", "--reflink=never", "out.vcd", "copy.vcd"], runs=3, cwd=scratch)
    size_mb = (scratch / "out.vcd").stat().st_size / 1e6
    return Row(f"{job} ({size_mb:.3g} MB)", ms(ours), f"cp {ms(copy)}")


def library(job: str, frames: int, mode: str, *picture: Path) -> Row:
    timer = BUILD / "test" / "time-signal"
    best = min(float(output_of(timer, mode, frames, *picture)) for _ in range(3))
    return Row(f"C API, {job}", f"{ms(best / frames)} a frame")


def run(scratch: Path) -> Iterator[Row]:
    noise = scratch / "noise.png"
    Image.frombytes("RGB", (1280, 720), os.urandom(1280 * 720 * 3)).save(noise)
    yield beside_icarus(scratch)
    yield beside_cp(scratch, "640x480, 20 frames", "640x480", "--frames", 20)
    yield beside_cp(scratch, "640x480, 2 frames, no clock", "640x480", "--no-clk")
    yield beside_cp(scratch, "720p noise, 2 frames", "720p", "--picture", noise)
    yield library("640x480 test card", 100, "640x480")
    yield library("720p noise", 20, "720p", noise)
