-- The tests' small mode: 64x48 pixels in a raster of 80x56.
library ieee;
use ieee.std_logic_1164.all;

entity raster is
  port (
    clk, rst       : in  std_logic;
    x, y           : out integer range 0 to 127;
    hs, vs, active : out std_logic);
end;

architecture rtl of raster is
  signal column : integer range 0 to 127 := 0;
  signal row    : integer range 0 to 127 := 48;
begin
  process (clk, rst) begin
    if rst = '1' then
      column <= 0;
      row <= 48;
    elsif rising_edge(clk) then
      column <= column + 1;
      if column = 79 then
        column <= 0;
        row <= (row + 1) mod 56;
      end if;
    end if;
  end process;
  x <= column;
  y <= row;
  hs <= '0' when column >= 68 and column < 76 else '1';
  vs <= '0' when row >= 50 and row < 52 else '1';
  active <= '1' when column < 64 and row < 48 else '0';
end;
