import json
import re
import shutil
from pathlib import Path

import pytest
from installed import copy_examples
from PIL import Image
from support import ROOT, needs, run

pytestmark = pytest.mark.outside


def assert_shows_the_rocket(path):
    """Every opaque pixel of the sprite is in its place, to the nearest 4-bit level."""
    frame = Image.open(path).convert("RGB")
    sprite = Image.open("rocket.png").convert("RGBA").resize((256, 256), Image.NEAREST)
    sprite = sprite.point(lambda level: round(level / 17) * 17)
    expected = Image.new("RGB", (640, 480), "#224433")
    for y in range(400):
        expected.paste((y // 64 * 17, y // 64 * 17, (2 + y // 32) * 17), (0, y, 640, y + 1))
    expected.paste(sprite, (192, 144), sprite)
    assert frame.tobytes() == expected.tobytes()


def verdict_of(output):
    return re.findall(r"(?im)^(?:verdict:? *)?(pass|warn|fail)\b", output)[-1].lower()


@needs("verilator", "make")
def test_verilator_testbench(package):
    copy_examples()
    lines = Path("verilator/testbench.cpp").read_text().splitlines()
    assert sum("vgk_" in line or "vgakit/" in line for line in lines) <= 5
    assert verdict_of(package.run("make", "-C", "verilator").stdout) == "pass"
    assert_shows_the_rocket("verilator/out.png")


@needs("iverilog", "make")
def test_icarus_testbench(package):
    copy_examples()
    assert verdict_of(package.run("make", "-C", "icarus").stdout) == "pass"
    assert_shows_the_rocket("icarus/out.png")


@needs("iverilog", "make", "cocotb-config")
def test_tiny_tapeout_under_cocotb(package):
    copy_examples()
    output = package.run("make", "-C", "cocotb").stdout
    assert "PASS=1 FAIL=0" in output and verdict_of(output) == "pass"
    frame = Image.open("cocotb/out.png").convert("RGB")
    for x in range(640):
        bar = 63 - x // 16
        assert frame.getpixel((x, 479)) == (85 * (bar >> 4), 85 * (bar >> 2 & 3), 85 * (bar & 3))


def test_meson_subproject():
    copy_examples()
    unwanted = shutil.ignore_patterns(".*", "build", "build-*", "obj-*")
    shutil.copytree(ROOT, "meson/subprojects/vgakit", ignore=lambda folder, names: (
        unwanted(folder, names) if Path(folder) == ROOT else []))
    run("meson", "setup", "--wrap-mode=forcefallback", "out", "meson")
    run("ninja", "-C", "out", "beam")
    assert run("out/beam").stdout == "hsync falls at column 656\nhsync rises at column 752\n"


@needs("cmake", "make")
def test_cmake_project(package):
    copy_examples()
    package.run("cmake", "-S", "cmake", "-B", "out")
    package.run("cmake", "--build", "out")
    assert "h-total" in package.run("out/judge").stdout


# Syncs and a white picture from delays alone, which costs Icarus a few events a line.
QUICK_DESIGN = """
`timescale 1ns / 1ns
module display #(parameter HSYNC = 96) (output reg hs = 1, output reg vs = 1,
                                       output reg [11:0] rgb = 0);
  integer y = 480;
  always begin
    vs = y < 490 || y >= 492;
    rgb = y < 480 ? 12'hFFF : 0;
    #(40 * 640) rgb = 0;
    #(40 * 16) hs = 0;
    #(40 * HSYNC) hs = 1;
    #(40 * (144 - HSYNC)) y = (y + 1) % 525;
  end
endmodule
module tb;
  reg clk = 0;
  initial repeat (3000) #20 clk = !clk;
  wire a_clk_en = 1, a_pix_clk = clk;
  display good ();
  display #(97) bad ();
  wire a = good.hs, b = good.vs;
  wire [47:0] wide = {good.rgb[11:8], 44'bx};
  initial begin : calls
    CALLS
    #35_000_000 $finish;
  end
endmodule
"""


def simulate(package, calls, status):
    Path("tb.v").write_text(QUICK_DESIGN.replace("CALLS", calls))
    run("iverilog", "-o", "tb.vvp", "tb.v")
    module = package.flags("--variable=vpi", "vgakit")[0]
    return run("vvp", "-n", "-m", module, "tb.vvp", status=status)


def errors_of(report):
    return [finding["id"] for finding in report["findings"] if finding["severity"] == "error"]


@needs("iverilog")
def test_a_wrong_signal_fails_the_simulator(package):
    report = json.loads(simulate(package, '$vgakit_monitor(bad, "--json");', 1).stdout)
    assert errors_of(report) == ["h-sync"]
    assert report["signals"]["hsync"] == "tb.bad.hs"


@needs("iverilog")
def test_the_input_clock_is_the_plainest_named(package):
    call = '$vgakit_monitor("--hsync=tb.a", "--vsync=tb.b", "--rgb=none", "--json");'
    assert json.loads(simulate(package, call, 0).stdout)["signals"]["clock"] == "tb.clk"


@needs("iverilog")
def test_the_worse_of_two_monitors_decides(package):
    calls = '$vgakit_monitor(good, "-o", "good one.png"); $vgakit_monitor(bad, "-o", "f%d.png");'
    simulate(package, calls, 1)
    assert Image.open("good one.png").convert("RGB").getcolors() == [(640 * 480, (255, 255, 255))]
    assert sorted(path.name for path in Path().glob("f*.png")) == ["f0.png", "f1.png"]


@needs("iverilog")
def test_options_name_the_signals_in_the_calling_module(package):
    options = '"--hsync=tb.a", "--vsync=tb.b", "--clk=clk", "--rgb=wide[47:45]", "-oout.png"'
    simulate(package, f"$vgakit_monitor({options});", 0)
    assert Image.open("out.png").convert("RGB").getcolors() == [(640 * 480, (255, 255, 255))]


@needs("iverilog")
def test_unknown_color_is_found(package):
    call = '$vgakit_monitor("--hsync=tb.a", "--vsync=tb.b", "--rgb=wide[45:43]", "--json");'
    assert "unknown-value" in errors_of(json.loads(simulate(package, call, 1).stdout))


@needs("iverilog")
@pytest.mark.parametrize(
    "arguments, cause",
    [
        ('good, "--outptu=x.png"', "--output"),
        ('good, "frame.png"', "'frame.png' is not an option"),
        ('good, "--output=missing/x.png"', "missing"),
        ('good, "--clk=nothing"', "nothing"),
        ("a, b", "give an instance"),
        ('"--json"', "tb.bad"),
    ],
)
def test_a_bad_call_ends_the_simulation(package, arguments, cause):
    message = simulate(package, f"$vgakit_monitor({arguments});", 2).stderr
    assert cause in message and "hint: " in message and "tb.v:" in message
