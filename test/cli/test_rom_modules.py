"""The modules and C arrays of vgakit rom, read back by simulators, compilers and Yosys."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from art_support import ROCKET, cut, encode, flat, load, noise, pixel_art, save
from support import BUILD, needs, run, vgakit, vgakit_json

pytestmark = pytest.mark.outside

LANGUAGES = ["v", "sv", "vhd"]


@dataclass
class Module:
    """The inputs count up as one number, the first port in the top bits. So do the outputs."""

    name: str
    clocked: bool
    inputs: dict
    outputs: dict
    expected: list


def bits_for(count):
    return max(1, (count - 1).bit_length())


def generate(name, source, options):
    for language in LANGUAGES:
        vgakit("rom", source, *options.split(), "-o", f"{name}_{language}.{language}")


def rom(name, depth, width, options=""):
    random = np.random.default_rng(depth)
    words = [int.from_bytes(random.bytes(32), "big") % 2**width for _ in range(depth)]
    Path(f"{name}.txt").write_text("".join(f"{word:x}\n" for word in words))
    generate(name, f"{name}.txt", f"--width {width} --input-radix hex {options}")
    return Module(name, "--logic" not in options, {"addr": bits_for(depth)}, {"data": width}, words)


def sprite(name, pixels, options="", tile=None, color="rgb444"):
    save(f"{name}.png", pixels)
    sheet = f"--tile {tile[0]}x{tile[1]}" if tile else ""
    generate(name, f"{name}.png", f"--sprite --color {color} {sheet} {options}")
    opaque = pixels[..., 3] >= 128
    if color == "mask":
        colors, color_bits = opaque * 1, 1
    else:
        colors, color_bits = encode(pixels, color), sum(map(int, re.findall(r"\d", color)))
        colors = (
            colors
            if "a" in color
            else np.where(opaque, colors, encode(np.array([255, 0, 255]), color))
        )
    frames = cut(colors << 1 | opaque, *(tile or opaque.shape[::-1]))
    turns = [np.rot90(frames, turn, (1, 2)) for turn in range(4 if "--rotate" in options else 1)]
    inputs = {"orient": 2} if "--rotate" in options else {}
    inputs |= {
        port: bits_for(size)
        for port, size in zip(["frame", "y", "x"], frames.shape)
        if tile or port != "frame"
    }
    padding = [
        (0, 2 ** inputs.get(port, 0) - size)
        for port, size in zip(["frame", "y", "x"], frames.shape)
    ]
    expected = flat([np.pad(turned, padding) for turned in turns])
    return Module(
        name, "--logic" not in options, inputs, {"color": color_bits, "opaque": 1}, expected
    )


def all_modules():
    return [
        rom("one", 1, 1),
        rom("odd", 201, 9),
        rom("wide", 5, 131),
        rom("loads", 256, 12, "--readmem"),
        rom("loads_odd", 37, 70, "--readmem"),
        rom("loads_bits", 20, 5, "--readmem --radix bin"),
        rom("gates", 70, 10, "--logic"),
        rom("one_gate", 1, 4, "--logic"),
        sprite("ship", load(ROCKET), "--rotate", color="mask"),
        sprite("plain", pixel_art(8, 4)),
        sprite("dot", pixel_art(1, 1, 1, False)),
        sprite("column", pixel_art(1, 6), color="mask"),
        sprite("row", pixel_art(5, 1), "--logic"),
        sprite("solid", pixel_art(5, 3, clear=False), color="bgr233"),
        sprite("alpha", noise(6, 6, 4), "--rotate", color="rgba3332"),
        sprite("deep", noise(3, 2, 4), "--pack 70", color="argb8888"),
        sprite("frames", pixel_art(15, 5), "--rotate --colors 6 --readmem", (5, 5)),
        sprite("one_frame", pixel_art(4, 4), "--colors 16 --pack 16", (4, 4)),
        sprite("bundled", pixel_art(12, 6), "--colors 8 --pack 10 --rotate", (3, 3)),
        sprite("roomy", pixel_art(4, 3), "--pack 16"),
        sprite("font", pixel_art(18, 7, 2), "--logic", (6, 7), "mask"),
        sprite("asic", pixel_art(8, 4), "--logic --colors 5 --pack 9 --rotate", (4, 4)),
    ]


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    os.chdir(tmp_path_factory.mktemp("modules"))
    return Path.cwd(), all_modules()


@pytest.fixture
def modules(generated):
    os.chdir(generated[0])
    return generated[1]


def slices(ports):
    low = sum(ports.values())
    for port, bits in ports.items():
        low -= bits
        yield port, low + bits - 1, low


def verilog_bench(modules, languages):
    """After the clock's edge the inputs change again, which only plain logic may follow."""
    text = "module bench;\nreg clk = 0;\nreg [15:0] count = 0, asked = 0;\n"
    prints = ""
    for module in modules:
        for name in (f"{module.name}_{language}" for language in languages):
            source = "asked" if module.clocked else "count"
            ports = [".clk(clk)"] * module.clocked
            ports += [f".{port}({source}[{top}:{low}])" for port, top, low in slices(module.inputs)]
            ports += [
                f".{port}({name}_out[{top}:{low}])" for port, top, low in slices(module.outputs)
            ]
            text += f"wire [{sum(module.outputs.values()) - 1}:0] {name}_out;\n"
            text += f"{name} {name}_dut({', '.join(ports)});\n"
            prints += f'if (count < {len(module.expected)}) $display("{name} %b", {name}_out);\n'
    text += f"""initial begin repeat ({max(len(module.expected) for module in modules)}) begin
        asked = count; #1 clk = 1; #1 clk = 0; asked = ~count; #1; {prints} count = count + 1; end
        $finish; end\nendmodule\n"""
    Path("bench.sv").write_text(text)
    return ["bench.sv", *sources(modules, languages)]


