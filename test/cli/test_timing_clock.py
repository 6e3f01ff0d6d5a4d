import random
import re
from fractions import Fraction
from pathlib import Path

import pytest
from support import needs, needs_shared, refused, run, vgakit, vgakit_json
from timing_support import CELL_LIBRARIES, elaborate, lint, shared_table


def within(value, low, high):
    assert Fraction(str(low)) <= value <= Fraction(str(high))
    return value


# Each of these takes MHz and the vendor's parameters, asserts the limits, and gives the output.
def mmcme2(mhz, s):
    pfd = within(mhz / within(s["DIVCLK_DIVIDE"], 1, 106), 10, 450)
    post = s["CLKOUT0_DIVIDE_F"]
    assert (8 * post).denominator == (8 * s["CLKFBOUT_MULT_F"]).denominator == 1
    vco = within(pfd * within(s["CLKFBOUT_MULT_F"], 2, 64), 600, 1200)
    return vco / (post if post == 1 else within(post, 2, 128))


def plle2(mhz, s):
    pfd = within(mhz / within(s["DIVCLK_DIVIDE"], 1, 56), 19, 450)
    vco = within(pfd * within(s["CLKFBOUT_MULT"], 2, 64), 800, 1600)
    return vco / within(s["CLKOUT0_DIVIDE"], 1, 128)


def intel(mhz, s, top_vco=1300):
    n, m, c = (within(s[name], 1, 512) for name in "NMC")
    return within(within(mhz / n, 5, 325) * m, 600, top_vco) / c


def ice40(mhz, s):
    pfd = within(mhz / (within(s["DIVR"], 0, 15) + 1), 10, 133)
    vco = within(pfd * (within(s["DIVF"], 0, 127) + 1), 533, 1066)
    return within(vco / 2 ** within(s["DIVQ"], 1, 6), 16, 275)


def ecp5(mhz, s, least_pfd=10):
    pfd = within(mhz / within(s["CLKI_DIV"], 1, 128), least_pfd, 400)
    clkop = within(pfd * within(s["CLKFB_DIV"], 1, 80), 10, 400)
    vco = within(clkop * within(s["CLKOP_DIV"], 1, 128), 400, 800)
    return vco / within(s["CLKOS_DIV"], 1, 128)


def gowin(mhz, s):
    pfd = within(mhz / (within(s["IDIV_SEL"], 0, 63) + 1), 3, 400)
    clkout = within(pfd * (within(s["FBDIV_SEL"], 0, 63) + 1), 3.125, 600)
    assert s["ODIV_SEL"] in (2, 4, 8, 16, 32, 48, 64, 80, 96, 112, 128)
    assert 400 < clkout * s["ODIV_SEL"] < 1200
    assert within(s.get("DYN_SDIV_SEL", 2), 2, 128) % 2 == 0
    return clkout / {"CLKOUT": 1, "CLKOUTD3": 3, "CLKOUTD": s.get("DYN_SDIV_SEL")}[s["output"]]


def rp2040(mhz, s):
    pfd = mhz / within(s["REFDIV"], 1, 63)
    vco = within(pfd * within(s["FBDIV"], 16, 320), 750, 1600)
    within(pfd, 5, vco / 16)
    system = vco / within(s["POSTDIV1"], 1, 7) / within(s["POSTDIV2"], 1, 7)
    assert system <= 133 or "133 MHz" in s["note"]
    return system / s["CLOCKS_PER_PIXEL"]


RULES = {
    "mmcme2": mmcme2,
    "plle2": plle2,
    "max10": intel,
    "cyclone4": intel,
    "cyclone5": lambda mhz, s: intel(mhz, s, top_vco=1600),
    "ice40": ice40,
    "ecp5": ecp5,
    "gowin": gowin,
    "rp2040": rp2040,
}


def solve(family, input_hz, target_hz, *options, status=0, **limits):
    """The exact frequency, worked out again from the settings."""
    arguments = [target_hz, "--pll", family, "--input", input_hz, *options]
    answer = vgakit_json("clock", *arguments, status=status)
    settings = {name: Fraction(value) for name, value in answer["settings"].items()}
    settings.update(output=answer["output"], note=answer["note"])
    actual_hz = RULES[family](Fraction(input_hz, 10**6), settings, **limits) * 10**6
    assert answer["actual_hz"] == pytest.approx(actual_hz, rel=1e-9)
    assert answer["error_ppm"] == pytest.approx((actual_hz / target_hz - 1) * 10**6, abs=0.001)
    return actual_hz, answer


@needs_shared
def test_as_good_as_every_reference_row():
    rows = shared_table("pll_best.tsv")
    assert len(rows) == 162
    for row in rows:
        family, _, variant = row["family"].partition("_")
        target_hz = int(row["target_hz"])
        options = ["--whole"] if row["family"] == "mmcme2_integer" else []
        limits = {"least_pfd": 3.125} if "pfd3125" in variant else {}
        options += ["--min-pfd", "3.125MHz"] if limits else []
        actual_hz, _ = solve(family, int(row["input_hz"]), target_hz, *options, **limits)
        assert abs(actual_hz - target_hz) <= abs(Fraction(row["achieved_exact"]) - target_hz), row


