"""Scripts as people save them, rightly and wrongly."""

from pathlib import Path

import pytest
from support import refused, vgakit_json

CLEAN = "4.2s sw5 1\n6s sw13 1\n"
ARGV = "play", "mole", "--until", "7s", "--script"


def message_for(data):
    Path("keys.txt").write_bytes(data)
    return refused(*ARGV, "keys.txt")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.strip(),
        CLEAN.upper(),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0"),
        "Time,Input,Value\n" + CLEAN.replace(" ", ",") + ",,\n",
        '"TIME";"INPUT";"VALUE"\n"4.2s";"sw5";"1"\n"6s";"sw13";"1"\n',
        "# a title\n\n  6 s  sw13 = 0x1  # late lines may come first\n\n4200ms sw5 0b1#\n",
        "4.2s sw5 1\n4.2s sw5 0\n6s sw13 1\n6s sw13 1\n",
    ],
)
def test_variants_read_like_the_clean_file(text):
    Path("keys.txt").write_bytes(text.encode())
    assert vgakit_json(*ARGV, "keys.txt")["score"] == 2


def test_standard_input_and_an_empty_script():
    assert vgakit_json(*ARGV, "-", input=CLEAN)["score"] == 2
    assert vgakit_json(*ARGV, "-", input="")["score"] == 0


@pytest.mark.parametrize(
    "line, cause",
    [
        ("4s sw16 1", "unknown input 'sw16'"),
        ("4s sw5 2", "sw5 takes a whole number from 0 to 1, not '2'"),
        ("4s sw5 -0", "not '-0'"),
        ("4s sw5 on", "not 'on'"),
        ("4s sw5 18446744073709551617", "from 0 to 1"),
        ("4s sw5", "found 2"),
        ("4s sw5 1 sw6 1", "found 5"),
        ("4 sw5 1", "no unit"),
        ("4,2s sw5 1", "a comma in place of a decimal point"),
        ("-4s sw5 1", "not a time"),
        ("My own keys", "not a time"),
    ],
)
def test_a_bad_line_gets_its_number_and_the_inputs(line, cause):
    message = message_for(f"# title\r\n\r\n{line}\r\n{CLEAN}".encode())
    assert "keys.txt:3: " in message and cause in message
    assert ", ".join(f"sw{number}" for number in range(16)) + ", reset" in message


def test_what_is_not_a_script_is_named():
    assert "UTF-16" in message_for(CLEAN.encode("utf-16"))
    assert "not a text file" in message_for(b"4s sw5 1\0\n")


def test_limits():
    assert "keys.txt:1: the line is longer" in message_for(b"1" * 2000)
    assert "16 MiB" in message_for(b"\n" * (16 * 2**20 + 1))
    Path("keys.txt").write_text("#" * 100_000 + "\n" + "1s sw0 0\n" * 100_000 + CLEAN)
    assert vgakit_json(*ARGV, "keys.txt")["score"] == 2
