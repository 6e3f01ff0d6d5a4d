import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from support import BUILD, ROOT, needs, refused, run, vgakit, vgakit_json
from timing_support import lint

# The enable input repeats this pattern. Reset comes in mid-frame, once with enable low.
ENABLES = "1101001110"
RESETS = (37, 92)


@dataclass
class Case:
    name: str
    mode: str
    totals: tuple
    phase: str = "column0"
    latency: int = 0
    scale: int = 1
    enable: bool = False

    @property
    def clocks(self):
        return RESETS[-1] + (4 if self.enable else 2) * self.totals[0] * self.totals[1]

    @property
    def tops(self):
        return [max(1, ((total - 1) // self.scale).bit_length()) - 1 for total in self.totals]

    def write(self, extension):
        options = ["--latency", self.latency, "--scale", self.scale, "--vsync-phase", self.phase]
        options += ["--enable"] * self.enable
        vgakit("sync", self.mode, *options, "-o", f"{self.name}.{extension}")
        return f"{self.name}.{extension}"

    def assert_follows_the_beam(self):
        tracer = BUILD / "test/beam-trace"
        frame = run(tracer, self.mode, self.phase, self.latency, self.scale).stdout.splitlines()
        traced = Path(f"{self.name}.txt").read_text().splitlines()
        assert len(traced) == self.clocks
        tick = 0
        for clock, line in enumerate(traced):
            assert line == frame[tick % len(frame)], f"{self} at clock {clock}"
            passes = not self.enable or ENABLES[clock % len(ENABLES)] == "1"
            tick = 0 if clock in RESETS else tick + passes


def random_axis(chance):
    edges = [chance.randint(2, 14)]
    for least in 0, 1, 0:
        edges.append(edges[-1] + chance.randint(least, 3))
    return edges


def random_case(number):
    chance = random.Random(number)
    h, v = random_axis(chance), random_axis(chance)
    flags = [chance.choice("+-") + name for name in ("hsync", "vsync")]
    return Case(
        f"case{number}",
        " ".join(map(str, [1, *h, *v, *flags])),
        (h[3], v[3]),
        chance.choice(["column0", "hsync"]),
        chance.choice([0, 1, 2, h[3] - h[0], h[3] - 1, chance.randrange(h[3])]),
        min(chance.choice([1, 1, 2, 3, 4]), h[0], v[0]),
        chance.random() < 0.5,
    )


CASES = [random_case(number) for number in range(40)]
VGA = Case("vga", "640x480@60", (800, 525), latency=1)


def verilog_bench(case):
    return f"""`timescale 1ns / 1ps
module {case.name}_tb;
  localparam [0:9] ENABLES = 10'b{ENABLES};
  reg clk = 0, rst, enable;
  wire hsync, vsync, active, frame_start;
  wire red = active, green = active, blue = active;
  wire [{case.tops[0]}:0] x;
  wire [{case.tops[1]}:0] y;
  integer file, clock;
  {case.name} dut (.clk(clk), .rst(rst), {".enable(enable)," * case.enable} .hsync(hsync),
      .vsync(vsync), .active(active), .x(x), .y(y), .frame_start(frame_start));
  initial begin
    if ($test$plusargs("dump")) $dumpvars(0, clk, hsync, vsync, red, green, blue);
    file = $fopen("{case.name}.txt", "w");
    for (clock = 0; clock < {case.clocks}; clock = clock + 1) begin
      rst = clock == {RESETS[0]} || clock == {RESETS[1]};
      enable = ENABLES[clock % 10];
      #19.861 $fdisplay(file, "%b %0d %0d", {{hsync, vsync, active, frame_start}}, x, y);
      clk = 1;
      #19.861 clk = 0;
    end
    $fclose(file);
  end
endmodule
"""


def vhdl_bench(case):
    return f"""library ieee;
use ieee.std_logic_1164.all, ieee.numeric_std.all, std.textio.all;
entity {case.name}_tb is end;
architecture test of {case.name}_tb is
  constant ENABLES : std_logic_vector(0 to 9) := "{ENABLES}";
  signal clk, rst, enable, hsync, vsync, active, frame_start, red, green, blue : std_logic := '0';
  signal x : std_logic_vector({case.tops[0]} downto 0);
  signal y : std_logic_vector({case.tops[1]} downto 0);
  file trace : text open write_mode is "{case.name}.txt";
begin
  dut : entity work.{case.name} port map (clk => clk, rst => rst, hsync => hsync, vsync => vsync,
      {"enable => enable," * case.enable} active => active, x => x, y => y,
      frame_start => frame_start);
  red <= active; green <= active; blue <= active;
  process
    variable row : line;
  begin
    for clock in 0 to {case.clocks - 1} loop
      rst <= '0';
      if clock = {RESETS[0]} or clock = {RESETS[1]} then rst <= '1'; end if;
      enable <= ENABLES(clock mod 10);
      wait for 19861 ps;
      assert not is_x(x & y & hsync & vsync & active & frame_start) severity failure;
      write(row, to_bitvector(std_logic_vector'(hsync & vsync & active & frame_start)));
      write(row, ' ' & integer'image(to_integer(unsigned(x))));
      write(row, ' ' & integer'image(to_integer(unsigned(y))));
      writeline(trace, row);
      clk <= '1';
      wait for 19861 ps;
      clk <= '0';
    end loop;
    wait;
  end process;
end;
"""


def run_icarus(cases, dump=False):
    Path("tb.v").write_text("".join(map(verilog_bench, cases)))
    sources = [case.write("v") for case in cases]
    assert run("iverilog", "-g2001", "-Wall", "-Wno-timescale", "tb.v", *sources).stderr == ""
    run("vvp", "-n", "a.out", *["+dump"] * dump)


def run_ghdl(cases, dump=False):
    instances = "".join(f"{case.name} : entity work.{case.name}_tb;\n" for case in cases)
    top = f"entity tb is end; architecture test of tb is begin\n{instances}end;"
    Path("tb.vhd").write_text("".join(map(vhdl_bench, cases)) + top)
    sources = [case.write("vhd") for case in cases]
    assert run("ghdl", "-a", "--std=93", "-Wunused", "-Werror", *sources).stderr == ""
    pins = "clk hsync vsync red green blue".split()
    Path("pins.txt").write_text("$ version 1.1\n" + "".join(f"/tb/vga/{pin}\n" for pin in pins))
    dumping = ["--vcd=dump.vcd", "--read-wave-opt=pins.txt"] * dump
    run("ghdl", "-c", "--std=93", *sources, "tb.vhd", "-r", "tb", *dumping)


SIMULATORS = pytest.mark.parametrize(
    "simulate",
    [
        pytest.param(run_icarus, marks=needs("iverilog"), id="icarus"),
        pytest.param(run_ghdl, marks=needs("ghdl"), id="ghdl"),
    ],
)


@SIMULATORS
def test_random_generators_follow_the_beam(simulate):
    simulate(CASES)
    for case in CASES:
        case.assert_follows_the_beam()


@SIMULATORS
@pytest.mark.outside
def test_640x480_follows_the_beam_and_passes_a_strict_check(simulate):
    simulate([VGA], dump=True)
    VGA.assert_follows_the_beam()
    report = vgakit_json("check", "dump.vcd", "--strict")
    assert (report["verdict"], report["mode"]) == ("pass", "640x480@60")
    assert report["picture_offset"] == {"x": 0, "y": 0}


@needs("verilator")
@pytest.mark.outside
def test_verilog_is_lint_clean():
    vgakit("sync", "1080p", "--scale", 3, "--enable", "--no-initial", "-o", "wide.v")
    lint("-Wno-MULTITOP", "wide.v", *(case.write("v") for case in [VGA, *CASES]))


def place(source, *defines):
    """The logic cells and the highest clock in MHz, on an iCE40 UP5K."""
    run("yosys", "-q", *defines, "-p", "synth_ice40 -top vga_sync -json sync.json", source)
    run("nextpnr-ice40", "--up5k", "--package", "sg48", "--json", "sync.json", "--report", "r.json")
    report = json.loads(Path("r.json").read_text())
    (clock,) = report["fmax"].values()
    return report["utilization"]["ICESTORM_LC"]["used"], clock["achieved"]


@needs("yosys", "nextpnr-ice40")
@pytest.mark.outside
def test_no_larger_and_no_slower_than_the_textbook():
    vgakit("sync", "640x480@60", "-o", "vga_sync.v")
    cells, mhz = place("vga_sync.v")
    for defines in [], ["-DREGISTERED"]:
        textbook_cells, textbook_mhz = place(ROOT / "test/timing/textbook.v", *defines)
        assert cells <= textbook_cells and mhz >= textbook_mhz


def test_vsync_phase_follows_the_standard():
    assert "with the hsync edge" in vgakit("sync", "720p").stdout
    assert "at column 0" in vgakit("sync", "vic:1").stdout


@needs("iverilog", "ghdl")
@pytest.mark.parametrize("stem", ["3 d*$é", "entity", "module", "hsync", "unsigned", "a\nb"])
def test_any_file_name_gives_a_legal_module(stem):
    vgakit("sync", "vga", "-o", f"{stem}.v", "-o", f"{stem}.vhd")
    for extension in "v", "vhd":
        Path(f"{stem}.{extension}").rename(f"plain.{extension}")
    assert re.search(r"(?m)^module [a-z]\w* \(", Path("plain.v").read_text(), re.ASCII)
    run("iverilog", "-g2001", "plain.v")
    run("ghdl", "-a", "--std=93", "plain.vhd")


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["1080i"], "1920x1080i@60 is interlaced"),
        (["vga", "--latency", 800], "0 to 799"),
        (["vga", "--scale", 481], "1 to 480"),
        (["1 1 1 2 2 4 5 6 7"], "too narrow"),
        (["vga", "-o", "sync.txt"], "vhd"),
    ],
)
def test_refusals(arguments, words):
    assert words in refused("sync", *arguments)
    assert not list(Path().iterdir())
