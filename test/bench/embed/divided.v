// The example design on a 100 MHz board, with a pixel clock from two flip-flops.
module divided (
    input  wire       clk,
    input  wire       rst,
    output wire       hsync,
    output wire       vsync,
    output wire [3:0] red,
    output wire [3:0] green,
    output wire [3:0] blue
);
  reg [1:0] count = 0;
  always @(posedge clk) count <= count + 2'd1;
  rocket inner (count[1], rst, hsync, vsync, red, green, blue);
endmodule
