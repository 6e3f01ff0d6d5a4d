"""The command rows are wall times, start-up included, beside a tool that answers the same question.
Start-up is nearly all of both. The slowest clock is of every PLL family at eight targets, and the
slowest list is of every board. The sync generators are for 640x480 on an iCE40 UP5K, through Yosys and
nextpnr, with the median of five seeds. The textbook's is `test/timing/textbook.v`."""

import json
import shutil
import statistics
from pathlib import Path
from typing import Iterator, Sequence

from harness import BUILD, ROOT, VGAKIT, Row, ms, output_of, seconds

TEXTBOOK = ROOT / "test" / "timing" / "textbook.v"
INPUTS_MHZ = {
    "mmcme2": 100,
    "plle2": 100,
    "max10": 50,
    "cyclone4": 50,
    "cyclone5": 50,
    "ice40": 12,
    "ecp5": 25,
    "gowin": 27,
    "rp2040": 12,
}
TARGETS_MHZ = [25.175, 28.322, 33.333, 49.5, 65, 74.25, 85.5, 108.123]
BESIDE_PEERS = [
    ("look up a mode", "mode dmt:0x10", "edid-decode --dmt 0x10"),
    ("list every mode", "mode --list", "edid-decode --list-vics"),
    ("a CVT mode", "mode cvt:1920x1080@60", "edid-decode --cvt w=1920,h=1080,fps=60"),
    ("a CVT mode", "mode cvt:1920x1080@60", "cvt 1920 1080 60"),
    ("an iCE40 clock", "clock 25.175MHz --pll ice40 --input 12MHz", "icepll -i 12 -o 25.175"),
]


def beside_peers() -> Iterator[Row]:
    for job, ours, theirs in BESIDE_PEERS:
        peer = theirs.split()
        if shutil.which(peer[0]):
            ours_s, peer_s = seconds([VGAKIT, *ours.split()], runs=41), seconds(peer, runs=41)
            yield Row(job, ms(ours_s), f"{peer[0]} {ms(peer_s)}", "10 ms", ours_s < 0.01)


def slowest(job: str, commands: Sequence[tuple[str, list[object]]], limit_s: float) -> Row:
    time_s, name = max((seconds([VGAKIT, *argv]), name) for name, argv in commands)
    return Row(f"{job} ({name})", ms(time_s), "", f"{limit_s * 1000:.0f} ms", time_s < limit_s)


def clocks() -> Iterator[Row]:
    answers = [
        (family, ["clock", f"{target}MHz", "--pll", family, "--input", f"{input_mhz}MHz"])
        for family, input_mhz in INPUTS_MHZ.items()
        for target in TARGETS_MHZ
    ]
    yield slowest("the slowest clock", answers, 0.01)
    boards = json.loads(output_of(VGAKIT, "new", "--list", "--json"))["boards"]
    names = [board["name"] for board in boards if board["name"] != "tinytapeout"]
    lists = [(name, ["clock", "--board", name]) for name in names]
    yield slowest("the slowest list of a board's modes", lists, 0.2)


def files(scratch: Path) -> Iterator[Row]:
    yield Row("a sync generator", ms(seconds([VGAKIT, "sync", "vga"], runs=21)))
    renew = 'rm -rf demo && exec "$0" new demo --board basys3'
    time_s = seconds(["sh", "-c", renew, VGAKIT], runs=21, cwd=scratch)
    yield Row("a new project, with the last one's removal", ms(time_s))


def library() -> Iterator[Row]:
    for line in output_of(BUILD / "test" / "time-timing").splitlines():
        name, time_s = line.split()
        time_ns = float(time_s) * 1e9
        yield Row(f"C API, `{name}`", f"{time_ns:.3g} ns" if time_ns < 999 else f"{time_ns / 1e3:.3g} µs")


def place(scratch: Path, source: Path, *defines: str) -> tuple[int, float]:
    """The logic cells, and the highest clock in MHz."""
    synthesis = "synth_ice40 -top vga_sync -json sync.json"
    output_of("yosys", "-q", *defines, "-p", synthesis, source, cwd=scratch)
    options = "--up5k --package sg48 --json sync.json --report report.json".split()
    speeds = []
    for seed in range(1, 6):
        output_of("nextpnr-ice40", *options, "--seed", seed, cwd=scratch)
        report = json.loads((scratch / "report.json").read_text())
        speeds += [clock["achieved"] for clock in report["fmax"].values()]
    return report["utilization"]["ICESTORM_LC"]["used"], statistics.median(speeds)


def generators(scratch: Path) -> Iterator[Row]:
    if not shutil.which("yosys") or not shutil.which("nextpnr-ice40"):
        return
    output_of(VGAKIT, "sync", "640x480@60", "-o", scratch / "vga_sync.v")
    cells, mhz = place(scratch, scratch / "vga_sync.v")
    for kind, defines in ("plain", []), ("registered", ["-DREGISTERED"]):
        peer_cells, peer_mhz = place(scratch, TEXTBOOK, *defines)
        yield Row(
            "sync generator on iCE40",
            f"{cells} cells, {mhz:.0f} MHz",
            f"textbook, {kind} outputs: {peer_cells} cells, {peer_mhz:.0f} MHz",
            "no worse",
            cells <= peer_cells and mhz >= peer_mhz,
        )


def run(scratch: Path) -> Iterator[Row]:
    yield from beside_peers()
    yield from clocks()
    yield from files(scratch)
    yield from library()
    yield from generators(scratch)
