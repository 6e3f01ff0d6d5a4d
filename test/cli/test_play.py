"""vgakit play with no window, against the rules in play_models.py."""

import re
import wave
from pathlib import Path

import numpy as np
import play_models as model
import pytest
from PIL import Image, ImageSequence
from play_models import picture
from support import BUILD, ROOT, refused, run, vgakit, vgakit_json

EXAMPLES = ROOT / "examples"
SYSTEMS = ["mole", "ship", "osmosis", "snake"]


def play(system, lines, until, *options):
    Path("keys.txt").write_text("".join(f"{line}\n" for line in lines))
    return vgakit_json("play", system, "--script", "keys.txt", "--until", until, *options)


def holds(state, /, **wanted):
    assert {key: state[key] for key in wanted} == wanted


def ship_mask():
    return np.asarray(Image.open(EXAMPLES / "ship.png"))[:, :, 3] >= 128


def write_mem(path, mask):
    Path(path).write_text("".join(bytes(row).hex() + "\n" for row in np.packbits(mask, axis=1)))


def test_mole_picture_and_board():
    state = play("mole", [], "4.5s", "-o", "frame.png")
    holds(state, score=0, seconds_left=88, moles=[5], game_over=False, leds=[5], digits="000  088")
    assert (picture("frame.png") == model.mole_picture([5])).all()


@pytest.mark.parametrize("until, moles", [("4s", []), ("4.00000001s", [5])])
def test_a_time_is_the_moment_after_its_edge(until, moles):
    holds(play("mole", [], until), moles=moles)


def test_mole_played_to_its_end_without_a_miss():
    levels, lines = [0] * 16, []
    for edge, mole in model.mole_spawns():
        levels[mole] ^= 1
        lines.append(f"{edge * 10}ns sw{mole} {levels[mole]}")
    holds(play("mole", lines, "93.49999999s"), game_over=False, seconds_left=0)
    state = play("mole", lines, "93.5s", "-o", "end.png")
    holds(state, score=53, moles=[], game_over=True, leds=[16], digits="053  000")
    assert (picture("end.png") == 0xF00).all()


@pytest.mark.parametrize("orient", range(4))
def test_ship_covers_flame_covers_stars(orient):
    flame = np.tril(np.ones((32, 32), bool))[::-1]
    write_mem("flame.mem", flame)
    taps = [f"{10 * turn}ms left {level}" for turn in range(orient) for level in (1, 0)]
    # 90 ms is in frame 5, in which the flame is whole, and after step 11.
    state = play("ship", [*taps, "80ms up 1"], "90ms", "--flame", "flame.mem", "-o", "frame.png")
    dx, dy = [(0, -1), (-1, 0), (0, 1), (1, 0)][orient]
    x, y = 496 + 4 * dx, 368 + 4 * dy
    holds(state, x=x, y=y, orient=orient, flame=True)
    screen = model.stars(1024, 768)
    model.stamp(screen, flame, x - 32 * dx, y - 32 * dy, orient, 0xF60)
    model.stamp(screen, ship_mask(), x, y, orient, 0xFFF)
    assert (picture("frame.png") == screen).all()


def test_the_built_in_ship_is_the_example_converted():
    vgakit("rom", EXAMPLES / "ship.png", "--color", "mask", "-o", "ship.mem")
    play("ship", [], "0", "-o", "built-in.png")
    play("ship", [], "0", "--ship", "ship.mem", "-o", "converted.png")
    assert (picture("built-in.png") == picture("converted.png")).all()


@pytest.mark.parametrize("name", ["alpha.png", "LUMA.PNG", "mask.mem", "bits.mem"])
def test_a_users_ship(name):
    mask = np.random.default_rng(1).random((32, 32)) < 0.5
    Image.fromarray((mask[:, :, None] * [20, 0, 90, 255]).astype(np.uint8)).save("alpha.png")
    Image.fromarray(mask).save("LUMA.PNG")
    write_mem("mask.mem", mask)
    np.savetxt("bits.mem", mask, "%d", delimiter="")
    play("ship", [], "0", "--ship", name, "-o", "frame.png")
    screen = model.stars(1024, 768)
    model.stamp(screen, mask, 496, 368, 0, 0xFFF)
    assert (picture("frame.png") == screen).all()


