"""VHDL, by way of GHDL's synthesis."""

import numpy as np
import pytest
from sim_support import (  # noqa: F401
    X,
    cache,
    copy,
    design,
    entity,
    icarus,
    picture,
    refusal,
    shows,
    sim,
    write,
)
from support import needs, run

pytestmark = needs("ghdl", "iverilog")


@pytest.mark.parametrize(
    "simulator, columns",
    [
        ("icarus", 4),
        ("icarus", 5),
        pytest.param("verilator", 4, marks=[needs("verilator"), pytest.mark.outside]),
    ],
)
def test_every_gate_agrees_with_a_vhdl_simulator(simulator, columns):
    """With five columns GHDL cannot make memories, so the other way to hold arrays is used."""
    copy("raster.vhd", "gates.vhd", "gates_tb.vhd")
    simulated = run(
        "ghdl",
        "-c",
        "raster.vhd",
        "gates.vhd",
        "gates_tb.vhd",
        "-r",
        "gates_tb",
        f"-gcolumns={columns}",
        "--ieee-asserts=disable",
    )
    frames = np.array(simulated.stdout.split(), dtype=int).reshape(3, 48, 64)
    assert all(len(set(row)) > 1 for row in frames[1][:30])
    sim("gates.vhd", "--simulator", simulator, "--param", f"columns={columns}")
    assert [row for row in range(48) if (picture()[row] != frames[1][row]).any()] == []


def test_the_design_runs_as_the_fpga_would():
    declarations = """signal count : integer; signal small : integer range 0 to 5; signal half : std_logic;
      signal reg, switch : integer range 0 to 3;"""
    statements = """stop <= not rst;
      process (clk) begin if rising_edge(clk) then half <= not half; end if; end process;
      process (half) begin if rising_edge(half) then
        if x = 79 then count <= 0; small <= 0; else count <= count + 1; small <= small + 1; end if;
      end if; end process;
      process (sw) begin case sw(2 to 3) is
        when "00" => reg <= 0; when "01" | "10" => reg <= 1; when "11" => reg <= 2; end case; end process;
      with sw(1) select switch <= 0 when '0', 3 when '1';"""
    ports = (
        "rst : in std_logic; sw : in std_logic_vector(1 to 4); vga_blank_n : out std_logic := '1';"
    )
    color = "count * 256 + small * 16 + reg * 4 + switch"
    write({"top.vhd": entity(ports, declarations, statements, color, clock="half")})
    report = icarus("top.vhd", "--set", "sw[1]=1", "--set", "sw[3]=1")
    assert (report["top"], report["reset"], report["reset_level"]) == ("Top", "rst", "low")
    assert report["input_clock_hz"] == 50_000_000
    assert shows(X * 256 + X % 8 * 16 + 7)


def test_synopsys_packages_with_constants():
    declarations = """constant size : std_logic_vector(9 downto 0) := conv_std_logic_vector(8, 10);
      constant edge : std_logic_vector(9 downto 0) := conv_std_logic_vector(40, 10) - size;
      signal column : std_logic_vector(6 downto 0); signal color : std_logic_vector(13 downto 0);"""
    statements = """column <= conv_std_logic_vector(x, 7);
      color <= (column + '1') * (100 - column) when column >= edge and column /= 50 and column < 130 and size < 9
               else "0000" & (size + 1);"""
    uses = "std_logic_arith.all; use ieee.std_logic_unsigned"
    write({"top.vhd": entity("", declarations, statements, "conv_integer(color)", uses)})
    icarus("top.vhd")
    assert shows(np.where((X >= 32) & (X != 50), (X + 1) * (100 - X), 9))


def test_numeric_std_with_constants():
    declarations = "constant size : unsigned(7 downto 0) := to_unsigned(29, 8);"
    color = "to_integer(size / 2 + size mod 8) + to_integer(to_unsigned(x, 8) mod 5)"
    write({"top.vhd": entity("", declarations, "", color)})
    icarus("top.vhd")
    assert shows(19 + X % 5)


