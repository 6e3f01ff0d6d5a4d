// The two-counter sync generator that courses teach, for 640x480 at 60 Hz, to compare ours with.
// Its outputs are registered where REGISTERED is defined, and else come straight from comparators.
module vga_sync (
    input  wire clk,
    input  wire rst,
    output reg  hsync,
    output reg  vsync,
    output reg  active,
    output reg  [9:0] x,
    output reg  [9:0] y,
    output reg  frame_start
);
    always @(posedge clk)
        if (rst) begin
            x <= 0;
            y <= 0;
        end else if (x == 799) begin
            x <= 0;
            y <= y == 524 ? 0 : y + 1;
        end else
            x <= x + 1;

`ifdef REGISTERED
    always @(posedge clk) begin
`else
    always @* begin
`endif
        hsync <= !(x >= 656 && x < 752);
        vsync <= !(y >= 490 && y < 492);
        active <= x < 640 && y < 480;
        frame_start <= x == 0 && y == 0;
    end
endmodule
