"""`vgakit rom` converts PNG files to RGB444 `.mem` files, start-up included. Pillow runs a vectorized
NumPy script that writes the same words. ImageMagick has less to do: it writes raw 4-bit channels, for
one file through `xxd`. libpng only decodes. pngquant runs without dithering, and its PSNR is the
better of its plain and its `--posterize 4` result, each taken to RGB444. The photos are from Debian's
mate-backgrounds, and the sprites are cut from the tiles of crawl-tiles-data."""

import shutil
import statistics
import sys
from pathlib import Path
from typing import Iterator

import numpy as np
from harness import BUILD, VGAKIT, Row, ms, output_of, seconds
from PIL import Image, ImageOps

PHOTOS = Path("/usr/share/backgrounds/mate/nature")
LARGE_PHOTOS = ["Wood", "Storm", "TwoWings"]
SMALL_PHOTOS = [*LARGE_PHOTOS, "Blinds", "Dune", "FreshFlower", "GreenMeadow", "RainDrops"]
SHEET = Path("/usr/share/crawl/dat/tiles/player.png")
TIMER = BUILD / "test" / "time-art"
ROM = [VGAKIT, "rom", "--quiet"]
MAGICK = next(filter(shutil.which, ["convert-im6", "magick"]), "convert")
MOGRIFY = next(filter(shutil.which, ["mogrify-im6"]), "mogrify")

PILLOW = """
import sys
import numpy as np
from PIL import Image
digits = np.frombuffer(b"0123456789abcdef", np.uint8)[(np.arange(256) + 8) // 17].tolist()
for path in sys.argv[1:]:
    image = Image.open(path)
    if image.mode == "RGBA":
        opaque = image.getchannel("A").point([0] * 128 + [255] * 128)
        image = Image.composite(image, Image.new("RGB", image.size, (255, 0, 255)), opaque)
    text = image.point(digits * 3)
    text.putalpha(10)
    with open(path[:-4] + ".txt", "wb") as file:
        file.write(text.tobytes())
"""


def make_photo(scratch: Path, name: str, size: tuple[int, int]) -> Path:
    path = scratch / f"{name}{size[0]}.png"
    ImageOps.fit(Image.open(PHOTOS / f"{name}.jpg"), size, Image.LANCZOS).save(path)
    return path


def make_sprites(scratch: Path, count: int) -> list[Path]:
    sheet = Image.open(SHEET)
    paths = [scratch / f"sprite{i}.png" for i in range(count)]
    for i, path in enumerate(paths):
        left, top = i % 32 * 32, i // 32 * 32
        sheet.crop((left, top, left + 32, top + 32)).save(path)
    return paths


def beside_scripts(job: str, paths: list[Path], runs: int) -> Row:
    folder = paths[0].parent
    ours = seconds([*ROM, *paths, "-o", "{}.mem"], runs, folder)
    pillow = seconds([sys.executable, "-c", PILLOW, *paths], runs, folder)
    assert paths[0].with_suffix(".mem").read_bytes() == paths[0].with_suffix(".txt").read_bytes()
    one = ["sh", "-c", '"$0" "$1" -depth 4 rgb:- | xxd -p > magick.txt', MAGICK, paths[0]]
    many = [MOGRIFY, "-format", "rgb", "-depth", 4, *paths]
    magick = seconds(one if len(paths) == 1 else many, runs, folder)
    peers = f"Pillow {ms(pillow)}, ImageMagick {ms(magick)}"
    return Row(job, ms(ours), peers, "2x", 2 * ours <= min(pillow, magick))


def beside_libpng(job: str, photo: Path) -> Row:
    ours = seconds([*ROM, photo, "-o", "out.mem"], 9, photo.parent)
    decode = seconds([TIMER, "decode", photo], 9)
    return Row(job, ms(ours), f"libpng {ms(decode)}", "1.3x its time", ours <= 1.3 * decode)


def psnr_at_rgb444(path: Path, photo: Path) -> float:
    shown = np.rint(np.array(Image.open(path).convert("RGB")) / 17) * 17
    return float(10 * np.log10(255**2 / np.mean((shown - np.array(Image.open(photo))) ** 2)))


def reduce_both_ways(photo: Path, colors: int) -> tuple[float, float, float, float]:
    """Our time and PSNR, then pngquant's."""
    folder = photo.parent
    ours = seconds([*ROM, photo, "--colors", colors, "-o", "few.mem"], 3, folder)
    output_of(VGAKIT, "preview", "few.mem", "--size", "640x480", "-o", "ours.png", cwd=folder)
    pngquant = ["pngquant", "--force", "--nofs", colors, photo]
    theirs = seconds([*pngquant, "-o", "plain.png"], 1, folder)
    output_of(*pngquant, "--posterize", 4, "-o", "coarse.png", cwd=folder)
    best = max(psnr_at_rgb444(folder / name, photo) for name in ("plain.png", "coarse.png"))
    return ours, psnr_at_rgb444(folder / "ours.png", photo), theirs, best


