"""Pictures and words for the tests of rom and preview, made without vgakit."""

import re
import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image
from support import ROOT, SHARED

ART = SHARED / "data" / "art"
ROCKET = ROOT / "examples" / "rocket.png"
ADAM7 = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
]


def save(path, pixels):
    Image.fromarray(np.array(pixels, np.uint8)).save(path, "PNG")
    return np.array(pixels, np.int64)


def load(path):
    return np.array(Image.open(path).convert("RGBA"), np.int64)


def noise(width, height, channels=3, seed=1):
    return np.random.default_rng(seed).integers(0, 256, (height, width, channels))


def pixel_art(width, height, colors=5, clear=True, seed=1):
    """Colors that rgb444 holds exactly, none of them magenta."""
    random = np.random.default_rng(seed)
    levels = random.choice(0xF00, colors, replace=False)
    palette = np.stack([levels >> 8, levels >> 4 & 15, levels & 15, levels * 0 + 15], 1) * 17
    palette[0, 3] = 0 if clear else 255
    return palette[random.permutation(np.arange(width * height) % colors).reshape(height, width)]


def smooth(width, height):
    """Like a photo: many colors, and neighbors that are alike."""
    y, x = np.mgrid[:height, :width]
    waves = [np.sin(x / 9 + y / 23), np.cos(x / 17 - y / 7), np.sin(np.hypot(x, y) / 11)]
    return np.rint(np.stack(waves, 2) * 127 + 127).astype(np.int64)


def encode(pixels, name="rgb444", truncate=False):
    """The word of each pixel, with the first channel named in the top bits."""
    letters, digits = re.fullmatch(r"(\D+)(\d+)", name).groups()
    words = 0
    for letter, bits in zip(letters, map(int, digits)):
        values = pixels[..., "rgba".index(letter)]
        levels = values >> 8 - bits if truncate else np.rint(values / 255 * (2**bits - 1))
        words = words << bits | levels.astype(np.int64)
    return words


def widen444(words):
    words = np.array(words)
    return np.stack([words >> 8, words >> 4 & 15, words & 15], -1) * 17


def cut(pixels, width, height):
    """The tiles of a sheet, in reading order."""
    rows, columns = range(0, len(pixels), height), range(0, len(pixels[0]), width)
    return np.array([pixels[y : y + height, x : x + width] for y in rows for x in columns])


def words_in(path, radix=16):
    return [int(word, radix) for word in Path(path).read_text().split()]


def flat(values):
    return np.ravel(values).tolist()


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_file(width, height, kind, *parts):
    """An 8-bit PNG with an IDAT chunk for each part of its compressed lines."""
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, kind, 0, 0, 0))
    data = b"".join(png_chunk(b"IDAT", part) for part in parts)
    return b"\x89PNG\r\n\x1a\n" + header + data + png_chunk(b"IEND", b"")


def unfilter(kind, row, above, step):
    for i in range(len(row) if kind else 0):
        left, corner = (row[i - step], above[i - step]) if i >= step else (0, 0)
        paeth = min((left, above[i], corner), key=lambda near: abs(left + above[i] - corner - near))
        row[i] = row[i] + (0, left, above[i], (left + above[i]) // 2, paeth)[kind] & 255
    return row


def png_samples(header, data):
    width, height, depth, kind, _, _, interlaced = struct.unpack(">IIBBBBB", header)
    samples = np.zeros((height, width, {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[kind]), np.int64)
    for x, y, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        part = samples[y::down, x::across]
        size = (part[:1].size * depth + 7) // 8
        row = bytes(size)
        for line in part if size else []:
            row = unfilter(
                data[0], bytearray(data[1 : size + 1]), row, -(-len(line[0]) * depth // 8)
            )
            bits = np.unpackbits(np.frombuffer(row, np.uint8))[: line.size * depth]
            line[:] = bits.reshape(*line.shape, depth) @ (1 << np.arange(depth)[::-1])
            data = data[size + 1 :]
    return samples, depth, kind


def decode_png(path):
    """RGBA by the PNG specification. Pillow alone would cut 16-bit samples, and miss some keys."""
    data, chunks = Path(path).read_bytes()[8:], {}
    while data:
        size, name = struct.unpack(">I4s", data[:8])
        chunks[name] = chunks.get(name, b"") + data[8 : 8 + size]
        data = data[size + 12 :]
    samples, depth, kind = png_samples(chunks[b"IHDR"], zlib.decompress(chunks[b"IDAT"]))
    key = chunks.get(b"tRNS", b"")
    if kind == 3:
        colors = np.reshape(list(chunks[b"PLTE"]), (-1, 3))
        return np.c_[colors, list(key.ljust(len(colors), b"\xff"))][samples[..., 0]]
    values = np.rint(samples * 255 / (2**depth - 1)).astype(np.int64)
    alpha = values[..., -1] if kind & 4 else np.full(samples.shape[:2], 255)
    if key:
        alpha[(samples == np.frombuffer(key, ">u2")).all(2)] = 0
    return np.dstack([values[..., [0, 1, 2] if kind & 2 else [0, 0, 0]], alpha])