def test_vhdl_2008_with_a_library_a_generic_and_a_file():
    text = entity(
        declarations='signal tint : integer; constant base : integer := first_number("C:/art/tint.txt");',
        statements="process (all) begin tint <= base + extra when ?? active else 0; end process;",
        color="tint",
    )
    text = text.replace(
        "entity Top is",
        "library game; use game.files.all; /* ü */\nentity Top is generic (extra : integer := 1);",
    )
    package = """use std.textio.all;
      package files is impure function first_number (name : string) return integer; end;
      package body files is impure function first_number (name : string) return integer is
        file f : text open read_mode is name; variable l : line;
      begin readline(f, l); return character'pos(l(1)) - 48; end; end;"""
    write({"top.vhd": text, "lib/files.vhd": package})
    for digit in 3, 7:
        write({"tint.txt": f"{digit}\n"})
        icarus("top.vhd", "--param", "extra=100")
        assert shows(100 + digit)


def test_inout_ports_and_integer_ranges_that_differ():
    counter = """library ieee; use ieee.std_logic_1164.all;
      entity part is port (a : in integer range 0 to 200; q : inout integer range 0 to 1000; r : out natural); end;
      architecture rtl of part is begin q <= a + 1; r <= q * 2; end;"""
    declarations = """signal q, r : integer range 0 to 2000;
      component part port (a : in integer range 0 to 200; q : inout integer range 0 to 1000; r : out natural); end component;"""
    write(
        {
            "top.vhd": entity("", declarations, "p : part port map (x, q, r);", "q * 256 + r"),
            "part.vhd": counter,
        }
    )
    icarus("top.vhd")
    assert shows((X + 1) * 258)


def test_vendors_parts_and_verilog_below_vhdl():
    declarations = """constant divide : real := 36.5; signal raw, pixel, locked, fb : std_logic;
      signal address : std_logic_vector(6 downto 0); signal word, twice : std_logic_vector(11 downto 0);
      component doubler generic (shift : integer); port (a : in std_logic_vector(11 downto 0);
        q : out std_logic_vector(11 downto 0)); end component;"""
    statements = """pll : mmcme2_base generic map (BANDWIDTH => "LOW", clkfbout_mult_f => 9.125, CLKOUT0_DIVIDE_F => divide,
        CLKIN1_PERIOD => 10.0, STARTUP_WAIT => false) port map (PWRDWN => '0', clkin1 => clk, rst => '0', clkfbin => fb,
        clkfbout => fb, clkout0 => raw, clkout1 => open, locked => locked, clkout2 => open);
      buf : BUFG port map (pixel, raw);
      stop <= not locked; address <= std_logic_vector(to_unsigned(x, 7));
      rom : entity work.art port map (clka => pixel, addra => address, douta => word);
      d : doubler generic map (shift => 1) port map (word, twice);"""
    text = entity("", declarations, statements, "to_integer(unsigned(twice))", clock="pixel")
    coe = "memory_initialization_radix=10; memory_initialization_vector=" + " ".join(
        map(str, range(5, 133))
    )
    verilog = "module Doubler #(parameter SHIFT = 0) (input [11:0] A, output [11:0] Q); assign Q = A << SHIFT; endmodule"
    write(
        {
            "top.vhd": "library UNISIM; use UNISIM.VComponents.all;\n" + text,
            "art.coe": coe + ";",
            "d.v": verilog,
        }
    )
    report = icarus("top.vhd")
    assert (report["input_clock_hz"], report["pixel_clock_hz"]) == (100e6, 25e6)
    assert shows(2 * (5 + (X - 1) % 80))


