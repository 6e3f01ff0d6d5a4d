"""A 640x480 signal made without vgakit, and writers that lay it out as other tools do."""

import functools
import re
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image
from support import vgakit_json

PIXEL_PS = 39722
STANDARD = {"total": 800, "sync": 96, "polarity": "negative"}, {"total": 525, "sync": 2, "polarity": "negative"}


def picture():
    """Two bits a channel. It lights all four edges, and low bits change more often than high ones."""
    y, x = np.mgrid[:480, :640]
    levels = np.stack([(x // 80 + y // 120) % 4, (x // 160 + 1) % 4, (x // 128 + y // 60) % 4], axis=-1)
    levels[..., 1] |= levels.sum(axis=-1) == 0
    return levels


@functools.cache
def pins(h_total=800, h_sync=96, color_delay=0):
    """Each pin's value at each pixel clock, from before one vsync pulse to after the next."""
    y, x = np.divmod(np.arange(485 * h_total, (525 + 497) * h_total), h_total)
    y %= 525
    active = (x < 640) & (y < 480)
    color = np.roll(picture()[y % 480, x % 640] * active[:, None], color_delay, axis=0)
    hsync, vsync = (x < 656) | (x >= 656 + h_sync), (y < 490) | (y >= 492)
    values = hsync, vsync, *color.T, active
    return {name: value.astype(np.int64) for name, value in zip("hs vs r g b de".split(), values)}


def changes(*columns):
    """Rows of (index, values...) for the first, the last, and each that differs from the one before."""
    table = np.stack(columns, axis=1)
    kept = np.flatnonzero(np.r_[True, (table[1:-1] != table[:-2]).any(axis=1), True])
    return np.column_stack([kept, table[kept]]).tolist()


def video_changes(**faults):
    return changes(*(pins(**faults)[name] for name in "hs vs r g b".split()))


def vcd(signals, timescale="1ps", ticks=PIXEL_PS):
    """A plain VCD of {"tb.dut.red:2": values}, where the number after the colon is the width."""
    text, widths = [f"$timescale {timescale} $end"], []
    codes = [chr(33 + i % 94) + "a" * (i // 94) for i in range(len(signals))]
    for name, code in zip(signals, codes):
        path, width = re.fullmatch(r"(.*?)(?::(\d+))?", name).groups()
        *scopes, leaf = path.split(".")
        widths.append(int(width or 1))
        text += [f"$scope module {scope} $end" for scope in scopes]
        text += [f"$var wire {widths[-1]} {code} {leaf} $end"] + ["$upscope $end"] * len(scopes)
    text.append("$enddefinitions $end")
    before = [None] * len(signals)
    for index, *values in changes(*signals.values()):
        text.append(f"#{index * ticks}")
        for value, old, width, code in zip(values, before, widths, codes):
            if value != old:
                text.append(f"{value}{code}" if width == 1 else f"b{value:b} {code}")
        before = values
    return "\n".join(text) + "\n"


def ports(scope="tb.", names="hsync vsync red green blue", **faults):
    values, names = pins(**faults), names.split()
    widths = ["", "", ":2", ":2", ":2"]
    return {scope + name + width: values[key] for name, width, key in zip(names, widths, values)}


@functools.cache
def plain_vcd():
    return vcd(ports())


@functools.cache
def samples(rate_hz, order="hs vs r1 r0 g1 g0 b1 b0", pixel_ps=PIXEL_PS, **faults):
    """What a logic analyzer records, on a clock of its own, with its channels in this order."""
    values = pins(**faults)
    word = np.zeros(len(values["hs"]), np.uint16)
    for channel, name in enumerate(order.split()):
        if name != "-":
            bit = values[name] if name in values else values[name[0]] >> int(name[1]) & 1
            word |= bit.astype(np.uint16) << channel
    first_samples = np.ceil(np.arange(len(word) + 1) * (pixel_ps * 1e-12 * rate_hz) + 0.37)
    return np.repeat(word, np.diff(first_samples).astype(int))


def write_session(path, words, rate, names, chunk_bytes=1 << 18, order=list, method=zipfile.ZIP_DEFLATED):
    unit = (len(names) + 7) // 8
    data = words.astype("<u2" if unit == 2 else "u1").tobytes()
    probes = "".join(f"probe{i + 1}={name}\n" for i, name in enumerate(names))
    metadata = f"[device 1]\ncapturefile=logic-1\ntotal probes={len(names)}\nsamplerate={rate}\n{probes}unitsize={unit}\n"
    members = [("version", "2"), ("metadata", metadata)]
    for number, start in enumerate(range(0, len(data), chunk_bytes), 1):
        members.append((f"logic-1-{number}", data[start : start + chunk_bytes]))
    with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
        for name, content in order(members):
            archive.writestr(name, content)
    return path


def saved(content, name="dump"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def finding_ids(report):
    return [finding["id"] for finding in report["findings"] if finding["severity"] != "note"]


def assert_right(path, *options, **run_options):
    """The standard counts, no finding, and every pixel of the picture."""
    report = vgakit_json("check", path, "-o", "frame.png", *options, **run_options)
    assert (report["mode"], report["h"], report["v"]) == ("640x480@60", *STANDARD)
    assert finding_ids(report) == []
    assert np.array_equal(Image.open("frame.png").convert("RGB"), picture() * 85)
    return report
