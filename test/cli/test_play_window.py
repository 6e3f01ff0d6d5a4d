"""The real window, on an X server of the test's own, with injected keys."""

import json
import os
import subprocess
import time
from pathlib import Path

import numpy as np
import play_models as model
import pytest
from PIL import ImageGrab
from support import VGAKIT, needs, refused, run

# SDL and the X libraries keep memory until the program ends.
NO_DISPLAY = {
    **{k: v for k, v in os.environ.items() if "DISPLAY" not in k and not k.startswith("SDL_")},
    "ASAN_OPTIONS": "detect_leaks=0",
    "XDG_RUNTIME_DIR": "/nonexistent",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
}
needs_x = needs("Xvfb", "xdotool")


@pytest.fixture(scope="module")
def display():
    argv = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


class Game:
    def __init__(self, display, *argv):
        self.display = display
        self.env = {**NO_DISPLAY, "DISPLAY": display, "SDL_RENDER_DRIVER": "software"}
        self.env.update(SDL_FRAMEBUFFER_ACCELERATION="0")
        self.env.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="sound.raw")
        self.process = subprocess.Popen(
            [VGAKIT, "play", *argv, "--json"],
            env=self.env, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        )  # fmt: skip
        self.help = ""
        while "Escape" not in self.help and (line := self.process.stderr.readline()):
            self.help += line
        self.started = time.monotonic()
        assert "Escape" in self.help
        self.window = self.xdotool("search", "--sync", "--name", "^vgakit ").strip()
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def xdotool(self, *words):
        return run("xdotool", *words, env=self.env, timeout=30).stdout

    def wait_for(self, condition):
        """The screen, once it meets the condition."""
        deadline = time.monotonic() + 30
        while not condition(screen := model.picture(ImageGrab.grab(xdisplay=self.display))):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return screen

    def quit(self):
        self.xdotool("key", "Escape")
        output, _ = self.process.communicate(timeout=60)
        assert self.process.returncode == 0
        return json.loads(output)


@pytest.fixture
def start(display):
    games = []

    def start_game(*argv):
        games.append(Game(display, *argv))
        return games[-1]

    yield start_game
    for game in games:
        game.process.kill()
        game.process.wait()


@needs_x
def test_ship_turns_thrusts_and_hisses(start):
    game = start("ship", "-o", "run.wav")
    assert "Left, Right  turn" in game.help
    game.xdotool("key", "--delay", "0", "Left", "keydown", "Up")
    game.wait_for(lambda screen: (screen[:, :400] == 0xF60).any())
    game.xdotool("keyup", "Up")
    game.wait_for(lambda screen: not (screen == 0xF60).any())
    state = game.quit()
    assert state["orient"] == 1 and state["x"] < 400 and not state["flame"]
    for sound in Path("sound.raw").read_bytes(), Path("run.wav").read_bytes()[44:]:
        assert set(np.frombuffer(sound, "<i2")) == {-8192, 0, 8192}


@needs_x
@pytest.mark.outside  # it must press a key within a second, which a sanitized build can miss
def test_mole_runs_at_real_speed_above_its_board(start):
    game = start("mole")
    screen = game.wait_for(lambda screen: screen[180, 240] == 0x0F0)
    assert time.monotonic() - game.started > 3.5
    game.xdotool("key", "w")
    state = game.quit()
    assert state["score"] == 1
    assert state["clocks"] / 100e6 == pytest.approx(time.monotonic() - game.started, abs=1.5)
    assert (screen[:480, :640] == model.mole_picture([5])).all()
    assert [led for led in range(17) if screen[508, 342 - 20 * led] == 0x3F3] == [5]
    assert (screen[480:536, 372:640] == 0xF32).any()


@needs_x
def test_osmosis_takes_its_dial_and_switches(start):
    game = start("osmosis")
    game.xdotool("key", "Up", "Up", "Down", "t", "space", "F5")
    state = game.quit()
    assert (state["state"], state["digits"]) == ("scramble", " 065")


@needs_x
def test_snake_follows_a_script_and_the_keys_together(start):
    Path("keys.txt").write_text("0 up 1\n")
    game = start("snake", "--script", "keys.txt", "-o", "end.png")
    game.wait_for(lambda screen: (2, 1) in model.lit_cells(screen[:480, :640]))
    game.xdotool("key", "p")
    state = game.quit()
    assert state["state"] == "pause"
    assert tuple(state["head"]) in model.lit_cells(model.picture("end.png"))


def test_with_no_display_it_points_to_until():
    message = refused("play", "ship", "-o", "frame.png", env=NO_DISPLAY, timeout=30)
    assert "cannot open a window" in message and "--until" in message


@needs("ldd")
def test_the_command_does_not_link_sdl():
    libraries = run("ldd", VGAKIT).stdout
    assert "libpng" in libraries and "SDL" not in libraries
