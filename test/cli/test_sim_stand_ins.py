"""Vendors' parts. Each ratio is the data sheet's formula, worked out here."""

import numpy as np
import pytest
from sim_support import (  # noqa: F401
    X,
    Y,
    cache,
    design,
    findings,
    icarus,
    noted,
    picture,
    refusal,
    shows,
    write,
)
from support import needs

pytestmark = needs("iverilog")

PLLS = {
    "mmcm": (
        100e6,
        100e6 * 9.125 / 36.5,
        "wire fb, raw; MMCME2_BASE #(.CLKFBOUT_MULT_F(9.125), .CLKOUT0_DIVIDE_F(36.5), "
        ".BANDWIDTH(\"LOW\")) m (.CLKIN1(clk), .RST(1'b0), .PWRDWN(1'b0), .CLKFBIN(fb), "
        ".CLKFBOUT(fb), .CLKOUT0(raw), .LOCKED(locked)); BUFG b (.I(raw), .O(pixel));",
    ),
    "plle2": (
        100e6,
        100e6 * 34 / 3 / 45,
        "PLLE2_ADV #(.CLKFBOUT_MULT(34), .DIVCLK_DIVIDE(3), .CLKOUT2_DIVIDE(45)) "
        "p (.CLKIN1(clk), .CLKOUT2(pixel), .LOCKED(locked));",
    ),
    "dcm": (
        32e6,
        32e6 * 25 / 32,
        "DCM_SP #(.CLKFX_MULTIPLY(25), .CLKFX_DIVIDE(32)) d (.CLKIN(clk), .CLKFX(pixel), "
        ".LOCKED(locked));",
    ),
    "altpll": (
        50e6,
        50e6 * 63 / 125,
        "wire [4:0] c; assign pixel = c[1]; altpll p (.inclk({1'b0, clk}), .clk(c), .locked(locked));"
        ' defparam p.clk1_multiply_by = 63, p.clk1_divide_by = 125, p.lpm_type = "altpll";',
    ),
    "altera_pll": (
        50e6,
        25.175e6,
        'altera_pll #(.reference_clock_frequency("50.0 MHz"), .output_clock_frequency0("25.175000 MHz"))'
        " p (.refclk(clk), .rst(1'b0), .outclk(pixel), .locked(locked));",
    ),
    "ice40": (
        12e6,
        12e6 * 67 / 32,
        "SB_PLL40_PAD #(.DIVR(0), .DIVF(66), .DIVQ(5), .FILTER_RANGE(1)) p (.PACKAGEPIN(clk), "
        ".RESETB(1'b1), .BYPASS(1'b0), .PLLOUTCORE(pixel), .LOCK(locked));",
    ),
    "ecp5": (
        25e6,
        25e6 * 5 * 5 / 25,
        "wire fast; EHXPLLL #(.CLKFB_DIV(5), .CLKOP_DIV(5), .CLKOS_DIV(25)) p (.CLKI(clk), "
        ".CLKFB(fast), .CLKOP(fast), .CLKOS(pixel), .LOCK(locked));",
    ),
    "gowin": (
        27e6,
        27e6 * 14 / 3 / 5,
        "wire fast; rPLL #(.IDIV_SEL(2), .FBDIV_SEL(13)) p (.CLKIN(clk), .CLKOUT(fast), .LOCK(locked));"
        ' CLKDIV #(.DIV_MODE("5")) d (.HCLKIN(fast), .CLKOUT(pixel), .RESETN(locked));',
    ),
    "wizard": (
        100e6,
        25e6,
        "clk_wiz_0 w (.clk_in1(clk), .reset(1'b0), .clk_out1(pixel), .locked(locked));",
    ),
}


def clocked_by(body):
    write({"top.v": design(body="wire pixel, locked; " + body, clock="pixel", reset="!locked")})


