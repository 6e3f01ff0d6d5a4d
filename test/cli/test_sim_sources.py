"""Projects as people keep them: scattered files, vendors' leniency, mistakes and limits."""

import os
import time
from pathlib import Path

import pytest
from sim_support import (  # noqa: F401
    X,
    cache,
    design,
    icarus,
    noted,
    refusal,
    shows,
    write,
)
from support import needs

pytestmark = needs("iverilog")


def test_files_are_found_all_over_a_project():
    body = """`include "..\\inc\\Sizes.vh"
      reg [7:0] art[0:3]; initial $readmemh("C:/Users/me/game/art.mem", art);
      wire [7:0] tint; Tint #(.BASE(`BASE)) t (tint);"""
    write(
        {
            "game.qpf": "",
            "rtl/top.v": design(body=body, color="{tint, art[x % 4]} + OFFSET"),
            "lib/deep/parts.v": "module Tint #(parameter BASE = 0) (output [7:0] q); "
            "assign q = BASE; endmodule module unused; missing m (); endmodule",
            "lib/macros.v": "`define BASE 3\n",
            "inc/sizes.vh": "localparam OFFSET = 65536;",
            "assets/art.mem": "0a 0b\n0c 0d",
        }
    )
    icarus("rtl/top.v")
    assert shows(0x1030A + X % 4)


def test_what_vendors_tools_put_up_with():
    write(
        {
            "top.v": '`include "ball.v"\n`default_nettype none\n'
            + design(
                body="wire [3:0] q; Ball (.q(q), ); wire e; Echo o (1'b0, e);",
                color="q + Ball.WIDTH * 16 + e",
            ),
            "ball.v": "module Ball (output [3:0] q, ); parameter WIDTH = 2 * 8;\n"
            "reg [3:0] q = 5; assign implicit = 1; endmodule\n"
            "module Echo (a, q); input a = 1'b1; output q, q; output q; assign q = a; endmodule",
        }
    )
    icarus("top.v", "ball.v")
    assert shows(261)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
        lambda text: text.replace(b"\n", b"\r").replace(b"  ", b"\t"),
        lambda text: b"// caf\xe9 \xd6\xd0\n" + text + b"\x1a",
    ],
    ids=["windows", "mac", "latin-1"],
)
def test_files_as_editors_save_them(change):
    name = 'a "b" $HOME `c` */é.V'.replace("/", "")
    write({f"-x y/{name}": change(design(body="// remark\n").encode())})
    icarus(f"./-x y/{name}", "--include", ".")
    assert shows(X + 128)


@pytest.mark.parametrize(
    "body, words",
    [
        ("\n\nscaler s (.a(clk));", "top.v:5: module scaler is missing"),
        ("scaler s (); /* module scaler(); */", "top.v seems to declare it"),
        ("\n\nassign = 3;", "top.v:5: syntax error"),
        ('reg m[0:1]; initial $readmemh("gone.mem", m);', "gone.mem"),
        ('\n`include "gone.vh"\n', "gone.vh"),
        ("rom_0 r (.clka(clk), .addra(x), .douta());", "--rom rom_0=FILE"),
    ],
)
def test_mistakes_are_named(body, words):
    write({"top.v": design(body=body)})
    assert words in refusal("top.v")


@pytest.mark.parametrize(
    "text, words",
    [
        ("", "no module or entity found"),
        ("module tb; endmodule", "is a testbench"),
        ("module m (input clk, output led); endmodule", "found no hsync and vsync"),
        ("module m (input a, output hs, vs); endmodule", "--clk"),
        ('`include "top.v"\nmodule m (input clk, output hs, vs);\n`include "top.v"', "limit of 64"),
        ("`define A `A `A\n`A", "limit of 64"),
    ],
)
def test_what_is_no_design(text, words):
    write({"top.v": text})
    assert words in refusal("top.v")


def test_limits_refuse_at_once():
    doubling = "".join(f"`define M{n + 1} `M{n} `M{n}\n" for n in range(40))
    chain = "".join(f"module m{n} (output q); m{n + 1} i (q); endmodule\n" for n in range(300))
    write({"macros.v": "`define M0 x\n" + doubling + "`M40", "deep.v": chain, "big.v": ""})
    os.truncate("big.v", 65 << 20)
    assert "limit of 8000000 tokens" in refusal("macros.v")
    assert "limit of 256" in refusal("deep.v", "--top", "m0")
    assert "64 MiB" in refusal("big.v")


