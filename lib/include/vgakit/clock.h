/* The pixel clock for a board or a PLL family, and a module that makes it. */
#ifndef VGAKIT_CLOCK_H
#define VGAKIT_CLOCK_H

#include <stdio.h>
#include <vgakit/board.h>

VGK_BEGIN_DECLS

/* Letter case is ignored, and "none" is a plain divider. */
VGK_API bool vgk_pll_family_parse(const char *name, enum vgk_pll_family *family,
                                  struct vgk_error *error);

struct vgk_clock_desc {
    const struct vgk_board *board;  /* or NULL */
    struct vgk_pll_request request; /* an input_hz of 0 means the board's oscillator */
    bool family_given; /* else a board uses its own PLL, or a divider where that is nearer */
    bool pad;          /* an iCE40's input is on the PLL's own pin; a board knows this itself */
};

struct vgk_clock {
    const struct vgk_board *board;
    struct vgk_pll best;
    struct vgk_pll divider; /* the nearest that a plain divider or a clock enable comes */
    bool pad;
    const char *note; /* a caution about this setting, or NULL */
};

/* A target that is out of reach is no error: see the verdict. Without a board, an RP2040 may
 * pass its rated system clock where the target itself does, and the note says so. */
VGK_API bool vgk_clock_plan(const struct vgk_clock_desc *desc, struct vgk_clock *clock,
                            struct vgk_error *error);

/* A Verilog-2001 module with the ports clk_in, clk_out and locked, or for an RP2040 a C header.
 * A divider also has the output "enable". The path's file name names it, and may be NULL. */
VGK_API void vgk_clock_write(FILE *file, const struct vgk_clock *clock, const char *path);

VGK_END_DECLS

#endif