def vhdl_bench(modules):
    signals = instances = prints = ""
    for module in modules:
        name, source = f"{module.name}_vhd", "asked" if module.clocked else "count"
        ports = ["clk => clk"] * module.clocked
        ports += [
            f"{port} => {source}({top} downto {low})" for port, top, low in slices(module.inputs)
        ]
        for port, top, low in slices(module.outputs):
            ports += [f"{port} => {name}_out({low if port == 'opaque' else f'{top} downto {low}'})"]
        signals += (
            f"signal {name}_out : std_logic_vector({sum(module.outputs.values()) - 1} downto 0);\n"
        )
        instances += f"{name}_dut : entity work.{name} port map ({', '.join(ports)});\n"
        prints += f'if i < {len(module.expected)} then show("{name} ", {name}_out); end if;\n'
    Path("bench.vhd").write_text(
        f"""
        library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all; use std.textio.all;
        entity bench is end;
        architecture test of bench is
          signal clk : std_logic := '0';
          signal count, asked : std_logic_vector(15 downto 0) := (others => '0');
          {signals}
          procedure show(name : string; bits : std_logic_vector) is variable text : line; begin
            write(text, name);
            for i in bits'range loop write(text, std_logic'image(bits(i))(2)); end loop;
            writeline(output, text);
          end;
        begin
          {instances}
          process begin
            for i in 0 to {max(len(module.expected) for module in modules) - 1} loop
              count <= std_logic_vector(to_unsigned(i, 16)); wait for 1 ns;
              asked <= count; wait for 1 ns; clk <= '1'; wait for 1 ns;
              clk <= '0'; asked <= not count; wait for 1 ns;
              {prints}
            end loop;
            wait;
          end process;
        end;"""
    )
    return [*sources(modules, ["vhd"]), "bench.vhd"]


def sources(modules, languages):
    return [f"{module.name}_{language}.{language}" for module in modules for language in languages]


def assert_read_back(printed, modules, languages):
    for module in modules:
        for name in (f"{module.name}_{language}" for language in languages):
            expected = [f"{word:0{sum(module.outputs.values())}b}" for word in module.expected]
            assert re.findall(rf"(?m)^{name} (.*)", printed) == expected, name


@needs("iverilog")
def test_icarus_reads_every_word(modules):
    assert run("iverilog", "-g2001", "-Wall", *sources(modules, ["v"])).stderr == ""
    run("iverilog", "-g2012", *verilog_bench(modules, ["v", "sv"]))
    assert_read_back(run("vvp", "a.out").stdout, modules, ["v", "sv"])


@needs("verilator", "make", "g++")
def test_verilator_reads_every_word(modules):
    quick = ["-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0", "--output-split", 0]
    run("verilator", "--binary", *quick, "--top-module", "bench", *verilog_bench(modules, ["v"]))
    assert_read_back(run("obj_dir/Vbench").stdout, modules, ["v"])


@needs("verilator")
def test_verilator_lint_is_silent(modules):
    assert (
        run(
            "verilator", "--lint-only", "-Wall", "-Wno-MULTITOP", *sources(modules, ["v", "sv"])
        ).stderr
        == ""
    )


@needs("ghdl")
def test_ghdl_reads_every_word(modules):
    warnings = ["-Wunused", "-Whide", "-Wbody", "-Wspecs", "-Wothers", "-Wstatic"]
    assert run("ghdl", "-a", "--std=08", *warnings, *sources(modules, ["vhd"])).stderr == ""
    run("ghdl", "-a", "--std=93", *vhdl_bench(modules))
    printed = run("ghdl", "--elab-run", "--std=93", "bench", "--ieee-asserts=disable-at-0").stdout
    assert "warning" not in printed
    assert_read_back(printed, modules, ["vhd"])


def test_the_librarys_sprite_turns_as_the_module_must(modules):
    ship = next(module for module in modules if module.name == "ship")
    vgakit("rom", "ship.png", "--color", "mask", "-o", "rows.mem")
    assert run(BUILD / "test/rotate-sprite", "rows.mem").stdout == "".join(
        str(word & 1) for word in ship.expected
    )


