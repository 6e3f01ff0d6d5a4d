/* Files made from a progressive mode: constants, a timing diagram, or a sync generator. */
#ifndef VGAKIT_MODE_FILE_H
#define VGAKIT_MODE_FILE_H

#include <stdio.h>
#include <vgakit/beam.h>
#include <vgakit/error.h>

VGK_BEGIN_DECLS

struct vgk_timing_desc {
    const struct vgk_mode *mode;
    enum vgk_vsync_phase vsync_phase;
    int latency;      /* pixels by which the counters run ahead of the pins; less than a line */
    const char *path; /* its file name names the module, package or macros; NULL for a default */
};

/* Refuses an interlaced mode and a latency out of range. The writers do this themselves. */
VGK_API bool vgk_timing_check(const struct vgk_timing_desc *desc, struct vgk_error *error);

enum vgk_constants_format {
    VGK_CONSTANTS_VERILOG, /* `define */
    VGK_CONSTANTS_VHDL,    /* a package */
    VGK_CONSTANTS_C,
};

VGK_API bool vgk_timing_write_constants(FILE *file, const struct vgk_timing_desc *desc,
                                        enum vgk_constants_format format, struct vgk_error *error);

VGK_API bool vgk_timing_write_svg(FILE *file, const struct vgk_timing_desc *desc,
                                  struct vgk_error *error);

#define VGK_SYNC_MAX_SCALE 1024

/* A module with the ports clk, rst, hsync, vsync, active, x, y and frame_start, all registered.
 * After reset, x, y and frame_start are the beam at tick 0, and the rest at tick -latency. */
struct vgk_sync_desc {
    struct vgk_timing_desc timing;
    bool vhdl;       /* VHDL-93, and not Verilog-2001 */
    bool enable;     /* adds the input "enable": only clocks with it high are pixels */
    bool no_initial; /* leaves out the power-up values, which an ASIC cannot have */
    int scale;       /* x and y count blocks of this many pixels a side; 0 means 1 */
};

VGK_API bool vgk_sync_write(FILE *file, const struct vgk_sync_desc *desc, struct vgk_error *error);

VGK_END_DECLS

#endif
