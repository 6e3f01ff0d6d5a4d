// One frame of rings.v: bare, with +monitor or with +dump.
`timescale 1ns / 1ps
module testbench;
  reg clk = 0, rst = 1;
  wire hsync, vsync;
  wire [3:0] red, green, blue;

  rings dut (clk, rst, hsync, vsync, red, green, blue);

  always #19.861 clk = !clk;

  initial begin
    if ($test$plusargs("monitor")) $vgakit_monitor(dut, "--output=frame.png");
    if ($test$plusargs("dump")) $dumpvars(0, hsync, vsync, red, green, blue);
    #200 rst = 0;
    #16_700_000 $finish;
  end
endmodule
