/* The fields that tell templates of a mode. */
#ifndef VGAKIT_HDL_TIMING_FIELDS_H
#define VGAKIT_HDL_TIMING_FIELDS_H

#include "hdl/fields.h"
#include <vgakit/mode_file.h>

/* mode, clock_hz, clock_mhz, latency, aligned, and for h_ and v_: active, front, sync, back,
 * total, pulse (the sync's level), bits (of a counter) and top (its highest bit). */
void vgk_fields_timing(struct vgk_fields *fields, const struct vgk_timing_desc *desc);

#endif
