// A rocket on its pad, in 640x480 at 60 Hz. Make its ROM first:
//   vgakit rom rocket.png --sprite -o rocket_rom.v
`timescale 1ns / 1ps
module rocket (
    input  wire       clk,    // 25.175 MHz
    input  wire       rst,
    output reg        hsync,
    output reg        vsync,
    output reg  [3:0] red,
    output reg  [3:0] green,
    output reg  [3:0] blue
);
  localparam [9:0] LEFT = 192, TOP = 144, GROUND = 400;

  // Reset ends just below the picture, so a simulation sees two vsync pulses in little more than
  // one frame.
  reg [9:0] x, y;
  always @(posedge clk)
    if (rst) {x, y} <= {10'd0, 10'd480};
    else if (x != 799) x <= x + 10'd1;
    else {x, y} <= {10'd0, y == 524 ? 10'd0 : y + 10'd1};

  // Each pixel of the 32x32 sprite covers 8x8 on the screen.
  /* verilator lint_off UNUSED */
  wire [9:0] across = x - LEFT, down = y - TOP;
  /* verilator lint_on UNUSED */
  wire [11:0] sprite;
  wire opaque;
  rocket_rom rom (.clk(clk), .x(across[7:3]), .y(down[7:3]), .color(sprite), .opaque(opaque));

  // The ROM answers one clock late, so everything else waits one clock too, syncs included.
  reg hsync_1, vsync_1, active_1, inside_1;
  reg [11:0] backdrop_1;
  always @(posedge clk) begin
    hsync_1    <= !(x >= 656 && x < 752);
    vsync_1    <= !(y >= 490 && y < 492);
    active_1   <= x < 640 && y < 480;
    inside_1   <= across < 256 && down < 256;
    backdrop_1 <= y < GROUND ? {1'b0, y[8:6], 1'b0, y[8:6], 4'd2 + y[8:5]} : 12'h243;

    {hsync, vsync}     <= {hsync_1, vsync_1};
    {red, green, blue} <= !active_1 ? 12'h000 : inside_1 && opaque ? sprite : backdrop_1;
  end
endmodule
