"""vgakit rom on pictures: colors, masks, palettes, tiles, outputs and the summary."""

import os
import tempfile
import zlib
from pathlib import Path

import numpy as np
import pytest
from art_support import (
    ART,
    ROCKET,
    cut,
    decode_png,
    encode,
    flat,
    load,
    noise,
    pixel_art,
    png_file,
    save,
    smooth,
    widen444,
    words_in,
)
from PIL import Image
from support import VGAKIT, needs_shared, refused, run, vgakit, vgakit_json

BLACK, WHITE, RED, CLEAR = (0, 0, 0, 255), (255, 255, 255, 255), (255, 0, 0, 255), (9, 9, 9, 0)
MAGENTA = (255, 0, 255, 255)


def convert(pixels, *options):
    save("in.png", pixels)
    vgakit("rom", "in.png", *options, "-o", "out.mem")
    return words_in("out.mem")


def looked_up(path="out.mem", palette="out_palette.mem"):
    return np.array(words_in(palette))[words_in(path)]


def psnr(shown, pixels):
    return 10 * np.log10(255**2 / np.mean((np.reshape(shown, pixels.shape) - pixels) ** 2))


@needs_shared
def test_every_picture_of_pngsuite_and_the_real_sprites():
    suite = sorted(ART.glob("pngsuite/*.png"))
    assert len(suite) == 161
    paths = suite + sorted(ART.glob("sprites/*.png"))
    vgakit("rom", *paths, "--color", "argb8888", "-o", "{}.bin")
    vgakit("rom", *paths, "-o", "{}.mem")
    for path in paths:
        pixels = decode_png(path) if path in suite else load(path)
        if path.read_bytes()[24] == 8:
            assert (pixels == load(path)).all(), path.name
        assert flat(np.fromfile(f"{path.stem}.bin", "<u4")) == flat(
            encode(pixels, "argb8888")
        ), path.name
        words, opaque = (
            np.reshape(words_in(f"{path.stem}.mem"), pixels.shape[:2]),
            pixels[..., 3] >= 128,
        )
        assert (words == encode(pixels))[opaque].all(), path.name
        assert len(set(words[~opaque])) <= 1 and not set(words[~opaque]) & set(
            words[opaque]
        ), path.name


@pytest.mark.parametrize("kind, channels", [(2, 3), (6, 4)], ids=["rgb", "rgba"])
def test_every_row_filter_reads_as_in_pillow(kind, channels):
    """Any bytes are valid lines. Small ones make the ties that Paeth's rule must break."""
    for width, height, most in [(1, 1, 256), (1, 40, 256), (301, 60, 256), (301, 60, 3)]:
        lines = noise(1 + width * channels, height, 1)[..., 0] % most
        lines[:, 0] = np.minimum(noise(1, height, 1).ravel() % 8, 4)
        data = zlib.compress(bytes(flat(lines)))
        Path("in.png").write_bytes(png_file(width, height, kind, data[:1], b"", data[1:]))
        vgakit("rom", "in.png", "--color", "argb8888", "-o", "out.bin")
        assert flat(np.fromfile("out.bin", "<u4")) == flat(encode(load("in.png"), "argb8888"))


@needs_shared
def test_indexed_pictures_of_pngsuite_keep_their_indexes():
    for path in ART.glob("pngsuite/bas?3p*.png"):
        vgakit("rom", path, "--colors", 256, "-o", "out.mem")
        assert words_in("out.mem") == flat(Image.open(path))
        assert flat(looked_up()) == flat(encode(load(path)))


@needs_shared
def test_other_tools_results_are_reproduced():
    sprites = ART / "sprites"
    vgakit("rom", sprites / "ece385_tetris_I.png", "--color", "rgb888", "-o", "out.mem")
    assert words_in("out.mem") == words_in(sprites / "ece385_tetris_I.txt")
    vgakit(
        "rom", sprites / "crocus-256x160_preview.png", "--colors", 16, "--pack", 32, "-o", "out.mem"
    )
    theirs = (sprites / "crocus-256x160.mem").read_text().splitlines()
    assert words_in("out.mem") == [
        int(word, 16) for line in theirs for word in line.split("//")[0].split()
    ]


