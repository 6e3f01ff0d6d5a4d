"""VHDL that vendors' tools take, and that GHDL refuses or gets wrong."""

import numpy as np
import pytest
from sim_support import (  # noqa: F401
    X,
    Y,
    cache,
    entity,
    icarus,
    noted,
    refusal,
    shows,
    write,
)
from support import needs, run

pytestmark = needs("ghdl", "iverilog")


def test_long_constants_that_end_in_zeros():
    """GHDL 2.0 makes zeros of them, as it does of real zeros."""
    declarations = """type row is array (0 to 3) of integer; type art is array (0 to 7) of unsigned(7 downto 0);
      constant empty : art := (others => x"00"); signal sprite : art := empty;
      signal table : row := (others => 0); signal wide, other : std_logic_vector(0 to 63) := (others => '0');
      signal bits : bit_vector(0 to 63); signal tint : integer;"""
    statements = f"""wide <= x"F0F0_0000_0000_0000" when y < 10 else "11{"0" * 62}" when y < 20 else (others => '0');
      other <= x"0000000000000000" when wide = x"F0F0000000000000" else (5 => '1', others => '0');
      bits <= (6 => '1', others => '0');
      process (clk) variable held : row := (others => 0); begin if rising_edge(clk) then
        if y = 50 then table <= (0 => 5, others => 0); held(1) := 3; sprite <= empty; end if;
        if y = 51 then sprite(2) <= to_unsigned(held(x mod 2), 8); end if;
      end if; end process;
      tint <= 1 when wide(x mod 64) = '1' else 2 when other(x mod 64) = '1' else 3 when bits(x mod 64) = '1' else 0;"""
    color = "tint + 4 * table(x mod 4) + 256 * to_integer(sprite(x mod 8))"
    write({"top.vhd": entity("", declarations, statements, color)})
    icarus("top.vhd")
    wide = np.where(Y < 10, (X < 16) & (X % 8 < 4), (Y < 20) & (X < 2))
    tint = np.select([wide, (Y >= 10) & (X == 5), X == 6], [1, 2, 3])
    assert shows(tint + 20 * (X % 4 == 0) + 768 * (X % 8 == 2))


@pytest.mark.parametrize(
    "row, value, color",
    [
        ("array (0 to 3) of integer", "(0 => 5, others => 0)", "start(x mod 4)"),
        (
            "array (0 to 3) of unsigned(31 downto 0)",
            "(0 => x\"00000005\", others => (others => '-'))",
            "to_integer(start(x mod 4))",
        ),
        (
            "array (0 to 3) of unsigned(15 downto 0)",
            f'(x"0005", x"0000", "{"Z" * 16}", "{"Z" * 16}")',
            "to_integer(start(x mod 4))",
        ),
        (
            "array (0 to 1) of unsigned(31 downto 0)",
            f'(x"00000005", "{"X" * 32}")',
            "to_integer(start(x mod 4 / 2 + x mod 2 - x mod 4 / 3))",
        ),
    ],
    ids=["zeros", "others", "halves", "word"],
)
def test_a_table_that_ghdl_2_loses_is_refused(row, value, color):
    declarations = f"""type row is {row};
      constant start : row := {value};"""
    write({"top.vhd": entity("", declarations, "", color + " + 1")})
    if run("ghdl", "--version").stdout.startswith("GHDL 2."):
        assert "top.vhd:7: GHDL 2 cannot be trusted" in refusal("top.vhd")
    else:
        icarus("top.vhd")
        assert shows((X % 4 == 0) * 5 + 1)


