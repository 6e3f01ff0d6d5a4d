"""What `vgakit sim` finds by itself, and the options that override it."""

from pathlib import Path

import pytest
from sim_support import (  # noqa: F401
    ICARUS,
    X,
    cache,
    copy,
    design,
    findings,
    icarus,
    noted,
    picture,
    refusal,
    shows,
    write,
)
from support import needs, vgakit

pytestmark = needs("iverilog")
RAMP = X + 128


def test_a_plain_design_says_what_was_chosen():
    write({"top.v": design("input clk, rst", reset="rst")})
    report = icarus("top.v")
    assert (report["verdict"], report["frames"], report["top"]) == ("pass", 2, "top")
    assert (report["reset"], report["reset_level"]) == ("rst", "high")
    assert (report["input_clock_hz"], report["input_clock_assumed"]) == (25_000_000, True)
    assert report["signals"]["clock"] == "clk" and noted(report, "assumed from the mode")
    assert shows(RAMP)


@pytest.mark.parametrize(
    "ports, body, reset, found, level",
    [
        ("rst", "", "!rst", "rst", "low"),
        ("CPU_RESETN", "", "!CPU_RESETN", "CPU_RESETN", "low"),
        ("[1:0] KEY", "wire reset = ~KEY[1];", "reset", "KEY[1]", "low"),
        ("btnC", "", "btnC", "btnC", "high"),
        ("rst", "wire [1:0] hidden = {2{rst}} + 2'd1;", "hidden[0]", "rst", "low"),
        ("btnU", "", "1'b0", None, None),
    ],
)
def test_the_reset_and_its_level(ports, body, reset, found, level):
    write({"top.v": design(f"input clk, input {ports}", body, reset=reset)})
    report = icarus("top.v")
    assert (report["verdict"], report["reset"], report["reset_level"]) == ("pass", found, level)


def test_a_reset_level_that_is_given_is_not_turned_over():
    write({"top.v": design("input clk, rst", reset="rst")})
    report = icarus("top.v", "--reset-level", "low", "--limit", "1ms", status=1)
    assert findings(report) == ["no-sync"] and noted(report, "limit of 1 ms")


@pytest.mark.parametrize(
    "port, options, hz, source",
    [
        ("CLK100MHZ", [], 100e6, "name"),
        ("MAX10_CLK1_50", [], 50e6, "name"),
        ("clk", ["--board", "basys3"], 100e6, "board"),
        ("CLK100MHZ", ["--clock", "80MHz"], 80e6, "option"),
        ("tick", [], 100e6, "mode"),
    ],
)
def test_the_input_frequency(port, options, hz, source):
    body = f"reg [1:0] count = 0; always @(posedge {port}) count <= count + 1;"
    write({"top.v": design(f"input {port}", body, clock="count[1]")})
    report = icarus("top.v", *options, status=int(hz != 100e6))
    assert (report["input_clock_hz"], report["input_clock_source"]) == (hz, source)
    assert report["pixel_clock_hz"] == hz / 4


def test_an_unused_clock_is_passed_over_and_inputs_rest_idle():
    ports = "input CLOCK_50, clk_25, PS2_CLK, btn_n, btnL, input [3:0] KEY, SW"
    write({"top.v": design(ports, color="{PS2_CLK, btn_n, btnL, KEY, SW}", clock="clk_25")})
    assert icarus("top.v")["signals"]["clock"] == "clk_25"
    assert shows(0b1_1_0_1111_0000)


def test_an_input_that_stops_the_syncs_is_turned_over():
    write({"top.v": design("input clk, go", clock="clk & go")})
    report = icarus("top.v")
    assert report["inputs"] == {"go": 1} and noted(report, "go is held at 1")


def test_a_black_picture_names_the_switch_that_lights_it():
    write({"top.v": design("input clk, input [2:0] sw", color="sw")})
    assert noted(icarus("top.v"), "lights up with --set sw=0x7")
    icarus("top.v", "--set", "sw=4", "--set", "sw[0]=1")
    assert shows(5)


def test_video_that_exists_only_inside_the_top():
    inner = """module top (input clk, output [2:0] tmds_p);
      wire hsync, vsync; wire [23:0] rgb;
      picture drawing (clk, hsync, vsync, rgb);
      dvi_tx encoder (.vid_vsync(vsync), .vid_data(rgb), .tmds_p(tmds_p));
    endmodule"""
    write({"top.v": inner, "picture.v": design(name="picture")})
    report = icarus(".")
    assert report["top"] == "top" and noted(report, "signals inside it are watched")
    assert noted(report, "dvi_tx is left out") and shows(RAMP)


