"""A build without SDL2 and giflib names the package to install, and does the rest."""

import os

import pytest
from PIL import Image
from support import BUILD, run

BARE = BUILD / "test/vgakit-bare"


@pytest.mark.parametrize(
    "options, cause, advice",
    [
        ([], "without SDL2", "install libsdl2-dev and build again, or give --until TIME"),
        (
            ["--until", "1ms", "-o", "run.gif"],
            "run.gif: this build cannot write GIF",
            "install libgif-dev and build again, or write frames to f%03d.png",
        ),
    ],
)
def test_a_missing_part_is_named(options, cause, advice):
    message, hint = run(BARE, "play", "mole", "-o", "a.png", *options, status=2).stderr.splitlines()
    assert cause in message and hint.startswith(f"  hint: {advice}")
    assert os.listdir() == []


def test_the_advice_works():
    run(BARE, "play", "mole", "--until", "1ms", "-o", "f%03d.png")
    assert Image.open("f000.png").size == (640, 480)
