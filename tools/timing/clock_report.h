/* Clocks as text and as JSON. A mode may be nullptr. */
#ifndef VGAKIT_TOOLS_CLOCK_REPORT_H
#define VGAKIT_TOOLS_CLOCK_REPORT_H

#include <jansson.h>
#include <vgakit/clock.h>
#include <vgakit/mode.h>

void clock_print(const struct vgk_clock *clock, const struct vgk_mode *mode);
void clock_print_heading(const struct vgk_clock *clock);
void clock_print_row(const struct vgk_clock *clock, const struct vgk_mode *mode);

/* nullptr when memory runs out. */
json_t *clock_json(const struct vgk_clock *clock, const struct vgk_mode *mode);

#endif
