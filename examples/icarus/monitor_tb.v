// A plain testbench. One system task adds the monitor, and no waveform is written.
`timescale 1ns / 1ps
module monitor_tb;
  reg clk = 0, rst = 1;

  rocket dut (.clk(clk), .rst(rst));

  always #19.861 clk = !clk;

  initial begin
    $vgakit_monitor(dut, "--output=out.png");
    #200 rst = 0;
    #17_500_000 $finish;
  end
endmodule