@pytest.mark.parametrize(
    "port, level",
    [
        ("blank", "active"),
        ("blank", "!active"),
        ("VGA_BLANK", "!active"),
        ("VGA_BLANK_N", "active"),
    ],
)
def test_a_blanking_pin_gates_the_color_either_way_round(port, level):
    text = design(f"input clk, output {port}", f"assign {port} = {level};")
    write({"top.v": text.replace("active ? ", "1 ? ")})
    assert icarus("top.v", "--blank", port)["verdict"] == "pass" and shows(RAMP)


def test_pins_by_option():
    text = "module top (input clk, output [7:0] o); wire [6:0] x; wire on;\n"
    text += "raster r (clk, 1'b0, x, , o[0], o[1], on); assign o[7:2] = on ? x[5:0] : 0; endmodule"
    copy("raster.v")
    write({"top.v": text})
    icarus("top.v", "--hsync", "o[0]", "--vsync", "o[1]", "--rgb", "o[7:2]")
    assert shows((X >> 4) * 0x550000 + (X >> 2 & 3) * 0x5500 + (X & 3) * 0x55)


def test_the_top_of_a_folder_is_not_its_testbench_or_an_old_copy():
    write({"rtl/top.v": design(), "old/top.v": design(color="1")})
    write({"sim/tb.v": "module tb; reg clk; top t (.clk(clk)); endmodule"})
    report = icarus(".")
    assert noted(report, "the one in rtl/top.v is used") and shows(RAMP)
    icarus("old/top.v", "raster.v")
    assert shows(1)


def test_two_tops_need_a_choice():
    write({"a.v": design(name="a", color="1"), "b.v": design(name="b", color="2")})
    assert "could both be the top" in refusal(".")
    assert "hint: " in refusal(".", "--top", "c")
    icarus(".", "--top", "b")
    assert shows(2)
    write({"game.qsf": "set_global_assignment -name TOP_LEVEL_ENTITY a\n"})
    assert icarus(".")["top"] == "a"
    write({"game.qsf": "set_global_assignment -name TOP_LEVEL_ENTITY all\n", "all.bdf": ""})
    write({"a.v": design("input clk, more", name="a")})
    report = icarus(".")
    assert report["top"] == "b" and noted(report, "schematic all.bdf")


def test_macros_and_parameters():
    body = 'parameter LOW = 1, NAME = "a";'
    write({"top.v": design(body=body, color='`HIGH + LOW + (NAME == "q\\" */")')})
    icarus("top.v", "--define", "HIGH=256", "--param", "LOW=8'h20", "--param", 'NAME=q" */')
    assert shows(289)


def test_a_script_presses_buttons():
    write({"top.v": design("input clk, btnL, input [4:1] sw", color="{1'b1, btnL, sw}")})
    write({"keys.txt": "# a frame is 179.2 us\r\n200us sw2 1\r\n380us BTNL 1\r\n"})
    report = icarus("top.v", "--script", "keys.txt", "-o", "f%d.png", "-o", "run.gif")
    frames = [set(picture(path).flat) for path in sorted(Path().glob("f?.png"))]
    assert len(frames) == report["frames"] and Path("run.gif").exists()
    assert frames[:3] == [{0b100000}, {0b100010}, {0b110010}] and frames[-1] == {0b110010}
    write({"keys.txt": "1ms btnX 1\n"})
    assert "keys.txt:1" in refusal("top.v", "--script", "keys.txt")


def test_frames_until_raster_and_expect():
    write({"top.v": design("input clk, sw", color="{sw, 1'b1, x}")})
    assert icarus("top.v", "--frames", "1")["frames"] == 1
    assert icarus("top.v", "--until", "1ms")["frames"] == 5
    Path("frame.png").rename("golden.png")
    icarus("top.v", "--expect", "golden.png")
    assert icarus("top.v", "--expect", "golden.png", "--set", "sw=1", status=1)["verdict"] == "fail"
    icarus("top.v", "--raster")
    assert picture().shape == (56, 80)


def test_icarus_shows_a_register_that_nothing_starts():
    write({"top.v": design(body="reg [3:0] n; always @(posedge clk) n <= n + 1;", color="n")})
    assert findings(icarus("top.v", status=1)) == ["unknown-value"]


def test_no_output_replaces_a_source():
    write(
        {
            "top.v": design(body='reg [7:0] m[0:1]; initial $readmemh("art.png", m);'),
            "art.png": "1 2",
        }
    )
    vgakit("sim", "top.v", *ICARUS, "-o", "art.png", status=2)
    assert Path("art.png").read_text() == "1 2"
