"""VCD as each tool writes it, its wrappers, files that are cut off or damaged, and the limits."""

import csv
import functools
import gzip
import io
import lzma
import re
import zipfile
from pathlib import Path

import pytest
from support import BUILD, SHARED, needs, needs_shared, refused, run, vgakit, vgakit_json
from wave_support import PIXEL_PS, assert_right, pins, plain_vcd, saved, vcd

WRITERS = SHARED / "data/writers"


def writer_rows():
    if not WRITERS.is_dir():
        return []
    rows = csv.DictReader((WRITERS / "SOURCES.tsv").read_text().splitlines(), delimiter="\t")
    marks = {True: [needs("fst2vcd")], False: []}
    return [pytest.param(row, id=row["file"], marks=marks[row["file"].endswith(".fst")]) for row in rows]


@needs_shared
@pytest.mark.parametrize("row", writer_rows())
def test_each_writers_file_is_read_to_its_end(row):
    path = WRITERS / row["file"]
    signals = vgakit_json("check", path, "--list-signals")["signals"]
    assert len(signals) == int(row["variables"])
    assert re.search("found no hsync|could be hsync", refused("check", path))
    if row["file"].endswith(".vcd"):
        assert int(run(BUILD / "test/time-wave", path, "any").stdout.split()[2]) == int(float(row["last_time_stamp"]))


def with_identifiers(text, rename):
    text = re.sub(r"(?m)^(\$var wire \d+ )(\S+)", lambda found: found[1] + rename(found[2]), text)
    return re.sub(r"(?m)^([01]|b[01]+ )(\S+)$", lambda found: found[1] + rename(found[2]), text)


def split_vectors():
    values = pins()
    bits = {f"tb.{name} [{bit}]": values[name[0]] >> bit & 1 for name in ("red", "green", "blue") for bit in (1, 0)}
    return vcd({"tb.hsync": values["hs"], "tb.vsync": values["vs"], **bits})


def in_body(change):
    header, body = plain_vcd().split("$enddefinitions $end\n")
    return header + "$enddefinitions $end\n" + change(body)


