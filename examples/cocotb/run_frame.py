"""Resets the design and lets it draw. The monitor gives its verdict when the simulation ends."""

import cocotb
from cocotb.clock import Clock
from cocotb.handle import HierarchyObject
from cocotb.triggers import ClockCycles, Timer


@cocotb.test()
async def one_frame(dut: HierarchyObject) -> None:
    # A clock in Python would take most of the run's time.
    Clock(dut.clk, 39722, "ps", impl="gpi").start()
    dut.ena.value = 1
    dut.ui_in.value = 0
    dut.uio_in.value = 0
    dut.rst_n.value = 0
    await ClockCycles(dut.clk, 10)
    dut.rst_n.value = 1
    await Timer(17500, "us")
