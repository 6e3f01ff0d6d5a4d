-- Each row shows one operation on changing operands, so that every kind of gate is in the picture.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity gates is
  generic (columns : integer := 4);
  port (
    clk            : in  std_logic;
    hsync, vsync   : out std_logic;
    rgb            : out std_logic_vector(23 downto 0);
    showing        : out std_logic);
end;

architecture rtl of gates is
  type bytes is array (natural range <>) of unsigned(7 downto 0);
  type grid is array (0 to 3, 0 to columns - 1) of integer range -8 to 7;
  type state is (idle, busy, done);
  type point is record
    u : unsigned(3 downto 0);
    v : signed(5 downto 0);
  end record;

  function squares return bytes is
    variable table : bytes(0 to 63);
  begin
    for i in table'range loop
      table(i) := to_unsigned((i * i + 7) mod 256, 8);
    end loop;
    return table;
  end;

  function terrain return grid is
    variable table : grid;
  begin
    for i in 0 to 4 * columns - 1 loop
      table(i / columns, i mod columns) := (i * 7) mod 16 - 8;
    end loop;
    return table;
  end;

  function bit_of (condition : boolean) return std_logic is
  begin
    if condition then return '1'; end if;
    return '0';
  end;

  constant rising  : bytes(0 to 63) := squares;
  constant falling : bytes(67 downto 4) := squares;
  constant plane   : grid := terrain;
  constant long    : unsigned(71 downto 0) := x"8123456789abcdef55";

  signal x, y                 : integer range 0 to 127;
  signal rst, active          : std_logic := '0';
  signal wire                 : std_logic;
  signal a, b                 : unsigned(11 downto 0);
  signal sa, sb               : signed(11 downto 0);
  signal n                    : integer range 0 to 7;
  signal ram                  : bytes(0 to 15) := (3 => x"33", 15 => x"f0", others => x"01");
  signal old_word, new_word   : unsigned(7 downto 0) := x"00";
  signal held, reg, both      : unsigned(7 downto 0) := x"00";
  signal cleared              : unsigned(7 downto 0) := x"5a";
  signal clear                : std_logic := '0';
  signal marks                : unsigned(15 downto 0) := x"8001";
  signal phase                : state := idle;
  signal place                : point := (x"3", "101010");
  signal chosen               : unsigned(7 downto 0);
begin
  beam : entity work.raster port map (clk, rst, x, y, hsync, vsync, active);
  showing <= active;
  a <= to_unsigned((x * 1237 + y * 311) mod 4096, 12);
  b <= to_unsigned((x * x * 53 + 19) mod 4096, 12) or x"001";
  sa <= signed(a);
  sb <= shift_right(signed(b), 5) or x"001";
  n <= x mod 8;

  process (clk, x)
    variable cache : bytes(0 to 7) := (others => x"07");
  begin
    if rising_edge(clk) then
      if a(1) = '1' then
        ram(to_integer(b(5 downto 2))) <= a(9 downto 2);
        cache(to_integer(b(4 downto 2))) := a(11 downto 4);
      end if;
      old_word <= ram(to_integer(a(7 downto 4)));
      new_word <= cache(to_integer(a(6 downto 4)));
      marks(to_integer(a(5 downto 2))) <= b(3);
      place <= (place.u + 1, place.v - 3);
      clear <= a(2) and a(5);
      case phase is
        when idle => if a(4) = '1' then phase <= busy; end if;
        when busy => phase <= done;
        when done => phase <= idle;
      end case;
    end if;
  end process;

  process (clk) begin
    if falling_edge(clk) then
      if y = 48 then reg <= x"00"; else reg <= reg + a(7 downto 0); end if;
    end if;
  end process;

  process (clk, clear) begin
    if clear = '1' then
      cleared <= x"c3";
    elsif rising_edge(clk) then
      cleared <= cleared + 1;
    end if;
  end process;

  -- A latch that is open while x is 4 or 5 of each 8.
  process (n, y) begin
    if n / 2 = 2 then held <= to_unsigned(y + n / 2, 8); end if;
  end process;

  process (clk) begin
    if rising_edge(clk) then both <= reg; end if;
  end process;

  with n select chosen <= x"11" when 0 | 3, x"22" when 1, a(7 downto 0) when 4 to 5, b(7 downto 0) when others;

  process (x, y, a, b, sa, sb, n, active, wire, old_word, new_word, held, both, cleared, marks, phase, place, chosen)
    variable r : unsigned(23 downto 0);
    variable v : unsigned(11 downto 0);
  begin
    r := (others => '0');
    v := a;
    v(n + 3 downto n) := b(3 downto 0);
    case y is
      when 0  => r := (a + b) & (a - b);
      when 1  => r := a * b;
      when 2  => r := unsigned(sa * sb);
      when 3  => r := (a / b) & (a mod b);
      when 4  => r := unsigned(sa / sb) & unsigned(sa rem sb);
      when 5  => r := unsigned(sa mod sb) & unsigned(abs sa);
      when 6  => r := unsigned(resize(-sa, 24));
      when 7  => r := shift_left(a, n) & shift_right(a, n);
      when 8  => r := unsigned(shift_right(sa, n)) & rotate_left(a, n);
      when 9  => r := rotate_right(a, n) & not a;
      when 10 => r := (a and b) & (a or b);
      when 11 => r := (a xor b) & (a nand b);
      when 12 => r := (a nor b) & (a xnor b);
      when 13 => r(5 downto 0) := bit_of(a < b) & bit_of(a <= b) & bit_of(a > b) & bit_of(a >= b) & bit_of(n = 3) & bit_of(n /= 5);
      when 14 => r(3 downto 0) := bit_of(sa < sb) & bit_of(sa <= sb) & bit_of(sa > sb) & bit_of(sa >= -7);
      when 15 => r := unsigned(to_signed((x - 30) / 4, 12)) & unsigned(to_signed((x - 30) mod 7, 12));
      when 16 => r(15 downto 0) := rising(x mod 64) & falling(x mod 64 + 4);
      when 17 => r := unsigned(to_signed(plane(x / 8 mod 4, x mod columns), 24));
      when 18 => r(8 downto 0) := long(n * 8 + 7 downto n * 8) & long(x mod 64);
      when 19 => r(11 downto 0) := v;
      when 20 | 21 => r(15 downto 0) := old_word & new_word;
      when 22 => r := held & both & cleared;
      when 23 => r(15 downto 0) := marks;
      when 24 => r(9 downto 0) := place.u & unsigned(place.v);
      when 25 => r(8 downto 0) := chosen & wire;
      when 26 => r(1 downto 0) := bit_of(phase = busy) & bit_of(phase = done);
      when 27 => r(4 downto 0) := bit_of(a(3 downto 0) < x) & bit_of(x >= b(4 downto 0)) & bit_of(a(3 downto 0) < 16) & bit_of(sa(3 downto 0) > x - 32) & bit_of(a(1 downto 0) = n);
      when 28 => r(11 downto 0) := (a(5 downto 0) + x) & (b(5 downto 0) - 70);
      when 29 => r(11 downto 0) := (a(5 downto 0) / (x + 40)) & (b(5 downto 0) mod (x + 40));
      when others => r := x"010203";
    end case;
    if active = '1' then rgb <= std_logic_vector(r); else rgb <= (others => '0'); end if;
  end process;

  wire <= a(3) when a(0) = '1' else 'Z';
  wire <= b(4) when a(0) = '0' else 'Z';
end;
