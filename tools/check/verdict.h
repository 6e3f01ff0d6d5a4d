/* What check and sim share: the monitor's options, its pictures, and the report as text or JSON. */
#ifndef VGAKIT_TOOLS_VERDICT_H
#define VGAKIT_TOOLS_VERDICT_H

#include "cli.h"
#include <vgakit/monitor.h>

/* --mode, --clock, -o, --to, --raster, --expect, --diff, --json, --strict, --allow, and the
 * options that name signals: --hsync, --vsync, --red, --green, --blue, --rgb, --de, --blank, --clk.
 */
extern const struct cli_option verdict_options[];

struct verdict;

/* Checks the options and claims the outputs, before any long work. Protect the inputs first. */
struct verdict *verdict_new(const struct cli_args *args, struct vgk_error *error);
void verdict_free(struct verdict *verdict);

struct vgk_pin_names verdict_requested_pins(const struct cli_args *args);

/* Makes the monitor, which the verdict owns. The options fill in desc's mode and clock_hz where
 * they are zero. desc's on_frame, if any, is called after each frame has been saved. */
struct vgk_monitor *verdict_start(struct verdict *verdict, const struct vgk_monitor_desc *desc,
                                  struct vgk_error *error);

/* A line for the report's notes. */
void verdict_note(struct verdict *verdict, const char *format, ...) VGK_PRINTF(2, 3);

/* Finishes the monitor, commits the pictures and prints the report. The keys of extra, which may
 * be nullptr and is released, join the JSON. */
enum cli_status verdict_finish(struct verdict *verdict, const struct vgk_pin_names *chosen,
                               json_t *extra, struct vgk_error *error);

#endif
