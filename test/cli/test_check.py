import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support import VGAKIT, refused, vgakit, vgakit_json


def signal(*options, mode="640x480@60"):
    vgakit("signal", mode, "--no-clk", *options, "-o", "dump.vcd", "-o", "sent.png")


def test_json_of_a_long_line():
    signal("--h-total", 801)
    report = vgakit_json("check", "dump.vcd", status=1)
    assert (report["verdict"], report["mode"], report["frames"]) == ("fail", "640x480@60", 2)
    assert report["h"] == {"total": 801, "sync": 96, "polarity": "negative"}
    assert report["v"] == {"total": 525, "sync": 2, "polarity": "negative"}
    assert report["picture_offset"] == {"x": 1, "y": 0}
    assert (report["pixel_clock_hz"], report["refresh_hz"]) == (25175000, 59.87)
    assert report["vsync_offset_px"] == 145
    (finding,) = report["findings"]
    assert (finding["id"], finding["severity"]) == ("h-total", "error")
    assert (finding["expected"], finding["measured"]) == (800, 801)
    assert finding["time_ns"] > 0 and "x == 799" in finding["hint"]


def test_text_marks_the_wrong_row_and_has_no_escapes():
    signal("--hsync-width", 97)
    text = vgakit("check", "dump.vcd", status=1).stdout
    (marked,) = [line.split() for line in text.splitlines() if line.endswith("  <")]
    assert marked == ["hsync,", "pixels", "97", "96", "<"]
    assert text.endswith("verdict: fail\n") and "\033" not in text


def test_the_osmosis_vsync_is_799_clocks_early():
    options = ["--hsync-at", "655", "--vsync-at", "489", "--sync-delay", "1", "-o", "-"]
    with subprocess.Popen([VGAKIT, "signal", "800x525", *options], stdout=subprocess.PIPE) as source:
        report = vgakit_json("check", "-", "--mode", "800x525", stdin=source.stdout)
    assert report["picture_offset"] == {"x": 0, "y": 1}
    assert [finding["id"] for finding in report["findings"]] == ["picture-offset"]


def test_strict_and_allow():
    signal(mode="800x525")
    assert vgakit_json("check", "dump.vcd")["verdict"] == "warn"
    assert vgakit_json("check", "dump.vcd", "--strict", status=1)["verdict"] == "warn"
    report = vgakit_json("check", "dump.vcd", "--strict", "--allow", "glitch,CLOCK-RATE")
    assert (report["verdict"], report["findings"][0]["severity"]) == ("pass", "note")
    assert "did you mean clock-rate?" in refused("check", "dump.vcd", "--allow", "clockrate")


def test_black_edges_prove_no_porches():
    Image.new("RGB", (20, 20), "white").save("dot.png")
    signal("--picture", "dot.png")
    assert vgakit_json("check", "dump.vcd")["picture_offset"] is None
    assert "not proven" in vgakit("check", "dump.vcd").stdout


def test_a_given_mode_is_the_one_to_judge_against():
    signal(mode="cvt:800x480@60")
    assert vgakit_json("check", "dump.vcd", "--mode", "cvt:800x480@60")["verdict"] == "pass"
    signal(mode="800x600@60")
    report = vgakit_json("check", "dump.vcd", "--mode", "xga", status=1)
    assert (report["mode"], report["h"]["total"]) == ("1024x768@60", 1056)


def test_every_frame_and_an_animation():
    signal("--frames", 3)
    vgakit("check", "dump.vcd", "-o", "all/f%03d.png", "-o", "last.PNG", "-o", "run.gif")
    assert sorted(path.name for path in Path("all").iterdir()) == ["f000.png", "f001.png", "f002.png"]
    assert Path("last.PNG").read_bytes() == Path("sent.png").read_bytes()
    assert Image.open("run.gif").size == (640, 480)


def test_a_picture_on_standard_output_moves_the_report_aside():
    signal()
    result = vgakit("check", "dump.vcd", "-o", "-", "--to", "png", text=False)
    assert result.stdout == Path("sent.png").read_bytes()
    assert b"verdict: pass" in result.stderr
    assert "standard output" in refused("check", "dump.vcd", "-o", "-", "--to", "png", "--json")


def test_the_raster_shows_what_sticks_out():
    signal("--color-delay", 2)
    vgakit("check", "dump.vcd", "--raster", "-o", "raster.png")
    raster = Image.open("raster.png").convert("RGB")
    assert raster.size == (800, 525)
    sync, porch, edge, stray = (40, 60, 120), (72, 72, 72), (48, 208, 96), (255, 32, 32)
    row = [raster.getpixel((x, 35)) for x in (95, 96, 143, 145, 146, 785, 786)]
    assert row == [sync, porch, edge, (0, 0, 0), (255, 255, 255), stray, porch]


def test_a_diff_on_standard_output_is_not_mixed_with_the_report():
    signal("--color-delay", 1)
    result = vgakit("check", "dump.vcd", "--expect", "sent.png", "--diff", "-", status=1, text=False)
    assert result.stdout.endswith(b"IEND\xaeB`\x82") and b"verdict: fail" in result.stderr


def test_expect():
    signal()
    assert vgakit_json("check", "dump.vcd", "--expect", "sent.png")["findings"] == []
    assert not Path("sent_diff.png").exists()
    signal("--color-delay", 1)
    report = vgakit_json("check", "dump.vcd", "--expect", "sent.png", status=1)
    assert "A shift explains it: the picture sits 1 pixel right" in report["findings"][-1]["message"]
    assert Image.open("sent_diff.png").convert("RGB").getpixel((0, 0)) == (255, 32, 32)
    assert "needs --expect" in refused("check", "dump.vcd", "--diff", "diff.png")
    assert "replace the input" in refused("check", "dump.vcd", "--expect", "sent.png", "-o", "sent.png")


def test_no_picture_leaves_the_old_one():
    signal("--vsync-width", 0)
    Path("frame.png").write_text("old")
    result = vgakit("check", "dump.vcd", "-o", "frame.png", status=1)
    assert "no-sync" in result.stdout and "no picture was written" in result.stderr
    assert Path("frame.png").read_text() == "old"


@pytest.mark.parametrize("content", [None, b"", b"$scope module tb", b"\x89PNG\r\n\x1a\n"])
def test_bad_input_names_the_file_and_loses_nothing(content):
    if content is not None:
        Path("dump.vcd").write_bytes(content)
    Path("frame.png").write_text("old")
    assert refused("check", "dump.vcd", "-o", "frame.png").startswith("dump.vcd")
    assert Path("frame.png").read_text() == "old"