def test_open_parts_of_a_port_and_a_dvi_encoder_with_no_source():
    source = """library ieee; use ieee.std_logic_1164.all;
      entity part is port (q : out std_logic_vector(3 downto 0)); end;
      architecture rtl of part is begin q <= "0010"; end;"""
    statements = """u : entity work.part port map (q(0) => open, q(1) => lit, q(3 downto 2) => open);
      d : entity work.dvid port map (clk_n => clk, vsync => active, red_s => pair);"""
    statements += "tint <= 5 when lit = '1' else 0;"
    declarations = "signal lit, pair : std_logic; signal tint : integer;"
    write({"top.vhd": entity("", declarations, statements, "tint"), "part.vhd": source})
    icarus("top.vhd")
    assert shows(5)


def test_a_verilog_module_as_an_entity():
    statements = "a <= to_unsigned(x, 7); u : entity work.flip port map (a => a, q => q);"
    write(
        {"top.vhd": entity("", "signal a, q : unsigned(6 downto 0);", statements, "to_integer(q)")}
    )
    write({"flip.v": "module flip (input [6:0] a, output [6:0] q); assign q = ~a; endmodule"})
    icarus("top.vhd")
    assert shows(127 - X)


@pytest.mark.parametrize("name", ["work.raster", "raster"])
def test_an_entity_named_as_a_component(name):
    write({"top.vhd": entity().replace("entity work.raster", name)})
    icarus("top.vhd")
    assert shows(X + 128)


def test_vhdl_below_verilog():
    inverter = """library ieee; use ieee.std_logic_1164.all;
      entity invert is port (a : in std_logic_vector(6 downto 0); q : out std_logic_vector(6 downto 0)); end;
      architecture rtl of invert is begin q <= not a; end;"""
    write(
        {
            "top.v": design(body="wire [6:0] q; Invert i (.A(x), .Q(q));", color="q"),
            "invert.vhd": inverter,
        }
    )
    icarus("top.v")
    assert shows(127 - X)


@pytest.mark.parametrize(
    "declarations, statements, words",
    [
        ("", "stop <= nothing;", "top.vhd:8:15:"),
        (
            "component scaler port (a : in std_logic; q : out std_logic); end component;",
            "s : scaler port map (clk, stop);",
            "top.vhd:8: module scaler is missing",
        ),
    ],
)
def test_mistakes_are_named(declarations, statements, words):
    write({"top.vhd": entity("", declarations, statements)})
    assert words in refusal("top.vhd")


TINT = """library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;
  entity tint is generic (bits, gain : integer := 1; flips : boolean := false;
    mask : unsigned(3 downto 0) := x"0"; name : string := (others => NUL));
    port (a : in unsigned(6 downto 0); q : out unsigned(bits - 1 downto 0)); end;
  architecture rtl of tint is begin
    q <= resize(not a, bits) when flips else resize(a * gain + mask + name'length, bits); end;"""


def test_verilog_sets_generics():
    body = """localparam BITS = 2 * 4; wire [7:0] p, q; wire [3:0] r;
      tint #(BITS, 2) first (x, p);
      tint #(.Bits(8), .mask(4'b0101), .name("a (b)")) second (.a(x), .q(q));
      tint #(.bits(4), .flips(1)) third (x, r);"""
    write({"top.v": design(body=body, color="{p, q, r}"), "tint.vhd": TINT})
    icarus("top.v")
    assert shows((2 * X << 12) + (X + 10 << 4) + (127 - X) % 16)


@pytest.mark.parametrize(
    "body, words",
    [
        (
            "tint #(.gains(2)) t (x, );",
            "top.v:3: the VHDL entity tint has no such generic as gains",
        ),
        (
            "for (genvar i = 0; i < 2; i++) tint #(.gain(i)) t (x, );",
            "cannot work out the generic gain",
        ),
        ("wrap #(3) w (x);", "cannot work out the generic gain"),
    ],
)
def test_generics_that_cannot_be_told_are_refused(body, words):
    wrap = "module wrap #(parameter N = 1) (input [6:0] a); tint #(.gain(N)) t (a, ); endmodule"
    write({"top.v": design(body=body), "tint.vhd": TINT, "wrap.v": wrap})
    assert words in refusal("top.v")