@pytest.mark.parametrize("name", PLLS)
def test_plls_give_their_ratio(name):
    input_hz, pixel_hz, body = PLLS[name]
    clocked_by(body)
    report = icarus("top.v", "--clock", f"{input_hz:.0f}")
    assert report["pixel_clock_hz"] == pytest.approx(pixel_hz, rel=1e-5)
    assert shows(X + 128)
    assert noted(report, "taken to give the mode's pixel clock") == (name == "wizard")


def test_a_pll_tells_the_input_frequency():
    clocked_by(PLLS["mmcm"][2].replace("#(", "#(.CLKIN1_PERIOD(8.0), "))
    report = icarus("top.v", status=1)
    assert (report["input_clock_hz"], report["input_clock_source"]) == (125e6, "pll")
    assert findings(report) == ["clock-rate"]


def test_a_wizard_gives_what_its_xci_asks():
    clocked_by(PLLS["wizard"][2])
    settings = '"CLK_OUT1_PORT": [{"value": "clk_out1"}], "CLKOUT1_REQUESTED_OUT_FREQ": [{"value": "40.0"}]'
    write({"ip/clk_wiz_0.xci": settings})
    report = icarus("top.v", "--board", "basys3", status=1)
    assert report["pixel_clock_hz"] == pytest.approx(40e6, rel=1e-5)


def test_a_renamed_wizard_is_known_by_the_rate_in_its_output():
    clocked_by("assign locked = 1; clk_gen g (.clk_100M(clk), .clk_40M(pixel));")
    report = icarus("top.v", "--clock", "100MHz", status=1)
    assert report["pixel_clock_hz"] == pytest.approx(40e6, rel=1e-5)


@pytest.mark.parametrize("output", ["clk_out", "clk_50Hz", "clk_10ms", "clk_div_16"])
def test_a_lost_divider_is_no_wizard(output):
    clocked_by(f"clk_gen g (.clk_in(clk), .{output}(pixel));")
    assert "module clk_gen is missing" in refusal("top.v")


def test_a_block_design_runs_from_the_hdl_that_vivado_wrote():
    clocked_by("clocks c (clk, pixel, locked);")
    block = f"module clocks (input clk, output pixel, locked); {PLLS['mmcm'][2]} endmodule"
    write({"a.srcs/sources_1/bd/clocks/clocks.bd": "{}"})
    assert "is a drawing" in refusal(".")
    write({"a.gen/sources_1/bd/clocks/synth/clocks.v": block})
    assert icarus(".", "--clock", "100MHz")["pixel_clock_hz"] == pytest.approx(25e6, rel=1e-5)


def test_an_oscillator_needs_no_clock_input():
    body = 'wire pixel; SB_HFOSC #(.CLKHF_DIV("0b01")) o (.CLKHFEN(1\'b1), .CLKHF(pixel));'
    write({"top.v": design("input sw", body, clock="pixel")})
    assert icarus("top.v")["pixel_clock_hz"] == pytest.approx(24e6, rel=1e-5)


WORDS = [0x100 + 3 * n for n in range(128)]
COE = (
    "memory_initialization_radix=10;\nmemory_initialization_vector="
    + ",".join(map(str, WORDS))
    + ";"
)
MIF = "WIDTH=12;DEPTH=128;ADDRESS_RADIX=UNS;DATA_RADIX=UNS;CONTENT BEGIN\n"
MIF += "".join(f"{n}:{word};\n" for n, word in enumerate(WORDS)) + "END;"
VIVADO = "art r (.clka(clk), .addra(x), .douta(q));"
XCI = "".join(
    f'<v id="PARAM_VALUE.{key}">{value}</v>'
    for key, value in [
        ("Write_Width_A", 12),
        ("Coe_File", "../../far/b.coe"),
        ("Register_PortA_Output_of_Memory_Primitives", "true"),
    ]
)
XCO = "CSET coe_file=C:\\b.coe\r\nCSET write_width_a=12\r\n"
ALTSYNCRAM = """altsyncram #(.width_a(12), .widthad_a(7), .operation_mode("ROM"), .init_file("../a.mif"),
  .outdata_reg_a("CLOCK0")) r (.clock0(clk), .address_a(x), .q_a(q));"""