@pytest.mark.parametrize(
    "name", "rgb444 rgb332 bgr233 rgb565 rgb111 rgb888 argb1555 rgba4444 grb565".split()
)
def test_direct_formats(name):
    pixels = noise(40, 30, 4 if "a" in name else 3)
    assert convert(pixels, "--color", name.upper()) == flat(encode(pixels, name))
    assert convert(pixels, "--color", name, "--truncate") == flat(
        encode(pixels, name, truncate=True)
    )


@pytest.mark.parametrize("bits", [1, 4, 8])
def test_gray_is_pillows_luma(bits):
    words = convert(noise(40, 30), "--color", f"gray{bits}")
    luma = np.array(Image.open("in.png").convert("L"), np.int64)
    assert words == flat(encode(luma[..., None], f"r{bits}"))


def test_a_mem_holds_padded_words_and_nothing_else():
    convert([[(0, 0, 17), (255, 136, 0)]])
    assert Path("out.mem").read_bytes() == b"001\nf80\n"
    binary = vgakit("rom", "in.png", "--radix", "bin", "-o", "-", "--to", "mem")
    assert binary.stdout == "000000000001\n111110000000\n"
    piped = vgakit(
        "rom", "-", "-o", "-", "--to", "bin", input=Path("in.png").read_bytes(), text=False
    )
    assert piped.stdout == b"\x01\x00\x80\x0f"


def test_masks():
    assert convert(
        [[BLACK, CLEAR, CLEAR], [RED, (0, 0, 0, 128), (0, 0, 0, 127)]], "--color", "mask"
    ) == [4, 6]
    assert "mask from alpha" in vgakit("rom", "in.png", "--color", "mask").stdout
    grays = [[(128, 128, 128), (127, 127, 127), (0, 255, 0), (255, 0, 0)]]
    assert convert(grays, "--color", "mask") == [0b1010]
    assert vgakit_json("rom", "in.png", "--color", "mask")["roms"][0]["mask_from"] == "luma"
    assert convert(grays, "--color", "mask", "--invert") == [0b0101]
    bits = noise(203, 3, 1)[..., 0] & 1
    assert convert(bits * 255, "--color", "mask") == [
        int("".join(map(str, row)), 2) for row in bits
    ]


def test_a_mask_that_could_mean_two_things_is_refused():
    assert convert([[BLACK, WHITE, CLEAR]], "--color", "mask", "--mask-from", "alpha") == [0b110]
    assert convert([[BLACK, WHITE, CLEAR]], "--color", "mask", "--mask-from", "luma") == [0b010]
    assert "--mask-from" in refused("rom", "in.png", "--color", "mask")


def test_key_colors():
    assert convert([[RED, CLEAR]]) == [0xF00, 0xF0F]
    assert "key f0f" in vgakit("rom", "in.png", "-o", "out.v").stderr
    assert "12'hf0f is transparent" in Path("out.v").read_text()
    assert convert([[RED, CLEAR]], "--key", "#00ff00") == [0xF00, 0x0F0]
    assert "so are opaque pixels" in refused("rom", "in.png", "--key", "fe0101")
    magenta, key = convert([[(250, 3, 252, 255), CLEAR]])
    assert magenta == 0xF0F != key == vgakit_json("rom", "in.png")["roms"][0]["key"]
    assert convert([[RED, MAGENTA]], "--key", "magenta", "--color", "argb1555")[1] >> 15 == 0
    save("in.png", [[BLACK, WHITE, CLEAR]])
    assert "every color of gray1" in refused("rom", "in.png", "--color", "gray1")


def test_a_background_blends_as_pillow_does():
    words = convert(noise(40, 30, 4), "--background", "20,200,90", "--color", "rgb888")
    under = Image.new("RGB", (40, 30), (20, 200, 90))
    under.paste(Image.open("in.png"), mask=Image.open("in.png"))
    assert words == flat(encode(np.array(under, np.int64), "rgb888"))