LAYOUTS = {
    "crlf and a byte-order mark": lambda: "\ufeff" + plain_vcd().replace("\n", "\r\n"),
    "tabs and blank lines": lambda: plain_vcd().replace(" ", "\t").replace("\n", " \n\n"),
    "a greeting first": lambda: "VCD info: dumpfile /dev/stdout opened for output.\n" + plain_vcd(),
    "changes beside their time": lambda: in_body(lambda body: re.sub(r"\n(?!#)(?=.)", " ", body)),
    "one line": lambda: plain_vcd().replace("\n", " ") + "\n",
    "times with a fraction": lambda: in_body(lambda body: re.sub(r"(?m)^(#\d+)$", r"\1.0", body)),
    "weak levels": lambda: in_body(lambda body: body.replace("\n0!", "\nL!").replace("\n1!", "\nH!")),
    "syncs as vectors": lambda: in_body(lambda body: re.sub(r"(?m)^([01])!", r"b\1 !", body)),
    "values before the first time": lambda: in_body(lambda body: "$dumpvars\nx!\nbx #\n$end\n" + body),
    "a comment longer than a block": lambda: in_body(
        lambda body: body.replace("\n1!\n", "\n$comment\n" + "#1\n0!\n" * 100000 + "$end\n1!\n", 2)
    ),
    "long identifiers": lambda: with_identifiers(plain_vcd(), lambda code: code + "_much_longer"),
    "identifiers like values": lambda: with_identifiers(plain_vcd(), dict(zip('!"#$%', ["0", "b", "#1", "b1", "1"])).get),
    "a variable a bit": split_vectors,
    "ascending ranges": lambda: re.sub(r"(red|green|blue) \$end", r"\1[0:1] $end", plain_vcd()),
    "an odd time scale": lambda: re.sub(
        r"(?m)^#(\d+)$", lambda found: f"#{int(found[1]) // PIXEL_PS}", plain_vcd().replace("1ps", f"\n {PIXEL_PS} ps\n")
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts(name):
    assert assert_right(saved(LAYOUTS[name]()))["pixel_clock_hz"] == pytest.approx(25.175e6, rel=1e-4)


def zipped(data):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("run/", "")
        archive.writestr("run/dump.vcd", data)
        archive.writestr("__MACOSX/run/._dump.vcd", b"\0\5\26\7")
    return buffer.getvalue()


def as_fst(data, *options):
    run("vcd2fst", *options, saved(data, "in.vcd"), "out.fst")
    return Path("out.fst").read_bytes()


gzipped = functools.partial(gzip.compress, compresslevel=1)
xzipped = functools.partial(lzma.compress, preset=0)


def zstd(data):
    return run("zstd", input=data, text=False).stdout


STREAMS = [gzipped, xzipped, pytest.param(zstd, marks=needs("zstd"))]
WRAPPERS = {
    "plain": bytes,
    "gzip": gzipped,
    "two gzip members": lambda data: gzipped(data[:99999]) + gzipped(data[99999:]),
    "xz": xzipped,
    "zstd": zstd,
    "zip": zipped,
    "fst": as_fst,
    "fst, packed whole": lambda data: as_fst(data, "-c"),
    "fst in gzip": lambda data: gzipped(as_fst(data)),
}
PROGRAMS = {"zst": ["zstd"], "fst": ["vcd2fst", "fst2vcd"]}


@pytest.mark.parametrize("name", [pytest.param(name, marks=needs(*PROGRAMS.get(name[:3], []))) for name in WRAPPERS])
def test_wrappers_from_a_file_and_a_pipe(name):
    data = WRAPPERS[name](plain_vcd().encode())
    assert_right(saved(data))
    assert vgakit("check", "-", input=data, text=False).stdout.decode() == vgakit("check", "dump").stdout


@pytest.mark.parametrize("pack", STREAMS, ids=["gzip", "xz", "zstd"])
def test_packed_and_cut_off(pack):
    text = plain_vcd().encode()
    assert_right(saved(pack(text) + pack(b"\n" * 99)[:-9]))
    assert "cut off" in vgakit("check", "dump").stderr


def test_packed_and_damaged():
    data = gzipped(plain_vcd().encode())
    assert "damaged" in refused("check", saved(data[:-6] + b"\0\0" + data[-4:]))


@pytest.mark.parametrize("tail", ["#12", "b10", "b10 ", "1", "$comment not", "\0" * 999])
def test_cut_off_in_the_body(tail):
    assert_right(saved(plain_vcd() + tail))
    assert "cut off" in vgakit("check", "dump").stderr


DUMPOFF = '$dumpoff\nx!\nx"\nbx #\nbx $\nbx %\n$end\n'


def later(body, ticks):
    return re.sub(r"(?m)^#(\d+)$", lambda found: f"#{int(found[1]) + ticks}", body)


@pytest.mark.parametrize(
    "change",
    [
        lambda body: body + DUMPOFF + "#99000000000\n",
        lambda body: body + DUMPOFF + later(body, 99 * 10**9),
        lambda body: "#0\n" + DUMPOFF + later(body, 99 * 10**9),
        lambda body: body[: body.index("\n#", 60) + 1] + DUMPOFF + later(body, 99 * 10**9),
    ],
    ids=["at the end", "between two runs", "at the start", "after a first pulse"],
)
def test_a_pause_in_dumping_is_no_fault(change):
    assert_right(saved(in_body(change)))


def test_whole_file_has_no_note():
    assert vgakit("check", saved(plain_vcd())).stderr == ""


def test_cut_off_in_the_header():
    assert "ends in its header" in refused("check", saved(plain_vcd()[:150]))


def test_damage_is_reported_with_its_line():
    lines = plain_vcd().splitlines(keepends=True)
    place = len(lines) - 100
    message = refused("check", saved("".join([*lines[:place], "Segmentation\n", *lines[place:]])))
    assert message.startswith(f"dump:{place + 1}: 'Segmentation'")
    assert "two dumps" in refused("check", saved(plain_vcd() * 2))
    assert "backward" in refused("check", saved(plain_vcd() + "#5\n0!\n"))


@pytest.mark.parametrize(
    "name, content, words",
    [
        ("empty.vcd", b"\n", "is empty"),
        ("frame.png", b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a waveform"),
        ("wave.ghw", b"GHDLwave\n\x10\0\1", "--vcd="),
        ("top.v", b"module top;\n  initial\n    $dumpvars;\nendmodule\n", "vgakit sim"),
        ("shell.vcd", "$date $end".encode("utf-16"), "UTF-16"),
    ],
)
def test_other_files_are_named(name, content, words):
    assert words in refused("check", saved(content, name))


HEAD = b"$var wire 1 ! hsync $end $var wire 1 # vsync $end $enddefinitions $end\n"
PAST_LIMITS = {
    "deeper than the limit of 256": lambda: b"$scope module a $end\n" * 257 + HEAD,
    "limit of 4096 bytes": lambda: b"$var wire 1 ! " + b"n" * 4096 + b" $end\n" + HEAD,
    "limit of 2000000 signals": lambda: b"$var w 1 ! n $end\n" * 2000001,
    "no $end within the limit of 16 MiB": lambda: b"$comment " + b"n" * (33 << 20),
    "line is longer than the limit of 16 MiB": lambda: HEAD + b"b" + b"0" * (17 << 20),
    "limit of 2048 columns": lambda: (b"0," * 2049 + b"\n") * 3,
    "limit of 2000 times its size": lambda: xzipped(HEAD) + xzipped(b"#0\n" * (1 << 20)) * 40,
}


@pytest.mark.parametrize("words", PAST_LIMITS)
def test_limits(words):
    assert words in refused("check", "-", input=PAST_LIMITS[words]().decode("latin-1"), encoding="latin-1")


def test_just_within_the_limits():
    scopes = "$scope module a $end\n" * 255
    wide = "$var wire 9000000 w wide $end\n"
    assert_right(saved(scopes + wide + in_body(lambda body: "b" + "1" * 9000000 + " w\n" + body)))