@pytest.mark.parametrize(
    "body, files, options, latency",
    [
        (VIVADO, {"a.coe": COE}, [], 1),
        (VIVADO, {"a.coe": "", "b.coe": COE, "art.xci": XCI}, [], 2),
        (VIVADO, {"a.coe": "", "b.coe": COE, "art.xco": XCO}, [], 1),
        (VIVADO, {"a.coe": "", "b.coe": COE}, ["--rom", "art=b.coe", "--rom-latency", "3"], 3),
        ("art r (.a(x), .spo(q));", {"art.coe": COE, "b.coe": ""}, [], 0),
        ("art r (.clock(clk), .address(x), .q(q));", {"a.mif": MIF}, [], 1),
        (ALTSYNCRAM, {"a.mif": MIF}, [], 2),
    ],
    ids=["vivado", "xci", "xco", "options", "distributed", "quartus", "altsyncram"],
)
def test_rom_blocks_hold_their_file(body, files, options, latency):
    write({"top.v": design(body="wire [11:0] q; " + body, color="q"), **files})
    icarus("top.v", *options)
    assert shows(0x100 + 3 * ((X - latency) % 80))


def test_the_wizards_own_mif_serves_for_a_lost_coe():
    words = "".join(f"{word:012b}\n" for word in WORDS[:40])
    settings = (
        XCO
        + "CSET write_depth_a=128\nCSET fill_remaining_memory_locations=true\nCSET remaining_memory_locations=F0F\n"
    )
    body = "wire [11:0] q; art r (.clka(clk), .wea(1'b0), .addra(x), .douta(q));"
    write({"top.v": design(body=body, color="q"), "art.xco": settings, "art.mif": words})
    icarus("top.v")
    assert shows(np.where((X > 0) & (X <= 40), 0x100 + 3 * (X - 1), 0xF0F))


@pytest.mark.parametrize(
    "mode, shown", [("WRITE_FIRST", X), ("READ_FIRST", X - 1), ("NO_CHANGE", 7)]
)
def test_what_a_ram_block_reads_while_it_writes(mode, shown):
    """Its one word is written on each clock of the picture but the first, and is 7 at its start."""
    body = """wire [11:0] q; wire [11:0] next = active ? x + 1 : 7;
      ram r (.clka(clk), .wea(x != 75), .addra(0), .dina(next), .douta(q));"""
    settings = f"CSET write_width_a=12\nCSET write_depth_a=2\nCSET operating_mode_a={mode}\n"
    write({"top.v": design(body=body, color="q"), "ram.xco": settings})
    icarus("top.v")
    assert (picture() == shown)[:, 2:].all()


@pytest.mark.parametrize(
    "body, settings, words",
    [
        (
            "art r (.clka(clk), .addra(x), .douta(q));",
            "read_width_a=24",
            "top.v:3: there is no stand-in for art, a memory with ports of two widths",
        ),
        ("art r (.clka(clk), .addra(x), .douta(q));", "use_byte_write_enable=true", "byte enables"),
        (
            "altsyncram #(.width_a(8), .width_b(1)) r (.clock0(clk), .q_b(q));",
            "",
            "no stand-in for an altsyncram with ports of two widths",
        ),
    ],
)
def test_memories_that_are_not_modeled_are_refused(body, settings, words):
    write(
        {
            "top.v": design(body="wire [11:0] q; " + body, color="q"),
            "art.xco": XCO + "CSET " + settings,
        }
    )
    assert words in refusal("top.v")


def test_a_rom_option_for_no_block_is_refused():
    write({"top.v": design(body="wire [11:0] q; " + VIVADO, color="q"), "a.coe": COE})
    assert "did you mean art?" in refusal("top.v", "--rom", "arts=a.coe")


@pytest.mark.parametrize("name", ["clkdiv", "CLKDIV", "DCM"])
@pytest.mark.parametrize("given", ["top.v", "."])
def test_a_design_may_have_its_own_module_of_a_primitives_name(name, given):
    body = f"wire pixel; {name} halve (.CLKIN(clk), .CLKOUT(pixel));"
    own = f"module {name} (input CLKIN, output reg CLKOUT = 0); always @(posedge CLKIN) CLKOUT <= !CLKOUT; endmodule"
    write({"top.v": design(body=body, clock="pixel"), "parts/own.v": own})
    report = icarus(given, "--clock", "50MHz")
    assert findings(report) == [] and not noted(report, "is replaced")