def test_art_of_the_wrong_size_is_refused():
    Image.new("RGB", (33, 32)).save("wide.png")
    Path("short.mem").write_text("ffff0000\n" * 31)
    assert "wide.png: 33x32" in refused("play", "ship", "--until", "0", "--ship", "wide.png")
    assert "short.mem: 31 words" in refused("play", "ship", "--until", "0", "--flame", "short.mem")
    assert "mole has no ship" in refused("play", "mole", "--until", "0", "--ship", "wide.png")


def test_art_that_could_mean_two_things_or_shows_nothing_is_pointed_out():
    outlined = Image.new("LA", (32, 32))
    outlined.putdata([(0, 255), (255, 255)])
    outlined.save("outlined.png")
    message = refused("play", "ship", "--until", "0", "--ship", "outlined.png")
    assert "outlined.png: " in message and "vgakit rom --color mask" in message
    Image.new("RGB", (32, 32), "red").save("dark.png")
    assert "invisible" in vgakit("play", "ship", "--until", "0", "--flame", "dark.png").stderr


def test_the_wav_samples_the_audio_pin():
    play("ship", ["0.25s down 1", "0.75s down 0"], "1s", "-o", "run.wav")
    with wave.open("run.wav") as sound:
        assert sound.getparams()[:4] == (1, 2, 48000, 48000)
        samples = np.frombuffer(sound.readframes(48000), "<i2")
    clocks = np.arange(48000) * 65_000_000 // 48000
    noise = np.array(model.lfsr_cycle(0xACE1, (15, 13, 12, 10), 16))[(clocks - 1) % 65535] >> 15
    held = (clocks >= 16_250_002) & (clocks < 48_750_002)
    assert (samples == held * (noise * 2 - 1) * 8192).all()


def test_osmosis_stands_still_in_setup():
    state = play("osmosis", ["0 time 200"], "10min", "-o", "frame.png")
    holds(state, state="setup", seconds_left=200, molecules=model.first_molecules(), digits="    ")
    assert (picture("frame.png") == model.osmosis_picture(model.first_molecules(), 0)).all()


