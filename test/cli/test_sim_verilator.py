"""The runs that need Verilator itself. A build takes seconds, so each design holds many cases."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from sim_support import (  # noqa: F401
    ICARUS,
    X,
    cache,
    design,
    findings,
    shows,
    sim,
    write,
)
from support import ROOT, VGAKIT, needs, refused, run, vgakit, vgakit_json

pytestmark = [needs("verilator", "g++", "make"), pytest.mark.outside]


def awkward_project():
    """A PLL, a ROM block, a 16 ms reset, a second clock, lint, a snake's loop, and no start values."""
    body = """wire pixel, locked; wire [11:0] q;
      MMCME2_BASE #(.CLKFBOUT_MULT_F(9.125), .CLKOUT0_DIVIDE_F(36.5))
        pll (.CLKIN1(CLK100MHZ), .RST(!rst), .CLKOUT0(pixel), .LOCKED(locked));
      reg [18:0] wait_count; always @(posedge pixel) if (wait_count < 400000) wait_count <= #1 wait_count + 1;
      art rom (.clka(pixel), .addra(x), .douta(q));
      reg [3:0] mixed; always @(posedge pixel) if (x == 70) mixed = 0; else if (x == 71) mixed <= 9;
      reg [3:0] tint[0:0]; initial $readmemh("../art/tint.mem", tint);
      reg signed [3:0] spare, trail[0:99], unused[100]; integer i;
      always @(posedge pixel) begin
        trail[0] <= x == 10 ? -1 : 0;
        for (i = 0; i < 99 && i < y + 5; i = i + 1) begin trail[i+1] <= trail[i]; unused[i] <= 0; end
      end"""
    ports = "input CLOCK_27, CLK100MHZ, rst, btnU"
    color = "{trail[4] < 0, btnU, tint[0], mixed, q}"
    words = ",".join(str(n) for n in range(128))
    write(
        {
            "my project/rtl/top.v": design(ports, body, color, "pixel", "wait_count < 400000"),
            "my project/art/tint.mem": "6",
            "my project/art/art.coe": f"memory_initialization_radix=10;memory_initialization_vector={words};",
        }
    )
    shutil.move("raster.v", "my project/rtl")


def logging_tools():
    """Puts a make on PATH that counts its runs in builds.log."""
    script = f'#!/bin/sh\necho >> "{Path.cwd()}/builds.log"\nexec {shutil.which("make")} "$@"\n'
    write({"bin/make": script, "builds.log": ""})
    os.chmod("bin/make", 0o755)
    return {**os.environ, "PATH": f"{Path.cwd()}/bin:{os.environ['PATH']}"}


def test_an_awkward_project_builds_once():
    awkward_project()
    env, before = logging_tools(), sorted(Path("my project").rglob("*"))
    report = sim("my project/rtl/top.v", env=env)
    assert (report["simulator"], report["verdict"]) == ("verilator", "pass")
    assert (report["reset"], report["reset_level"]) == ("rst", "low")
    assert (report["input_clock_hz"], report["pixel_clock_hz"]) == (100e6, 25e6)
    assert shows(0x69000 + (X - 1) % 80 + (X == 15) * 0x200000)

    write({"my project/art/tint.mem": "2", "keys.txt": "20ms btnU 1\n"})
    sim("my project/rtl/top.v", "--script", "keys.txt", env=env)
    assert shows(0x129000 + (X - 1) % 80 + (X == 15) * 0x200000)

    report = sim("my project/rtl/top.v", "--limit", "2ms", env=env, status=1)
    assert findings(report) == ["no-sync"]
    assert Path("builds.log").read_text() == "\n"
    assert sorted(Path("my project").rglob("*")) == before


@needs("iverilog")
def test_a_real_mode_agrees_with_a_testbench_and_check():
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)
    vgakit("rom", "rocket.png", "--sprite", "-o", "rocket_rom.v")
    run("iverilog", "-o", "tb", "rocket_tb.v", "rocket.v", "rocket_rom.v")
    run("vvp", "tb")
    vgakit("check", *Path().glob("*.vcd"), "-o", "checked.png")
    report = vgakit_json("sim", "rocket.v", "--expect", "checked.png")
    assert (report["verdict"], report["mode"]) == ("pass", "640x480@60")
    assert report["picture_offset"] == {"x": 0, "y": 0}


def test_a_compile_error_is_verilators_own():
    write({"src/my top.v": design(body="\n\nwire w = nothing[3];")})
    message = refused("sim", "src/my top.v", "raster.v")
    assert "%Error: src/my top.v:5:" in message and "nothing" in message


@needs("iverilog")
def test_icarus_runs_where_verilator_is_missing():
    write({"top.v": design()})
    os.mkdir("bin")
    env = {**os.environ, "PATH": f"{Path.cwd()}/bin"}
    assert "verilator is not installed" in refused("sim", "top.v", env=env)
    for name in "iverilog", "vvp":
        os.symlink(shutil.which(name), f"bin/{name}")
    assert sim("top.v", env=env)["simulator"] == "icarus"


def working_in(folder):
    """The names of the live processes whose current folder is below this one."""
    names = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.readlink(process / "cwd").startswith(str(folder)):
                names.append((process / "comm").read_text().strip())
        except OSError:
            pass
    return names


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("program", ["cc1plus", pytest.param("vvp", marks=needs("iverilog"))])
def test_ctrl_c_leaves_no_process_and_the_old_picture(program, monkeypatch):
    folder = Path.cwd() / "cache"
    monkeypatch.setenv("VGAKIT_CACHE", str(folder))
    write({"top.v": design(), "frame.png": "old"})
    argv = [VGAKIT, "sim", "top.v", "--until", "60s", "-o", "frame.png"]
    with subprocess.Popen(argv + ICARUS * (program == "vvp")) as process:
        try:
            wait_until(lambda: program in working_in(folder))
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == -signal.SIGINT
    time.sleep(0.2)
    assert working_in(folder) == [] and Path("frame.png").read_text() == "old"


def test_what_vendors_tools_take_and_verilator_does_not():
    """The language cuts a number down to its size."""
    body = """`define LOW 4'b1_0110
      wire [7:0] q; part #(.W(8)) p (q);"""
    part = (
        "module part #(parameter W = $clog2(GONE)) (output [W-1:0] q); assign q = 8'd261; endmodule"
    )
    write({"top.v": design(body=body, color="{q, 6'hAB5, `LOW}"), "part.v": part})
    sim("top.v")
    assert shows(5 << 10 | 0x35 << 4 | 6)
