"""What the tests of `vgakit sim` share. Their designs draw 64x48 pixels, so that a run is short."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import ROOT, refused, vgakit_json

DESIGNS = ROOT / "test/sim/designs"
MODE = '"small" 25 64 68 76 80 48 50 52 56 -hsync -vsync'
ICARUS = ["--simulator", "icarus"]
X, Y = np.meshgrid(np.arange(64), np.arange(48))


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    """One for all tests, so that Verilator's own library is compiled once."""
    folder = tmp_path_factory.getbasetemp() / "sim cache"
    monkeypatch.setenv("VGAKIT_CACHE", str(folder))
    return folder


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def copy(*names):
    for name in names:
        shutil.copy(DESIGNS / name, ".")


def design(ports="input clk", body="", color="{17'd1, x}", clock="clk", reset="1'b0", name="top"):
    """A top around raster.v, with 24 bits of color."""
    copy("raster.v")
    return f"""module {name} ({ports}, output hsync, vsync, output [23:0] rgb);
      wire [6:0] x; wire [5:0] y; wire active;
      {body}
      raster beam ({clock}, {reset}, x, y, hsync, vsync, active);
      assign rgb = active ? {color} : 0;
    endmodule
    """


def entity(
    ports="", declarations="", statements="", color="x + 128", uses="numeric_std", clock="clk"
):
    """A top around raster.vhd. The color is an integer."""
    copy("raster.vhd")
    return f"""library ieee; use ieee.std_logic_1164.all; use ieee.{uses}.all;
    entity Top is port (clk : in std_logic; {ports} hsync, vsync : out std_logic;
                        rgb : out std_logic_vector(23 downto 0)); end;
    architecture rtl of top is
      signal x, y : integer range 0 to 127; signal active, stop : std_logic;
      {declarations}
    begin
      {statements}
      beam : entity work.raster port map ({clock}, stop, x, y, hsync, vsync, active);
      rgb <= std_logic_vector(ieee.numeric_std.to_unsigned({color}, 24)) when active = '1' else (others => '0');
    end;"""


def sim(*argv, **options):
    return vgakit_json("sim", *argv, "--mode", MODE, "-o", "frame.png", **options)


def icarus(*argv, **options):
    return sim(*argv, *ICARUS, **options)


def refusal(*argv, **options):
    return refused("sim", *argv, *ICARUS, **options)


def picture(path="frame.png"):
    return np.asarray(Image.open(path).convert("RGB"), dtype=np.int64) @ [1 << 16, 1 << 8, 1]


def shows(expected):
    return (picture() == expected).all()


def findings(report):
    return [finding["id"] for finding in report["findings"]]


def noted(report, words):
    return any(words in note for note in report["notes"])
