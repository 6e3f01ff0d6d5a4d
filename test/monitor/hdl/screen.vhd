-- The design of screen.v, with its own clock.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity screen is
end entity;

architecture rtl of screen is
  constant H_FRONT : natural := 16; constant H_BACK : natural := 48;
  constant H_START : natural := 640 + H_FRONT;
  constant H_TOTAL : natural := H_START + 96 + H_BACK;

  signal clk : std_logic := '0';
  signal hsync, vsync : std_logic;
  signal rgb : std_logic_vector(11 downto 0);
begin
  clk <= not clk after 19861 ps;

  process (clk)
    variable x : natural := 0;
    variable y : natural := 470;
    variable active : boolean;
    variable color, late : unsigned(11 downto 0);
  begin
    if rising_edge(clk) then
      active := x < 640 and y < 480;
      late := color;
      color := x"000";
      if active then
        color := to_unsigned(x / 16 mod 16 * 256 + y / 16 mod 16 * 16 + 15, 12);
      end if;
      rgb <= std_logic_vector(color);
      hsync <= '0' when x >= H_START and x < H_START + 96 else '1';
      vsync <= '0' when y >= 490 and y < 492 else '1';
      if x = H_TOTAL - 1 then
        x := 0;
        y := 0 when y = 524 else y + 1;
      else
        x := x + 1;
      end if;
    end if;
  end process;
end architecture;
