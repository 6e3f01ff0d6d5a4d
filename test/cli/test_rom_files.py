"""Memory files as inputs and outputs of vgakit rom, and vgakit preview."""

import csv
import random
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from art_support import ART, ROCKET, encode, flat, load, pixel_art, save, smooth, widen444, words_in
from support import needs, needs_shared, refused, run, vgakit, vgakit_json

COE = "memory_initialization_radix={};\nmemory_initialization_vector=\n"
MIF = "DEPTH = {};\nWIDTH = {};\nCONTENT BEGIN\n"
MI = "#File_format={}\n#Address_depth={}\n#Data_width=8\n"


def read(path, *options):
    """The words, and the summary."""
    summary = vgakit_json("rom", path, *options, "-o", "words.mem")["roms"][0]
    return words_in("words.mem"), summary


def write_words(path, width, depth):
    generator = random.Random(width)
    words = [2**width - 1] + [generator.getrandbits(width) for _ in range(depth - 1)]
    Path(path).write_text("".join(f"{word:x}\n" for word in words))
    return words


def real_files():
    """Each file's path, and what other tools found in it."""
    with open(ART / "SOURCES.tsv", newline="") as table:
        rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {
            ART / row["file"]: row["as_read"] or ""
            for row in rows
            if not row["file"].endswith(".png")
        }


@needs_shared
@needs("iverilog")
@pytest.mark.outside
def test_real_readmem_files_read_as_in_icarus():
    found = {
        path: re.search(r"\$readmem(.): words=(\d+) last_addr=(\d+)", note)
        for path, note in real_files().items()
    }
    files = {path: match.groups() for path, match in found.items() if match}
    assert len(files) == 19
    bench = "".join(
        f"""reg [31:0] m{n}[0:{last}]; initial begin $readmem{radix}("{path}", m{n});
        for (integer i = 0; i <= {last}; i++) $write("%h ", m{n}[i]);
        $display("{path.name}"); end\n"""
        for n, (path, (radix, _, last)) in enumerate(files.items())
    )
    Path("bench.v").write_text(f"module bench;\n{bench}endmodule\n")
    run("iverilog", "-g2012", "bench.v")
    printed = {
        line.split()[-1]: line.split()[:-1] for line in run("vvp", "a.out").stdout.splitlines()
    }
    for path, (radix, given, _) in files.items():
        words, summary = read(path, *(["--input-radix", "bin"] if radix == "b" else []))
        assert words == [
            int(re.sub("[xXzZ]", "0", word), 16) for word in printed[path.name]
        ], path.name
        assert summary["holes"] == len(words) - int(given), path.name


def plain_coe(text):
    radix, vector = re.search(r"(?is)radix\s*=\s*(\d+).*vector\s*=([^;]*)", text).groups()
    return [int(word, int(radix)) for word in re.findall(r"\w+", vector)]


def plain_mif(text):
    head, body = re.sub(r"%[^%]*%|--.*", "", text).upper().split("BEGIN")
    settings = dict(re.findall(r"(\w+)\s*=\s*(\w+)", head))
    radixes = {"BIN": 2, "UNS": 10, "DEC": 10, "HEX": 16}
    words = [0] * int(settings["DEPTH"])
    for place, values in re.findall(r"([^;:]+):([^;]+);", body):
        ends = [int(end, radixes[settings["ADDRESS_RADIX"]]) for end in re.findall(r"\w+", place)]
        values = [int(value, radixes[settings["DATA_RADIX"]]) for value in values.split()]
        for i in range(ends[1] - ends[0] + 1 if len(ends) > 1 else len(values)):
            words[ends[0] + i] = values[i % len(values)] % 2 ** int(settings["WIDTH"])
    return words