def beside_pngquant(photos: list[Path], colors: int) -> Iterator[Row]:
    ours, our_db, theirs, their_db = np.transpose([reduce_both_ways(p, colors) for p in photos])
    job = f"{colors} colors from {len(photos)} 640x480 photos"
    times = ms(statistics.mean(ours)), f"pngquant {ms(statistics.mean(theirs))}"
    yield Row(f"{job}, mean time", *times, "2x on each", bool(all(2 * ours <= theirs)))
    ahead = f"{our_db.mean():.2f} dB, least lead {min(our_db - their_db):.2f}"
    peer = f"pngquant {their_db.mean():.2f} dB"
    yield Row(f"{job}, mean PSNR", ahead, peer, "as good on each", bool(all(our_db >= their_db)))


def beside_mem(job: str, times: dict[str, float]) -> Row:
    ratios = {name: time_s / times[".mem"] for name, time_s in times.items() if name != ".mem"}
    others = ", ".join(f"`{name}` {ratio:.1f}x" for name, ratio in ratios.items())
    return Row(job, ms(times[".mem"]), others, "3x its time", max(ratios.values()) <= 3)


def formats(photo: Path) -> Iterator[Row]:
    memory_files = [".mem", ".coe", ".mif", ".hex", ".mi", ".bin"]
    written = {
        extension: seconds([*ROM, photo, "-o", f"all{extension}"], 5, photo.parent)
        for extension in [*memory_files, ".v", ".sv", ".vhd", ".h"]
    }
    yield beside_mem("640x480 photo to a `.mem`", written)
    read = {
        extension: seconds([*ROM, f"all{extension}", "--width", 12], 5, photo.parent)
        for extension in memory_files
    }
    yield beside_mem("that `.mem` as the input", read)
    preview = [VGAKIT, "preview", "all.mem", "-o", "back.png"]
    yield Row("its preview, with the size guessed", ms(seconds(preview, 5, photo.parent)))


def library(photo: Path) -> Iterator[Row]:
    lines = output_of(TIMER, "library", photo, cwd=photo.parent).splitlines()
    times = {name: float(time_s) for name, time_s in map(str.split, lines)}
    yield Row("C API, 1920x1080: read the PNG", ms(times["png:read"]))
    yield Row("C API: convert to RGB444", ms(times["convert:rgb444"]))
    yield Row("C API: convert to 256 colors", ms(times["convert:colors"]))
    for verb in ("write", "read"):
        own = {name.split(":")[1]: times[name] for name in times if name.startswith(verb)}
        yield beside_mem(f"C API: only {verb} a `.mem`", own)


def time_and_peak_mb(*argv: object, cwd: Path) -> tuple[float, float]:
    output_of("/usr/bin/time", "-f", "%M", "-o", "peak.txt", *argv, cwd=cwd)
    return seconds(argv, 3, cwd), int((cwd / "peak.txt").read_text()) * 1024 / 1e6


def growth(photo: Path) -> Iterator[Row]:
    """The photo, and ten of it one above the other."""
    tall = photo.with_name("tall.png")
    Image.fromarray(np.tile(np.array(Image.open(photo)), (10, 1, 1))).save(tall, compress_level=1)
    Image.open(photo).save(short := photo.with_name("short.png"), compress_level=1)
    decoded_mb = 1920 * 1080 * 4 / 1e6
    for job, options in [
        ("RGB444", []),
        ("256 colors, dithered", ["--colors", 256, "--dither", "floyd"]),
    ]:
        (one_s, one_mb), (ten_s, ten_mb) = (
            time_and_peak_mb(*ROM, path, *options, "-o", "out.mem", cwd=path.parent)
            for path in (short, tall)
        )
        met = ten_s <= 13 * one_s and one_mb <= 3 * decoded_mb and ten_mb <= 30 * decoded_mb
        yield Row(
            f"10 times 1920x1080 to {job}",
            f"{ms(ten_s)}, {ten_mb:.0f} MB",
            f"once: {ms(one_s)}, {one_mb:.0f} MB",
            "in proportion; 3x the decoded size",
            met,
        )


def run(scratch: Path) -> Iterator[Row]:
    if not (
        PHOTOS.is_dir() and SHEET.exists() and shutil.which("pngquant") and shutil.which(MAGICK)
    ):
        yield Row(
            "not run: install mate-backgrounds, crawl-tiles-data, pngquant and imagemagick", ""
        )
        return
    sprites = make_sprites(scratch, 500)
    large = [make_photo(scratch, name, (1920, 1080)) for name in LARGE_PHOTOS]
    small = [make_photo(scratch, name, (640, 480)) for name in SMALL_PHOTOS]
    yield beside_scripts("one 32x32 sprite", sprites[:1], 9)
    yield beside_scripts("500 sprites", sprites, 5)
    for name, photo in zip(LARGE_PHOTOS, large):
        yield beside_scripts(f"1920x1080 photo ({name})", [photo], 5)
        yield beside_libpng("the same", photo)
    for colors in (16, 256):
        yield from beside_pngquant(small, colors)
    yield from formats(small[0])
    yield from library(large[0])
    yield from growth(large[0])
