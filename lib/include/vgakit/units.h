/* Numbers as people type them. Units ignore letter case, and a space may stand before them. */
#ifndef VGAKIT_UNITS_H
#define VGAKIT_UNITS_H

#include <stdint.h>
#include <vgakit/error.h>

VGK_BEGIN_DECLS

/* "25.175MHz", "48 kHz" or "25175000", rounded to whole hertz and above zero. */
VGK_API bool vgk_parse_hz(const char *text, uint64_t *hz, struct vgk_error *error);

/* "16.7ms", "4.2s" or "0", with a unit from ps to min. */
VGK_API bool vgk_parse_time_ps(const char *text, uint64_t *time_ps, struct vgk_error *error);

/* Decimal, or hexadecimal after 0x, from min to max inclusive. */
VGK_API bool vgk_parse_int(const char *text, int64_t min, int64_t max, int64_t *value,
                           struct vgk_error *error);

VGK_END_DECLS

#endif