@pytest.mark.parametrize("dither", ["none", "floyd", "ordered"])
@pytest.mark.parametrize("colors", [2, 5, 16, 256])
def test_a_picture_that_fits_its_palette_loses_nothing(colors, dither):
    pixels = pixel_art(32, 24, colors)
    indexes = np.array(convert(pixels, "--colors", colors, "--dither", dither))
    opaque = pixels[..., 3].ravel() > 0
    assert len(words_in("out_palette.mem")) == colors
    assert ((indexes != 0) == opaque).all()
    assert (looked_up() == encode(pixels).ravel())[opaque].all()


@pytest.mark.parametrize("colors", [2, 16, 256])
def test_a_chosen_palette_is_distinct_and_beats_pillows(colors):
    pixels = smooth(96, 64)
    convert(pixels, "--colors", colors)
    palette = words_in("out_palette.mem")
    assert len(set(palette)) == colors
    distances = ((pixels.reshape(-1, 1, 3) - widen444(palette)) ** 2).sum(2)
    assert (distances[np.arange(len(distances)), words_in("out.mem")] == distances.min(1)).all()
    theirs = np.array(Image.open("in.png").quantize(colors).convert("RGB"), np.int64)
    assert psnr(widen444(looked_up()), pixels) > psnr(widen444(encode(theirs)), pixels)


def test_inputs_share_a_palette():
    pictures = [
        save(f"{name}.png", pixel_art(8, 8, 6, False, seed)) for seed, name in enumerate("ab")
    ]
    vgakit("rom", "a.png", "b.png", "--colors", 16, "-o", "build/{}.mem")
    assert sorted(os.listdir("build")) == ["a.mem", "b.mem", "palette.mem"]
    for name, pixels in zip("ab", pictures):
        assert flat(looked_up(f"build/{name}.mem", "build/palette.mem")) == flat(encode(pixels))


PALETTES = {
    "gimp": "GIMP Palette\nName: A\nColumns: 3\n#\n255 136   0\torange\n  0 0 0\tblack\n17 34 51\n",
    "jasc": "JASC-PAL\r\n0100\r\n3\r\n255 136 0\r\n0 0 0\r\n17 34 51\r\n",
    "levels": "255 136 0\n0 0 0\n17 34 51\n",
    "spreadsheet": "# ours\r\nred;green;blue\r\n255;136;0\r\n0;0;0\r\n17;34;51\r\n",
    "hex": "ff8800\n000000\n112233",
    "css": "\ufeff#F80, #000000,\t#123\r\n\r\n",
    "paint.net": "; paint.net Palette File\nFFFF8800\nFF000000\nFF112233\n",
    "mem": "// colors\nf80\n000\n123\n",
    "coe": "memory_initialization_radix=16;\nmemory_initialization_vector=f80,000,123;\n",
    "mif": "DEPTH=3;WIDTH=12;CONTENT BEGIN 0:f80 0 123; END;",
}


@pytest.mark.parametrize("kind", [*PALETTES, "png"])
def test_given_palettes(kind):
    if kind == "png":
        save("colors", [[(255, 136, 0), (255, 136, 0), (0, 0, 0), (17, 34, 51)]])
    else:
        Path("colors").write_text(PALETTES[kind], encoding="utf-8")
    assert convert([[(1, 1, 1), (20, 30, 60), (200, 150, 0)]], "--palette", "colors") == [1, 2, 0]
    assert words_in("out_palette.mem") == [0xF80, 0x000, 0x123]


@pytest.mark.parametrize(
    "text, message",
    [
        ("GIMP Palette\n0 0 0\n0 256 0\n", "colors:3: expected 3 levels"),
        ("#ff8800\n#ff88\n", "colors:2: expected a color"),
        ("#ff8800\n" * 257, "colors:257: the palette has more than 256 colors"),
        ("GIMP Palette\n", "colors: the palette has no colors"),
    ],
    ids=["level", "color", "long", "empty"],
)
def test_broken_palettes(text, message):
    Path("colors").write_text(text)
    assert message in refused("rom", ROCKET, "--palette", "colors")


