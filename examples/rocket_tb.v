// Runs rocket.v for a little over one frame, and dumps its pins to rocket.vcd.
`timescale 1ns / 1ps
module rocket_tb;
  reg clk = 0, rst = 1;
  wire hsync, vsync;
  wire [3:0] red, green, blue;

  rocket dut (clk, rst, hsync, vsync, red, green, blue);

  always #19.861 clk = !clk;

  initial begin
    $dumpfile("rocket.vcd");
    $dumpvars(1, rocket_tb);
    #200 rst = 0;
    #17_500_000 $finish;
  end
endmodule
