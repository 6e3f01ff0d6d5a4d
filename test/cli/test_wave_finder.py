"""Which signals are taken for the pins, and the options that overrule that."""

import numpy as np
import pytest
from support import refused, vgakit, vgakit_json
from wave_support import assert_right, finding_ids, pins, ports, saved, vcd

HS, VS, R, G, B, DE = pins().values()
SYNCS = {"tb.hsync": HS, "tb.vsync": VS}
RGB = R << 4 | G << 2 | B
TINY_TAPEOUT = HS << 7 | (B & 1) << 6 | (G & 1) << 5 | (R & 1) << 4 | VS << 3 | B >> 1 << 2 | G >> 1 << 1 | R >> 1
SCRAMBLED = {"tb.bus [11:4]:8": (B << 6 | VS << 5 | R << 3 | HS << 2 | G)}


def early(signals):
    return {name: np.roll(values, -1) for name, values in signals.items()}


def inside():
    """Named signals in the design, whose syncs still have a register to pass."""
    return {**ports("tb.u."), **early({"tb.u.hsync": HS, "tb.u.vsync": VS})}


def single_pins(pattern):
    channels = {"r": R, "g": G, "b": B}
    return {pattern.format(name, bit): values >> bit & 1 for name, values in channels.items() for bit in (0, 1)}


DUMPS = {
    "board names": lambda: ports(names="VGA_HS VGA_VS VGA_R VGA_G VGA_B"),
    "camel case": lambda: ports(names="oHSync oVSync vgaRed vgaGreen vgaBlue"),
    "names that lost their case": lambda: ports(names="hsyncout vsyncout vgared vgagreen vgablue"),
    "packed": lambda: {**SYNCS, "tb.rgb:6": RGB},
    "packed, blue first": lambda: {**SYNCS, "tb.bgr:6": B << 4 | G << 2 | R},
    "packed, named for the connector": lambda: {**SYNCS, "tb.vga_out:6": RGB},
    "single pins": lambda: {**SYNCS, **single_pins("tb.vga_{}{}")},
    "tiny tapeout": lambda: {"tb.uo_out:8": TINY_TAPEOUT, "tb.uio_out:8": 0 * HS},
    "tiny tapeout's other bus": lambda: {"tb.uo_out:8": 0 * HS, "tb.uio_out:8": TINY_TAPEOUT},
    "one nameless bus": lambda: {"tb.pmod:8": HS << 7 | VS << 6 | RGB},
    "that bus, a variable a bit": lambda: {f"tb.pmod [{i}]": (HS << 7 | VS << 6 | RGB) >> i & 1 for i in range(8)},
    "no telling name": lambda: ports(names="one two three four five"),
    "inner syncs come early": lambda: {**early({"tb.u.t.hsync": HS, "tb.u.t.vsync": VS}), **ports("tb.u.")},
    "tiny tapeout, in another order": lambda: {"tb.uo_out:8": HS << 7 | VS << 6 | RGB},
    "tiny tapeout, with the syncs last": lambda: {"tb.uo_out:8": RGB << 2 | VS << 1 | HS},
    "names inside tiny tapeout": lambda: {**inside(), "tb.uo_out:8": TINY_TAPEOUT},
    "names inside another order": lambda: {**inside(), "tb.uo_out:8": RGB << 2 | VS << 1 | HS},
    "names inside a nameless bus": lambda: {**inside(), "tb.io_out:8": TINY_TAPEOUT},
    "names inside nameless pins": lambda: {**inside(), **ports(names="one two three four five")},
    "names inside nameless syncs": lambda: {**inside(), **ports(names="ja1 ja2 red green blue")},
    "only the inner color has names": lambda: {
        **early(ports("tb.u.", "a c red green blue")),
        "tb.pmod:8": HS << 7 | VS << 6 | RGB,
    },
    "names that give the order of a bus": lambda: {**ports("tb.u."), **SCRAMBLED},
    "syncs on LEDs and on test pins": lambda: {
        **ports("tb.u."),
        **early({"tb.led:2": HS << 1 | VS, "tb.debug:2": HS << 1 | VS}),
    },
    "an earlier stage beside the pins": lambda: {
        **early(ports(names="hs_next vs_next r_next g_next b_next")),
        **ports(),
    },
    "inputs beside the outputs": lambda: {
        **early(ports(names="i_hs i_vs i_r i_g i_b")),
        **ports(names="o_hs o_vs o_r o_g o_b"),
    },
    "buses that the testbench did not declare": lambda: {
        **SYNCS,
        **{"tb.r": R & 1, "tb.g": G & 1, "tb.b": B & 1},
        **ports("tb.u."),
    },
    "an LED that is red": lambda: {"tb.led_r": VS, "tb.led_g": VS, "tb.led_b": VS, **ports()},
}


@pytest.mark.parametrize("name", DUMPS)
def test_needs_no_options(name):
    assert_right(saved(vcd(DUMPS[name]())))


