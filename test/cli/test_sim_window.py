"""The live window, on an X server of the test's own, with injected keys."""

import json
import subprocess
import time

import numpy as np
from PIL import ImageGrab
from sim_support import (  # noqa: F401
    ICARUS,
    MODE,
    cache,
    design,
    refusal,
    write,
)
from support import VGAKIT, needs, run
from test_play_window import NO_DISPLAY, display, needs_x  # noqa: F401

pytestmark = needs("iverilog")


def wait_for_color(screen, color):
    deadline = time.monotonic() + 30
    while not (np.asarray(ImageGrab.grab(xdisplay=screen).convert("RGB")) == color).all(2).any():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@needs_x
def test_keys_work_buttons_and_switches(display, cache):  # noqa: F811
    color = "{{8{btnL}}, {8{sw[1]}}, 7'd64, KEY}"
    write({"top.v": design("input clk, btnL, KEY, input [1:0] sw", color=color)})
    env = {**NO_DISPLAY, "DISPLAY": display, "VGAKIT_CACHE": str(cache)}
    env.update(SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0")
    argv = [VGAKIT, "sim", "top.v", *ICARUS, "--mode", MODE, "--window", "--key", "X=KEY", "--json"]
    with subprocess.Popen(
        argv, env=env, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        try:
            assert "X=KEY, Left=btnL, Q=sw[0], W=sw[1]" in process.stderr.readline()
            window = run("xdotool", "search", "--sync", "--name", "top", env=env, timeout=30).stdout
            run("xdotool", "windowfocus", "--sync", window.strip(), env=env, timeout=30)
            for keys, seen in [
                (["keydown", "Left"], (255, 0, 129)),
                (["key", "w", "keyup", "Left"], (0, 255, 129)),
                (["keydown", "x"], (0, 255, 128)),
            ]:
                run("xdotool", *keys, env=env)
                wait_for_color(display, seen)
            run("xdotool", "keyup", "x", "key", "Escape", env=env)
            output, _ = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 0 and json.loads(output)["verdict"] == "pass"


def test_keys_need_a_window_and_an_input():
    write({"top.v": design()})
    assert "--key needs --window" in refusal("top.v", "--key", "A=btn")
    assert "names no bit of an input" in refusal(
        "top.v", "--window", "--key", "A=btn", env=NO_DISPLAY | {"VGAKIT_CACHE": "cache"}
    )
