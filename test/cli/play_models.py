"""The four systems' rules again, in Python and in the plainest form, as the tests' oracle."""

import functools

import numpy as np
from PIL import Image

OSMOSIS_FRAME_US = 16800


def picture(path):
    """A picture file as RGB444 numbers. Every channel must be a level with its bits repeated."""
    image = path if isinstance(path, Image.Image) else Image.open(path)
    channels = np.asarray(image.convert("RGB")).astype(int)
    assert not (channels % 17).any()
    return channels // 17 @ [256, 16, 1]


def lfsr_step(state, taps, bits):
    return (state << 1 | sum(state >> tap & 1 for tap in taps) & 1) & (1 << bits) - 1


@functools.cache
def lfsr_cycle(seed, taps, bits):
    states = [seed]
    while (state := lfsr_step(states[-1], taps, bits)) != seed:
        states.append(state)
    return states


def mole_spawns():
    """(edge, mole) for a whole round."""
    cycle, edge = lfsr_cycle(56394, (15, 14, 12, 3), 16), 400_000_000
    while edge < 9_350_000_000:
        state = cycle[(edge - 2) % len(cycle)]
        yield edge, state & 15
        edge += 100_000_000 + (state >> 4 & 15) * 2**23


def mole_picture(moles):
    y, x = np.mgrid[:480, :640]
    color = np.where(np.isin(4 * (y // 120) + x // 160, moles), 0x0F0, 0x444)
    return np.where((x % 160 < 8) | (x % 160 >= 152) | (y % 120 < 8) | (y % 120 >= 112), 0, color)


def stars(width, height):
    y, x = np.mgrid[:height, :width].astype(np.uint32)
    h = x * np.uint32(0x9E3779B1) ^ y * np.uint32(0x85EBCA6B)
    h ^= h >> 15
    h *= np.uint32(0x2C1B3C6D)
    h ^= h >> 12
    return np.where(h & 0x3FF == 0x3FF, 0xFFF, 0)


def stamp(screen, mask, x, y, orient, color):
    screen[y : y + 32, x : x + 32][np.rot90(mask, orient)] = color


def first_molecules():
    corners = [(400, 120), (200, 150), (450, 350), (250, 400)]
    corners += [(100, 100), (500, 200), (50, 300), (270, 420)]
    return [
        dict(x=x, y=y, color="red" if n < 4 else "blue", right=bool(n & 1), down=bool(n & 2),
             fast=n in (0, 7))
        for n, (x, y) in enumerate(corners)
    ]  # fmt: skip


def move_molecules(molecules, stopped):
    for m in molecules:
        for _ in range(1 + m["fast"]):
            edge = m["x"] + 16 if m["right"] else m["x"]
            walls = [632 if m["right"] else 8]
            walls += [316 if m["right"] else 324] * (m["color"] in stopped)
            m["right"] ^= edge in walls
            m["down"] ^= m["y"] + 16 == 472 if m["down"] else m["y"] == 8
            m["x"] += 1 if m["right"] else -1
            m["y"] += 1 if m["down"] else -1


def play_osmosis(molecules, homes):
    """Opens the membrane only for molecules that head for their color's side, where True is right.

    Returns the script's lines and the frame of the win. The molecules end as they are then."""
    lines, buttons = ["0s start 1", "0.1s start 0"], {"red": False, "blue": False}
    for _ in range(480):
        move_molecules(molecules, ())
    for frame in range(480, 480 + 3600):
        for color, button in ("red", "right"), ("blue", "left"):
            near = [
                m["right"] == homes[color]
                for m in molecules
                if m["color"] == color and 0 <= (300 - m["x"] if m["right"] else m["x"] - 324) < 20
            ]
            if (wanted := bool(near) and all(near)) != buttons[color]:
                buttons[color] = wanted
                lines.append(f"{frame * OSMOSIS_FRAME_US / 1e6:g}s {button} {int(wanted)}")
        move_molecules(molecules, [color for color in buttons if not buttons[color]])
        if all(m["x"] >= 324 if homes[m["color"]] else m["x"] <= 300 for m in molecules):
            return lines, frame + 1
    raise AssertionError("the strategy does not win")


def osmosis_picture(molecules, membrane):
    screen = np.full((480, 640), 0x0F0)
    screen[8:-8, 8:-8] = 0
    screen[8:-8, 316:324] = membrane
    for m in reversed(molecules):
        screen[m["y"] : m["y"] + 16, m["x"] : m["x"] + 16] = 0xF00 if m["color"] == "red" else 0x00F
    return screen


def lit_cells(screen):
    """The snake's cells whose dots are lit."""
    centers = screen[100:400:40, 20::40]
    return {(15 - column, 7 - row) for row, column in np.argwhere(centers == 0xF00)}
