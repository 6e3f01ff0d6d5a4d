import os
import re
import resource
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support import VGAKIT, needs, needs_shared, refused, run, vgakit, vgakit_json
from timing_support import elaborate, lint, shared_table

BOARDS = {board["name"]: board for board in vgakit_json("new", "--list")["boards"]}
WITH_HDL = [name for name in BOARDS if BOARDS[name]["video"] != "digital" and name != "picovga"]
SMALL = "25.1 80 84 92 100 60 62 64 68 -hsync +vsync"
SPRITE_COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), None]


def make(*targets, folder="demo", **options):
    return run("make", "-C", folder, f"VGAKIT={VGAKIT}", *targets, **options).stdout


def files(folder="demo"):
    paths = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def save_sprite(path, width, height):
    sprite = Image.new("RGBA", (width, height))
    for y in range(height):
        for x in range(width):
            color = SPRITE_COLORS[(x + 2 * y) % 5]
            sprite.putpixel((x, y), (*color, 255) if color else (0, 0, 0, 0))
    sprite.save(path)
    return sprite


def ramp_level(column, bits):
    stored = column * 17 >> 8 - bits
    return int((f"{stored:0{bits}b}" * 8)[:8], 2)


def small_picture(bits, sprite, place):
    """The test card of the SMALL mode, with a sprite on it."""
    bars = ["white", "yellow", "cyan", "lime", "magenta", "red", "blue", "black"]
    card = Image.new("RGB", (80, 60))
    for column in range(16):
        x = 5 * column
        card.paste(bars[column // 2], (x, 0, x + 5, 40))
        for row, lit in enumerate([(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)]):
            color = tuple(on * ramp_level(column, width) for on, width in zip(lit, bits))
            card.paste(color, (x, 40 + 5 * row, x + 5, 45 + 5 * row))
    picture = Image.new("RGB", (80, 60), "white")
    picture.paste(card.crop((1, 1, 79, 59)), (1, 1))
    picture.paste(sprite, place, sprite)
    return picture.tobytes()


def drawn(path="demo/build/frame.png"):
    return Image.open(path).convert("RGB").tobytes()


@needs("make", "iverilog")
@pytest.mark.parametrize("board", WITH_HDL)
def test_every_project_simulates_to_the_right_picture(board):
    sprite = save_sprite("ship.png", 13, 11)
    vgakit("new", "demo", "--board", board, "--mode", SMALL, "--sprite", "ship.png")
    written = files()
    assert "verdict: pass" in make("sim")
    # It starts in the middle, at (33, 24), and has taken two steps.
    assert drawn() == small_picture(BOARDS[board]["color_bits"], sprite, (35, 26))
    assert written.items() <= files().items(), "make gives the ROM that new wrote"


@needs("make", "iverilog")
def test_the_sprite_turns_inside_the_frame():
    sprite = save_sprite("ship.png", 75, 57)
    vgakit("new", "demo", "--board", "basys3", "--mode", SMALL, "--sprite", "ship.png")
    make("sim", "FRAMES=8")
    vgakit("check", "demo/build/pins.vcd", "--mode", SMALL, "-o", "f%d.png")
    places = zip([3, 4, 3, 2, 1, 2, 3, 4], [2, 1, 2, 1, 2, 1, 2, 1])
    frames = [drawn(path) for path in sorted(Path().glob("f?.png"))]
    assert frames == [small_picture([4, 4, 4], sprite, place) for place in places]


@needs("make", "iverilog")
@pytest.mark.parametrize("board, size, zoom", [("goboard", (5, 3), 4), ("tinytapeout", (9, 1), 2)])
def test_make_follows_a_new_picture_with_an_old_date(board, size, zoom):
    vgakit("new", "demo", "--board", board, "--mode", SMALL)
    make("rom")
    assert " rom " not in make("rom")
    sprite = save_sprite("demo/art/sprite.png", *size)
    os.utime("demo/art/sprite.png", (0, 0))
    make("sim")
    sprite = sprite.resize((size[0] * zoom, size[1] * zoom), Image.NEAREST)
    place = ((79 - sprite.width) // 2 + 2, (59 - sprite.height) // 2 + 2)
    assert drawn() == small_picture(BOARDS[board]["color_bits"], sprite, place)


@needs("make", "iverilog")
@pytest.mark.outside
def test_the_default_lcd_project_passes():
    assert vgakit_json("new", "demo", "--board", "tangnano9k")["clock"]["actual_hz"] == 9000000
    assert "verdict: pass" in make("sim")
    assert Image.open("demo/build/frame.png").size == (480, 272)


@needs("make", "yosys", "nextpnr-ice40", "icepack")
@pytest.mark.outside
@pytest.mark.parametrize("board, mhz", [("icebreaker", "25.12"), ("goboard", "25.00")])
def test_a_bitstream_meets_timing(board, mhz):
    vgakit("new", "demo", "--board", board)
    assert f"PASS at {mhz} MHz" in make("bitstream")
    assert b"\x7e\xaa\x99\x7e" in Path("demo/build/demo.bin").read_bytes()[:64]


@needs("make", "yosys")
@pytest.mark.outside
def test_tiny_tapeout_synthesizes_and_has_its_sources():
    vgakit("new", "my chip", "--board", "tinytapeout")
    make("bitstream", folder="my chip")
    gathered = files("my chip/build/tinytapeout")
    listed = re.findall(r'- "(.*)"', gathered["info.yaml"].decode())
    assert {f"src/{name}" for name in listed} == {name for name in gathered if name.endswith(".v")}
    assert b'top_module: "tt_um_my_chip"' in gathered["info.yaml"]
    assert not any(re.search(rb"(?m)^ *initial", text) for text in gathered.values())


@needs("yosys")
@pytest.mark.outside
@pytest.mark.parametrize("family", ["mmcme2", "max10", "cyclone4", "cyclone5", "gowin"])
def test_projects_elaborate_against_the_vendors_cells(family):
    names = [name for name in WITH_HDL if BOARDS[name]["pll"] == family]
    for name in names:
        vgakit("new", name, "--board", name)
    assert names
    elaborate(family, [("top", Path(name).glob("rtl/*.v")) for name in names])


@needs("verilator")
@pytest.mark.outside
@pytest.mark.parametrize(
    "board, mode",
    [("goboard", "800x525"), ("de1soc", "800x600@56"), ("tangnano9k", "xga"), ("tinytapeout", "vga")],
)
def test_projects_are_lint_clean(board, mode):
    vgakit("new", "demo", "--board", board, "--mode", mode)
    top = "top" if board == "goboard" else "video"
    lint("-Idemo/rtl", f"demo/rtl/{top}.v")


def constraints(board):
    """Each port's pin and I/O standard, as its toolchain would read them."""
    text = "".join(data.decode() for data in files(board).values() if b"\x89PNG" not in data)
    pins, standards = {}, {}
    for pin, standard, port in re.findall(r"PIN (\S+) IOSTANDARD (\w+)} \[get_ports {(.*)}", text):
        pins[port], standards[port] = pin, standard
    pins.update((port, pin) for pin, port in re.findall(r"PIN_(\w+) -to (\S+)", text))
    pins.update(re.findall(r'(?:set_io |IO_LOC ")([^ "]+)"? (\w+)', text))
    pins.update((port, f"uo_out[{bit}]") for bit, port in re.findall(r'uo\[(.)\]: "(.*)"', text))
    standards.update((port, name) for name, port in re.findall(r'STANDARD "(.*)" -to (\S+)', text))
    standards.update(re.findall(r'IO_PORT "(.*)" IO_TYPE=(\w+)', text))
    return {port: (pin, standards.get(port, "")) for port, pin in pins.items()}


# The reference table has the Arty's blue and syncs on socket JD. These are pins 7 to 10 of JB and 7
# and 8 of JC, from Digilent's Arty-A7-35-Master.xdc.
ARTY_PINS = {"D4": "J17", "D3": "J18", "F4": "K15", "F3": "J15", "E2": "U14", "D2": "V14"}


@needs_shared
def test_pins_equal_the_reference_table():
    rows = [row for row in shared_table("boards/pins.tsv") if not row["signal"].startswith("tmds")]
    for row in rows:
        if row["board"] == "artya7":
            row["pin"] = ARTY_PINS.get(row["pin"], row["pin"])
    for board in {row["board"] for row in rows} - {"ulx3s", "picovga"}:
        vgakit("new", board, "--board", board)
        assert constraints(board) == {
            row["signal"]: (row["pin"], row["io_standard"]) for row in rows if row["board"] == board
        }


@needs("make", "cc")
def test_the_pico_gets_headers():
    save_sprite("ship.png", 5, 1)
    vgakit("new", "demo", "--board", "picovga", "--sprite", "ship.png")
    written = files()
    includes = "".join(f'#include "demo/{name}"\n' for name in written if name.endswith(".h"))
    Path("a.c").write_text(
        includes
        + """int main(void) {
        _Static_assert(VGA_TIMING_H_TOTAL == 800 && VGA_TIMING_V_TOTAL == 525, "timing");
        _Static_assert(PIXEL_CLOCK_VCO_HZ == 1410000000 && PIXEL_CLOCK_PIXEL_HZ == 25178571, "PLL");
        _Static_assert(VGA_GREEN_GPIO == 6 && VGA_BLUE_GPIO == 11 && VGA_VSYNC_GPIO == 17, "pins");
        return sprite[1] != (31 << VGA_GREEN_GPIO | 1 << 5) || sprite[4] & 1 << 5;
        }"""
    )
    run("cc", "-Wall", "-Werror", "a.c")
    run("./a.out")
    assert "verdict: pass" in make("sim")
    assert written.items() <= files().items()


@pytest.mark.parametrize("name", ["3 'd' $(x) *é", "module", "a" * 200, "-"])
def test_any_folder_name_gives_plain_names(name):
    Path(name).mkdir()
    vgakit("new", ".", "--board", "basys3", cwd=name)
    assert re.search(r"(?m)^BITSTREAM = build/[a-z]\w*\.bit$", files(name)["Makefile"].decode())
    assert all(data.isascii() for path, data in files(name).items() if path != "art/sprite.png")


def test_the_same_request_gives_the_same_bytes():
    for parent in "ab":
        Path(parent).mkdir()
        vgakit("new", f"{parent}/demo/", "--board", "de10lite")
    assert files("a") == files("b")


@pytest.mark.parametrize("name", ["notes.txt", ".hidden"])
def test_a_folder_with_files_is_left_alone(name):
    Path("demo").mkdir()
    Path("demo", name).write_text("mine")
    assert f"it holds '{name}'" in refused("new", "demo", "--board", "basys3")
    assert "a file has this name" in refused("new", f"demo/{name}", "--board", "basys3")
    assert os.listdir("demo") == [name] and files() == {name: b"mine"}


def test_of_several_runs_at_once_one_fills_the_folder():
    boards = ["basys3", "de10lite", "goboard", "picovga"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    runs = [subprocess.Popen([VGAKIT, "new", "demo", "--board", b], **quiet) for b in boards]
    statuses = [process.wait() for process in runs]
    assert sorted(statuses) == [0, 2, 2, 2]
    Path("alone").mkdir()
    vgakit("new", "alone/demo", "--board", boards[statuses.index(0)])
    assert files() == files("alone/demo")


def test_a_failed_write_leaves_nothing():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2500, 2500))

    assert "cannot write" in refused("new", "demo", "--board", "basys3", preexec_fn=limit)
    assert os.listdir() == []


def test_a_clock_out_of_reach_exits_with_1():
    message = vgakit("new", "demo", "--board", "goboard", "--mode", "xga", status=1).stderr
    assert "needs 65 MHz, and the nearest that goboard makes is 25 MHz" in message
    assert os.listdir() == []


@pytest.mark.parametrize(
    "arguments, words",
    [
        ([], "needs a FOLDER and a --board"),
        (["--board", "basis3"], "basys3"),
        (["--board", "ulx3s"], "only digital video"),
        (["--board", "basys3", "--mode", "1080i"], "interlaced"),
        (["--board", "basys3", "--mode", "25 8 9 10 11 80 90 100 110"], "too small"),
        (["--board", "basys3", "--sprite", "absent.png"], "absent.png: cannot open"),
        (["--board", "basys3", "--sprite", "text.png"], "text.png: "),
        (["--board", "basys3", "--sprite", "big.png", "--mode", SMALL], "fit 77x57"),
        (["--board", "goboard", "--sprite", "big.png"], "blocks of RAM, and goboard has 16"),
        (["--board", "tinytapeout", "--sprite", "big.png"], "4096 pixels or fewer"),
    ],
)
def test_refusals_leave_no_folder(arguments, words):
    Image.new("RGB", (128, 128)).save("big.png")
    Path("text.png").write_text("not a picture")
    assert words in refused("new", "demo", *arguments)
    assert not Path("demo").exists()