@pytest.mark.parametrize("family", RULES)
def test_random_requests_get_legal_settings(family):
    chance = random.Random(family)
    for _ in range(12):
        input_hz, target_hz = chance.randint(20, 50) * 10**6, chance.randint(17 * 10**6, 130 * 10**6)
        actual_hz, answer = solve(family, input_hz, target_hz)
        assert answer["verdict"] == ("pass" if abs(actual_hz / target_hz - 1) <= 0.005 else "warn")


@needs("icepll")
def test_ice40_agrees_with_icepll():
    chance = random.Random(40)
    for _ in range(60):
        input_mhz, target_khz = chance.choice([12, 16, 25, 48, 100]), chance.randint(17000, 270000)
        printed = run("icepll", "-i", input_mhz, "-o", target_khz / 1000).stdout
        theirs = {name: int(value) for name, value in re.findall(r"(\w+): +(\d+) \(", printed)}
        assert solve("ice40", input_mhz * 10**6, target_khz * 1000)[1]["settings"] == theirs


@pytest.mark.parametrize(
    "mode, board, verdict, actual_hz, divide_by",
    [
        ("640x480@60", "Basys 3", "pass", 3.6e9 / 143, 4),
        ("640x480@60", "icebreaker", "pass", 25125000, None),
        ("640x480@60", "goboard", "warn", 25000000, 1),
        ("800x525", "de10lite", "pass", 25000000, 2),
    ],
)
def test_boards(mode, board, verdict, actual_hz, divide_by):
    answer = vgakit_json("clock", mode, "--board", board)
    assert (answer["verdict"], answer["actual_hz"]) == (verdict, pytest.approx(actual_hz))
    assert (answer["divider"] or {}).get("divide_by") == divide_by
    assert ("clock enable" in vgakit("clock", mode, "--board", board).stdout) == bool(divide_by)


def test_a_clock_out_of_reach_exits_with_1_and_writes_nothing():
    answer = vgakit_json("clock", "xga", "--board", "goboard", "-o", "clock.v", status=1)
    assert answer["verdict"] == "fail"
    assert not list(Path().iterdir())


def test_a_board_alone_lists_its_modes():
    listed = vgakit_json("clock", "--board", "goboard")["modes"]
    assert {row["mode"]: row["verdict"] for row in listed} == {
        **dict.fromkeys(["640x480@60", "vic:1", "640x400@70", "640x350@70"], "warn"),
        **dict.fromkeys(["800x521", "800x525"], "pass"),
    }


@needs("yosys")
@pytest.mark.outside
@pytest.mark.parametrize("family", ["plle2", "ice40", "ecp5"])
def test_modules_that_no_project_has_elaborate(family):
    vgakit("clock", "vga", "--pll", family, "--input", "25MHz", "-o", "pixel_clock.v")
    elaborate(family, [("pixel_clock", ["pixel_clock.v"])])


@pytest.mark.parametrize("family", sorted(set(CELL_LIBRARIES) - {"none", "cyclone5"}))
def test_modules_hold_the_settings(family):
    answer = vgakit_json("clock", "vga", "--pll", family, "--input", "27MHz", "-o", "c.v")
    text = Path("c.v").read_text()
    written = {name: float(v) for name, v in re.findall(r"\.(\w+)\((?:\d'd)?([\d.]+)\)", text)}
    if "N" in answer["settings"]:
        ratio = written["clk0_multiply_by"] / written["clk0_divide_by"]
        assert 27e6 * ratio == pytest.approx(answer["actual_hz"])
        assert written["inclk0_input_frequency"] == 37037
    else:
        assert answer["settings"].items() <= written.items()
        assert f".{answer['output']}(" in text


@needs("iverilog", "verilator")
@pytest.mark.outside
@pytest.mark.parametrize("divide_by", [2, 3, 4])
def test_a_divider_divides(divide_by):
    vgakit("clock", "25MHz", "--pll", "none", "--input", f"{25 * divide_by}MHz", "-o", "slow.v")
    Path("tb.v").write_text(
        """module tb;
        reg clk = 0; wire out, enable; integer edges = 0, enables = 0;
        slow dut (.clk_in(clk), .clk_out(out), .enable(enable), .locked());
        initial begin repeat (240) #1 clk = !clk; #1 $display(edges, enables); end
        always @(posedge out) edges = edges + 1;
        always @(posedge clk) enables = enables + enable;
        endmodule"""
    )
    run("iverilog", "-g2001", "tb.v", "slow.v")
    assert run("vvp", "a.out").stdout.split() == [str(120 // divide_by)] * 2
    lint("slow.v")


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["vga"], "no source"),
        (["vga", "--board", "basis3"], "basys3"),
        (["vga", "--pll", "ice4", "--input", "12MHz"], "ice40"),
        (["vga", "--pll", "ice40", "--input", "1MHz"], "10 to 133 MHz"),
        (["vga", "--board", "basys3", "--pll", "ice40"], "has no iCE40 PLL"),
        (["vga", "--board", "tinytapeout"], "comes from outside"),
        (["20GHz", "--board", "basys3"], "10 GHz"),
        (["vga", "--board", "basys3", "--max-vco", "20GHz"], "10 GHz"),
        (["--board", "basys3", "-o", "clock.v"], "needs a target"),
    ],
)
def test_refusals(arguments, words):
    assert words in refused("clock", *arguments)