@needs_shared
def test_real_coe_mif_and_intel_hex_files():
    paths = [
        path
        for path, note in real_files().items()
        if path.suffix in (".coe", ".mif") and "$" not in note
    ]
    assert len(paths) == 14
    for path in paths:
        plain = plain_coe if path.suffix == ".coe" else plain_mif
        assert read(path)[0] == plain(path.read_text()), path.name
    quartus = ART / "mem/onchip_memory2_0.hex"
    data = "".join(re.findall(r"(?m)^:20....00(\w{64})", quartus.read_text()))
    assert read(quartus)[0] == [int(word, 16) for word in re.findall(".{16}", data)]
    assert (
        read(ART / "mem/generated/crlf_unscii.mem")[0] == read(ART / "mem/font_unscii_8x8.mem")[0]
    )


ACCEPTED = {
    "comments": ("/* a\nb */ 1_f // c\n@3 2 a/**/b", "", [0x1F, 0, 0, 2, 0xA, 0xB], 8),
    "unknown": ("1x zz 2f", "", [0x10, 0, 0x2F], 8),
    "prefixed": ("0xFF\n0x0a\n", "", [255, 10], 8),
    "windows": ("\ufeffAB\t\r\n\r\ncd\r\n", "", [0xAB, 0xCD], 8),
    "one-digit": ("0 1 1", "", [0, 1, 1], 1),
    "radix": ("0110 0001", "--input-radix hex", [0x110, 1], 16),
    "width-says-binary": ("0110 0001", "--width 4", [6, 1], 4),
    "color-says-hex": ("011 100", "--color rgb444", [0x11, 0x100], 12),
    "color-says-binary": ("011 100", "--color rgb111", [3, 4], 3),
    "coe-decimal": ("; title\n" + COE.format(10).upper() + "1 2,\n255; done", "", [1, 2, 255], 8),
    "coe-signed": (COE.format(10) + "-1, -8, 7;", "--width 4", [15, 8, 7], 4),
    "mif-ranges": (
        MIF.format(8, 5) + "[0..5]: 1 2; 3: 1f 9; % 0: 7; % END;",
        "",
        [1, 2, 1, 31, 9, 2, 0, 0],
        5,
    ),
    "mif-signed": (
        "data_radix=dec;" + MIF.format(2, 8).lower() + "0: -2; 1: 99; end;",
        "",
        [254, 99],
        8,
    ),
    "mif-octal": ("DATA_RADIX = OCT;" + MIF.format(1, 6) + "0: 17; END;", "--width 9", [15], 9),
    "mi-binary": (MI.format("Bin", 2) + "00000011\n10000000\n", "", [3, 128], 8),
    "mi-addressed": (MI.format("AddrHex", 3) + "2:7f\n", "", [0, 0, 127], 8),
    "hex-by-word": (
        ":020000000ABC38\n:020001000123D9\n:00000001FF\n",
        "--width 12",
        [0xABC, 0x123],
        12,
    ),
}


@pytest.mark.parametrize("case", ACCEPTED)
def test_formats_are_known_by_content(case):
    text, options, expected, width = ACCEPTED[case]
    Path("in.dat").write_text(text, encoding="utf-8")
    words, summary = read("in.dat", *options.split())
    assert (words, summary["width"]) == (expected, width)


def test_holes_and_unknown_digits_are_counted():
    Path("in.mem").write_text("1x zz @5 2f")
    summary = vgakit("rom", "in.mem").stdout
    assert "holes, now 0: 3 words" in summary and "x or z digits, now 0: 2 words" in summary


