-- Prints the pixels of three frames, as a VHDL simulator has them.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use std.textio.all;

entity gates_tb is
  generic (columns : integer);
end;

architecture test of gates_tb is
  signal clk, showing : std_logic := '0';
  signal rgb          : std_logic_vector(23 downto 0);
begin
  design : entity work.gates generic map (columns) port map (clk, open, open, rgb, showing);

  process
    variable text_line : line;
  begin
    for clock in 1 to 3 * 80 * 56 loop
      wait for 1 ns;
      clk <= '1';
      wait for 1 ns;
      clk <= '0';
      if showing = '1' then
        write(text_line, to_integer(unsigned(rgb)));
        writeline(output, text_line);
      end if;
    end loop;
    wait;
  end process;
end;
