// The wrapper that a Tiny Tapeout project has. One system task adds the monitor.
`timescale 1ns / 1ps
module tb;
  reg clk, rst_n, ena;
  reg [7:0] ui_in, uio_in;
  wire [7:0] uo_out, uio_out, uio_oe;

  tt_um_bars user_project (ui_in, uo_out, uio_in, uio_out, uio_oe, ena, clk, rst_n);

  initial $vgakit_monitor(user_project, "--output=out.png");
endmodule