@needs("cc", "c++")
def test_c_arrays_hold_every_word():
    modules = [rom(f"words{width}", 40, width) for width in (1, 12, 32, 33, 64, 100)]
    program = "#include <stdio.h>\n"
    for module in modules:
        vgakit(
            "rom",
            f"{module.name}.txt",
            "--width",
            module.outputs["data"],
            "--input-radix",
            "hex",
            "-o",
            "{}.h",
        )
        program += f'#include "{module.name}.h"\n'
    writes = "".join(
        f"fwrite({module.name}, sizeof {module.name}, 1, stdout);" for module in modules
    )
    Path("main.c").write_text(f"{program}int main(void) {{ {writes} }}\n")
    run("c++", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "main.c")
    run("cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "main.c")
    sizes = [1, 2, 4, 8, 8, 13]
    expected = b"".join(
        word.to_bytes(size, "little")
        for module, size in zip(modules, sizes)
        for word in module.expected
    )
    assert run("./a.out", text=False).stdout == expected


AWKWARD_NAMES = [
    "module",
    "entity",
    "int",
    "data",
    "color",
    "8 ball",
    "it's $x*",
    "héros",
    "a.b--c_",
    "日本",
    "%s`x\\",
]


@needs("iverilog", "ghdl", "yosys", "cc")
@pytest.mark.parametrize("options", [[], ["--sprite", "--colors", 4]], ids=["rom", "sprite"])
def test_awkward_file_names_stay_text(options):
    save("art.png", pixel_art(4, 4))
    names = [*AWKWARD_NAMES, 'say "hi"']
    for name in names:
        shutil.copy("art.png", f"{name}.png")
    outputs = ["-o", "{}.v", "-o", "{}.vhd", "-o", "{}.h"]
    notes = vgakit(
        "rom", *(f"{name}.png" for name in names), *options, "--readmem", *outputs
    ).stderr
    assert "héros.mem: Icarus Verilog loads only" in notes
    for extension in ("v", "vhd", "h"):
        Path(f"all.{extension}").write_text(
            "".join(Path(f"{name}.{extension}").read_text("ascii") for name in names)
        )
    run("cc", "-fsyntax-only", "-Werror", "all.h")
    run("ghdl", "-a", "--std=93", "all.vhd")
    for entity in re.findall(r"(?m)^entity (\w+)", Path("all.vhd").read_text()):
        run("ghdl", "--elab-run", "--std=93", entity)
    run("yosys", "-q", "-p", "read_verilog -sv all.v")
    Path("ascii.v").write_text(
        "".join(Path(f"{name}.v").read_text() for name in names if name.isascii())
    )
    run("iverilog", "-g2012", "ascii.v")
    assert run("vvp", "a.out").stdout == ""


# For iCE40 it stops once the blocks are chosen, since Yosys is slow to fill them.
FAMILIES = {
    "ice40": (
        "synth_ice40 -noflatten -run :map_ram; memory_libmap -lib +/ice40/brams.txt",
        {"__ICE40_RAM4K_": 1},
    ),
    "ecp5": ("synth_ecp5 -noflatten -run :map_ffram", {"DP16KD": 1, "PDPW16KD": 1}),
    "xc7": ("synth_xilinx -run :map_ffram", {"RAMB36E1": 1, "RAMB18E1": 0.5}),
}
LARGE_ROMS = {
    "held": (48, 40, "--color rgb332"),
    "photo": (100, 75, "--readmem"),
    "indexed": (100, 70, "--readmem --colors 16 --sprite"),
    "turned": (48, 48, "--readmem --sprite --rotate"),
    "bundled": (96, 64, "--readmem --color gray4 --pack 32"),
}


@needs("yosys")
@pytest.mark.parametrize("family", FAMILIES)
def test_yosys_uses_the_block_rams_that_the_summary_counts(family):
    synth, cells = FAMILIES[family]
    counted = {}
    for name, (width, height, options) in LARGE_ROMS.items():
        save("in.png", noise(width, height))
        summary = vgakit_json("rom", "in.png", *options.split(), "-o", f"{name}.v")
        counted[name] = summary["roms"][0]["block_rams"][family]
    ports = "".join(f"(* keep *) {name} {name}_rom();\n" for name in LARGE_ROMS)
    Path("top.v").write_text(f"module top;\n{ports}endmodule\n")
    script = f"read_verilog *.v; hierarchy -top top; {synth}; tee -o cells.txt stat"
    run("yosys", "-q", "-p", script)
    parts = dict(re.findall(r"(?s)=== (\w+) ===(.*?)(?====|\Z)", Path("cells.txt").read_text()))
    used = {
        name: sum(
            cells.get(cell, 0) * int(count)
            for cell, count in re.findall(r"(\w+) +(\d+)\n", parts[name])
        )
        for name in LARGE_ROMS
    }
    assert used == counted