def test_a_lost_module_of_a_primitives_name_is_missing():
    write(
        {"top.v": design(body="wire pixel; clkdiv halve (.in(clk), .out(pixel));", clock="pixel")}
    )
    assert "module clkdiv is missing" in refusal("top.v")


def test_an_empty_shell_of_a_primitive_is_passed_over():
    body = "wire pixel; BUFG buffer (.I(clk), .O(pixel));"
    shell = "module BUFG (input I, output O); endmodule"
    write({"top.v": design(body=body, clock="pixel"), "lint.v": shell})
    assert findings(icarus(".")) == []


def init_values(bits, prefix, words):
    """Word 0 is in the lowest bits of INIT_00, and each value holds 256 bits."""
    number = sum(int(word) << bits * address for address, word in enumerate(words))
    rows = range((bits * len(words) + 255) // 256)
    return ", ".join(
        f".{prefix}_{n:02X}(256'h{number >> 256 * n & (1 << 256) - 1:x})" for n in rows
    )


@pytest.mark.parametrize("width, bits", [(1, 1), (2, 2), (4, 4), (9, 8), (18, 16), (36, 32)])
def test_spartan_3_block_rams_hold_their_init_values(width, bits):
    data, parity = np.random.default_rng(width).integers(
        0, [[1 << bits], [1 << bits // 8]], (2, 80)
    )
    values = init_values(bits, "INIT", data)
    ports = ".CLK(clk), .EN(1'b1), .WE(1'b0), .SSR(1'b0), .ADDR(x), .DO(q)"
    if bits >= 8:
        values += ", " + init_values(bits // 8, "INITP", parity)
        ports += ", .DOP(p)"
    body = f"wire [{bits - 1}:0] q; tri0 [3:0] p; RAMB16_S{width} #({values}) r ({ports});"
    write({"top.v": design(body=body, color="p << 20 | q >> 16 << 4 ^ q & 65535")})
    icarus("top.v")
    word = data[(X - 1) % 80]
    assert shows(parity[(X - 1) % 80] << 20 | word >> 16 << 4 ^ word & 65535)


def test_a_block_ram_is_written_as_bytes_and_read_as_bits():
    body = """wire q; RAMB16_S1_S9 r (.CLKA(clk), .ENA(1'b1), .WEA(1'b0), .ADDRA({y, x[2:0]}), .DOA(q),
      .CLKB(clk), .ENB(1'b1), .WEB(1'b1), .ADDRB(x), .DIB({1'b1, x}), .DIPB(1'b0));"""
    write({"top.v": design(body=body, color="q + 2")})
    icarus("top.v")
    assert (picture() == ((Y + 128) >> (X - 1) % 8 & 1) + 2)[:, 1:].all()


SYSTEM = "wire [7:0] key; soc u0 (.clk_clk(clk), .keycode_export(key));"


@pytest.mark.parametrize(
    "drawing, text",
    [
        ("soc.qsys", '<module kind="altera_nios2_gen2">'),
        ("soc.bd", '"xilinx.com:ip:microblaze:11.0"'),
    ],
)
def test_a_processor_system_is_left_out(drawing, text):
    generated = "module soc (input clk_clk, output [7:0] keycode_export); secret cpu (); endmodule"
    write({"top.v": design(body=SYSTEM), drawing: text, "soc/soc.v": generated})
    assert noted(icarus("."), "the processor system soc is left out: no software runs")
    assert shows(X + 128)


def test_a_system_with_video_in_it_is_not_left_out():
    write({"top.v": design(body=SYSTEM), "soc.qsys": 'kind="altera_nios2_gen2" kind="vga_text"'})
    assert "module soc is missing: soc.qsys is a drawing" in refusal(".")
