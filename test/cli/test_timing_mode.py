import random
import re
import xml.etree.ElementTree as ElementTree
from collections import Counter
from pathlib import Path

import pytest
from support import needs, needs_shared, refused, run, vgakit, vgakit_json
from timing_support import shared_table

AXIS_KEYS = ("active", "front", "sync", "back", "polarity")
SIGNS = {"+": "positive", "P": "positive", "-": "negative", "N": "negative"}


@pytest.fixture(scope="module")
def modes():
    return {mode["id"] or mode["name"]: mode for mode in vgakit_json("mode", "--list")["modes"]}


def figures(mode):
    axes = [[mode[axis][key] for key in AXIS_KEYS] for axis in "hv"]
    return [mode["pixel_clock_hz"], mode["interlaced"], *axes]


def axis_figures(active, front, sync, back, border, sign):
    border = int(border or 0)
    return [int(active), int(front) + border, int(sync), int(back) + border, SIGNS[sign]]


def assert_is_row(mode, row):
    keys = ("front", "sync", "back", "border", "polarity")
    h = axis_figures(row["width"], *(row[f"h_{key}"] for key in keys))
    v = axis_figures(row["height"], *(row[f"v_{key}"] for key in keys))
    assert figures(mode) == [int(row["pixel_clock_hz"]), row["interlaced"] == "1", h, v], row
    assert (mode["h"]["total"], mode["v"]["total"]) == (int(row["h_total"]), int(row["v_total"]))
    assert mode["refresh_hz"] == pytest.approx(float(row["refresh_hz"]), abs=0.00051)


def edid_decode(*options):
    text = run("edid-decode", *options).stdout
    width, height, scan, mhz = re.search(r" (\d+)x(\d+)(i?) .* ([\d.]+) MHz", text).groups()
    axes = []
    for a, active in ("H", width), ("V", height):
        pattern = rf"{a}front +(-?\d+) {a}sync +(\d+) {a}back +(-?\d+) {a}pol (.)(?: {a}border (\d+))?"
        front, sync, back, sign, border = re.search(pattern, text).groups()
        axes.append(axis_figures(active, front, sync, back, border, sign))
    return [round(float(mhz) * 1e6), scan == "i", *axes]


def test_json_of_640x480():
    mode = vgakit_json("mode", "640x480@60")
    assert (mode["name"], mode["refresh_hz"]) == ("640x480@60", 59.94)
    h, v = [640, 16, 96, 48, "negative"], [480, 10, 2, 33, "negative"]
    assert figures(mode) == [25175000, False, h, v]
    assert (mode["h"]["total"], mode["v"]["total"]) == (800, 525)


def test_the_list_is_whole(modes):
    counts = Counter(mode["source"] for mode in modes.values())
    assert counts == {"dmt": 88, "cta": 154, "common": 4, "alias": 1}
    assert len(vgakit("mode", "--list").stdout.splitlines()) == 1 + len(modes)


@pytest.mark.parametrize(
    "name, modeline",
    [
        ("640x400@70", "25.175 640 656 752 800 400 412 414 449 -hsync +vsync"),
        ("640x350@70", "25.175 640 656 752 800 350 387 389 449 +hsync -vsync"),
        ("720x400@70", "28.32 720 738 846 900 400 421 423 449 -hsync +vsync"),
        ("800x521", "25.00 640 656 752 800 480 490 492 521 -hsync -vsync"),
        ("800x525", "25.00 640 656 752 800 480 490 492 525 -hsync -vsync"),
        ("1920x1080i@60", "74.25 1920 2008 2052 2200 1080 1084 1094 1125 +hsync +vsync Interlace"),
    ],
)
def test_modelines_go_out_and_come_in(name, modeline):
    line = vgakit("mode", name, "-o", "-", "--to", "modeline").stdout
    assert line == f'Modeline "{name}" {modeline}\n'
    assert vgakit_json("mode", line)["name"] == name


@needs_shared
@pytest.mark.parametrize("table, prefix", [("dmt", "dmt"), ("cta", "vic")])
def test_standard_modes_equal_the_reference_tables(modes, table, prefix):
    for row in shared_table(f"modes/{table}.tsv"):
        assert_is_row(modes[f"{prefix}:{row['id']}"], row)


@needs_shared
def test_formulas_equal_the_reference_table():
    rows = shared_table("modes/cvt_gtf.tsv")
    assert len(rows) == 280
    for row in rows:
        text = "{method}:{req_width}x{req_height}@{req_refresh_hz}".format(**row)
        if int(row["h_front"]) < 0:
            assert f"front porch would be negative, {row['h_front']}" in refused("mode", text)
        else:
            assert_is_row(vgakit_json("mode", text), row)


@needs_shared
def test_the_sample_designs_modes_are_known():
    for design in shared_table("../designs/truth.tsv"):
        if design["mode"]:
            assert vgakit_json("mode", design["mode"])["name"] == design["mode"]


