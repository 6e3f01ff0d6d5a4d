"""What every command promises about options and the files that it writes."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import ROOT, VGAKIT, refused, vgakit

SIGNAL = ["signal", "vga", "--no-clk", "--frames", "1"]
ROCKET = ROOT / "examples/rocket.png"
WRITERS = {
    "signal": [*SIGNAL, "--to", "vcd"],
    "rom": ["rom", ROCKET, "--to", "v"],
    "preview": ["preview", ROOT / "test/fuzz/cases/memory/readmem", "--to", "png"],
    "mode": ["mode", "vga", "--to", "svg"],
    "clock": ["clock", "vga", "--board", "basys3", "--to", "v"],
    "sync": ["sync", "vga", "--to", "vhd"],
    **{
        f"play-{kind}": ["play", "ship", "--until", "40ms", "--to", kind]
        for kind in ("png", "gif", "wav", "vcd")
    },
}


@pytest.fixture(params=WRITERS)
def writer(request):
    """A command that lacks only its -o, in a folder with one file, "old"."""
    Path("old").write_text("old")
    return WRITERS[request.param]


def names():
    return sorted(os.listdir())


def assert_only_the_old_file_is_left():
    assert names() == ["old"] and Path("old").read_text() == "old"


def room_for(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_usage_errors():
    assert "did you mean check?" in refused("chekc")
    assert "did you mean --frames?" in refused(*SIGNAL, "--frame", "2")
    assert "--frames needs a value" in refused(*SIGNAL, "--frames")
    assert "--de takes no value" in refused(*SIGNAL, "--de=1")
    assert "--frames: 'two' is not a whole number" in refused(*SIGNAL, "--frames=two", "-o", "a.vcd")
    assert "unexpected argument 'more'" in refused(*SIGNAL, "more")
    assert "an argument is missing" in refused("check")
    assert "Usage:" in vgakit(status=2).stderr
    assert vgakit("help", "check").stdout == vgakit("check", "-h").stdout


def test_a_full_disk_keeps_every_old_file():
    for name in ("a.png", "b.vcd"):
        Path(name).write_text("old")
    message = refused(*SIGNAL, "-o", "a.png", "-o", "b.vcd", preexec_fn=room_for(100_000))
    assert message.startswith("b.vcd: cannot write")
    assert [Path(name).read_text() for name in names()] == ["old", "old"]


def test_a_full_disk_keeps_the_old_file(writer):
    message = refused(*writer, "-o", "old", preexec_fn=room_for(50))
    assert message.startswith("old: cannot write")
    assert_only_the_old_file_is_left()


def test_a_full_device_is_an_error(writer):
    message = refused(*writer, "-o", "old", "-o", "/dev/full")
    assert message.startswith("/dev/full: cannot write: No space left")
    assert_only_the_old_file_is_left()


def test_help_that_cannot_be_printed_is_an_error():
    with open("/dev/full", "w") as full:
        result = subprocess.run([VGAKIT, "--help"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2 and "standard output: cannot write" in result.stderr


def test_a_closed_pipe_is_an_error(writer):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    argv = [VGAKIT, *writer, "-o", "old", "-o", "-"]
    result = subprocess.run(argv, stdout=writing_end, stderr=subprocess.PIPE)
    os.close(writing_end)
    assert result.returncode == 2 and b"Broken pipe" in result.stderr
    assert_only_the_old_file_is_left()


def test_a_read_only_folder(writer, tmp_path):
    tmp_path.chmod(0o555)
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    result = subprocess.run([*as_user, VGAKIT, *writer, "-o", "old"], capture_output=True, text=True)
    tmp_path.chmod(0o755)
    assert result.returncode == 2 and "old: cannot write: Permission denied" in result.stderr
    assert_only_the_old_file_is_left()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["int", "term"])
def test_an_interrupt_leaves_no_partial_file(writer, number, tmp_path_factory):
    """A FIFO that nobody reads holds the run up once it has begun its first file."""
    os.mkfifo(fifo := tmp_path_factory.mktemp("unread") / "fifo")
    with subprocess.Popen(
        [VGAKIT, *writer, "-o", "old", "-o", fifo],
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        deadline = time.monotonic() + 30
        while not (begun := len(names()) > 1) and time.monotonic() < deadline:
            time.sleep(0.001)
        process.send_signal(number)
        assert process.wait() == -number and begun
    assert_only_the_old_file_is_left()


def test_runs_at_once_leave_one_whole_result():
    variants = [[*SIGNAL, "--h-total", str(800 + i)] for i in range(4)]
    runs = [subprocess.Popen([VGAKIT, *argv, "-o", "a.vcd"]) for argv in variants]
    assert [each.wait() for each in runs] == [0] * 4
    assert names() == ["a.vcd"]
    assert Path("a.vcd").read_text() in [vgakit(*argv, "-o", "-").stdout for argv in variants]


def test_links_and_fifos_are_followed(writer):
    """The output has the same name each time, since that name may be in it."""
    vgakit(*writer, "-o", "out")
    expected = Path("out").rename("plain").read_bytes()

    Path("real").mkdir()
    Path("out").symlink_to("real/new")
    vgakit(*writer, "-o", "out")
    assert Path("out").is_symlink() and Path("real/new").read_bytes() == expected

    Path("out").unlink()
    os.mkfifo("out")
    with subprocess.Popen([VGAKIT, *writer, "-o", "out"]) as process:
        assert Path("out").read_bytes() == expected
    assert process.returncode == 0 and Path("out").is_fifo()


def test_standard_output_by_its_name_holds_the_result_alone(writer):
    with open("old", "a") as log:
        subprocess.run([VGAKIT, *writer, "-o", "/dev/stdout"], stdout=log, check=True)
    assert Path("old").read_bytes() == b"old" + vgakit(*writer, "-o", "-", text=False).stdout


def test_a_replaced_file_keeps_its_permissions():
    Path("a.vcd").touch(0o600)
    vgakit(*SIGNAL, "-o", "a.vcd")
    assert Path("a.vcd").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "argv",
    [
        ["mode", "vga", "--to", "svg"],
        ["play", "mole", "--until", "1ms", "--to", "wav"],
        ["rom", ROCKET, "--to", "mem"],
    ],
    ids=lambda argv: argv[0],
)
def test_json_has_standard_output_to_itself(argv):
    for name in ("-", "/dev/stdout", "/dev/fd/1"):
        assert "both want standard output" in refused(*argv, "--json", "-o", name)
    with open("both", "w") as file:
        words = [VGAKIT, *argv, "--json", "-o", "both"]
        result = subprocess.run(words, stdout=file, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2 and "two results" in result.stderr


def test_clashes_are_refused_before_anything_is_written():
    vgakit(*SIGNAL, "-o", "art.png")
    Path("same.png").symlink_to("art.png")
    Path("folder.vcd").mkdir()
    before = names()
    assert "two results" in refused(*SIGNAL, "-o", "a.vcd", "-o", "./a.vcd")
    assert "replace the input" in refused(*SIGNAL, "--picture", "art.png", "-o", "same.png")
    assert "Is a directory" in refused(*SIGNAL, "-o", "a.vcd", "-o", "folder.vcd")
    assert "No such file" in refused(*SIGNAL, "-o", "a.vcd", "-o", "missing/a.vcd")
    assert names() == before