@pytest.mark.parametrize("name", ["de", "video_on", "active"])
@pytest.mark.parametrize("scope", ["tb.", "top."])
def test_enable_counts_only_at_the_stage_of_the_pins(scope, name):
    aligned = assert_right(saved(vcd({**ports(scope), scope + name: DE})))
    assert aligned["signals"]["de"] == scope + name
    ahead = assert_right(saved(vcd({**ports(scope), **early({scope + name: DE})})))
    assert not ahead["signals"].get("de")


def test_enable_inside_the_design_is_left_alone():
    assert not assert_right(saved(vcd({**ports(), "tb.dut.timing.de": DE})))["signals"].get("de")


def test_blanking_pin_gates_the_color():
    white = {f"tb.VGA_{name}:2": np.where(DE, values, 3) for name, values in zip("RGB", (R, G, B))}
    syncs = {"tb.VGA_HS": HS, "tb.VGA_VS": VS}
    assert_right(saved(vcd({**syncs, **white, "tb.VGA_BLANK_N": DE})))
    assert finding_ids(vgakit_json("check", "dump", "--blank", "none", status=1)) == ["color-in-blanking"]


def test_an_enable_that_is_named_beats_one_that_is_none():
    path = saved(vcd({**ports(), "tb.gate": DE}))
    assert assert_right(path, "--de", "gate", "--blank", "none")["signals"]["de"] == "tb.gate"
    assert assert_right(path, "--de", "none", "--blank", "gate")["signals"]["blank"] == "tb.gate"


def test_a_named_clock_that_stands_still_is_not_replaced_in_silence():
    path = saved(vcd({**ports(), "tb.osc": 0 * HS}))
    assert "tb.osc is no steady clock" in vgakit("check", path, "--clk", "osc").stderr


def test_what_holds_no_logic_levels_is_not_called_unknown():
    path = saved("$var real 64 ~ level $end\n" + vcd(ports()))
    assert "'level' holds no logic levels" in refused("check", path, "--red", "level")


def test_a_dead_port_is_a_fault_though_the_inside_works():
    path = saved(vcd({**ports(), "tb.hsync": 0 * HS, **ports("tb.dut.")}))
    assert finding_ids(vgakit_json("check", path, status=1)) == ["no-sync"]
    assert "--hsync 'tb.dut.hsync'" in vgakit("check", path, status=1).stderr


def test_a_fault_on_a_nameless_bus_shows_though_the_inside_works():
    path = saved(vcd({**ports("tb.u."), "tb.pmod:8": HS << 7 | VS << 6 | np.roll(RGB, 2)}))
    assert vgakit_json("check", path)["picture_offset"] == {"x": 2, "y": 0}


@pytest.mark.parametrize("bus", ["pmod", "uo_out"])
def test_syncs_that_are_given_take_the_color_on_their_bus(bus):
    path = saved(vcd({**early(ports("tb.u.")), f"tb.{bus}:8": HS << 7 | VS << 6 | RGB}))
    assert_right(path, "--hsync", f"{bus}[7]", "--vsync", f"{bus}[6]")


def test_two_displays_need_a_choice():
    path = saved(vcd({**ports("tb.left."), **ports("tb.right.", h_sync=97)}))
    assert "--hsync 'tb.left.hsync' or --hsync 'tb.right.hsync'" in refused("check", path)
    assert assert_right(path, "--hsync", "left.hsync")["signals"]["blue"] == "tb.left.blue"
    assert "could be tb.left.hsync or tb.right.hsync" in refused("check", path, "--hsync", "hsync")


SLICES = "--hsync bus[6] --vsync BUS(9) --red tb.bus[8:7] --green bus[5],bus[4] --blue bus[11:10]"


def test_slices_follow_the_declared_range():
    signals = assert_right(saved(vcd(SCRAMBLED)), *SLICES.split())["signals"]
    assert (signals["hsync"], signals["red"]) == ("tb.bus[6]", "tb.bus[8:7]")
    assert_right("dump", "--rgb", "bus[8:7],bus[5:4],bus[11:10]")
    assert vgakit("check", "dump", "--list-signals").stdout == "   8  tb.bus\n"


@pytest.mark.parametrize(
    "options, words",
    [
        ("--hsync hsnyc", "did you mean hsync"),
        ("--hsync red", "has 2 bits, where one is needed"),
        ("--hsync red[2]", "has no bit 2"),
        ("--rgb red", "do not divide"),
    ],
)
def test_bad_names_are_refused(options, words):
    assert words in refused("check", saved(vcd(ports())), *options.split())


def test_pins_of_one_bit_beat_wider_color_inside():
    narrow = {f"{scope}{name}": values >> 1 for scope in ("tb.", "tb.u.") for name, values in zip("rgb", (R, G, B))}
    report = vgakit_json("check", saved(vcd({**SYNCS, **narrow, "tb.u.red:2": R, "tb.u.green:2": G, "tb.u.blue:2": B})))
    assert report["signals"]["red"] == "tb.r"