@pytest.mark.parametrize("dither", ["floyd", "ordered"])
@pytest.mark.parametrize(
    "options", [["--color", "gray1"], ["--palette", "two.hex"]], ids=["levels", "palette"]
)
def test_dithering_keeps_the_mean(dither, options):
    Path("two.hex").write_text("000000\nffffff\n")
    levels = np.arange(15, 255, 32)
    words = convert(np.tile(levels.repeat(32), (32, 1)), *options, "--dither", dither)
    assert np.abs(cut(np.reshape(words, (32, -1)), 32, 32).mean((1, 2)) * 255 - levels).max() < 5


def test_packing_puts_the_first_pixel_in_the_low_bits():
    grays = [[17 * level for level in range(1, 8)]]
    assert convert(grays, "--color", "gray4", "--pack", 16) == [0x4321, 0x0765]
    assert convert(grays, "--color", "gray4", "--pack", 14) == [0x321, 0x654, 0x007]
    assert convert(grays, "--pack", 96) == [0x777_666_555_444_333_222_111]


def test_tiles_follow_one_another():
    pixels = noise(12, 10)
    assert convert(pixels, "--tile", "4x5") == flat(cut(encode(pixels), 4, 5))
    assert "in.png: 12x10 pixels do not divide into 5x5 tiles" in refused(
        "rom", "in.png", "--tile", "5x5"
    )


def test_repeated_and_mirrored_tiles():
    a, b = noise(4, 3, seed=1), noise(4, 3, seed=2)
    sheet = np.vstack([np.hstack([a, b, a]), np.hstack([b[:, ::-1], a[::-1], b[::-1, ::-1]])])
    assert len(convert(sheet, "--tile", "4x3", "--dedupe")) == 5 * 12
    assert words_in("out_map.mem") == [0, 1, 0, 2, 3, 4]
    assert convert(sheet, "--tile", "4x3", "--dedupe", "--flips") == flat(encode(np.array([a, b])))
    assert words_in("out_map.mem") == [0b000, 0b001, 0b000, 0b011, 0b100, 0b111]


def test_crop_and_resize():
    pixels = noise(24, 16)
    assert convert(pixels, "--crop", "5x4+3+2") == flat(encode(pixels[2:6, 3:8]))
    assert convert(pixels, "--resize", "48x") == flat(encode(pixels.repeat(2, 0).repeat(2, 1)))
    assert convert(pixels, "--resize", "x8", "--filter", "nearest") == flat(
        encode(pixels[1::2, 1::2])
    )
    means = np.floor(pixels.repeat(2, 1).reshape(4, 4, 16, 3, 3).mean((1, 3)) + 0.5)
    assert convert(pixels, "--resize", "16x4", "--color", "rgb888") == flat(encode(means, "rgb888"))
    assert convert([[RED, CLEAR, RED, RED]], "--resize", "1x1") == [0xF00]


def test_the_summary_gives_the_cost():
    save("in.png", np.zeros((240, 320, 3)))
    summary = vgakit_json("rom", "in.png", "--board", "BASYS3", "-o", "out.coe")
    rom = summary["roms"][0]
    assert (rom["size"], rom["depth"], rom["width"], rom["bits"]) == ([320, 240], 76800, 12, 921600)
    assert summary["board"]["fits"] and summary["board"]["available"] == 50
    assert summary["files"] == ["out.coe"]
    assert "--logic" in vgakit("rom", "in.png", "--board", "tinytapeout").stdout


@pytest.mark.parametrize("board", ["basys3", "icebreaker", "de10lite"])
def test_each_suggested_option_makes_it_fit(board):
    save("in.png", np.zeros((480, 640, 3)))
    fit = vgakit_json("rom", "in.png", "--board", board)["board"]
    assert not fit["fits"] and fit["would_fit"]
    for option in fit["would_fit"]:
        after = vgakit_json("rom", "in.png", "--board", board, *option["options"].split())["board"]
        assert after["fits"] and after["block_rams"] == option["block_rams"]


