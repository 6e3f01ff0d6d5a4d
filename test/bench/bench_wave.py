"""`vgakit check` gives its verdict on four frames whose color changes on most pixels, in each format,
beside a tool that only reads the same file. Icarus dumps the VCD from rings.v, and the tables and the
capture hold the same picture. The C API row reads into a sink that discards, with no monitor."""

import shutil
import subprocess
import zipfile
from pathlib import Path
from typing import Iterator

import numpy as np
from harness import BUILD, SHARED, VGAKIT, Row, ms, output_of, seconds

FRAMES = 4
PIXEL_PS = 39722
SAMPLE_PS = 10000


def beside(job: str, path: Path, *peer: str, runs: int = 3, must_win: bool = False) -> Row:
    ours, theirs = seconds([VGAKIT, "check", path], runs), seconds([*peer, path], runs)
    row = Row(f"{job} ({path.stat().st_size / 1e6:.3g} MB)", ms(ours), f"{peer[0]} {ms(theirs)}")
    if must_win:
        row.target, row.met = "1x", ours <= theirs
    return row


def memory_from_pipe(dump: Path) -> Row:
    """GNU time measures it, since a child of this script would count the script's own memory."""
    with subprocess.Popen(["cat", dump], stdout=subprocess.PIPE) as cat:
        argv = ["time", "-f", "%M", str(VGAKIT), "check", "-"]
        result = subprocess.run(argv, stdin=cat.stdout, capture_output=True, check=True)
    mib = int(result.stderr.split()[-1]) / 1024
    return Row("Icarus VCD from a pipe, peak memory", f"{mib:.1f} MiB", "", "64 MiB", mib <= 64)


def dumps(scratch: Path) -> Iterator[Row]:
    output_of("iverilog", "-o", "rings.vvp", *sorted((SHARED / "bench").glob("*.v")), cwd=scratch)
    output_of("vvp", "-n", "rings.vvp", f"+frames={FRAMES}", cwd=scratch)
    dump = scratch / "rings.vcd"
    yield beside("Icarus VCD", dump, "grep", "-c", "^#", runs=5, must_win=True)
    best = min(float(output_of(BUILD / "test/time-wave", dump).split()[0]) for _ in range(3))
    yield Row("C API, Icarus VCD", ms(best))
    if shutil.which("time"):
        yield memory_from_pipe(dump)
    for program, extension in ("gzip", "gz"), ("xz", "xz"), ("zstd", "zst"):
        if shutil.which(program):
            output_of(program, "-k", "-0" if program == "xz" else "-1", dump)
            packed = scratch / f"rings.vcd.{extension}"
            yield beside(f"that in {program}", packed, program, "-t", runs=1)
    if shutil.which("vcd2fst"):
        output_of("vcd2fst", dump, scratch / "rings.fst")
        yield beside("that as FST", scratch / "rings.fst", "fst2vcd", "-o", "/dev/null", "-f")


def pin_bits() -> np.ndarray:
    """A row for each pixel clock: hsync, vsync, and four bits of each color."""
    y, x = np.divmod(np.arange(FRAMES * 800 * 525), 800)
    frame, y = np.divmod(y, 525)
    ring = ((x - 320) ** 2 + (y - 240) ** 2 >> 6) - frame
    active = (x < 640) & (y < 480)
    colors = [channel * active for channel in (ring >> 2, (x ^ y) >> 2, ring >> 4 | 1)]
    syncs = [(x < 656) | (x >= 752), (y < 490) | (y >= 492)]
    bits = [color >> bit & 1 for color in colors for bit in (3, 2, 1, 0)]
    return np.stack(syncs + bits, axis=1).astype(np.uint8)


def write_rows(path: Path, heading: str, pattern: str, times: np.ndarray, bits: np.ndarray) -> Path:
    """Each T of the pattern takes a digit of the time, and each B a bit."""
    rows = np.tile(np.frombuffer(pattern.encode(), np.uint8), (len(bits), 1))
    for power, place in enumerate(reversed([i for i, mark in enumerate(pattern) if mark == "T"])):
        rows[:, place] = times // 10**power % 10 + ord("0")
    rows[:, [i for i, mark in enumerate(pattern) if mark == "B"]] = bits + ord("0")
    path.write_bytes(heading.encode() + rows.tobytes())
    return path


def write_session(path: Path, samples: np.ndarray) -> Path:
    data = np.packbits(samples, axis=1, bitorder="little").tobytes()
    probes = "".join(f"probe{i + 1}=D{i}\n" for i in range(samples.shape[1]))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("version", "2")
        archive.writestr("metadata", f"[device 1]\nsamplerate=100 MHz\n{probes}unitsize=2\n")
        for number, start in enumerate(range(0, len(data), 4 << 20), 1):
            archive.writestr(f"logic-1-{number}", data[start : start + (4 << 20)])
    return path


def captures(scratch: Path) -> Iterator[Row]:
    bits = pin_bits()
    times_ps = np.arange(len(bits)) * PIXEL_PS
    log = write_rows(scratch / "log.txt", "", "T" * 11 + " ps: B B BBBB BBBB BBBB\n", times_ps, bits)
    yield beside("text log", log, "grep", "-c", ":")

    samples = bits[np.arange(0, times_ps[-1], SAMPLE_PS) // PIXEL_PS]
    yield beside("sigrok .sr, 100 MHz", write_session(scratch / "a.sr", samples), "unzip", "-tq")
    pattern = ",".join("B" * 14) + "\n"
    table = write_rows(scratch / "sigrok.csv", "; Samplerate: 100 MHz\n", pattern, times_ps, samples)
    yield beside("sigrok CSV", table, "grep", "-c", ",")

    moved = np.flatnonzero((samples[1:] != samples[:-1]).any(axis=1)) + 1
    heading = "Time [s]," + ",".join(f"Channel {i}" for i in range(14)) + "\n"
    times_ns = moved * SAMPLE_PS // 1000
    table = write_rows(scratch / "saleae.csv", heading, "0.TTTTTTTTT," + pattern, times_ns, samples[moved])
    yield beside("Saleae CSV", table, "grep", "-c", ",")


def run(scratch: Path) -> Iterator[Row]:
    if SHARED.is_dir():
        yield from dumps(scratch)
    yield from captures(scratch)
