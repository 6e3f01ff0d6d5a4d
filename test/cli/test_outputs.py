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


def names():
    return sorted(os.listdir())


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
    message = refused(
        *SIGNAL, "-o", "a.png", "-o", "b.vcd",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    assert message.startswith("b.vcd: cannot write")
    assert [Path(name).read_text() for name in names()] == ["old", "old"]


def test_a_full_device_is_an_error():
    assert "No space left" in refused(*SIGNAL, "-o", "/dev/full")
    with open("/dev/full", "w") as full:
        result = subprocess.run([VGAKIT, "--help"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2 and "standard output: cannot write" in result.stderr


def test_a_closed_pipe_is_an_error_that_keeps_the_old_file():
    Path("a.png").write_text("old")
    with subprocess.Popen(
        [VGAKIT, *SIGNAL, "-o", "a.png", "-o", "-"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.wait() == 2 and b"Broken pipe" in process.stderr.read()
    assert names() == ["a.png"] and Path("a.png").read_text() == "old"


def test_a_read_only_folder(tmp_path):
    Path("a.vcd").write_text("old")
    tmp_path.chmod(0o555)
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    result = subprocess.run([*as_user, VGAKIT, *SIGNAL, "-o", "a.vcd"], capture_output=True, text=True)
    tmp_path.chmod(0o755)
    assert result.returncode == 2 and "a.vcd: cannot write: Permission denied" in result.stderr
    assert Path("a.vcd").read_text() == "old"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_partial_file(number):
    Path("a.vcd").write_text("old")
    with subprocess.Popen(
        [VGAKIT, "signal", "1080p", "--frames", "100", "-o", "a.vcd"],
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        while len(names()) == 1 and process.poll() is None:
            time.sleep(0.001)
        process.send_signal(number)
        assert process.wait() == -number
    assert names() == ["a.vcd"] and Path("a.vcd").read_text() == "old"


def test_runs_at_once_leave_one_whole_result():
    variants = [[*SIGNAL, "--h-total", str(800 + i)] for i in range(4)]
    runs = [subprocess.Popen([VGAKIT, *argv, "-o", "a.vcd"]) for argv in variants]
    assert [each.wait() for each in runs] == [0] * 4
    assert names() == ["a.vcd"]
    assert Path("a.vcd").read_text() in [vgakit(*argv, "-o", "-").stdout for argv in variants]


def test_links_fifos_and_descriptors_are_followed():
    expected = vgakit(*SIGNAL, "-o", "-").stdout
    Path("real").mkdir()
    Path("link.vcd").symlink_to("real/new.vcd")
    vgakit(*SIGNAL, "-o", "link.vcd")
    assert Path("link.vcd").is_symlink() and Path("real/new.vcd").read_text() == expected

    os.mkfifo("fifo.vcd")
    with subprocess.Popen([VGAKIT, *SIGNAL, "-o", "fifo.vcd"]):
        assert Path("fifo.vcd").read_text() == expected
    assert Path("fifo.vcd").is_fifo()

    Path("log").write_text("before\n")
    with open("log", "a") as log:
        subprocess.run([VGAKIT, *SIGNAL, "-o", "/dev/stdout"], stdout=log, check=True)
    assert Path("log").read_text() == "before\n" + expected


def test_a_replaced_file_keeps_its_permissions():
    Path("a.vcd").touch(0o600)
    vgakit(*SIGNAL, "-o", "a.vcd")
    assert Path("a.vcd").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "argv",
    [
        ["mode", "vga", "--to", "svg"],
        ["play", "mole", "--until", "1ms", "--to", "wav"],
        ["rom", ROOT / "examples/rocket.png", "--to", "mem"],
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