def test_long_start_values_that_end_in_zeros():
    declarations = """type row is array (0 to 3) of integer; signal table : row := (0 => 5, others => 0);
      signal a, b : std_logic_vector(0 to 63) := x"3000000000000000"; signal tint : integer;"""
    statements = """process (clk) begin if rising_edge(clk) and y = 100 then
        table <= (others => x); a <= not a; b <= a; end if; end process;
      tint <= 8 when a(x mod 64) = '1' and b /= (b'range => '0') else 0;"""
    write({"top.vhd": entity("", declarations, statements, "table(x mod 4) + tint + 16")})
    icarus("top.vhd")
    assert shows((X % 4 == 0) * 5 + (X // 2 == 1) * 8 + 16)


def test_a_signal_that_is_assigned_in_parts_keeps_its_start_value():
    declarations = "type row is array (0 to 3) of integer; signal table : row := (1, 2, 3, 4);"
    statements = """
      process (clk) begin if rising_edge(clk) and y = 100 then table(0) <= x; end if; end process;
      process (clk) begin if falling_edge(clk) and y = 100 then table(2) <= x; end if; end process;"""
    write({"top.vhd": entity("", declarations, statements, "table(x mod 4)")})
    icarus("top.vhd")
    assert shows(X % 4 + 1)


def test_choices_that_are_not_locally_static():
    declarations = """function twice (n : integer) return integer is begin return 2 * n; end;
      signal a, b : integer; signal low : unsigned(1 downto 0);"""
    statements = """low <= to_unsigned(x mod 4, 2);
      with low select a <= 1 when to_unsigned(1, 2), 2 when to_unsigned(2, 2) | "11", 3 when others;
      process (x, low) begin case x is
        when twice(1) | twice(5) downto twice(3) => b <= 1;
        when 20 => case low is when "00" => b <= 2; when others => null; b <= 3; end case;
        when others => b <= 0; end case; end process;"""
    write({"top.vhd": entity("", declarations, statements, "a + 4 * b")})
    icarus("top.vhd")
    b = np.select([(X == 2) | ((X >= 6) & (X <= 10)), X == 20], [1, 2])
    assert shows(np.array([3, 1, 2, 2])[X % 4] + 4 * b)


@pytest.mark.parametrize(
    "body",
    [
        "if (x < 30 and (rising_edge(clk)) and x > 9) then held <= x; end if;",
        "if x > 9 and clk'event and clk = '1' and x < 30 then held <= x; end if;",
        "held <= last; last <= held; if rising_edge(clk) and x > 9 then\n"
        "if x < 30 then held <= x; else null; end if; end if;",
    ],
    ids=["function", "event", "default"],
)
def test_clock_edges_in_other_places(body):
    statements = f"process (clk, held) begin {body} end process;"
    write({"top.vhd": entity("", "signal held, last : integer;", statements, "held")})
    report = icarus("top.vhd")
    assert noted(report, "is taken as clocked") == body.startswith("held")
    assert shows(np.where((X > 10) & (X <= 30), X - 1, 29))


def test_operators_that_ghdl_2_lacks():
    declarations = (
        "signal column : std_logic_vector(6 downto 0); signal tint : integer range 0 to 2**3;"
    )
    statements = """column <= std_logic_vector(to_unsigned(x, 7));
      tint <= 1 when column <= "0001010" else 2;"""
    write(
        {
            "top.vhd": entity(
                "", declarations, statements, "tint + (x - 20)**2 * 4 + y ** 2 * 2**14 / 2**2"
            )
        }
    )
    icarus("top.vhd")
    assert shows(np.where(X <= 10, 1, 2) + (X - 20) ** 2 * 4 + Y**2 * 4096)


def test_a_variable_that_starts_as_a_signal():
    statements = """process (clk) variable v : integer := tint; begin if rising_edge(clk) then
      if y = 100 then v := x; end if; tint <= v; end if; end process;"""
    write({"top.vhd": entity("", "signal tint : integer := 3 + 4;", statements, "tint")})
    icarus("top.vhd")
    assert shows(7)


def test_signals_that_start_as_sums_of_signals():
    declarations = """signal porch : integer := 3 + 4; signal pulse : integer := 5;
      signal both : integer := 2 * porch + pulse; signal tint : integer := 100 - both;"""
    write({"top.vhd": entity("", declarations, "", "tint")})
    icarus("top.vhd")
    assert shows(100 - (2 * 7 + 5))


def test_aggregates_with_choices_that_are_not_locally_static():
    declarations = """function half return integer is begin return 4; end;
      constant high : unsigned(7 downto 0) := (7 downto half + 1 => '1', 0 => '1', others => '0');
      signal hot : std_logic_vector(0 to 7); signal gap : unsigned(7 downto 0);"""
    statements = """hot <= (x mod 8 => '1', others => '0') when y < 9 else (half to 5 => '0', others => '1');
      process (y) begin gap <= (half downto half + 1 => '0', y mod 8 => '0', others => '1'); end process;"""
    color = "to_integer(high & unsigned(hot) & gap)"
    write({"top.vhd": entity("", declarations, statements, color)})
    icarus("top.vhd")
    hot = np.where(Y < 9, 0x80 >> X % 8, 0b11110011)
    assert shows(0xE1 << 16 | hot << 8 | 0xFF ^ 1 << Y % 8)


@pytest.mark.parametrize("convert", ["to_integer", "conv_integer"])
def test_both_arithmetic_packages_at_once(convert):
    uses = "numeric_std.all; use ieee.std_logic_arith.all; use ieee.std_logic_unsigned"
    declarations = (
        "signal column : std_logic_vector(7 downto 0); signal count : unsigned(7 downto 0);"
    )
    statements = 'column <= "00010000" + x; count <= unsigned(column) + 1;'
    text = entity("", declarations, statements, uses=uses)
    start, end = text.index("std_logic_vector(ieee."), text.index(" when active")
    write({"top.vhd": f"{text[:start]}conv_std_logic_vector({convert}(count), 24){text[end:]}"})
    icarus("top.vhd")
    assert shows(X + 17)


def test_an_array_that_is_written_by_index_and_read_whole():
    declarations = (
        "type row is array (0 to 63) of unsigned(7 downto 0); signal fresh, twin, old : row;"
    )
    statements = """process (clk) begin if rising_edge(clk) then
      if x < 64 and y = 50 then fresh(x) <= to_unsigned(x + 1, 8); twin(x) <= x"07";
      elsif y = 49 then old <= twin; elsif y = 51 then old <= fresh; elsif y = 100 then old(x mod 64) <= x"00"; end if;
      end if; end process;"""
    write({"top.vhd": entity("", declarations, statements, "to_integer(old(x mod 64))")})
    icarus("top.vhd")
    assert shows(X + 1)


@pytest.mark.parametrize("start", ["", ':= x"FF"'])
def test_a_vector_that_is_written_by_index_and_reset_at_once(start):
    statements = """process (clk, active) begin
      if active = '0' then bits <= x"80"; elsif rising_edge(clk) then bits(x mod 8) <= odd; end if;
      end process; odd <= '1' when y mod 2 = 1 else '0';"""
    declarations = f"signal bits : unsigned(7 downto 0) {start}; signal odd : std_logic;"
    write({"top.vhd": entity("", declarations, statements, "256 + to_integer(bits)")})
    icarus("top.vhd")
    written = (1 << np.minimum(X, 8)) - 1
    assert shows(256 + np.where(Y % 2, 0x80 | written, 0x80 & ~written))


def test_a_wizard_whose_ports_do_not_say_which_is_the_input():
    statements = "make : entity work.clk_wiz_0 port map (px_clk => pixel, sys_clk => clk);"
    write({"top.vhd": entity("", "signal pixel : std_logic;", statements, clock="pixel")})
    assert noted(icarus("top.vhd", "--clock", "100MHz"), "px_clk is taken to give the mode's")
    assert shows(X + 128)


def test_a_refusal_has_no_part_of_a_warning():
    declarations = "component ghost port (a : in std_logic); end component;"
    statements = 'unbound : ghost port map (a => clk);\n  active <= "01";'
    write({"top.vhd": entity("", declarations, statements)})
    message = refusal("top.vhd")
    assert 'active <= "01"' in message and "unbound" not in message
