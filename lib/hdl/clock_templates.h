/* The templates of clock.c, as strings. */
#ifndef VGAKIT_HDL_CLOCK_TEMPLATES_H
#define VGAKIT_HDL_CLOCK_TEMPLATES_H

static const char clock_v_in[] = {
#embed "templates/clock.v.in" suffix(, 0)
};
static const char clock_altera_pll_v_in[] = {
#embed "templates/clock_altera_pll.v.in" suffix(, 0)
};
static const char clock_altpll_v_in[] = {
#embed "templates/clock_altpll.v.in" suffix(, 0)
};
static const char clock_divider_v_in[] = {
#embed "templates/clock_divider.v.in" suffix(, 0)
};
static const char clock_ecp5_v_in[] = {
#embed "templates/clock_ecp5.v.in" suffix(, 0)
};
static const char clock_gowin_v_in[] = {
#embed "templates/clock_gowin.v.in" suffix(, 0)
};
static const char clock_ice40_v_in[] = {
#embed "templates/clock_ice40.v.in" suffix(, 0)
};
static const char clock_rp2040_h_in[] = {
#embed "templates/clock_rp2040.h.in" suffix(, 0)
};
static const char clock_xilinx_v_in[] = {
#embed "templates/clock_xilinx.v.in" suffix(, 0)
};

#endif
