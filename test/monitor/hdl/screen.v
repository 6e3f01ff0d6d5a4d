// A correct 640x480 design, for the tests to damage. It starts 20 lines before its vsync pulse,
// so that a short run holds a whole frame period.
`timescale 1ns / 1ps
module screen (
    input wire clk,
    output reg hsync,
    output reg vsync,
    output reg [3:0] red,
    output reg [3:0] green,
    output reg [3:0] blue
);
  localparam H_FRONT = 16, H_BACK = 48;
  localparam H_START = 640 + H_FRONT, H_TOTAL = H_START + 96 + H_BACK;

  reg [9:0] x = 0, y = 470;
  wire active = x < 640 && y < 480;
  wire [11:0] color = active ? {x[7:4], y[7:4], 4'hF} : 12'h000;
  reg [11:0] late;

  always @(posedge clk) begin
    x <= x == H_TOTAL - 1 ? 0 : x + 1;
    if (x == H_TOTAL - 1) y <= y == 524 ? 0 : y + 1;
    hsync <= !(x >= H_START && x < H_START + 96);
    vsync <= !(y >= 490 && y < 492);
    late <= color;
    {red, green, blue} <= color;
  end
endmodule
