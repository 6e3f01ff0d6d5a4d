// Color bars for Tiny Tapeout's VGA Pmod, in 640x480 at 60 Hz.
`timescale 1ns / 1ps
module tt_um_bars (
    input  wire [7:0] ui_in,
    output reg  [7:0] uo_out,
    input  wire [7:0] uio_in,
    output wire [7:0] uio_out,
    output wire [7:0] uio_oe,
    input  wire       ena,
    input  wire       clk,
    input  wire       rst_n
);
  assign {uio_out, uio_oe} = 0;

  reg [9:0] x, y;
  always @(posedge clk)
    if (!rst_n) {x, y} <= {10'd0, 10'd480};
    else if (x != 799) x <= x + 10'd1;
    else {x, y} <= {10'd0, y == 524 ? 10'd0 : y + 10'd1};

  wire hsync = !(x >= 656 && x < 752), vsync = !(y >= 490 && y < 492);
  wire [1:0] r, g, b;
  assign {r, g, b} = x < 640 && y < 480 ? ~x[9:4] : 6'd0;

  always @(posedge clk) uo_out <= {hsync, b[0], g[0], r[0], vsync, b[1], g[1], r[1]};
endmodule