@pytest.mark.skipif(not os.access("/dev/shm", os.W_OK), reason="needs /dev/shm")
def test_shared_memory_is_a_folder_like_any_other():
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        vgakit("rom", ROCKET, "--colors", 8, "-o", f"{folder}/ship.v")
        assert sorted(os.listdir(folder)) == ["ship.v", "ship_palette.v"]
        assert "module ship (" in Path(folder, "ship.v").read_text()


def test_output_is_the_same_from_any_folder():
    extensions = "mem coe mif hex mi bin v sv vhd h".split()
    for folder in (Path("one"), Path("two").resolve()):
        folder.mkdir()
        outputs = [word for extension in extensions for word in ("-o", folder / f"out.{extension}")]
        vgakit("rom", ROCKET, "--colors", 8, "--readmem", *outputs)
    assert len(os.listdir("one")) == 2 * len(extensions)
    assert all(
        path.read_bytes() == Path("two", path.name).read_bytes() for path in Path("one").iterdir()
    )


@pytest.mark.parametrize("argv", ["rom in.png -o old.mem", "preview out.mem -o old.png"])
def test_json_that_cannot_be_printed_keeps_the_old_file(argv):
    convert([[RED]])
    old = Path(argv.split()[-1])
    old.write_text("old")
    run("sh", "-c", f'"$0" {argv} --json > /dev/full', VGAKIT, status=2)
    assert old.read_text() == "old"


def claiming(width, height, lines=bytes(99)):
    return png_file(width, height, 2, zlib.compress(lines))


BROKEN_PICTURES = {
    "empty": (b"", "the file is empty"),
    "jpeg": (b"\xff\xd8\xff\xe0\0\x10JFIF", "not a PNG"),
    "cut": (ROCKET.read_bytes()[:-40], "ends too soon"),
    "changed": (ROCKET.read_bytes().replace(b"IHDR\0", b"IHDR\1"), "CRC"),
    "text-mode": (ROCKET.read_bytes().replace(b"\r\n", b"\n"), "ASCII conversion"),
    "few-rows": (claiming(8000, 8000), "broken PNG"),
    "filter": (claiming(1, 1, b"\5abc"), "filter"),
    "large": (claiming(60000, 60000), "past the size limit"),
    "wide": (claiming(2**31 - 1, 1), "past the size limit"),
}


@pytest.mark.parametrize("case", BROKEN_PICTURES)
def test_a_broken_picture_keeps_every_old_file(case):
    Path("bad.png").write_bytes(BROKEN_PICTURES[case][0])
    Path("rocket.mem").write_text("old")
    message = refused("rom", ROCKET, "bad.png", "-o", "{}.mem")
    assert message.startswith("bad.png: ") and BROKEN_PICTURES[case][1] in message
    assert (
        sorted(os.listdir()) == ["bad.png", "rocket.mem"]
        and Path("rocket.mem").read_text() == "old"
    )


@pytest.mark.parametrize(
    "options, message",
    [
        ("--color rgb44", "rgb444"),
        ("--board basys", "basys3"),
        ("--colors 257", "256"),
        ("--pack 8", "12 bits does not fit"),
        ("--crop 8x8+30+0", "outside"),
        ("--resize 60000x60000", "past the size limit"),
        ("--resize 0x4", "not a size"),
        ("--dedupe", "--tile"),
        ("--invert", "--color mask"),
        ("--size 8x8", "--resize"),
        ("--sprite -o a.mem", "for modules"),
        ("--crop 8x4 --sprite --rotate -o a.v", "not square"),
        ("--logic --readmem -o a.v", "no memory to load"),
        ("--colors 4 -o - --to mem", "palette needs a file"),
        ("--colors 4 -o a.mem -o a_palette.mem", "two results"),
        ("-o a.txt", "mem"),
        ("-o missing/a.mem", "folder"),
        ("-o in.png --to mem", "replace the input"),
        ("in.png -o a.mem", "{}"),
    ],
)
def test_refusals_write_nothing(options, message):
    Path("in.png").write_bytes(ROCKET.read_bytes())
    assert message in refused("rom", "in.png", *options.split())
    assert os.listdir() == ["in.png"]
