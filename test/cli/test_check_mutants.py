"""Typing mistakes in real HDL, run in real simulators, give their own finding and no other."""

import re
from pathlib import Path

import pytest
from PIL import Image
from support import ROOT, needs, run, vgakit_json

pytestmark = pytest.mark.outside

RUN_NS = 17_700_000

# name: (pattern, replacement, the finding, what it measures). Each pattern fits both languages.
MUTANTS = {
    "correct": ("H_FRONT", "H_FRONT", None, None),
    "hsync_long": (r"x < H_START \+", "x <= H_START +", "h-sync", 97),
    "hsync_starts_late": (r"x >= H_START", "x > H_START", "h-sync", 95),
    "vsync_long": (r"y < 492", "y <= 492", "v-sync", 3),
    "counts_to_800": (r"H_TOTAL - 1", "H_TOTAL", "h-total", 801),
    "counts_to_525": (r"= 524", "= 525", "v-total", 526),
    "swapped_porches": (r"= 16(.*)= 48", r"= 48\1= 16", "picture-offset", -32),
    "ungated": (r"x < 640 (&&|and) y < 480", "x < 1000", "color-in-blanking", 800),
    "one_column_more": (r"x < 640", "x <= 640", "color-in-blanking", 641),
    "extra_register": (r"(blue} <= |vector\()color", r"\1late", "picture-offset", 1),
}


def mutate(file, name):
    pattern, replacement, *_ = MUTANTS[name]
    text, count = re.subn(pattern, replacement, (ROOT / "test/monitor/hdl" / file).read_text())
    assert count > 0
    return text


def assert_verdict(name, *argv):
    *_, finding, measured = MUTANTS[name]
    fails = finding is not None and measured != 1
    report = vgakit_json("check", *argv, "-o", "frame.png", status=int(fails))
    found = [(each["id"], each["measured"]) for each in report["findings"]]
    assert found == ([(finding, measured)] if finding else []), name
    assert report["mode"] == "640x480@60"
    if not finding:
        picture = Image.open("frame.png").convert("RGB")
        for x, y in [(0, 0), (15, 15), (16, 16), (639, 479)]:
            assert picture.getpixel((x, y)) == (x // 16 % 16 * 17, y // 16 % 16 * 17, 255)


@needs("iverilog")
@pytest.mark.parametrize("name", MUTANTS)
def test_icarus(name):
    Path("screen.v").write_text(
        mutate("screen.v", name)
        + f"""
        module tb;
          reg clk = 0;
          wire hsync, vsync;
          wire [3:0] red, green, blue;
          screen dut (clk, hsync, vsync, red, green, blue);
          always #19.861 clk = !clk;
          initial begin $dumpvars(1, tb); #{RUN_NS} $finish; end
        endmodule"""
    )
    run("iverilog", "screen.v")
    run("vvp", "a.out")
    assert_verdict(name, "dump.vcd")


@needs("ghdl")
@pytest.mark.parametrize("name", MUTANTS)
def test_ghdl(name):
    Path("screen.vhd").write_text(mutate("screen.vhd", name))
    run("ghdl", "-c", "--std=08", "screen.vhd", "-r", "screen", "--vcd=dump.vcd",
        f"--stop-time={RUN_NS}ns")
    assert_verdict(name, "dump.vcd")


@needs("verilator")
def test_verilator():
    """One build holds every mutant, so each is named with options."""
    pins = ["hsync", "vsync", "red", "green", "blue"]
    modules = [mutate("screen.v", name).replace("module screen", f"module {name}") for name in MUTANTS]
    wires = [f"wire {n}_hsync, {n}_vsync; wire [3:0] {n}_red, {n}_green, {n}_blue;" for n in MUTANTS]
    uses = [f"{n} u_{n} (clk, {', '.join(f'{n}_{pin}' for pin in pins)});" for n in MUTANTS]
    Path("all.v").write_text("\n".join([*modules, "module all (input clk);", *wires, *uses, "endmodule\n"]))
    Path("main.cpp").write_text(
        f"""#include "Vall.h"
        #include "verilated_vcd_c.h"
        int main() {{
            Verilated::traceEverOn(true);
            Vall all;
            VerilatedVcdC dump;
            all.trace(&dump, 9);
            dump.open("dump.vcd");
            for (uint64_t ps = 0; ps < {RUN_NS}000; ps += 19861) {{
                all.clk = !all.clk;
                all.eval();
                dump.dump(ps);
            }}
            dump.close();
        }}"""
    )
    run("verilator", "--cc", "--exe", "--build", "--trace", "--trace-depth", "1", "-Wno-fatal",
        "-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0", "--top-module", "all", "all.v", "main.cpp")
    run("obj_dir/Vall")
    for name in MUTANTS:
        assert_verdict(name, "dump.vcd", *(f"--{pin}=TOP.all.{name}_{pin}" for pin in pins))
