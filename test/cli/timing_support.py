"""What the tests of mode, clock, sync and new share."""

import csv
from pathlib import Path

from support import SHARED, run


def shared_table(name):
    with open(SHARED / "data/timing" / name, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def lint(*arguments):
    """As Verilog-2001, and as SystemVerilog, whose keywords many tools apply to a .v file too."""
    for language in "1364-2001", "1800-2017":
        result = run("verilator", "--lint-only", "-Wall", "--default-language", language, *arguments)
        assert result.stdout + result.stderr == ""


# Where Yosys keeps each PLL's declaration.
CELL_LIBRARIES = {
    "mmcme2": ["xilinx/cells_sim.v", "xilinx/cells_xtra.v"],
    "plle2": ["xilinx/cells_sim.v", "xilinx/cells_xtra.v"],
    "max10": ["intel/common/altpll_bb.v"],
    "cyclone4": ["intel/common/altpll_bb.v"],
    "cyclone5": ["intel_alm/common/megafunction_bb.v"],
    "ice40": ["ice40/cells_sim.v"],
    "ecp5": ["ecp5/cells_bb.v"],
    "gowin": ["gowin/cells_sim.v"],
    "none": [],
}


def elaborate(family, designs):
    """Yosys refuses a port or parameter that the vendor's cell lacks. Each design is its top
    module's name and its files. The library is read once, since that takes the longest."""
    script = [f"read_verilog -lib -DNO_CLEARBOX +/{name}" for name in CELL_LIBRARIES[family]]
    script.append("design -save library")
    for top, files in designs:
        script += [
            "design -load library",
            "read_verilog -noautowire " + " ".join(map(str, files)),
            f"hierarchy -check -top {top}",
            "proc",
            "check -assert",
        ]
    Path("elaborate.ys").write_text("\n".join(script))
    run("yosys", "-q", "elaborate.ys")