@needs("edid-decode")
@pytest.mark.outside
def test_standard_modes_agree_with_edid_decode(modes):
    numbered = {key: key.split(":") for key in modes if ":" in key}
    differing = {
        key
        for key, (kind, number) in numbered.items()
        if figures(modes[key]) != edid_decode(f"--{kind}", number)
    }
    # Linux and libdisplay-info have our figures for these two.
    assert differing <= {"dmt:0x43", "dmt:0x4b"}


@needs("edid-decode")
@pytest.mark.parametrize("formula", ["cvt", "cvt-rb", "cvt-rb2", "gtf"])
def test_formulas_agree_with_edid_decode(formula):
    option = {"cvt": "", "cvt-rb": ",rb=1", "cvt-rb2": ",rb=2", "gtf": ""}[formula]
    chance = random.Random(formula)
    for _ in range(25):
        w, h, rate = 8 * chance.randint(80, 500), chance.randint(480, 2200), chance.randint(50, 144)
        ours = figures(vgakit_json("mode", f"{formula}:{w}x{h}@{rate}"))
        theirs = edid_decode(f"--{formula[:3]}", f"w={w},h={h},fps={rate}{option}")
        assert ours[1:] == theirs[1:]
        # Its floating point can put a CVT-RB2 clock one step low.
        assert ours[0] - theirs[0] in ((0, 1000) if formula == "cvt-rb2" else (0,))


def test_a_video_rate_slows_only_the_clock(modes):
    assert figures(vgakit_json("mode", "cvt-rb2:4096x2160@59.94")) == figures(modes["dmt:0x58"])


def test_latency_moves_the_counter_values():
    text = vgakit("mode", "vga", "--latency", 2).stdout
    assert "hsync   goes low at x = 658 and high at x = 754" in text
    assert "vsync   goes low at y = 490 and high at y = 492, both at x = 2" in text
    assert "x counts 0 to 799 in 10 bits" in text
    assert re.search(r"us +25.422 +0.636 +3.813 +1.907 +31.778", text)


@needs("cc", "iverilog", "ghdl")
def test_constants_compile_in_their_languages():
    vgakit("mode", "xga", "--latency", 1, "-o", "t.h", "-o", "t.VH", "-o", "t.vhd")
    names = ["PIXEL_CLOCK_HZ", "HSYNC_START_X", "VSYNC_END_Y", "X_BITS"]
    expected = ["65000000", "1049", "777", "11"]
    prints = "".join(f'printf("%d ", T_{name});' for name in names)
    Path("a.c").write_text(f'#include <stdio.h>\n#include "t.h"\nint main(void) {{{prints}}}')
    run("cc", "-Wall", "-Werror", "a.c")
    assert run("./a.out").stdout.split() == expected
    prints = "".join(f"$display(`T_{name});" for name in names)
    Path("a.v").write_text(f'`include "t.VH"\nmodule a; initial begin {prints} end endmodule')
    run("iverilog", "-g2001", "a.v")
    assert run("vvp", "a.out").stdout.split() == expected
    prints = "".join(f"report integer'image({name});" for name in names)
    Path("a.vhd").write_text(
        "use work.t.all; entity a is end; architecture b of a is begin "
        f"process begin {prints} wait; end process; end;"
    )
    printed = run("ghdl", "-c", "--std=93", "t.vhd", "a.vhd", "-r", "a").stdout
    assert re.findall(r"(?m)(\d+)$", printed) == expected


def test_the_diagram_is_svg_with_the_counts():
    vgakit("mode", "vga", "--latency", 1, "-o", "timing.svg")
    texts = {element.text for element in ElementTree.parse("timing.svg").findall(".//{*}text")}
    assert {"front porch: 16", "sync: 2", "657", "753", "490", "3.813 µs"} <= texts


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["640x408"], "640x480@60"),
        (["640x480@61"], "640x480@72"),
        (["xgaa"], "xga"),
        (["vic:128"], "vic:193"),
        (["cvtt:800x480"], "cvt"),
        (["gtf:320x240@60"], "front porch would be negative"),
        (["cvt:99999x480"], "the most is 32767"),
        (["cvt:800x480@5000"], "rate"),
        (["cvt:1920x1080i@60"], "interlaced"),
        (["25 640 630 752 800 480 490 492 525"], "front porch would be negative, -10"),
        (["25 640 656 752 800 480 490 492"], "ends early"),
        (["25 640 656 752 800 480 490 492 525 +csync"], "'+csync' at character 36"),
        (["1080i", "-o", "t.vh"], "1920x1080i@60 is interlaced"),
        (["vga", "--latency", 800], "0 to 799"),
        (["vga", "-o", "t.vh", "-o", "t.png"], "svg"),
        (["vga", "-o", "t.vh", "-o", "t.vh"], "two results"),
        (["vga", "-o", "t.vh", "-o", "/dev/full", "--to", "h"], "/dev/full"),
        ([], "no MODE"),
    ],
)
def test_refusals_keep_the_old_file(arguments, words):
    Path("t.vh").write_text("old")
    assert words in refused("mode", *arguments)
    assert [path.read_text() for path in Path().iterdir()] == ["old"]