def test_a_changed_include_or_memory_file_is_never_stale():
    body = '\n`include "tint.vh"\nreg [7:0] art[0:0]; initial $readmemh("art.mem", art);'
    write({"top.v": design(body=body, color="{TINT, art[0]}")})
    for tint, word in (1, 1), (2, 1), (2, 3):
        write({"tint.vh": f"localparam [7:0] TINT = {tint};", "art.mem": f"0{word}"})
        for name in "tint.vh", "art.mem":
            os.utime(name, (0, 0))
        icarus("top.v")
        assert shows(tint * 256 + word)


def test_nothing_is_written_among_the_sources(cache):
    body = 'integer f; initial begin f = $fopen("log.txt", "w"); $display("hello"); end'
    write({"top.v": design(body=body)})
    assert noted(icarus("top.v"), "the design printed: hello")
    assert sorted(os.listdir()) == ["frame.png", "raster.v", "top.v"]
    assert [name for name in os.listdir(cache) if not name.startswith("built-")] == []


def test_a_cache_that_cannot_be_written_is_done_without(monkeypatch):
    write({"top.v": design(), "file": ""})
    monkeypatch.setenv("VGAKIT_CACHE", "file/cache")
    assert noted(icarus("top.v"), "the build is not kept")


def test_old_builds_are_dropped(monkeypatch):
    write({f"cache/built-{n}": "" for n in range(420)} | {"cache/mine.txt": "", "top.v": design()})
    for n in range(420):
        os.utime(f"cache/built-{n}", (0, time.time() - 100 - n))
    monkeypatch.setenv("VGAKIT_CACHE", "cache")
    icarus("top.v")
    assert len(os.listdir("cache")) == 401
    assert Path("cache/built-398").exists() and Path("cache/mine.txt").exists()


def test_verilog_names_that_systemverilog_reserves():
    body = "wire [6:0] bit, final; Flip rand (.var(x), .do(bit)); assign final = bit + 1'b1;"
    flip = "module Flip (var, do); input [6:0] var; output [6:0] do; assign do = ~var; endmodule"
    write({"top.v": design(body=body, color="final"), "flip.v": flip})
    icarus("top.v")
    assert shows((128 - X) % 128)


def test_systemverilog_in_a_verilog_file_keeps_its_keywords():
    body = """typedef logic [6:0] word; typedef enum logic {A, B} state; word w; logic [6:0] v;
      function automatic int twice(input int a, logic [1:0] b); return a * b; endfunction
      always_comb begin : named for (int i = 0; i < 7; i++) v[i] = x[i]; unique case (1) 1: w = v; endcase end"""
    write({"top.v": design(body=body, color="twice(w, 2) + 1")})
    icarus("top.v")
    assert shows(2 * X + 1)


def test_a_module_named_in_another_letter_case():
    flip = "module flipBits (input [6:0] a, output [6:0] q); assign q = ~a; endmodule"
    body = "wire [6:0] q; FlipBits f (.a(x), .q(q));"
    write({"top.v": design(body=body, color="q"), "flip.v": flip})
    assert noted(icarus("top.v"), "there is no module FlipBits, so flipBits is used")
    assert shows(127 - X)
    write({"lib/exact.v": flip.replace("flipBits", "FlipBits").replace("~a", "a + 1")})
    icarus("top.v")
    assert shows(X + 1)


def test_a_module_is_missing_only_where_it_is_generated():
    top = design(body="if (`FAST) begin : fast\n scaler s (.a(clk)); end")
    write({"top.v": top})
    icarus("top.v", "--define", "FAST=0")
    assert shows(X + 128)
    assert "top.v:4: module scaler is missing" in refusal("top.v", "--define", "FAST=1")


def test_the_files_of_an_unused_module_are_not_read():
    unused = 'module old; rom #(.FILE("broken.mif")) r (); endmodule'
    write({"top.v": design() + unused, "broken.mif": "WIDTH=1; DEPTH=1; CONTENT BEGIN 7 : 0; END;"})
    icarus("top.v")
    assert shows(X + 128)


def test_a_comma_after_the_last_part_of_a_concatenation():
    write({"top.v": design(color="{17'd1, x, // the column\n }")})
    icarus("top.v")
    assert shows(X + 128)


def test_an_ise_project_runs_from_its_schematics_netlist():
    """ModelSim leaves an entity for each Verilog module."""
    write(
        {
            "board.vf": design(name="board"),
            "other.v": design(name="top", color="1"),
            "p.xise": '<property xil_pn:name="Implementation Top" xil_pn:value="Module|board"/>',
            "work/board/_primary.vhd": "entity board is port (hsync, vsync : out vl_logic); end;",
        }
    )
    report = icarus(".")
    assert report["top"] == "board" and not noted(report, "_primary") and shows(X + 128)