@pytest.mark.parametrize("red_goes_right", [True, False])
def test_osmosis_played_to_a_win(red_goes_right):
    molecules = model.first_molecules()
    lines, frames = model.play_osmosis(molecules, dict(red=red_goes_right, blue=not red_goes_right))
    won_us = frames * model.OSMOSIS_FRAME_US
    holds(play("osmosis", lines, f"{won_us - 1}us"), state="play", leds=[2])
    state = play("osmosis", lines, f"{won_us}us", "-o", "end.png")
    holds(state, state="win", molecules=molecules, seconds_left=60 - (frames - 480) // 60)
    assert (picture("end.png") == model.osmosis_picture(molecules, 0xF0F)).all()


def test_osmosis_played_to_a_loss():
    lost_us = (480 + 3600) * model.OSMOSIS_FRAME_US
    holds(play("osmosis", ["0 start 1"], f"{lost_us - 1}us"), state="play", digits=" 001")
    holds(play("osmosis", ["0 start 1"], f"{lost_us}us"), state="lose", seconds_left=0, leds=[4])


def test_randomize_reads_eight_frames_two_apart():
    # The output bits obey a[n] = a[n - 21] ^ a[n - 19], and so too with both lags doubled.
    bits = np.zeros(21 + 15 * 420000, np.uint8)
    bits[20], known = 1, 21
    while known < len(bits):
        lag = 1 << (known // 21).bit_length() - 1
        count = min(19 * lag, len(bits) - known)
        bits[known:][:count] = bits[known - 21 * lag :][:count] ^ bits[known - 19 * lag :][:count]
        known += count
    molecules = model.first_molecules()
    for number, molecule in enumerate(molecules):
        word = int("".join(map(str, bits[(2 * number + 1) * 420000 - 1 :][:21])), 2)
        molecule.update(x=8 + (word & 1023) % 609, y=8 + (word >> 10 & 511) % 449)
        molecule.update(right=bool(word >> 19 & 1), down=bool(word >> 20))
        molecule.update(fast=bool((word ^ word >> 20) & 1))
    holds(play("osmosis", ["0 randomize 1", "1ms randomize 0"], "1s"), molecules=molecules)
    holds(play("osmosis", ["0 randomize 1", "0 start 1"], "2s"), molecules=molecules)


def test_snake_starts_at_the_bottom_right():
    state = play("snake", [], "1min", "-o", "frame.png")
    holds(state, state="idle", score=0, length=3, head=[2, 0], food=[5, 5], digits="000000")
    assert model.lit_cells(picture("frame.png")) == {(0, 0), (1, 0), (2, 0), (5, 5)}


def test_snake_played_to_its_end():
    lines = (EXAMPLES / "snake_keys.txt").read_text().splitlines()
    holds(play("snake", [*lines, "3s pause 1"], "1min"), state="pause", digits="000002")
    state = play("snake", lines, "1min", "-o", "end.png")
    holds(state, state="dead", score=9, length=12, head=[0, 7], leds=[4], digits="090029")
    assert len(model.lit_cells(picture("end.png"))) == 128


@pytest.mark.parametrize("clock", [[], ["--clk"]])
@pytest.mark.parametrize("system", SYSTEMS)
def test_check_finds_no_error_in_the_pins_and_sees_the_picture(system, clock):
    play(system, [], "4.55s", "--from", "4.5s", *clock, "-o", "pins.vcd", "-o", "frame.png")
    report = vgakit_json("check", "pins.vcd", "-o", "seen.png")
    expected = ("1024x768@60", []) if system == "ship" else ("640x480@60", ["clock-rate"])
    assert (report["mode"], [finding["id"] for finding in report["findings"]]) == expected
    assert (picture("seen.png") == picture("frame.png")).all()


def test_every_frame_and_the_last():
    play("ship", ["0 up 1"], "50ms", "-o", "frames/f%03d.png", "-o", "last.png", "-o", "run.gif")
    paths = sorted(Path("frames").iterdir())
    assert [path.name for path in paths] == ["f000.png", "f001.png", "f002.png", "f003.png"]
    assert paths[-1].read_bytes() == Path("last.png").read_bytes()
    for path, frame in zip(paths, ImageSequence.Iterator(Image.open("run.gif")), strict=True):
        assert (picture(frame) == picture(path)).all()


def test_the_same_run_gives_the_same_bytes_on_standard_output():
    for kind in "png", "gif", "wav", "vcd":
        argv = "play", "SHIP", "--script", EXAMPLES / "ship_keys.txt", "--until", "0.25s"
        vgakit(*argv, "-o", f"out.{kind.upper()}")
        piped = vgakit(*argv, "-o", "-", "--to", kind, text=False).stdout
        assert piped == Path(f"out.{kind.upper()}").read_bytes()


@pytest.mark.parametrize(
    "argv, words",
    [
        (["snak", "--until", "1s"], "snake"),
        (["ship", "--until", "5"], "no unit"),
        (["ship", "--until", "721min"], "limit of 12 hours"),
        (["ship", "--until", "1s", "--from", "2s"], "after the run's end"),
        (["ship", "--until", "1s", "-o", "a.bmp"], "a.bmp"),
        (["ship", "--until", "1s", "-o", "a%d.gif"], "no frame number"),
        (["ship", "--until", "1s", "-o", "a.wav", "-o", "a.wav"], "two results"),
        (["ship", "--until", "0.1s", "-o", "f%d.png", "-o", "f3.png"], "two results"),
        (["ship", "--until", "1s", "-o", "-", "--to", "png", "--json"], "standard output"),
        (["ship", "--until", "1s", "--script", "absent.txt"], "absent.txt"),
    ],
)
def test_bad_usage_writes_nothing(argv, words):
    assert words in refused("play", *argv, "-o", "frame.png")
    assert not list(Path().iterdir())


def test_an_output_never_replaces_the_script():
    Path("keys").write_text("")
    argv = "play", "ship", "--script", "keys", "--until", "0", "-o", "keys", "--to", "png"
    assert "would replace the input" in refused(*argv)


def test_the_example_program_is_the_one_in_the_docs_and_draws_its_frame():
    source = (EXAMPLES / "starfield.c").read_text()
    assert f"```c\n{source}```" in (ROOT / "docs/renderers.md").read_text()
    numbers = run(BUILD / "test/example-starfield").stdout.split()[4:]
    screen = np.array(numbers, int).reshape(600, 800, 3) @ [256, 16, 1]
    words = [int(word, 16) for word in re.findall(r"0x[0-9A-F]{8}", source)]
    arrow = np.array([0] * 20 + words)[:, None] >> np.arange(31, -1, -1) & 1 == 1
    x = model.lfsr_cycle(0xACE1, (15, 13, 12, 10), 16)[10**9 % 65535] % 768
    expected = model.stars(800, 600)
    model.stamp(expected, arrow, x, 284, 1, 0x4CF)
    assert (screen == expected)[screen != 0xF60].all()
    assert (screen[284:316, x + 32 : x + 64] == 0xF60).sum() == (screen == 0xF60).sum() > 100
