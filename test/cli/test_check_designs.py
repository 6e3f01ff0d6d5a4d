"""Recordings of public designs, against counts and pictures that another program took."""

import csv

import numpy as np
import pytest
from PIL import Image
from support import SHARED, needs, needs_shared, run, vgakit_json

pytestmark = needs_shared

DESIGNS = SHARED / "data/designs"
TRUTH = DESIGNS / "truth.tsv"
ROWS = list(csv.DictReader(TRUTH.read_text().splitlines(), delimiter="\t")) if TRUTH.exists() else [{}]
ERRORS = {"h-total", "v-total", "h-sync", "v-sync"}


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB"))


@needs("fst2vcd")
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.get("name"))
def test_design(row):
    faults = set(filter(None, row["faults"].split(",")))
    report = vgakit_json(
        "check", DESIGNS / row["file"], "-o", "frame.png", status=int(bool(faults & ERRORS))
    )
    assert report["mode"] == (row["mode"] or None)
    assert report["pixel_clock_hz"] == pytest.approx(int(row["pixel_clock_hz"]), rel=1e-5)
    for axis in "hv":
        assert {key: str(value) for key, value in report[axis].items()} == {
            key: row[f"{axis}_{key}"] for key in ("total", "sync", "polarity")
        }
    assert report["vsync_offset_px"] == int(row["vsync_offset_px"])
    offset = {"x": int(row["offset_x"]), "y": int(row["offset_y"])} if row["offset_x"] else None
    assert report["picture_offset"] == offset

    if row["mode"] == "640x480@60" and row["pixel_clock_hz"] == "25000000":
        faults.add("clock-rate")
    if not row["mode"]:
        faults.add("unknown-mode")
    assert sorted(finding["id"] for finding in report["findings"]) == sorted(faults)
    assert np.array_equal(pixels("frame.png"), pixels(DESIGNS / f"{row['name']}.png"))


@needs("iverilog")
@pytest.mark.outside
def test_rings_gives_the_picture_that_its_source_describes():
    run("iverilog", SHARED / "bench/rings.v", SHARED / "bench/rings_tb.v")
    run("vvp", "a.out", "+frames=2")
    report = vgakit_json("check", "rings.vcd", "-o", "f%d.png", "--strict")
    assert (report["verdict"], report["frames"]) == ("pass", 2)
    y, x = np.mgrid[:480, :640]
    for frame in range(2):
        ring = ((((x - 320) ** 2 + (y - 240) ** 2) >> 6) - frame) & 255
        expected = np.dstack([ring >> 2 & 15, (x ^ y) >> 2 & 15, ring >> 4 | 1]) * 17
        assert np.array_equal(pixels(f"f{frame}.png"), expected)