BROKEN = {
    "empty": ("", ": the file is empty"),
    "no-words": ("// nothing\n", ": the file holds no words"),
    "ambiguous": ("0110\n0001\n", ": words of 4 digits, all 0 or 1, could be hex or binary"),
    "letter": ("12\r\n34\r\n5g\r\n", ":3: expected a hex number, found '5g'"),
    "open-comment": ("12\n/* 34\n", ":2: this comment never ends"),
    "far-address": (
        "12\n@ffffffffffffffffff 1\n",
        ":2: the address ffffffffffffffffff is past the limit",
    ),
    "long-word": ("f" * 70000, ":1: a word of 70000 digits is past the size limit"),
    "coe-radix": (COE.format(7) + "1;", ":1: expected a radix of 2, 10 or 16"),
    "coe-digit": (COE.format(2) + "01,\n12;", ":4: expected a binary number"),
    "coe-after-end": (COE.format(16) + "1;\n2;", ":4: a word follows the semicolon"),
    "coe-semicolons": (COE.format(16) + "1; 2; 3;", ":3: a word follows the semicolon"),
    "python-binary": ("0b101\n0b0\n", ": words that all open with 0b could be hex or binary"),
    "mif-wide": (
        MIF.format(4, 4) + "0: 1;\n1: 1f;\nEND;",
        ":5: the word 1f does not fit in 4 bits",
    ),
    "mif-address": (MIF.format(4, 4) + "4: 1;\nEND;", ":4: address 4 is past the depth of 4"),
    "mif-cut": (MIF.format(4, 4) + "0: 1;\n", ":4: expected END;"),
    "mif-deep": (MIF.format(10**12, 8) + "END;", ":1: the depth 1000000000000 is past the limit"),
    "mif-large": (
        MIF.format(60_000_000, 60_000) + "END;",
        ": a memory of 60000000 words of 60000 bits is past",
    ),
    "mif-overwritten": (
        MIF.format(2**24, 8) + "[0..ffffff]: 1;\n" * 99,
        ":12: ranges overwrite the memory",
    ),
    "mi-long": (MI.format("Hex", 1) + "12\n34\n", ":5: this word is past the depth of 1"),
    "hex-checksum": (":0100000012ED\n:0100010034CB\n", ":2: the checksum is CB and should be CA"),
    "hex-cut": (":0100000012ED\n", ":1: expected the end record"),
    "binary": ("\0\1\2\3", ": not a PNG picture or a memory file"),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_file_gets_its_line_and_cause(case):
    Path("in.dat").write_text(BROKEN[case][0])
    assert refused("rom", "in.dat", "-o", "out.mem").startswith("in.dat" + BROKEN[case][1])
    assert not Path("out.mem").exists()


def test_words_are_never_changed():
    Path("in.mem").write_text("0ff\n100\nabc\n")
    assert "in.mem:2: the word 100 does not fit in 8 bits" in refused("rom", "in.mem", "--width", 8)
    assert "pass through unchanged" in refused("rom", "in.mem", "--resize", "2x2")
    assert "replace the input" in refused("rom", "in.mem", "-o", "in.mem")
    vgakit("rom", "in.mem", "--readmem", "-o", "in.v")
    assert Path("in.mem").read_text() == "0ff\n100\nabc\n"


def test_the_text_of_each_format():
    save("in.png", [[(170, 187, 204), (0, 0, 17)]])
    vgakit("rom", "in.png", "-o", "a.coe", "-o", "a.MIF", "-o", "a.mi", "-o", "a.hex")
    comment = "vgakit: 2x1 rgb444, width 12\n"
    assert Path("a.coe").read_text() == f"; {comment}{COE.format(16)}abc,\n001;\n"
    assert Path("a.MIF").read_text().startswith(f"-- {comment}DEPTH = 2;\nWIDTH = 12;\n")
    assert plain_mif(Path("a.MIF").read_text()) == [0xABC, 1]
    assert (
        Path("a.mi").read_text() == "#File_format=Hex\n#Address_depth=2\n#Data_width=12\nabc\n001\n"
    )
    assert Path("a.hex").read_text() == ":020000000ABC38\n:020001000001FC\n:00000001FF\n"


@needs("srec_cat")
def test_bytes_agree_with_srecord():
    words = write_words("in.mem", 8, 70000)
    vgakit("rom", "in.mem", "-o", "ours.hex", "-o", "ours.mif")
    for source in (["ours.hex", "-intel"], ["ours.mif", "-mif"]):
        run("srec_cat", *source, "-o", "theirs.bin", "-binary")
        assert list(Path("theirs.bin").read_bytes()) == words
    for kind in (["-intel"], ["-intel", "-address-length=3"], ["-mif"], ["-vmem", 8]):
        run("srec_cat", "theirs.bin", "-binary", "-o", "theirs.txt", *kind)
        assert read("theirs.txt")[0] == words, kind


@needs("srec_cat")
def test_srecord_finds_each_word_at_its_address():
    """It takes addresses as bytes, so each record overwrites all but the first byte of the last."""
    words = write_words("in.mem", 18, 70000)
    vgakit("rom", "in.mem", "-o", "ours.hex")
    overlaps = [
        "-contradictory-bytes=ignore",
        "-redundant-bytes=ignore",
        "-disable-sequence-warnings",
    ]
    run("srec_cat", *overlaps, "ours.hex", "-intel", "-o", "theirs.bin", "-binary")
    assert (
        Path("theirs.bin").read_bytes()
        == bytes(word >> 16 for word in words) + words[-1].to_bytes(3, "big")[1:]
    )


def preview(*argv):
    summary = vgakit_json("preview", *argv, "-o", "back.png")
    return load("back.png"), summary


def assert_same_picture(shown, pixels):
    assert flat(shown[..., 3]) == flat(pixels[..., 3])
    assert (shown == pixels)[pixels[..., 3] > 0].all()


@pytest.mark.parametrize("extension", ["coe", "mif"])
@pytest.mark.parametrize(
    "options",
    [
        "",
        "--color argb4444",
        "--colors 7",
        "--colors 16 --pack 18",
        "--tile 4x3",
        "--tile 2x1 --flips --colors 8",
    ],
)
def test_a_file_with_a_comment_needs_no_options(extension, options):
    pixels = save("in.png", pixel_art(12, 9))
    vgakit("rom", "in.png", *options.split(), "-o", f"out.{extension}")
    shown, summary = preview(f"out.{extension}")
    assert_same_picture(shown, pixels)
    assert not any(summary["guessed"].values())


@pytest.mark.parametrize("extension", ["mem", "hex", "mi", "bin"])
@pytest.mark.parametrize(
    "options", ["--color rgb444", "--colors 16", "--colors 8 --pack 32", "--tile 4x3 --flips"]
)
def test_a_bare_file_takes_the_options_that_made_it(extension, options):
    pixels = save("in.png", pixel_art(12, 9, clear=False))
    vgakit("rom", "in.png", *options.split(), "-o", f"out.{extension}")
    shown, _ = preview(f"out.{extension}", "--size", "12x9", "--color", "rgb444", *options.split())
    assert_same_picture(shown, pixels)


def test_levels_widen_by_repeating_their_bits():
    Path("old.mem").write_text("ff\na9\n")
    shown, _ = preview("old.mem", "--size", "2x1", "--color", "rgb332", "--scale", 2)
    assert (
        shown[..., :3].tolist()
        == [[[255] * 3] * 2 + [[0b10110110, 0b01001001, 0b01010101]] * 2] * 2
    )


@pytest.mark.parametrize("size", [(64, 48), (50, 70), (160, 120), (97, 31)])
def test_size_and_color_are_guessed_and_said_to_be(size):
    pixels = save("in.png", smooth(*size))
    vgakit("rom", "in.png", "-o", "out.mem")
    assert "the size is a guess" in vgakit("preview", "out.mem", "-o", "back.png").stderr
    assert load("back.png")[..., :3].tolist() == widen444(encode(pixels)).tolist()


@pytest.mark.parametrize("dither", ["floyd", "ordered"])
@pytest.mark.parametrize("color", ["gray1", "rgb332"])
def test_dithering_does_not_mislead_the_guess(color, dither):
    save("in.png", smooth(40, 30).repeat(4, 0).repeat(4, 1) // 3 + 80)
    vgakit("rom", "in.png", "--color", color, "--dither", dither, "-o", "out.mem")
    assert preview("out.mem")[1]["size"] == [160, 120]


def test_a_mask_comes_back():
    vgakit("rom", ROCKET, "--color", "mask", "-o", "out.mem")
    assert flat(preview("out.mem")[0][..., 0] == 255) == flat(load(ROCKET)[..., 3] >= 128)


def test_files_left_from_an_earlier_run_are_not_used():
    pixels = save("in.png", pixel_art(16, 8, clear=False))
    vgakit(
        "rom", ROCKET, "--colors", 16, "--tile", "8x8", "--dedupe", "-o", "out.coe", "-o", "out.mem"
    )
    vgakit("rom", "in.png", "--tile", "8x8", "-o", "out.coe")
    assert_same_picture(preview("out.coe")[0], pixels)
    vgakit("rom", "in.png", "-o", "out.mem")
    assert_same_picture(preview("out.mem", "--size", "16x8")[0], pixels)


@needs_shared
def test_other_peoples_pictures():
    sprites = ART / "sprites"
    for path, size in [
        (sprites / "david.mem", [160, 120]),
        (sprites / "david_1bit.mem", [160, 120]),
        (ART / "mem/rainbow_160_12.mif", [160, 120]),
        (ART / "mem/generated/img2fmem_logo.coe", [38, 16]),
    ]:
        assert preview(path)[1]["size"] == size, path.name
    shown, _ = preview(sprites / "latency-672x384.mem", "--colors", 4, "--size", "672x384")
    pairs = np.dstack([shown, load(sprites / "latency-672x384.png")]).reshape(-1, 8)
    assert len(set(flat(pairs @ 256 ** np.arange(8)))) == len(set(flat(encode(shown)))) == 4
    shown, _ = preview(sprites / "crocus-256x160.mem")
    assert flat(shown >> 3) == flat(load(sprites / "crocus-256x160_preview.png") >> 3)


@needs_shared
def test_every_real_file_can_be_drawn():
    for path, note in real_files().items():
        if path.parent.name not in ("licences", "pngsuite"):
            assert preview(path, *(["--input-radix", "bin"] if "$readmemb" in note else []))[0].size


def test_preview_refusals():
    Path("in.mem").write_text("12\n34\n56\n")
    Path("two.hex").write_text("000000\nffffff\n")
    shutil.copy(ROCKET, "rocket.png")
    for options, message in [
        ("in.mem --size 2x2 --color rgb332", "2x2 pixels take 4 words, and there are only 3"),
        ("in.mem --size 60000x60000 --color rgb332", "there are only 3"),
        ("in.mem --size 3x1 --color rgb222", "56, which does not fit"),
        ("in.mem --size 3x1 --palette two.hex --colors 256", "the palette ends at 1"),
        ("rocket.png", "a picture already"),
    ]:
        assert message in refused("preview", *options.split(), "-o", "out.png")
    assert not Path("out.png").exists()


@pytest.mark.parametrize("width", [1, 9, 12, 13, 33])
def test_a_deep_module_lists_every_word_at_its_address(width):
    words = np.random.default_rng(width).integers(0, 2**width, 10_100).tolist()
    lines = [f"{word:0{(width + 3) // 4}x}" for word in words]
    Path("in.mem").write_text("\n".join(lines))
    vgakit("rom", "in.mem", "--width", width, "-o", "deep.v", "-o", "deep.h")
    stored = re.findall(r"store\[(\d+)\] = \d+'h(\w+);", Path("deep.v").read_text())
    assert stored == [(str(address), line) for address, line in enumerate(lines)]
    assert re.findall(r"0x(\w+),", Path("deep.h").read_text()) == lines
