// The tests' small mode: 64x48 pixels in a raster of 80x56.
module raster (
    input        clk,
    input        rst,
    output reg [6:0] x = 0,
    output reg [5:0] y = 48,
    output       hs,
    output       vs,
    output       active
);
  always @(posedge clk)
    if (rst) {x, y} <= {7'd0, 6'd48};
    else if (x != 79) x <= x + 1;
    else begin
      x <= 0;
      y <= y == 55 ? 0 : y + 1;
    end
  assign hs = !(x >= 68 && x < 76), vs = !(y >= 50 && y < 52), active = x < 64 && y < 48;
endmodule
