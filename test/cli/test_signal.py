import os
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support import VGAKIT, needs, refused, run, vgakit

TINY = '"tiny" 10 16 18 21 24 8 9 11 13 -hsync +vsync'  # 100 ns a pixel, 24 by 13 in all


def read_vcd(text):
    """Each signal's list of (time, value), and the last time."""
    header, body = text.split("$enddefinitions $end")
    names = {line.split()[3]: line.split()[4] for line in header.splitlines() if "$var" in line}
    changes, time = {name: [] for name in names.values()}, 0
    for line in filter(None, map(str.strip, body.splitlines())):
        if line.startswith("#"):
            time = int(line[1:])
        elif not line.startswith("$"):
            value, code = line[1:].split() if line.startswith("b") else (line[0], line[1:])
            changes[names[code]].append((time, int(value, 2)))
    return changes, time


def signal(*argv):
    return read_vcd(vgakit("signal", *argv, "-o", "-").stdout)


def first_pulse(changes, pixel_ps):
    """Its start and width in pixel clocks, and its level."""
    (start, level), (end, _) = changes[1:3]
    return round(start / pixel_ps), round((end - start) / pixel_ps), level


@pytest.mark.parametrize(
    "options, hsync, vsync",
    [
        ("640x480", (656, 96, 0), (490 * 800, 1600, 0)),
        ("640x480 --vsync-phase hsync", (656, 96, 0), (489 * 800 + 656, 1600, 0)),
        ("640x480 --h-total 801 --hsync-width 97", (656, 97, 0), (490 * 801, 1602, 0)),
        ("640x480 --hsync-polarity Positive --vsync-width 3", (656, 96, 1), (392000, 2400, 0)),
        ("640x480 --sync-delay -2 --vsync-delay 5", (654, 96, 0), (392005, 1600, 0)),
        (
            "640x480 --hsync-at 655 --vsync-at 489 --sync-delay 1",
            (656, 96, 0),
            (490 * 800 - 799, 1600, 0),
        ),
        ("720p", (1390, 40, 1), (724 * 1650 + 1390, 5 * 1650, 1)),
        ("720p --vsync-phase column0", (1390, 40, 1), (725 * 1650, 5 * 1650, 1)),
    ],
)
def test_pulses(options, hsync, vsync):
    changes, _ = signal(*options.split(), "--clock", "25MHz", "--frames", 1, "--no-clk")
    assert first_pulse(changes["hsync"], 40000) == hsync
    assert first_pulse(changes["vsync"], 40000) == vsync


def test_clock_and_length():
    changes, end = signal(TINY, "--frames", 3, "--de")
    assert end == 3 * 24 * 13 * 100000
    assert changes["clk"] == [(50000 * edge, 1 - edge % 2) for edge in range(2 * 3 * 24 * 13 + 1)]
    assert changes["de"][:3] == [(0, 1), (1600000, 0), (2400000, 1)]


def test_picture_reaches_the_pins_late():
    picture = Image.frombytes("RGB", (16, 8), bytes(i * 37 % 251 for i in range(16 * 8 * 3)))
    picture.save("art.png")
    changes, _ = signal(TINY, "--picture", "art.png", "--color-delay", 3)
    for x, y in [(x, y) for x in range(16) for y in range(8)]:
        time = (24 * y + x + 3) * 100000
        color = [[v for t, v in changes[name] if t <= time][-1] for name in ("red", "green", "blue")]
        assert tuple(color) == picture.getpixel((x, y))


@pytest.mark.parametrize("bits", [1, 8])
def test_card_lights_all_four_edges(bits):
    vgakit("signal", "640x480", "--color-bits", bits, "-o", "card.PNG")
    card = Image.open("card.PNG").convert("L")
    for edge in [(0, 0, 640, 1), (0, 479, 640, 480), (0, 0, 1, 480), (639, 0, 640, 480)]:
        assert card.crop(edge).getextrema() == (255, 255)


@needs("vcd2fst", "fst2vcd")
def test_gtkwave_reads_the_same_changes():
    vgakit("signal", TINY, "--color-bits", 3, "--de", "-o", "tiny.vcd")
    run("vcd2fst", "tiny.vcd", "tiny.fst")
    assert read_vcd(run("fst2vcd", "tiny.fst").stdout) == read_vcd(Path("tiny.vcd").read_text())


@pytest.mark.parametrize(
    "options, cause",
    [
        ("640x480 --hsync-at 800", "horizontal sync position cannot be 800"),
        ("640x480 --v-total 400", "vertical active size cannot be 480"),
        ("640x480 --frames 0", "--frames"),
        ("640x480 --clock 1Hz --frames 1000", "cannot have 1000 frames"),
        ("640x480 --picture wide.png", "wide.png: a picture of 641x1 pixels does not fit"),
        ("640x480 --picture missing.png", "missing.png"),
        ("640x480 -o second.gif", "second.gif"),
        ("640x480 -o old.vcd", "old.vcd"),
        ("vic:5", "interlaced"),
    ],
)
def test_refusals_keep_the_old_file(options, cause):
    Image.new("RGB", (641, 1)).save("wide.png")
    Path("old.vcd").write_text("old")
    assert cause in refused("signal", *options.split(), "-o", "old.vcd")
    assert sorted(os.listdir()) == ["old.vcd", "wide.png"]
    assert Path("old.vcd").read_text() == "old"


def test_the_picture_is_never_replaced():
    Image.new("RGB", (2, 2)).save("art.png")
    assert "art.png" in refused("signal", "vga", "--picture", "art.png", "-o", "art.png")


def test_an_output_is_required():
    assert "-o -" in refused("signal", "vga")


def test_a_full_disk_ends_a_long_run():
    assert "/dev/full" in refused("signal", "vga", "--frames", 10**7, "-o", "/dev/full")


def test_a_closed_pipe_ends_a_long_run():
    argv = [VGAKIT, "signal", "vga", "--frames", "10000000", "-o", "-"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.close()
        assert process.wait(timeout=60) == 2
